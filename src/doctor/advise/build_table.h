#pragma once

#include <cstdint>
#include <string>

#include "base/text.h"
#include "base/version.h"
#include "model/architecture.h"
#include "model/framework_table.h"
#include "model/table.h"

// The published builds of the frameworks. No file can tell of what is not installed.
namespace gpustack {

/// The day on which the rows were last compared with their sources.
constexpr const char* kBuildTableDate = "2027-01-01";

/// One that has builds here, by any of its names, in any case; null if there is none.
const FrameworkRow* find_advised_framework(const std::string& word);
Strings advised_framework_names();
/// Every name that find_advised_framework() takes.
Strings advised_framework_spellings();

/// The first three are x86-64.
enum class Systems : uint8_t { Both, Linux, Windows, ArmLinux };

/// Releases of a framework that were built alike.
struct FrameworkBuild {
  std::string framework;
  Version first;
  Version last;
  Version cuda;  ///< Only the major, where the build takes any release of it.
  /// The cuDNN releases that the requirement allows. Both are unknown if the build uses none.
  Version oldest_cudnn;
  Version newest_cudnn;  ///< Only the major, where pip takes the newest.
  std::string code;      ///< "80 90a 120+PTX".
  std::string python;    ///< The releases for which the requirement has a wheel.
  std::string requirement;
  bool is_on_own_index;
  Systems systems;
  bool brings_libraries;  ///< NVIDIA's, as wheels.
  bool is_verified;
  std::string source;

  [[nodiscard]] bool is_for(bool windows, bool arm) const {
    return arm == (systems == Systems::ArmLinux) &&
           systems != (windows ? Systems::Linux : Systems::Windows);
  }
  [[nodiscard]] Images images() const;
  [[nodiscard]] std::string requirement_on(bool windows) const;
  /// Empty for PyPI.
  [[nodiscard]] std::string index_on(bool windows) const;
};

/// For each framework, the newest release comes first, and then the newest CUDA.
const std::vector<FrameworkBuild>& build_table();

/// The releases of a package that is built anew for each release of a framework.
struct ExtensionReleases {
  std::string package;
  std::string framework;
  std::string pairs;  ///< "2.6=0.2 2.7=0.5".
  std::string source;
};

const std::vector<ExtensionReleases>& extension_table();

/// Unknown if the table has none.
Version extension_release_for(const std::string& package, const std::string& framework,
                              const Version& release);

}  // namespace gpustack
