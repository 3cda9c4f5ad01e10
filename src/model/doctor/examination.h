#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/report.h"

// What the doctor observes, beyond what a configure run does.
namespace gpustack {

/// A library of cmake/libraries as one program gets it.
struct LibraryUse {
  Library meant;   ///< The copy that came with the program, or else the loaded one's folder.
  Library loaded;  ///< The files that the loader takes.
};

struct LoadedFile {
  std::string name;
  std::string path;  ///< Empty if it is not found.
  SearchRule rule = SearchRule::NotFound;
  std::string needed_by;
  bool is_systems = false;  ///< One of the operating system's own.
  Images images;            ///< Only for the program's own files.
  Version cuda;             ///< Only for the CUDA runtime and cuBLAS.
};

/// A program, a library or a framework, with everything that it loads.
struct Workload {
  std::string title;  ///< "app", or "PyTorch 2.6.0".
  std::string path;
  Damage damage;
  std::string package;  ///< For a framework: what pip installs.
  /// What pip installs to add the right NVIDIA libraries, if anything.
  std::string with_libraries;
  bool windows = false;
  bool uses_gpu = false;
  Version cuda;   ///< What it was built for.
  Version cudnn;  ///< Likewise.
  Images images;
  std::vector<LoadedFile> files;
  std::vector<LibraryUse> libraries;
  std::vector<UnmetNeed> unmet;
  Gaps unread;
};

struct WheelRecord {
  std::string name;
  std::string version;
  int cuda = 0;
};

/// One of NVIDIA's library wheels: what pip says, and what the files are.
struct Wheel {
  const LibraryKind* kind = nullptr;
  std::string folder;
  std::vector<WheelRecord> records;
  std::optional<Library> library;
};

struct Environment {
  std::string path;
  std::vector<Workload> frameworks;
  std::vector<Wheel> wheels;
};

/// A library that lies on this machine.
struct Copy {
  LibraryUse use;
  bool is_taken = false;    ///< The loader gives this one to a program with no path of its own.
  std::string chosen_by;    ///< If a build takes this one: what leads to it.
  bool is_private = false;  ///< Programs that use it have such a path, as in an environment.
  std::optional<UnmetNeed> unreached;  ///< Set if the loader finds no file of its name at all.
  std::vector<UnmetNeed> unmet;
};

struct Inventory {
  std::vector<Toolkit> toolkits;  ///< The one that a build takes comes first.
  bool has_chosen_toolkit = false;
  std::vector<Copy> copies;
};

struct Examination {
  Report report;
  std::optional<Inventory> inventory;
  std::vector<Workload> programs;
  std::vector<Environment> environments;
};

struct FittingReleases {
  const LibraryKind* kind;
  std::vector<Version> releases;
};

/// The releases that fit what the user has.
struct Advice {
  Gpus gpus;
  Driver driver;
  std::vector<Version> cuda;
  std::vector<FittingReleases> libraries;
  Strings remarks;
  Verdict verdict;
};

}  // namespace gpustack
