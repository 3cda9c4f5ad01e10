#include "doctor/build/stack.h"

#include <memory>

#include "base/paths.h"
#include "choose/host_choice.h"
#include "choose/library_choice.h"
#include "choose/toolkit_choice.h"
#include "doctor/build/python_side.h"
#include "doctor/build/supply_rules.h"
#include "doctor/machine/candidates.h"
#include "doctor/machine/inventory.h"
#include "observe/host_compiler.h"
#include "observe/toolkit.h"
#include "report/policy.h"
#include "rules/architecture_choice.h"
#include "rules/driver_rules.h"
#include "rules/fixes.h"
#include "rules/gpu_rules.h"
#include "rules/toolkit_rules.h"
#include "share/prefix.h"

namespace gpustack {
namespace {

/// The first of these variables that has a value; empty if none has.
std::string first_set(const System& system, const Strings& names) {
  const std::string* name =
      first_of(names, [&](const std::string& each) { return !trim(system.env(each)).empty(); });
  return name == nullptr ? "" : *name;
}

/// The one that setup.py and Makefiles will obey. NVIDIA's installer for Windows sets CUDA_PATH.
std::string home_variable(const System& system) {
  return first_set(system,
                   system.is_windows() ? Strings{"CUDA_HOME"} : Strings{"CUDA_HOME", "CUDA_PATH"});
}

/// The variable that names the toolkit; empty if it is to be searched for.
std::string naming_variable(const System& system) {
  const std::string name =
      first_set(system, {"CMAKE_CUDA_COMPILER", "CUDACXX", "CUDAToolkit_ROOT"});
  return name.empty() ? home_variable(system) : name;
}

/// The compiler in a value such as "ccache g++ -m64".
std::string compiler_in(const System& system, const std::string& value) {
  if (system.is_file(value)) return system.find_program(value);
  for (const std::string& word : split_command(value)) {
    if (!has({"ccache", "sccache", "distcc"}, file_name(word))) return system.find_program(word);
  }
  return {};
}

/// Judges one toolkit: the one that the settings lead to.
class BuildJudge {
 public:
  BuildJudge(const System& system, const BuildRequest& request, const std::optional<Torch>& torch)
      : system_(system), request_(request), policy_(request.policy) {
    stack_.torch = torch;
    report_.machine = request.machine;
    const std::string cxx = system.env(first_set(system, {"CMAKE_CXX_COMPILER", "CXX"}));
    compilers_.cxx = compiler_in(system, !cxx.empty() ? cxx : system.is_windows() ? "cl" : "c++");
    compilers_.cuda_host = system.env("CMAKE_CUDA_HOST_COMPILER");
    compilers_.scratch = request.scratch;
  }

  /// `origin` is what gave the settings' roots.
  void judge(const ToolkitSettings& settings, const std::string& origin) {
    ToolkitChoice choice = choose_toolkit(system_, settings, system_.platform());
    report_.toolkit = choice.toolkit;
    for (Finding& finding : choice.verdict.findings) take_toolkit_finding(finding, origin);
    if (report_.toolkit) {
      Toolkit& toolkit = *report_.toolkit;
      if (toolkit.origin == "CUDAToolkit_ROOT") toolkit.origin = origin;
      toolkit.origin = origin_for(toolkit.origin);
      if (toolkit.compiler.empty()) report_no_compiler(toolkit, "", verdict_);
      check_machine(toolkit);
    }
    wants_another = any_of(verdict_.findings, [&](const Finding& each) {
      return blocks(each, policy_) && each.id != Id::ArchitectureInvalid &&
             each.id != Id::ToolkitBroken && each.id != Id::ToolkitMixed &&
             each.subject != Subject::NoLocalGpu;
    });
    if (!report_.toolkit || wants_another) return;
    const Toolkit& toolkit = *report_.toolkit;
    check_home(toolkit);
    check_compilers(toolkit);
    offer_parts(toolkit, check_torchs_headers(toolkit));
  }

  [[nodiscard]] bool is_blocked() const { return blocks(verdict_, policy_); }

  /// Empty if nothing blocks.
  [[nodiscard]] Fix first_fix() const {
    const Finding* error =
        first_of(verdict_.findings, [&](const Finding& each) { return blocks(each, policy_); });
    return error == nullptr ? Fix() : error->fix;
  }

