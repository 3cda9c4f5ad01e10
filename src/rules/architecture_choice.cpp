#include "rules/architecture_choice.h"

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/nvcc_flags.h"
#include "rules/spelling.h"

namespace gpustack {
namespace {

bool can_build(const Toolkit& toolkit, int sm) {
  return sm >= kOldestSupportedSm && toolkit.has_target(sm);
}

/// The toolkit's own number for a GPU.
int toolkit_name_of(int sm, const Toolkit& toolkit) {
  for (const int target : toolkit.targets) {
    if (current_name_of(target) == current_name_of(sm)) return target;
  }
  return sm;
}

bool is_compiler_default(const std::string& value, const Toolkit& toolkit) {
  const int sm = parse_int(value).value_or(0);
  // For clang, CMake tries a few old numbers until one compiles.
  if (toolkit.compiler_is_clang) return sm == 20 || sm == 30 || sm == 52 || sm == 75;
  const CudaRelease* release = find_cuda_release(toolkit.version());
  if (release != nullptr) return sm == release->default_sm;
  return !toolkit.targets.empty() && sm == toolkit.targets.front();
}

class Chooser {
 public:
  Chooser(int min_capability, const Toolkit& toolkit, const Machine& machine, Verdict& verdict)
      : min_capability_(min_capability), toolkit_(toolkit), machine_(machine), verdict_(verdict) {}

  ArchitectureChoice from_list(const std::string& list, const std::string& source) {
    source_ = source;
    choice_.asked = source + "=" + list;
    for (const Entry& entry : parse_architectures(list, source, verdict_)) add(entry);
    if (!source.empty()) prepend(reasons_, "from " + source);
    return finish();
  }

  /// A project's default serves any toolkit, so what this one cannot build is left out.
  ArchitectureChoice from_default(const std::string& list) {
    source_ = "GPUSTACK_DEFAULT_ARCHITECTURES";
    choice_.asked = source_ + "=" + list;
    Strings dropped;
    bool lost_ptx = false;
    for (const Entry& entry : parse_architectures(list, source_, verdict_)) {
      if (can_add(entry)) {
        add(entry);
        continue;
      }
      dropped.push_back(entry.text);
      const Architecture& last = entry.architectures.back();
      if (last.ptx && last.suffix == 0 && !toolkit_.targets.empty() &&
          last.sm > toolkit_.targets.back())
        lost_ptx = true;
    }
    prepend(reasons_, "from " + source_);
    if (dropped.empty()) return finish();
    verdict_
        .add(Id::ArchitectureUnsupported,
             join_words(dropped, "and") + " in " + source_ + " cannot be built here with " +
                 toolkit_.label() + ", so the build goes without",
             "none is needed; to choose yourself, set GPUSTACK_ARCHITECTURES")
        .as(Severity::Note);
    if (choice_.list.empty()) add_auto();
    choice_.list = normalized(choice_.list);
    // PTX then still serves the GPUs that are newer than the toolkit.
    if (lost_ptx && !choice_.list.empty())
      choice_.list.push_back({choice_.list.back().sm, 0, false, true});
    return finish();
  }

  Architectures buildable(const std::string& list, const std::string& source) {
    for (const Entry& entry : parse_architectures(list, source, verdict_)) {
      if (can_add(entry)) add(entry);
    }
    return normalized(choice_.list);
  }

  ArchitectureChoice from_targets() {
    choice_.asked = "GPUSTACK_TARGET_GPUS";
    add_unique(reasons_, "for GPUSTACK_TARGET_GPUS");
    if (!add_gpus(false)) add_generations(false);
    return finish();
  }

 private:
  [[nodiscard]] bool can_add(const Entry& entry) const {
    Verdict trial;
    if (!entry.architectures.empty())
      Chooser(min_capability_, toolkit_, machine_, trial).add(entry);
    return !trial.has_error();
  }

