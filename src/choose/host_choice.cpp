#include "choose/host_choice.h"

#include "observe/host_compiler.h"
#include "rules/flag_rules.h"
#include "rules/nvcc_flags.h"
#include "rules/toolkit_rules.h"
#include "system/watch.h"

namespace gpustack {
namespace {

std::string ccbin_in(const Strings& flags) {
  std::string named;
  for (size_t i = 0; i < flags.size(); ++i) {
    for (const std::string flag : {"-ccbin", "--compiler-bindir"}) {
      if (flags[i] == flag && i + 1 < flags.size()) named = flags[i + 1];
      if (starts_with(flags[i], flag + "=")) named = flags[i].substr(flag.size() + 1);
    }
  }
  return named;
}

class HostSearch {
 public:
  HostSearch(const System& system, const Toolkit& toolkit, const Compilers& compilers,
             const Platform& platform, Verdict& verdict)
      : system_(system),
        toolkit_(toolkit),
        compilers_(compilers),
        cross_(platform.cross),
        windows_(platform.windows),
        verdict_(verdict) {
    flags_ = split_command(system_.env("NVCC_PREPEND_FLAGS"));
    prepended_ = ccbin_in(flags_);
    Strings later = compilers.cuda_flags;
    append(later, split_command(system_.env("NVCC_APPEND_FLAGS")));
    appended_ = ccbin_in(later);
    append(flags_, later);
  }

  HostChoice choose(const EnabledCuda& kept) {
    struct Source {
      const char* origin;
      const char* setting;  ///< How a fix changes it.
      std::string path;
    };
    // nvcc takes its last -ccbin, and CMake's stands between those of the flags.
    const Source named[] = {
        {"enabled in this tree", "", kept.host},
        {"-ccbin", "-ccbin", appended_},
        {"CUDAHOSTCXX", "CUDAHOSTCXX", trim(system_.env("CUDAHOSTCXX"))},
        {"CMAKE_CUDA_HOST_COMPILER", "-DCMAKE_CUDA_HOST_COMPILER", compilers_.cuda_host},
        {"-ccbin", "-DCMAKE_CUDA_HOST_COMPILER", prepended_},
        {"NVCC_CCBIN", "NVCC_CCBIN", trim(system_.env("NVCC_CCBIN"))}};
    const bool enabled = !kept.compiler.empty();
    for (const Source& source : named) {
      if (source.path.empty()) continue;
      const HostCompiler host = observe_host_compiler(system_, source.path, source.origin);
      if (!enabled) check_named(host, source.setting);
      return {host, false};
    }
    if (enabled)
      return {observe_host_compiler(system_, default_host_compiler(system_, toolkit_),
                                    "nvcc's default"),
              false};
    return pick();
  }

 private:
  [[nodiscard]] bool standard_in_doubt(const HostCompiler& host) const {
    return is_old_standard(compilers_.cuda_standard) && breaks_old_standards(host);
  }

  /// Without a fault if nvcc accepts the compiler.
  [[nodiscard]] Trial refusal(const HostCompiler& host) const {
    if (windows_ && host.kind != CompilerKind::Msvc)
      return {TrialFault::HostCompiler, "on Windows it takes only Visual Studio's cl.exe"};
    Strings flags = standard_in_doubt(host) ? Strings{"-std=c++11"} : Strings();
    if (flags.empty() && host_compiler_doubt(toolkit_, host).empty()) return {};
    for (const std::string& flag : flags_) {
      if (ends_with(flag, "-allow-unsupported-compiler")) flags.push_back(flag);
    }
    return try_cuda_compile(system_, toolkit_, host.path, flags, compilers_.scratch);
  }

  [[nodiscard]] std::optional<HostCompiler> newest_accepted(const HostCompiler& refused,
                                                            const Trial& trial) const {
    // The machine's other compilers build for the machine itself.
    if (cross_ || windows_) return std::nullopt;
    for (const HostCompiler& host : other_host_compilers(system_, {toolkit_.root + "/bin"})) {
      const bool has_same_headers = trial.fault == TrialFault::Glibc && host.glibc == refused.glibc;
      if (!has_same_headers && refusal(host).fault == TrialFault::None) return host;
    }
    return std::nullopt;
  }

  void report(const HostCompiler& host, const Trial& trial, const std::string& other_fix) {
    if (other_fix.empty() && trial.fault != TrialFault::HostCompiler &&
        trial.fault != TrialFault::Unknown)
      return report_failed_trial(trial, toolkit_, host, verdict_);
    const std::string doubt =
        windows_ && host.kind != CompilerKind::Msvc ? "it is not MSVC"
        : host_compiler_doubt(toolkit_, host).empty()
            ? "its C++ library needs C++14, and the project asks for C++" + compilers_.cuda_standard
            : host_compiler_doubt(toolkit_, host);
    verdict_
        .add(Id::HostCompilerUnsupported,
             "nvcc " + toolkit_.version().release().str() + " cannot compile with " + host.label() +
                 ": " + doubt,
             other_fix.empty() ? install_advice(host) : other_fix)
        .with("compiler", host.path + "  (" + host.origin + ")")
        .with("nvcc", trial.error)
        .about(Subject::Compiler);
  }

