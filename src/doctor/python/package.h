#pragma once

#include <string>
#include <vector>

#include "doctor/python/requirement.h"

namespace gpustack {

/// A Python distribution as it is installed. Paths are absolute.
struct Package {
  std::string name;  ///< Normalized. Files that no record claims go by their top directory.
  std::string version;
  std::string site;
  bool is_from_conda = false;
  bool has_record = false;  ///< pip or uv has listed its files.
  std::vector<Requirement> requirements;
  Strings top_level;  ///< Its entries in `site`.
  Strings binaries;
  Strings lost;  ///< Recorded shared libraries and __init__.py files that are gone.

  [[nodiscard]] std::string label() const { return trim(name + " " + version); }
  [[nodiscard]] std::string pinned() const {
    return version.empty() ? name : name + "==" + version;
  }
  /// Null if it has none on that package. One that always holds comes before an extra's.
  [[nodiscard]] const Requirement* requirement_on(const std::string& package) const;
  [[nodiscard]] bool always_requires(const std::string& package) const;
  /// Whether a framework's makers build it with each release, as torchvision is.
  [[nodiscard]] bool is_companion() const;
  /// By its name or what it always requires.
  [[nodiscard]] bool is_gpu_build() const;
  /// The CUDA releases that the names of its files show, in order.
  [[nodiscard]] std::vector<Version> cuda_builds() const;
  /// Whether it only carries NVIDIA's libraries.
  [[nodiscard]] bool is_nvidias() const;
};

/// Two packages that recorded different contents for one file.
struct Overlap {
  size_t first = 0;  ///< Indices among the packages.
  size_t second = 0;
  std::string file;
  bool has_firsts_files = true;
  bool has_seconds_files = true;
};

/// The number in libbitsandbytes_cuda124.so, as 12.4.
Version cuda_in_name(const std::string& path);
/// Null if none has that name.
const Package* find_package(const std::vector<Package>& packages, const std::string& name);
/// The package that holds this shared library, or null.
const Package* owner_of(const std::vector<Package>& packages, const std::string& path);
/// The package itself, and then all that it requires, directly or not, and that is installed.
std::vector<const Package*> with_requirements(const std::vector<Package>& packages,
                                              const Package& package);

}  // namespace gpustack