  void add(const Entry& entry) {
    switch (entry.kind) {
      case EntryKind::Off: choice_.is_off = true; break;
      case EntryKind::Auto: add_auto(); break;
      case EntryKind::Native: add_native(); break;
      case EntryKind::Portable: add_generations(false); break;
      case EntryKind::AllMajor: add_generations(true); break;
      case EntryKind::All: add_all(); break;
      case EntryKind::Family: add_family(entry); break;
      case EntryKind::Product:
      case EntryKind::Target: add_explicit(entry, entry.architectures[0]); break;
    }
  }

  [[nodiscard]] bool is_wanted(int sm) const {
    return sm >= min_capability_ && can_build(toolkit_, sm);
  }

  /// The oldest target of each generation, whose machine code serves the rest, and the last's PTX.
  void add_generations(bool with_tegra) {
    int generation = 0;
    for (const int sm : toolkit_.targets) {
      if (!is_wanted(sm) || sm / 10 == generation || (is_tegra(sm) && !with_tegra)) continue;
      generation = sm / 10;
      choice_.list.push_back({sm, 0, true, false});
    }
    if (generation != 0) {
      choice_.list.back().ptx = true;
      return;
    }
    verdict_.add(Id::ArchitectureUnsupported,
                 toolkit_.label() + " builds for no GPU of compute capability " +
                     capability_text(min_capability_) +
                     " or newer, which GPUSTACK_REQUIRE_CAPABILITY asks for",
                 toolkit_advice({min_capability_, 0, true, false}));
  }

  void add_all() {
    add_generations(true);
    for (const int sm : toolkit_.targets) {
      if (is_wanted(sm)) choice_.list.push_back({sm, 0, true, false});
    }
  }

  /// GPUs that get no code are reported by check_gpus().
  bool add_gpus(bool local) {
    const size_t before = choice_.list.size();
    if (machine_.is_local != local) return false;
    for (const Gpu& gpu : machine_.gpus) {
      if (gpu.sm < min_capability_) continue;
      append(choice_.list, code_for_gpu(gpu.sm, toolkit_));
    }
    const bool has_added = choice_.list.size() > before;
    choice_.looked_at_gpus = local;
    choice_.is_local = local && has_added;
    return has_added;
  }

  void add_auto() {
    if (add_gpus(true)) {
      add_unique(reasons_, "auto: this machine's GPUs");
      return;
    }
    add_generations(false);
    reasons_.push_back(std::string("auto: portable, since ") +
                       (!machine_.is_local      ? "the driver was not consulted"
                        : machine_.gpus.empty() ? "no GPU is visible"
                                                : "no visible GPU can be built for"));
  }

  void add_native() {
    choice_.is_native = true;
    if (add_gpus(true)) {
      add_unique(reasons_, "native: this machine's GPUs");
      return;
    }
    // The driver's or the GPU's own finding is the error. If it is waived, this list serves.
    add_generations(false);
    add_unique(reasons_, "portable, since native found no GPU to build for");
    if (machine_.is_local) return;
    verdict_
        .add(Id::ArchitectureInvalid,
             "\"native\" in " + source_ +
                 " needs this machine's GPUs, but the driver is not consulted",
             "name the architectures, or use portable")
        .with("cause", "GPUSTACK_DETECT=OFF, a GPUSTACK_TARGET_ option or a cross build");
  }

  /// Those members that the toolkit has. Only a family with none is an error.
  void add_family(const Entry& entry) {
    const size_t before = choice_.list.size();
    for (const Architecture& member : entry.architectures) {
      if (is_wanted(member.sm)) choice_.list.push_back(member);
    }
    if (choice_.list.size() == before) {
      const bool too_new =
          entry.architectures[0].sm > (toolkit_.targets.empty() ? 0 : toolkit_.targets.back());
      add_explicit(entry, too_new ? entry.architectures.front() : entry.architectures.back());
    }
    choice_.list.back().ptx = entry.architectures.back().ptx;
  }

