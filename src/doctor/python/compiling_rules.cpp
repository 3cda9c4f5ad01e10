// Most who have these packages never compile a kernel with them, so what they lack is a note,
// unless Numba's own package for CUDA shows the intent.
#include "base/paths.h"
#include "doctor/python/facts.h"
#include "model/toolkit_library_table.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

/// The command that takes a compiler back to the driver's release, if the environment holds it.
Fix older_compiler(const Environment& environment, const Strings& wheels, const Version& own,
                   const Version& wanted) {
  if (own.major != wanted.major) return {};
  for (const std::string& wheel : wheels) {
    const Package* package = find_package(environment.packages, wheel);
    if (package != nullptr && leading_version(package->version).release() == own)
      return environment.installer.install({wheel + "==" + wanted.str() + ".*"});
  }
  const CondaPackage* conda = first_of(environment.conda_packages, [&](const CondaPackage& each) {
    return has({"cudatoolkit", "cuda-version"}, each.name) &&
           leading_version(each.version).release() == own;
  });
  return conda == nullptr
             ? Fix()
             : environment.installer.with_conda("install", {conda->name + "=" + wanted.str()});
}

Finding& add_newer_ptx(const std::string& user, const Version& cuda, const Strings& wheels,
                       const Environment& environment, const Driver& driver, Verdict& verdict) {
  return verdict.add(Id::PtxTooNew,
                     user + " compiles its kernels with CUDA " + cuda.str() + ", whose PTX " +
                         driver.label() + " cannot read",
                     older_compiler(environment, wheels, cuda, driver.cuda)
                         .or_else("update the driver, or install the compiler of CUDA " +
                                  driver.cuda.str() + " for " + user));
}

void check_nvrtc(const Workload& workload, const Environment& environment, const Driver& driver,
                 Verdict& verdict) {
  const LoadedFile* builtins = first_of(workload.files, [](const LoadedFile& file) {
    return contains(file.name, "nvrtc-builtins") && !file.path.empty();
  });
  if (builtins == nullptr || !workload.after.empty() || is_nvidia_library(file_name(workload.path)))
    return;
  const Version cuda = number_in_name(builtins->name).release();
  // The frameworks have NVRTC make machine code. Of others, the files do not show that.
  if (workload.framework == nullptr && cuda.major == driver.cuda.major && cuda > driver.cuda)
    add_newer_ptx(workload.title, cuda, {distribution_of(builtins->name, cuda.major).wheel},
                  environment, driver, verdict)
        .as(Severity::Note);
  // From this release, cuda_fp16.h includes other headers of the runtime.
  if (workload.framework == nullptr || !workload.compiles_kernels || cuda < Version(12, 2) ||
      !environment.compiling.lacks_cuda_headers)
    return;
  const Installer& installer = environment.installer;
  verdict
      .add(Id::HeaderNotFound,
           workload.title +
               " compiles its kernels at run time, and finds no headers of CUDA's runtime",
           is_in_wheel(builtins->path) || installer.tool != Tool::Conda
               ? installer.install(
                     {distribution_of("libcudart.so", cuda.major).wheel + "==" + cuda.str() + ".*"})
               : installer.with_conda("install", {"cuda-cudart-dev=" + cuda.str()}))
      .as(Severity::Note);
}

void check_xla(const Workload& workload, const Environment& environment, Verdict& verdict) {
  const Compiling& compiling = environment.compiling;
  const int major = workload.cuda.major;
  if (workload.framework == nullptr || !workload.framework->does(kUsesXla) || major < 11 ||
      !compiling.lacks_libdevice)
    return;
  const bool is_here = !compiling.libdevice_at.empty();
  const std::string number = std::to_string(major);
  const Fix install = environment.installer.install(
      major < 13 ? Strings{"nvidia-cuda-nvcc-cu" + number}
                 : Strings{"nvidia-cuda-nvcc==" + number + ".*", "nvidia-nvvm==" + number + ".*"});
  const std::string root = is_here ? compiling.libdevice_at
                                   : environment.python.own_site + "/nvidia/" +
                                         (major < 13 ? "cuda_nvcc" : "cu" + number);
  verdict
      .add(Id::CompilerNotFound,
           workload.title +
               " compiles some operations at run time, and may not find libdevice and ptxas",
           in_turn({is_here ? Fix() : install,
                    set_variable("XLA_FLAGS", "--xla_gpu_cuda_data_dir=" + root, false)}))
      .as(Severity::Note);
}

}  // namespace

void check_compiling(const Environment& environment, const Machine& machine, Verdict& verdict) {
  for (const Workload* workload : environment.all_workloads()) {
    check_nvrtc(*workload, environment, machine.driver, verdict);
    check_xla(*workload, environment, verdict);
  }
  const Compiling& compiling = environment.compiling;
  for (const std::string& lack : compiling.triton_lacks) {
    const std::string start =
        "Triton, and so torch.compile, builds a small C module at run time, and ";
    (lack == "cc" ? verdict.add(Id::CompilerNotFound, start + "no C compiler is on PATH",
                                "install gcc, or name a compiler in CC")
     : lack == "Python.h"
         ? verdict.add(Id::HeaderNotFound, start + "Python.h is not installed",
                       "install the development package of this Python, such as python3-dev")
         : verdict.add(Id::LibraryNotLinkable,
                       start + "only libcuda.so.1 exists, not the libcuda.so that it links",
                       make_link(parent_path(compiling.driver) + "/libcuda.so",
                                 file_name(compiling.driver))))
        .as(Severity::Note);
  }
  if (!compiling.nvvm) return;
  const Version& nvvm = *compiling.nvvm;
  const Version& driver = machine.driver.cuda;
  const bool is_meant = find_package(environment.packages, "numba-cuda") != nullptr;
  if (!nvvm.known() && is_meant) {
    const Package* bindings = find_package(environment.packages, "cuda-bindings");
    const int major = bindings == nullptr ? 12 : leading_version(bindings->version).major;
    verdict
        .add(Id::CompilerNotFound, "Numba compiles its kernels with NVVM, which is not installed",
             environment.installer.install({"numba-cuda[cu" + std::to_string(major) + "]"}))
        .as(Severity::Warning);
  } else if (nvvm.known() && compare_known(driver, nvvm) < 0) {
    // Its recent releases make machine code themselves, which any driver of the same major runs.
    add_newer_ptx("Numba", nvvm, {"nvidia-nvvm", "nvidia-cuda-nvcc-cu12"}, environment,
                  machine.driver, verdict)
        .as(is_meant && driver.major < nvvm.major ? Severity::Warning : Severity::Note);
  }
}

}  // namespace gpustack