  [[nodiscard]] bool has_judged(const Toolkit& toolkit) const {
    return report_.toolkit && report_.toolkit->root == toolkit.root;
  }

  /// Says why the toolkit that comes first in the search was not taken.
  void note_passed_over(const BuildJudge& other) {
    for (Finding finding : other.verdict_.findings) {
      if (!blocks(finding, other.policy_)) continue;
      finding.standing = Standing::PassedOver;
      verdict_.add(finding);
      return;
    }
  }

  /// For each error that only another toolkit ends.
  void offer(const Fix& fix) {
    for (Finding& finding : verdict_.findings) {
      if (!blocks(finding, policy_) || finding.id == Id::ArchitectureInvalid) continue;
      finding.fix = fix.or_else(finding.fix);
      if (!fix.empty()) finding.caused_by("the toolkit");
    }
  }

  BuildStack finish() {
    if (!is_blocked() && report_.toolkit) {
      choose_libraries(*report_.toolkit);
      Verdict health;
      check_driver_health(report_.machine, health);
      // The summary says that there is no GPU.
      erase_if(health.findings, [&](const Finding& finding) {
        return finding.subject == Subject::NoLocalGpu && !policy_.native;
      });
      verdict_.merge(health);
    }
    apply_policy(policy_, verdict_);
    return stack_;
  }

  bool wants_another = false;  ///< Nothing that could be added to this toolkit would make it do.

 private:
  /// That variable may be ours.
  [[nodiscard]] std::string origin_for(const std::string& origin) const {
    return origin == "VIRTUAL_ENV" && !request_.command.environment.empty()
               ? "the command's environment"
               : origin;
  }

  /// A Makefile or a CMake project in PyTorch's environment may well have no use for PyTorch.
  Finding& for_torch(Finding& finding) const {
    finding.is_only_possible = request_.command.is_native;
    return finding.with("unless", "the project does not use PyTorch; then add --allow " +
                                      std::string(row_of(finding.id).name));
  }

  void take_toolkit_finding(Finding finding, const std::string& origin) {
    finding.message = replace_all(finding.message, "CUDAToolkit_ROOT)", origin + ")");
    for (Detail& detail : finding.details)
      detail.text = replace_all(detail.text, "CUDAToolkit_ROOT)", origin + ")");
    // Nearly every real kernel includes one of CCCL's headers.
    if (finding.id == Id::ToolkitBroken) finding.as(Severity::Error);
    if (finding.id == Id::CudaVersionMismatch) for_torch(finding);
    // The usual places would bury the fix.
    erase_if(finding.details, [](const Detail& detail) { return detail.label == "tried"; });
    verdict_.add(finding);
  }

  void check_machine(const Toolkit& toolkit) {
    const Machine& machine = report_.machine;
    ArchitectureOptions options;
    options.gpustack = system_.env("GPUSTACK_ARCHITECTURES");
    options.cmake = system_.env("CMAKE_CUDA_ARCHITECTURES");
    if (stack_.torch) options.torch = system_.env("TORCH_CUDA_ARCH_LIST");
    // PyTorch's own builder knows no CUDAARCHS.
    if (options.torch.empty() || request_.command.is_native)
      options.cudaarchs = system_.env("CUDAARCHS");
    const ArchitectureChoice& choice = report_.architectures =
        choose_architectures(options, toolkit, machine, verdict_);
    const bool is_driven = check_driver_age(machine, toolkit.version(), toolkit.label(), verdict_);
    gpus_ = check_gpus(choice, toolkit, machine, 0, verdict_);
    // A build that is meant for this machine, and that runs on none of its GPUs, is of no use.
    policy_.native = choice.is_native || (choice.looked_at_gpus && !machine.gpus.empty() &&
                                          (gpus_.empty() || !is_driven));
  }

  /// The user's CUDA_HOME stays, so setup.py and Makefiles will call the nvcc in it.
  void check_home(const Toolkit& toolkit) {
    const std::string variable = home_variable(system_);
    if (variable.empty()) return;
    const std::string home = system_.env_path(variable);
    const bool has_nvcc = !system_.find_program(home + "/bin/nvcc").empty();
    if (has_nvcc &&
        is_same_toolkit(system_, observe_toolkit(system_, home, system_.platform()), toolkit))
      return;
    verdict_
        .add(Id::ToolkitMixed,
             variable + (has_nvcc ? " names another toolkit" : " has no bin/nvcc") +
                 ", and setup.py or a Makefile will look there",
             unset_variable(variable, system_.is_windows()))
        .with(variable, home)
        .with("toolkit", toolkit.root)
        .as(Severity::Warning);
  }