  [[nodiscard]] std::string install_advice(HostCompiler host) const {
    if (windows_ && host.kind != CompilerKind::Msvc) {
      host.kind = CompilerKind::Msvc;
      return "install " + supported_host_compilers(toolkit_, host) +
             ", and configure from its developer prompt or with its generator";
    }
    if (host_compiler_doubt(toolkit_, host).empty())
      return "set CMAKE_CUDA_STANDARD to 14 or newer, or install g++ 13 or older";
    return host_compiler_advice(toolkit_, host);
  }

  void check_named(const HostCompiler& host, const std::string& setting) {
    const Trial trial = refusal(host);
    if (trial.fault == TrialFault::None) return;
    const std::optional<HostCompiler> other = newest_accepted(host, trial);
    report(host, trial,
           other ? "use " + other->label() + ", which is already here: " + setting + "=" +
                       shell_quote(other->path)
                 : "");
  }

  HostChoice pick() {
    std::string project = compilers_.cxx;
    if (project.empty() && cross_) project = compilers_.c;
    const std::string fallback = cross_ ? "" : default_host_compiler(system_, toolkit_);
    std::optional<HostCompiler> first;
    Trial complaint;
    for (const Detail& source :
         {Detail{"the project's compiler", project}, Detail{"nvcc's default", fallback}}) {
      if (source.text.empty() || (first && system_.same_file(first->path, source.text))) continue;
      const HostCompiler host = observe_host_compiler(system_, source.text, source.label);
      const Trial refused = refusal(host);
      if (refused.fault == TrialFault::None)
        return first ? replacing(*first, host) : HostChoice{host, true};
      if (!first) complaint = refused;
      if (!first) first = host;
    }
    if (const std::optional<HostCompiler> other =
            newest_accepted(first.value_or(HostCompiler()), complaint)) {
      return first ? replacing(*first, *other) : HostChoice{other, true};
    }
    if (first) {
      report(*first, complaint, "");
    } else {
      verdict_
          .add(Id::HostCompilerUnsupported, "nvcc needs a C++ compiler, and none was found",
               install_advice({}))
          .about(Subject::Compiler);
    }
    verdict_.findings.back().is_absence = true;
    return {first, first.has_value()};
  }

  HostChoice replacing(const HostCompiler& refused, const HostCompiler& host) {
    verdict_
        .add(Id::HostCompilerUnsupported,
             "nvcc " + toolkit_.version().release().str() + " cannot compile with " +
                 refused.label() + ", so CUDA files are compiled with " + host.label(),
             "none is needed; to choose yourself, set CMAKE_CUDA_HOST_COMPILER")
        .as(Severity::Note);
    return {host, true};
  }

  const System& system_;
  const Toolkit& toolkit_;
  const Compilers& compilers_;
  bool cross_;
  bool windows_;
  Verdict& verdict_;
  Strings flags_;
  std::string prepended_;
  std::string appended_;
};

/// clang is its own host compiler. No table says which toolkits it can use, so it is always tried.
void check_clang(const System& system, const Toolkit& toolkit, const Compilers& compilers,
                 Verdict& verdict) {
  const std::string complaint =
      try_cuda_compile(system, toolkit, "", compilers.cuda_flags, compilers.scratch).error;
  if (complaint.empty()) return;
  verdict
      .add(Id::HostCompilerUnsupported, "this clang cannot compile with " + toolkit.label(),
           "use a clang that is newer than the toolkit, or nvcc: unset CMAKE_CUDA_COMPILER and "
           "CUDACXX")
      .with("compiler", toolkit.compiler)
      .with("clang", complaint)
      .about(Subject::Compiler);
}

}  // namespace

HostChoice choose_host_compiler(const System& system, const Toolkit& toolkit,
                                const Compilers& compilers, const EnabledCuda& enabled,
                                const Platform& platform, Verdict& verdict) {
  if (toolkit.compiler_is_clang && !platform.cross && enabled.compiler.empty())
    check_clang(system, toolkit, compilers, verdict);
  if (toolkit.compiler.empty() || toolkit.compiler_is_clang || platform.has_own_host) return {};
  HostChoice choice = HostSearch(system, toolkit, compilers, platform, verdict).choose(enabled);
  if (choice.compiler && choice.compiler->libstdcxx != 0 && !compilers.cxx.empty() &&
      !system.same_file(choice.compiler->path, compilers.cxx))
    choice.has_older_runtime =
        choice.compiler->libstdcxx < observe_host_compiler(system, compilers.cxx, "").libstdcxx;
  return choice;
}

void explain_failed_enabling(const System& system, const Toolkit& toolkit, const HostCompiler& host,
                             const Compilers& compilers, const std::string& architecture,
                             Verdict& verdict) {
  const Strings plain = toolkit.compiler_is_clang ? Strings() : Strings{"-arch=sm_" + architecture};
  Strings flags = compilers.cuda_flags;
  append(flags, architectures_in_flags(join(flags, " ")).entries.empty() ? plain : Strings());
  for (const std::string& flag : compilers.exe_link_flags)
    append(flags, toolkit.compiler_is_clang ? Strings{flag}
                                            : Strings{"-Xcompiler", replace_all(flag, ",", "\\,")});
  Trial trial = try_cuda_link(system, toolkit, host.path, flags, compilers.scratch);
  if (trial.fault == TrialFault::None) return;
  if (trial.fault == TrialFault::Unknown && flags != plain &&
      try_cuda_link(system, toolkit, host.path, plain, compilers.scratch).fault == TrialFault::None)
    trial.fault = TrialFault::Flags;
  watch_failure();
  report_failed_trial(trial, toolkit, host, verdict);
}

}  // namespace gpustack