  [[nodiscard]] std::string toolkit_advice(const Architecture& wanted) const {
    const ArchitectureRow* row = find_architecture(wanted.sm);
    const Version cuda = toolkit_.version().release();
    if (wanted.sm < kOldestSupportedSm) return "remove it: GpuStack supports sm_30 and newer";
    if (wanted.sm == 101 && cuda.major > 12) return "write 110, which is its name from CUDA 13.0";
    if (row != nullptr && row->last_toolkit.known() && cuda > row->last_toolkit) {
      return "remove it, or use CUDA " + row->last_toolkit.str() + ", the last toolkit for it";
    }
    const Version suffix_since = first_toolkit_with_suffix(wanted.sm, wanted.suffix);
    if (wanted.suffix != 0 && !suffix_since.known()) {
      return "write " + std::to_string(wanted.sm) + ": 'a' targets start at 90, and 'f' at 100";
    }
    const Version since =
        row != nullptr && row->first_toolkit > suffix_since ? row->first_toolkit : suffix_since;
    if (since > cuda) return "remove it, or use CUDA " + since.str() + " or newer";
    Strings targets;
    for (const int sm : toolkit_.targets) targets.push_back(std::to_string(sm));
    return "choose among " + join(targets, " ");
  }

  void add_explicit(const Entry& entry, Architecture wanted) {
    if (entry.kind == EntryKind::Product) wanted.sm = toolkit_name_of(wanted.sm, toolkit_);
    choice_.list.push_back(wanted);
    const std::string subject = "sm_" + target_name(wanted.sm, wanted.suffix) + " (\"" +
                                entry.text + "\" in " + source_ + ")";
    const Version suffix_since = first_toolkit_with_suffix(wanted.sm, wanted.suffix);
    const bool has_suffix =
        wanted.suffix == 0 || (suffix_since.known() && toolkit_.version() >= suffix_since);
    if (!can_build(toolkit_, wanted.sm) || !has_suffix) {
      verdict_.add(Id::ArchitectureUnsupported,
                   (wanted.sm < kOldestSupportedSm ? "GpuStack"
                    : toolkit_.compiler_is_clang   ? "this clang with " + toolkit_.label()
                                                   : toolkit_.label()) +
                       " cannot build for " + subject,
                   toolkit_advice(wanted));
    } else if (wanted.sm < min_capability_) {
      verdict_.add(Id::ArchitectureUnsupported,
                   "this project needs compute capability " + capability_text(min_capability_) +
                       " (GPUSTACK_REQUIRE_CAPABILITY), so it cannot be built for " + subject,
                   "remove that entry");
    }
  }

  ArchitectureChoice finish() {
    choice_.list = normalized(choice_.list);
    choice_.why = join(reasons_, "; ");
    if (choice_.is_off) {
      add_unique(verdict_.not_checked,
                 "the architectures: they are OFF, so the project sets its own flags");
    }
    for (const Architecture& family : choice_.list) {
      for (const Architecture& plain : choice_.list) {
        if (family.suffix != 'f' || plain.suffix != 0 || plain.sm != family.sm) continue;
        if (!family.machine_code || !plain.machine_code) continue;
        const std::string name = std::to_string(plain.sm);
        verdict_.add(Id::ArchitectureUnsupported,
                     "nvcc cannot build machine code for both sm_" + name + " and sm_" + name + "f",
                     "keep " + name + "f, which runs on the same GPUs");
      }
    }
    return choice_;
  }

