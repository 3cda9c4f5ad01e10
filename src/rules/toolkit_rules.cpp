#include "rules/toolkit_rules.h"

#include <algorithm>
#include "model/cuda_table.h"
#include "model/installer.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

/// The row of that release, or else of the nearest older one.
const CudaRelease& nearest_release(const Version& cuda) {
  const size_t older =
      count_if(cuda_table(), [&](const CudaRelease& row) { return row.cuda <= cuda; });
  return cuda_table()[std::max<size_t>(older, 1) - 1];
}

bool exceeds(int version, int limit) { return limit != 0 && version > limit; }

/// The first release that the table lets through with that C library.
std::string cuda_for_glibc(const Version& glibc, const Toolkit& toolkit) {
  const Version cuda = toolkit.version().release();
  // Headers can be newer than the version that they give, so the next known clash is the least.
  const Version least = std::max(glibc, nearest_release(cuda).first_bad_glibc);
  const CudaRelease* fitting = first_of(cuda_table(), [&](const CudaRelease& row) {
    return row.cuda > cuda && row.default_sm != 0 &&
           (!row.first_bad_glibc.known() || row.first_bad_glibc > least);
  });
  return fitting == nullptr ? "a newer CUDA" : "CUDA " + fitting->cuda.str() + " or newer";
}

/// How to get one of the toolkit's packages, from where the rest came.
Fix package_advice(const Toolkit& toolkit, const std::string& wheel, const std::string& package) {
  const Version release = toolkit.version().release();
  const size_t lib = toolkit.root.rfind("/lib/python");
  if (!is_in_wheel(toolkit.root) || lib == std::string::npos) {
    return "install the toolkit's package " + package + " for CUDA " + release.str() +
           " (from NVIDIA's repositories, " + package + "-" + replace_all(release.str(), ".", "-") +
           ")";
  }
  Installer installer;
  installer.python = toolkit.root.substr(0, lib) + "/bin/python";
  return installer.install({wheel +
                            (release.major < 13 ? "-cu" + std::to_string(release.major) : "") +
                            "==" + release.str() + ".*"});
}

std::string trial_cause(const Trial& trial, const HostCompiler& host) {
  switch (trial.fault) {
    case TrialFault::Glibc:
      return "its headers clash with those of " + trim("glibc " + host.glibc.str());
    case TrialFault::Cccl: return "it lacks CCCL's headers";
    case TrialFault::NvvmTooNew: return "its NVVM is newer than its ptxas";
    case TrialFault::Tool: return "one of nvcc's tools is missing";
    case TrialFault::Runtime: return "the linker does not find its static runtime";
    case TrialFault::Flags: return "the flags that were given do not work";
    case TrialFault::HostCompiler: return "it cannot use " + host.label();
    default: return "a trial failed";
  }
}

Fix trial_advice(const Trial& trial, const Toolkit& toolkit, const HostCompiler& host) {
  switch (trial.fault) {
    case TrialFault::Glibc:
      return "use " + cuda_for_glibc(host.glibc, toolkit) +
             ", or build in a container with an older glibc";
    case TrialFault::Cccl: return package_advice(toolkit, "nvidia-cuda-cccl", "cuda-cccl");
    case TrialFault::NvvmTooNew: return package_advice(toolkit, "nvidia-nvvm", "cuda-nvvm");
    case TrialFault::Tool:
      return contains(trial.error, "cicc")
                 ? package_advice(toolkit, "nvidia-nvvm", "cuda-nvvm")
                 : package_advice(toolkit, "nvidia-cuda-nvcc", "cuda-nvcc");
    case TrialFault::Runtime:
      return package_advice(toolkit, "nvidia-cuda-runtime", "cuda-cudart-dev");
    case TrialFault::Flags:
      return "correct CMAKE_CUDA_FLAGS, CUDAFLAGS or CMAKE_EXE_LINKER_FLAGS: without them it works";
    case TrialFault::HostCompiler:
      return "name another C++ compiler with -DCMAKE_CUDA_HOST_COMPILER=<program>";
    default: return "to see all that it says, run " + trial.command;
  }
}

}  // namespace

