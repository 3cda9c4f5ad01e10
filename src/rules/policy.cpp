#include "rules/policy.h"

#include "base/version.h"

namespace gpustack {
namespace {

void lower_to(Finding& finding, Severity most) {
  if (finding.severity > most) finding.severity = most;
}

}  // namespace

Strings parse_waivers(const std::string& list, const std::string& option, Verdict& verdict) {
  Strings waivers = split_list(lower(list), ";, ");
  for (const std::string& id : waivers) {
    if (id == "all" || has(finding_ids(), id)) continue;
    const std::string guess = closest(id, finding_ids());
    verdict.error("option-invalid", "\"" + id + "\" in " + option + " is not a finding's id",
                  guess.empty() ? "write the id that stands in brackets in the message"
                                : "did you mean " + guess + "?");
  }
  return waivers;
}

void apply_waivers(const Strings& waivers, Verdict& verdict) {
  for (Finding& finding : verdict.findings) {
    if (finding.severity != Severity::Note && can_be_waived(finding.id) &&
        (has(waivers, finding.id) || has(waivers, "all"))) {
      finding.severity = Severity::Note;
      finding.waived = true;
    }
  }
}

void apply_configure_policy(const ConfigurePolicy& policy, Verdict& verdict) {
  apply_waivers(policy.waivers, verdict);
  for (Finding& finding : verdict.findings) {
    if (finding.subject == Subject::Compiler && !policy.enabling_cuda)
      lower_to(finding, Severity::Note);
    if (finding.subject == Subject::Loading) lower_to(finding, Severity::Warning);
    if (policy.native) continue;
    if (finding.subject == Subject::LocalGpu) lower_to(finding, Severity::Warning);
    if (finding.subject == Subject::NoLocalGpu) lower_to(finding, Severity::Note);
  }
}

void apply_strictness(Verdict& verdict) {
  for (Finding& finding : verdict.findings) {
    if (finding.severity == Severity::Warning && finding.subject != Subject::LocalGpu) {
      finding.severity = Severity::Error;
      finding.with("strict", "a warning, made an error by GPUSTACK_STRICT");
    }
  }
}

void check_requirement(const std::string& requirement, const std::string& option,
                       const std::string& title, const Version& found, Verdict& verdict) {
  if (trim(requirement).empty()) return;
  const std::optional<VersionRange> range = parse_version_range(requirement);
  if (!range) {
    verdict.error("option-invalid",
                  "\"" + requirement + "\" in " + option + " is not a version or a range",
                  "write a minimum such as 8.9, or a range such as 8.9...<10");
  } else if (found.known() && !range->contains(found)) {
    verdict.error("version-unsatisfied",
                  title + " is " + found.str() + ", but " + option + " asks for " + range->str(),
                  "install a " + title + " in that range");
  }
}

void check_option_names(const Strings& names, Verdict& verdict) {
  Strings options;
  for (const std::string& option : split("ARCHITECTURES DEFAULT_ARCHITECTURES TARGET_GPUS "
                                         "TARGET_DRIVER DETECT ALLOW STRICT PROBE "
                                         "PROBE_COMPILER REQUIRE_CUDA REQUIRE_CUDNN REQUIRE_NCCL "
                                         "REQUIRE_TENSORRT REQUIRE_CAPABILITY",
                                         " ")) {
    options.push_back("GPUSTACK_" + option);
  }
  constexpr size_t kShortestAbbreviation = 13;  // GPUSTACK_ARCH
  for (const std::string& name : names) {
    // The last is the environment variable of the device tests.
    if (has(options, name) || name == "GPUSTACK_REQUIRE_GPU") continue;
    std::string guess = closest(name, options);
    for (const std::string& option : options) {
      const std::string stem =
          replace_all(replace_all(lower(name), "_cuda_", "_"), "_archs", "_arch");
      if (guess.empty() && stem.size() >= kShortestAbbreviation && starts_with(lower(option), stem))
        guess = option;
    }
    if (guess.empty()) continue;
    verdict.warning("option-invalid", name + " is not an option of GpuStack, so it has no effect",
                    "write -D" + guess + ", and remove this one with -U" + name);
  }
}

}  // namespace gpustack
