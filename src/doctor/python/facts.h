#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/ranges.h"
#include "doctor/python/package.h"
#include "model/installer.h"
#include "program/facts.h"

namespace gpustack {

struct Python {
  std::string program;  ///< The real interpreter; empty if it is unknown.
  std::string home;     ///< On Windows, that one's directory.
  Version version;
  Strings folders;       ///< What it imports from, in order.
  Strings path_entries;  ///< PYTHONPATH.
  std::string user_site;
  std::string own_site;  ///< Where its installer puts packages.
  bool is_gone = false;  ///< A venv's link to it leads nowhere.
  Strings dll_folders;   ///< What its .pth files give to os.add_dll_directory().
};

struct WheelRecord {
  std::string name;
  std::string version;
  int cuda = 0;

  [[nodiscard]] std::string label() const { return name + " " + version; }
};

/// One of NVIDIA's library wheels: what pip says, and what the files are.
struct Wheel {
  const LibraryKind* kind = nullptr;
  std::string folder;
  std::vector<WheelRecord> records;
  std::optional<Library> library;
};

/// A package as it loads once another has put its own copies into the process.
struct Reordering {
  size_t first = 0;  ///< Indices among the workloads.
  size_t second = 0;
  Workload outcome;
};

/// What Triton, Numba, CuPy and XLA need beyond libraries. Only the parts for those that are
/// installed are set.
struct Compiling {
  Strings triton_lacks;  ///< Among "cc", "Python.h" and "libcuda.so".
  std::string driver;    ///< libcuda.so.1, if its plain name is what Triton lacks.
  std::optional<Version>
      nvvm;  ///< The CUDA release of the compiler that Numba takes; unknown if there is none.
  bool lacks_cuda_headers = false;  ///< Those that kernels compiled with NVRTC include.
  bool lacks_libdevice = false;     ///< Where XLA looks for it.
  std::string libdevice_at{};       ///< Then, a toolkit that has it.
};

/// As conda or pixi installed it. Paths are absolute.
struct CondaPackage {
  std::string name;
  std::string version;
  Strings python_names;  ///< Those of the Python packages in it, such as torch in pytorch.
  Strings libraries;
  Strings lost;  ///< Recorded shared libraries that are gone.

  [[nodiscard]] std::string pinned() const { return name + "=" + version; }
};

struct Environment {
  std::string path;
  std::vector<Workload> workloads;
  std::vector<Wheel> wheels;
  Installer installer{};
  Python python{};
  std::vector<Package> packages{};
  std::vector<Overlap> overlaps{};
  std::vector<Reordering> reorderings{};
  std::optional<Toolkit> toolkit{};  ///< The one that a framework would build extensions with.
  Compiling compiling{};
  bool is_named = true;  ///< Otherwise it is only the active one, and need not be for the GPU.
  std::vector<CondaPackage> conda_packages{};
  std::vector<Workload> programs{};  ///< conda's, and its plug-ins, if they use the GPU.

  [[nodiscard]] std::vector<const Workload*> all_workloads() const {
    std::vector<const Workload*> all;
    for (const std::vector<Workload>* list : {&workloads, &programs}) {
      for (const Workload& workload : *list) all.push_back(&workload);
    }
    return all;
  }

  /// The one that installed this Python package, or null.
  [[nodiscard]] const CondaPackage* conda_package_of(const std::string& python_name) const {
    return first_of(conda_packages,
                    [&](const CondaPackage& each) { return has(each.python_names, python_name); });
  }

  /// Null if that package is null, or was not examined.
  [[nodiscard]] const Workload* workload_of(const Package* package) const {
    return package == nullptr ? nullptr : first_with(workloads, &Workload::package, package->name);
  }

  [[nodiscard]] bool has_gpu_side() const {
    return !wheels.empty() || !programs.empty() ||
           any_of(workloads, [&](const Workload& workload) { return workload.uses_gpu; });
  }
  std::string cpu{};
};

void check_compiling(const Environment& environment, const Machine& machine, Verdict& verdict);
void check_environment(const Environment& environment, const Machine& machine, Verdict& verdict);

}  // namespace gpustack