void report_failed_trial(const Trial& trial, const Toolkit& toolkit, const HostCompiler& host,
                         Verdict& verdict) {
  const bool is_hosts = trial.fault == TrialFault::Glibc || trial.fault == TrialFault::HostCompiler;
  const std::string cause = trial_cause(trial, host);
  verdict
      .add(is_hosts                           ? Id::HostCompilerUnsupported
           : trial.fault == TrialFault::Flags ? Id::OptionInvalid
                                              : Id::ToolkitBroken,
           toolkit.label() + " cannot build a program here: " + cause,
           trial_advice(trial, toolkit, host))
      .with("compiler", toolkit.compiler)
      .with("says", trial.error)
      .about(Subject::Compiler);
}

void check_toolkit(const Toolkit& toolkit, Verdict& verdict) {
  if (toolkit.lacks_cccl) {
    verdict
        .add(Id::ToolkitBroken,
             toolkit.label() +
                 " lacks CCCL's headers (nv/target), so C++ code cannot include cuda_fp16.h, "
                 "cuBLAS, Thrust or CUB",
             package_advice(toolkit, "nvidia-cuda-cccl", "cuda-cccl"))
        .as(toolkit.compiler.empty() ? Severity::Note : Severity::Warning)
        .with("headers", toolkit.include_dirs.front());
  }
  const Version headers = toolkit.header_version;
  const char* fix = "reinstall the toolkit so that all of its packages are of one release";
  if (compare_known(toolkit.compiler_version, headers) != 0) {
    verdict
        .add(Id::ToolkitMixed,
             "nvcc is CUDA " + toolkit.compiler_version.release().str() +
                 ", but its headers are CUDA " + headers.str(),
             fix)
        .with("compiler", toolkit.compiler)
        .with("headers", toolkit.include_dirs.front());
  } else if (compare_known(toolkit.runtime_version, headers) != 0) {
    verdict
        .add(Id::ToolkitMixed,
             "the CUDA headers are " + headers.str() + ", but the runtime library is " +
                 toolkit.runtime_version.release().str(),
             fix)
        .with("headers", toolkit.include_dirs.front())
        .with("runtime", toolkit.runtime_file);
  } else if (toolkit.version().release() > newest_known_cuda()) {
    verdict.add(Id::ReleaseUnknown,
                toolkit.label() +
                    " is newer than GpuStack's tables, so it was judged by its own answers alone",
                "none is needed; a newer GpuStack may check more");
    verdict.not_checked.push_back("whether the driver can compile " + toolkit.label() + "'s PTX");
  }
}

std::string describe_fault(const Toolkit& toolkit) {
  switch (toolkit.fault) {
    case ToolkitFault::Absent: return "does not exist";
    case ToolkitFault::IsFile: return "is a file, not a directory";
    case ToolkitFault::Empty: return "holds no CUDA toolkit";
    case ToolkitFault::NoHeaders: return "has CUDA's libraries but not its headers";
    case ToolkitFault::NoRuntime:
      return "has CUDA's headers but no runtime library for " + toolkit.cpu;
    case ToolkitFault::NoCrtHeaders:
      return "lacks the crt/ headers that CUDA's own headers include";
    case ToolkitFault::NoVersion: return "has a cuda_runtime_api.h that gives no version";
    case ToolkitFault::Denied: return "cannot be read: permission denied for " + toolkit.denied;
    case ToolkitFault::None: break;
  }
  return {};
}

void report_other_toolkit(const Toolkit& toolkit, const std::string& who, const std::string& other,
                          const std::string& fix, Verdict& verdict) {
  verdict
      .add(Id::ToolkitMixed,
           who + " names another toolkit than " + toolkit.origin + ", which gives " +
               toolkit.label(),
           fix)
      .with("toolkit", toolkit.root)
      .with("other", other);
}

void report_no_compiler(const Toolkit& toolkit, const std::string& other, Verdict& verdict) {
  const std::string problem =
      toolkit.compiler_fault == CompilerFault::None
          ? "has no nvcc"
          : "has a compiler, " + toolkit.faulty_compiler + ", that " +
                (toolkit.compiler_fault == CompilerFault::CannotRun ? "cannot be run"
                                                                    : "does not answer as nvcc");
  verdict
      .add(Id::CompilerNotFound,
           "the " + toolkit.label() + " toolkit " + problem + ", so only C and C++ can be compiled",
           other.empty() ? "to compile CUDA, install a toolkit with nvcc and name it with "
                           "-DCUDAToolkit_ROOT=<directory>"
                         : configure_with("to compile CUDA, use the toolkit that is already here: ",
                                          "CUDAToolkit_ROOT", other))
      .with("toolkit", toolkit.root + "  (from " + toolkit.origin + ")")
      .about(Subject::Compiler)
      .is_absence = true;
}