  void check_compilers(const Toolkit& toolkit) {
    Platform platform = system_.platform();
    // setuptools and Visual Studio's generator find cl.exe themselves.
    platform.has_own_host = platform.windows && compilers_.cxx.empty();
    Verdict own;
    report_.host_compiler =
        choose_host_compiler(system_, toolkit, compilers_, {}, platform, own).compiler;
    for (Finding& finding : own.findings) {
      finding.fix.prose =
          replace_all(replace_all(finding.fix.prose, "-DCMAKE_CUDA_HOST_COMPILER", "CUDAHOSTCXX"),
                      "CMAKE_CUDA_HOST_COMPILER", "CUDAHOSTCXX");
      if (finding.is_absence && finding.id == Id::HostCompilerUnsupported)
        finding.fix = install_host_compiler(observe_supply(system_), toolkit).or_else(finding.fix);
    }
    verdict_.merge(own);
    if (!report_.host_compiler || is_blocked()) return;
    const HostCompiler& host = *report_.host_compiler;
    stack_.has_default_host = system_.same_file(host.path, default_host_compiler(system_, toolkit));
    stack_.has_default_cxx = system_.same_file(host.path, compilers_.cxx);
    const Trial trial = try_cuda_compile(system_, toolkit, host.path, {}, request_.scratch);
    if (trial.fault != TrialFault::None) return report_failed_trial(trial, toolkit, host, verdict_);
    if (stack_.torch && !platform.windows) {
      check_for_torch(toolkit, "CC", "PyTorch passes CC to nvcc");
      check_for_torch(toolkit, "CXX", "PyTorch checks CXX against the toolkit");
    }
  }

  void check_for_torch(const Toolkit& toolkit, const std::string& variable,
                       const std::string& why) {
    const std::string path = compiler_in(system_, system_.env(variable));
    if (path.empty()) return;
    const HostCompiler host = observe_host_compiler(system_, path, variable);
    const std::string doubt = host_compiler_doubt(toolkit, host);
    if (doubt.empty() ||
        try_cuda_compile(system_, toolkit, path, {}, request_.scratch).fault == TrialFault::None)
      return;
    // PyTorch has limits for CXX only for the toolkits that it knows.
    for_torch(verdict_
                  .add(Id::HostCompilerUnsupported,
                       why + ", and nvcc " + toolkit.version().release().str() +
                           " cannot compile with " + host.label() + ": " + doubt,
                       unset_variable(variable, false))
                  .error_if(variable == "CC")
                  .with(variable, path));
  }

  /// Returns the stems of the libraries whose headers are missing.
  Strings check_torchs_headers(const Toolkit& toolkit) {
    if (!stack_.torch) return {};
    Strings folders = include_folders_of(system_, toolkit);
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH", "CUDA_INC_PATH"})
      append(folders, system_.env_paths(variable));
    append(folders, {system_.own("/usr/local/include"), system_.own("/usr/include")});
    Strings headers;
    Strings stems;
    for (const auto& entry : torchs_headers()) {
      if (any_of(folders, [&](const std::string& folder) {
            return system_.is_file(folder + "/" + entry.first);
          }))
        continue;
      headers.push_back(entry.first);
      stems.push_back(entry.second);
    }
    if (stems.empty()) return {};
    for_torch(verdict_
                  .add(Id::HeaderNotFound,
                       toolkit.label() + " lacks " + join_words(headers, "and") + ", which " +
                           stack_.torch->label + "'s headers for CUDA include",
                       "install NVIDIA's package cuda-libraries-dev-" +
                           replace_all(toolkit.version().release().str(), ".", "-"))
                  .with("toolkit", toolkit.root));
    return stems;
  }

  /// One line ends them all.
  void offer_parts(const Toolkit& toolkit, const Strings& libraries) {
    const std::optional<Supply> supply = observe_supply_of(system_, toolkit);
    const Fix fix = supply ? install_parts(*supply, toolkit.header_version, libraries) : Fix();
    for (Finding& finding : verdict_.findings) {
      const bool is_part =
          has({Id::ToolkitBroken, Id::ToolkitMixed, Id::HeaderNotFound}, finding.id);
      if (is_part && finding.severity == Severity::Error && !fix.empty())
        finding.caused_by("parts").fix = fix;
    }
  }