  int min_capability_;
  const Toolkit& toolkit_;
  const Machine& machine_;
  Verdict& verdict_;
  std::string source_;
  Strings reasons_;
  ArchitectureChoice choice_;
};

}  // namespace

Architectures code_for_gpu(int sm, const Toolkit& toolkit) {
  int machine_code = 0;
  int ptx = 0;
  for (const int target : toolkit.targets) {
    if (target < kOldestSupportedSm) continue;
    if (fit_of({target, 0, false, {}, false}, sm) == Fit::MachineCode) machine_code = target;
    if (target < sm && !is_tegra(target)) ptx = target;
  }
  if (machine_code != 0) return {{machine_code, 0, true, false}};
  return ptx == 0 ? Architectures() : Architectures{{ptx, 0, false, true}};
}

ArchitectureChoice choose_architectures(const ArchitectureOptions& options, const Toolkit& toolkit,
                                        const Machine& machine, Verdict& verdict) {
  Chooser chooser(options.min_capability, toolkit, machine, verdict);
  if (!options.fixed.empty()) {
    const size_t before = verdict.findings.size();
    ArchitectureChoice choice =
        chooser.from_list(options.fixed, "the list of an earlier find_package(GpuStack)");
    choice.why = options.fixed_why;
    for (size_t i = before; i < verdict.findings.size(); ++i)
      verdict.findings[i].fix = "set this requirement before the first find_package(GpuStack)";
    return choice;
  }
  if (!options.gpustack.empty())
    return chooser.from_list(options.gpustack, "GPUSTACK_ARCHITECTURES");
  if (!options.cmake.empty() &&
      !(options.cmake_may_be_default && is_compiler_default(options.cmake, toolkit))) {
    return chooser.from_list(options.cmake, "CMAKE_CUDA_ARCHITECTURES");
  }
  if (!options.cudaarchs.empty()) return chooser.from_list(options.cudaarchs, "CUDAARCHS");
  if (!options.torch.empty()) return chooser.from_list(options.torch, "TORCH_CUDA_ARCH_LIST");
  if (!machine.is_local && !machine.gpus.empty()) return chooser.from_targets();
  if (!options.project_default.empty()) return chooser.from_default(options.project_default);
  return chooser.from_list("auto", "");
}

Architectures read_architectures(const std::string& list, const std::string& source,
                                 const Toolkit& toolkit, const Machine& machine, Verdict& verdict) {
  return Chooser(0, toolkit, machine, verdict).from_list(list, source).list;
}

Architectures buildable_architectures(const std::string& list, const std::string& source,
                                      const Toolkit& toolkit, Verdict& verdict) {
  const Machine unseen;
  if (trim(list).empty()) return {};
  return Chooser(0, toolkit, unseen, verdict).buildable(list, source);
}

void check_architecture_spelling(const ArchitectureOptions& options, Verdict& verdict) {
  for (const Detail& option :
       {Detail{"GPUSTACK_ARCHITECTURES", options.gpustack},
        Detail{"CMAKE_CUDA_ARCHITECTURES", options.cmake}, Detail{"CUDAARCHS", options.cudaarchs},
        Detail{"GPUSTACK_DEFAULT_ARCHITECTURES", options.project_default}}) {
    if (option.text.empty()) continue;
    parse_architectures(option.text, option.label, verdict);
    return;
  }
}

void check_final_architectures(const std::string& final_value, const ArchitectureChoice& choice,
                               const Toolkit& toolkit, const Machine& machine, Verdict& verdict) {
  Verdict ignored;
  // With OFF, the flags that follow it decide.
  const Strings in_flags = architectures_in_flags(line_after(final_value, "OFF ")).entries;
  const std::string list = in_flags.empty() ? starts_with(final_value, "OFF ") ? "OFF" : final_value
                                            : join(in_flags, ";");
  const ArchitectureChoice meant = Chooser(0, toolkit, machine, ignored).from_list(list, "");
  if (choice.is_off || meant.str() == choice.str()) return;
  verdict.add(
      Id::ArchitectureOverridden,
      (in_flags.empty() ? "CMAKE_CUDA_ARCHITECTURES ended as \"" + list
                        : "CMAKE_CUDA_FLAGS ended with the architectures \"" + meant.str()) +
          "\", but GpuStack checked \"" + choice.str() + "\"",
      "call gpustack_enable_cuda() after any package that sets it, or set it before "
      "find_package(GpuStack)");
}

}  // namespace gpustack
