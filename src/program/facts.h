#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/framework_table.h"
#include "model/report.h"

namespace gpustack {

/// A library of cmake/libraries as one program gets it.
struct LibraryUse {
  Library meant;   ///< The copy that came with the program, or else the loaded one's directory.
  Library loaded;  ///< The files that the loader takes.
  bool is_front_alone = false;  ///< A package bundles only the front library, without its parts.
  std::string parts_at{};       ///< A directory with the parts that the loader does not find.
  bool is_optional = false;     ///< Only a file that may never be loaded needs it.
};

struct LoadedFile {
  std::string name;
  std::string path;  ///< Empty if it is not found.
  SearchRule rule = SearchRule::NotFound;
  std::string needed_by;
  bool is_systems = false;   ///< One of the operating system's own.
  Images images;             ///< Only for the program's own files.
  Version cuda;              ///< Only for the libraries whose name tells it.
  bool is_drivers = false;   ///< Its absence says nothing: it comes with the driver.
  bool is_optional = false;  ///< Only some uses load it.
  bool wants_executable_stack = false;
};

/// What is known of whether a package loads the file by which it is judged.
enum class FileUse : uint8_t {
  Certain,
  Possible,  ///< Its code names the file, but may do without it.
  Unknown,
};

/// A program, a library or a Python package, with everything that it loads.
struct Workload {
  std::string title;  ///< "app", or "PyTorch 2.6.0".
  std::string path;
  FileUse use = FileUse::Certain;
  Damage damage;
  std::string package;  ///< For a Python package: its name.
  const FrameworkRow* framework = nullptr;
  /// What pip installs to add the right NVIDIA libraries, if anything.
  std::string with_libraries;
  std::string hidden_copy;    ///< Another build of it, which Python would import but for this one.
  Strings after;              ///< The packages of the frameworks that are loaded before it.
  bool stands_alone = false;  ///< None of its files is linked with those.
  bool has_other_builds = false;  ///< For other majors of the libraries that it needs.
  bool finds_wheels = false;
  Strings run_paths;  ///< The directories that its own files search, whether or not they exist.
  bool windows = false;
  bool is_opened = false;  ///< It is loaded into a program that already runs.
  bool uses_gpu = false;
  bool compiles_kernels = false;  ///< At run time, so the code in its files says little.
  Version cuda;                   ///< What it was built for.
  Version cudnn;                  ///< Likewise.
  Version glibc;                  ///< The machine's.
  Images images;
  std::vector<LoadedFile> files;
  std::vector<LibraryUse> libraries;
  std::vector<UnmetNeed> unmet;
  std::vector<MissingSymbol> symbols;
  std::vector<MixedFamily> families;
  std::vector<MixedFamily> optional_families;  ///< Of files that may never be loaded.
  Gaps unread;
};

}  // namespace gpustack