  /// The project may use none of them, so a faulty one is only left out.
  void choose_libraries(const Toolkit& toolkit) {
    const LibraryContext context{toolkit, system_.platform(), compilers_, report_.machine, gpus_,
                                 policy_};
    for (const LibraryKind& kind : library_kinds()) {
      const LibraryRequest wanted = observe_candidates(system_, kind, {toolkit});
      LibraryChoice choice = choose_library(system_, wanted, context);
      if (!choice.library && wanted.named.empty()) continue;
      for (Finding& finding : choice.verdict.findings) {
        if (!choice.is_usable && finding.standing == Standing::InUse)
          finding.standing = Standing::LeftOut;
      }
      verdict_.merge(choice.verdict);
      if (!choice.library || !choice.is_usable) continue;
      choice.library->origin = origin_for(choice.library->origin);
      report_.libraries.push_back(*choice.library);
      const Candidate& taken = wanted.candidates[choice.candidate - 1];
      if (has({"VIRTUAL_ENV", "the Python on PATH", "the system's Python",
               "another toolkit in the environment"},
              taken.origin)) {
        for (const std::string& root : split(taken.root, ";"))
          add_unique(stack_.library_roots, root);
      }
    }
  }

  const System& system_;
  const BuildRequest& request_;
  Policy policy_;
  Compilers compilers_;
  Gpus gpus_;
  BuildStack stack_;
  Report& report_ = stack_.report;
  Verdict& verdict_ = report_.verdict;
};

ToolkitSettings build_settings(const System& system, const std::optional<Torch>& torch) {
  ToolkitSettings settings = observe_toolkit_settings(system);
  settings.compiler = system.env("CMAKE_CUDA_COMPILER");
  settings.wants_compiler = true;
  const std::string variable = naming_variable(system);
  if (!variable.empty() && variable == home_variable(system))
    settings.roots = {system.env_path(variable)};
  if (torch) {
    settings.framework = torch->library;
    settings.framework_title = torch->label;
  }
  return settings;
}

/// The first toolkit that does, or else the first of all. The search knows only of PyTorch, so a
/// later toolkit may fit the machine better.
std::unique_ptr<BuildJudge> judge_toolkits(const System& system, const BuildRequest& request,
                                           const std::optional<Torch>& torch) {
  ToolkitSettings settings = build_settings(system, torch);
  const std::string variable = naming_variable(system);
  auto first = std::make_unique<BuildJudge>(system, request, torch);
  first->judge(settings, variable == home_variable(system) ? variable : "CUDAToolkit_ROOT");
  std::vector<Toolkit> others;
  if (first->is_blocked() && variable.empty()) add_other_toolkits(system, settings.search, others);
  for (const Toolkit& toolkit : others) {
    if (first->has_judged(toolkit)) continue;
    settings.roots = {toolkit.root};
    auto next = std::make_unique<BuildJudge>(system, request, torch);
    next->judge(settings, toolkit.origin);
    if (next->is_blocked()) continue;
    next->note_passed_over(*first);
    return next;
  }
  return first;
}

/// Unsets each variable that names a toolkit of no use, and then installs what is still missing.
Fix fix_for_another(System system, const BuildRequest& request, const std::optional<Torch>& torch) {
  Fix unsetting;
  Fix rest = install_toolkit(observe_supply(system), request.machine, torch);
  for (std::string variable; !(variable = naming_variable(system)).empty();) {
    if (request.command.settings.count(variable) != 0) return {};
    unsetting = in_turn({unsetting, unset_variable(variable, system.is_windows())});
    system.set_variable(variable, std::nullopt);
    const std::unique_ptr<BuildJudge> other = judge_toolkits(system, request, torch);
    if (other->wants_another) continue;
    rest = other->first_fix();
    break;
  }
  if (rest.prose.empty()) return in_turn({unsetting, rest});
  return unsetting.empty() ? rest.prose : unsetting.text() + ", and " + rest.prose;
}

}  // namespace

BuildStack choose_build_stack(const System& system, const BuildRequest& request) {
  const std::optional<Torch> torch = observe_torch(system);
  const std::unique_ptr<BuildJudge> judge = judge_toolkits(system, request, torch);
  if (judge->wants_another) judge->offer(fix_for_another(system, request, torch));
  return judge->finish();
}

}  // namespace gpustack
