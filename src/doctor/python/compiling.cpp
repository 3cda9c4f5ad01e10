#include "doctor/python/compiling.h"

#include "base/paths.h"
#include "observe/layouts.h"
#include "observe/loading.h"
#include "observe/toolkit.h"

namespace gpustack {
namespace {

void observe_triton(const System& system, const Environment& environment, const Package& triton,
                    const SearchPlaces& places, Compiling& compiling) {
  if (system.env("CC").empty() && system.find_program("gcc").empty() &&
      system.find_program("clang").empty())
    compiling.triton_lacks.emplace_back("cc");
  const Python& python = environment.python;
  const std::string prefix = parent_path(parent_path(python.program));
  if (!python.program.empty() &&
      match_layouts(system, prefix,
                    {"include/python" + python.version.release().str() + "*/Python.h"}, 0)
          .empty())
    compiling.triton_lacks.emplace_back("Python.h");

  const Loader loader(system, places.loader, "", stand_alone_program(system.cpu(), false));
  const std::string driver = loader.find("libcuda.so.1", 0).path;
  Strings folders = system.env_paths("LIBRARY_PATH");
  append(folders, {parent_path(driver), system.env_path("TRITON_LIBCUDA_PATH"),
                   system.own("/usr/lib/" + triplet_of(system.cpu())), system.own("/usr/lib64")});
  const auto has_link = [&](const std::string& folder) {
    return system.is_file(folder + "/libcuda.so");
  };
  // Before 3.0 it has no such file, and always links that name.
  const std::string code = system.read_text(triton.site + "/triton/backends/nvidia/driver.py");
  const bool links_plain_name = code.empty() || contains(code, "['cuda']");
  if (driver.empty() || !links_plain_name || any_of(folders, has_link)) return;
  compiling.triton_lacks.emplace_back("libcuda.so");
  compiling.driver = driver;
}

/// In Numba's own order: conda's, NVIDIA's wheel, the named toolkit, and the system's.
Version nvvm_of(const System& system, const Environment& environment) {
  const std::string& prefix = environment.installer.prefix;
  if (!match_layouts(system, prefix, {"nvvm/lib64/libnvvm.so*", "lib/libnvvm.so*"}, 0).empty()) {
    for (const std::string name : {"cuda-nvvm-tools-", "cuda-nvcc-tools-", "cudatoolkit-"}) {
      for (const std::string& record : system.entries_starting(prefix + "/conda-meta", name))
        return leading_version(line_after(file_name(record), name)).release();
    }
  }
  for (const char* name : {"nvidia-nvvm", "nvidia-cuda-nvcc-cu12"}) {
    // Only its own package for CUDA looks in the wheels.
    const Package* wheel = find_package(environment.packages, name);
    if (wheel != nullptr && find_package(environment.packages, "numba-cuda") != nullptr)
      return leading_version(wheel->version).release();
  }
  for (const std::string& root : {system.env_path("CUDA_HOME"), system.env_path("CUDA_PATH"),
                                  system.own("/usr/local/cuda"), system.own("/usr")}) {
    if (!root.empty() &&
        !match_layouts(system, root, {"nvvm/lib64/libnvvm.so*", "lib/{triplet}/libnvvm.so*"}, 0)
             .empty())
      return observe_toolkit(system, root, system.platform()).version().release();
  }
  return {};
}

bool has_cuda_headers(const System& system, const Environment& environment) {
  Strings roots{environment.installer.prefix, system.env_path("CUDA_PATH"),
                parent_path(parent_path(system.find_program("nvcc"))),
                system.own("/usr/local/cuda")};
  append(roots, environment.python.folders);
  return any_of(roots, [&](const std::string& root) {
    return !root.empty() &&
           !match_layouts(system, root,
                          {"include/vector_types.h", "targets/*/include/vector_types.h",
                           "nvidia/*/include/vector_types.h"},
                          0)
                .empty();
  });
}

void observe_libdevice(const System& system, const Environment& environment, Compiling& compiling) {
  const auto has_it = [&](const std::string& root) {
    return !root.empty() && system.is_file(root + "/nvvm/libdevice/libdevice.10.bc");
  };
  Strings searched{split(line_after(system.env("XLA_FLAGS"), "--xla_gpu_cuda_data_dir="), " ")[0],
                   system.own("/usr/local/cuda")};
  for (const std::string& site : environment.python.folders)
    append(searched, system.entries_starting(site + "/nvidia", "cu"));
  compiling.lacks_libdevice = !any_of(searched, has_it);
  const Strings others{environment.installer.prefix, system.env_path("CUDA_HOME"),
                       system.own("/usr/lib/cuda")};
  if (const std::string* root = first_of(others, has_it)) compiling.libdevice_at = *root;
}

}  // namespace

Compiling observe_compiling(const System& system, const Environment& environment,
                            const SearchPlaces& places) {
  Compiling compiling;
  if (system.is_windows()) return compiling;
  if (const Package* triton = find_package(environment.packages, "triton"))
    observe_triton(system, environment, *triton, places, compiling);
  if (find_package(environment.packages, "numba") != nullptr)
    compiling.nvvm = nvvm_of(system, environment);
  const auto has_framework_that = [&](FrameworkTrait trait) {
    return any_of(environment.workloads, [&](const Workload& workload) {
      return workload.framework != nullptr && workload.framework->does(trait);
    });
  };
  if (has_framework_that(kCompilesKernels))
    compiling.lacks_cuda_headers = !has_cuda_headers(system, environment);
  if (has_framework_that(kUsesXla)) observe_libdevice(system, environment, compiling);
  return compiling;
}

}  // namespace gpustack