std::string supported_host_compilers(const Toolkit& toolkit, const HostCompiler& like) {
  const HostLimits& limits = toolkit.host_limits;
  if (like.kind == CompilerKind::Msvc) {
    if (limits.max_msvc == 0) return "Visual Studio's C++ compiler";
    return "MSVC " + msvc_version(limits.min_msvc).str() + " to " +
           msvc_version(limits.max_msvc).str();
  }
  if (like.kind == CompilerKind::Clang && limits.max_clang != 0)
    return "clang " + std::to_string(limits.max_clang) + " or older";
  return limits.max_gcc == 0 ? "a supported g++"
                             : "g++ " + std::to_string(limits.max_gcc) + " or older";
}

std::string host_compiler_advice(const Toolkit& toolkit, const HostCompiler& refused) {
  if (refused.uses_libcxx)
    return "leave out -stdlib=libc++, or use " + supported_host_compilers(toolkit, {});
  // The toolkit's header admits more than works, so the limit is lowered until no doubt is left.
  Toolkit usable = toolkit;
  HostCompiler newest;
  newest.kind = refused.kind == CompilerKind::Msvc ? CompilerKind::Msvc : CompilerKind::Gnu;
  const bool is_msvc = newest.kind == CompilerKind::Msvc;
  int& limit = is_msvc ? usable.host_limits.max_msvc : usable.host_limits.max_gcc;
  for (; limit > std::max(1, is_msvc ? toolkit.host_limits.min_msvc : 0); --limit) {
    newest.version = is_msvc ? msvc_version(limit) : Version(limit);
    newest.libstdcxx = is_msvc ? 0 : limit;
    const bool is_refused =
        refused.kind == newest.kind && compare_known(newest.version, refused.version) == 0;
    if (!is_refused && host_compiler_doubt(toolkit, newest).empty()) break;
  }
  newest.glibc = refused.glibc;
  if (limit != 0 && !is_msvc && !host_compiler_doubt(toolkit, newest).empty())
    return trial_advice({TrialFault::Glibc, ""}, toolkit, refused).text();
  const bool is_too_new_a_clang = refused.kind == CompilerKind::Clang &&
                                  exceeds(refused.version.major, toolkit.host_limits.max_clang);
  return "install " + supported_host_compilers(usable, is_too_new_a_clang ? refused : newest) +
         ", or use a newer CUDA toolkit";
}

std::string host_compiler_doubt(const Toolkit& toolkit, const HostCompiler& host) {
  const HostLimits& limits = toolkit.host_limits;
  const Version cuda = toolkit.version().release();
  const int msvc = host.version.major * 100 + host.version.minor;
  if (host.kind == CompilerKind::Unknown) return "it does not answer as a C++ compiler";
  if ((host.kind == CompilerKind::Gnu && exceeds(host.version.major, limits.max_gcc)) ||
      (host.kind == CompilerKind::Clang && exceeds(host.version.major, limits.max_clang)) ||
      (host.kind == CompilerKind::Msvc &&
       (exceeds(msvc, limits.max_msvc) || msvc < limits.min_msvc))) {
    return "it supports " + supported_host_compilers(toolkit, host);
  }
  const CudaRelease& release = nearest_release(cuda);
  const auto takes_msvc = [&](const CudaRelease& row) {
    return row.first_bad_msvc == 0 || msvc < row.first_bad_msvc;
  };
  if (host.kind == CompilerKind::Msvc && !takes_msvc(release)) {
    const CudaRelease* first = first_of(cuda_table(), takes_msvc);
    return "Microsoft's C++ library needs a newer CUDA" +
           (first == nullptr ? "" : ": " + first->cuda.str() + " or later");
  }
  if (host.uses_libcxx) return "it does not support libc++ here";
  if (exceeds(host.libstdcxx, limits.max_gcc) || (host.libstdcxx >= 11 && cuda <= Version(11, 6))) {
    return "the headers of libstdc++ " + std::to_string(host.libstdcxx) + " are too new for it";
  }
  if (release.first_bad_glibc.known() && host.glibc >= release.first_bad_glibc)
    return "the headers of glibc " + host.glibc.str() + " are too new for it";
  return {};
}

}  // namespace gpustack
