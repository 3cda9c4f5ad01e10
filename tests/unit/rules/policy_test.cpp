#include "rules/policy.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

TEST(Policy, WaiversAreFindingIds) {
  const struct {
    const char* list;
    size_t count;
    Expected expected;
  } rows[] = {
      {"", 0, ""},
      {"ALL", 1, ""},
      {"driver-too-old;GPU-PTX-ONLY, toolkit-mixed", 3, ""},
      {"driver-to-old", 1,
       "error option-invalid: *driver-to-old*ALLOW*=> did you mean driver-too-old"},
      {"everything", 1, "error option-invalid: *everything*=> write the id"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    EXPECT_EQ(parse_waivers(row.list, "ALLOW", verdict).size(), row.count) << row.list;
    expect(verdict, row.expected);
  }
}

TEST(Policy, AWaivedFindingStaysAsANote) {
  const struct {
    Severity severity;
    const char *id, *waiver;
    Expected expected;
  } rows[] = {
      {Severity::Error, "driver-too-old", "driver-too-old", "waived note driver-too-old"},
      {Severity::Warning, "driver-too-old", "all", "waived note driver-too-old"},
      {Severity::Error, "driver-too-old", "driver-stub", "error driver-too-old"},
      {Severity::Note, "release-unknown", "all", "note release-unknown"},
      {Severity::Error, "library-not-found", "all", "error library-not-found"},
      {Severity::Error, "library-not-found", "library-not-found", "error library-not-found"},
  };
  for (const auto& row : rows) {
    Verdict verdict = verdict_with(row.severity, row.id, Subject::Build);
    apply_configure_policy({{row.waiver}, false, false}, verdict);
    expect(verdict, row.expected);
  }
}

TEST(Policy, ABuildAsksLittleOfTheMachineThatItIsMadeOn) {
  const struct {
    Severity severity;
    Subject subject;
    bool native, enabling_cuda;
    Expected expected;
  } rows[] = {
      {Severity::Error, Subject::Build, false, false, "error gpu-unsupported"},
      {Severity::Error, Subject::Compiler, false, false, "note gpu-unsupported"},
      {Severity::Error, Subject::Compiler, true, false, "note gpu-unsupported"},
      {Severity::Error, Subject::Compiler, false, true, "error gpu-unsupported"},
      {Severity::Error, Subject::Loading, false, false, "warning gpu-unsupported"},
      {Severity::Error, Subject::Loading, true, true, "warning gpu-unsupported"},
      {Severity::Error, Subject::LocalGpu, false, true, "warning gpu-unsupported"},
      {Severity::Note, Subject::LocalGpu, false, true, "note gpu-unsupported"},
      {Severity::Error, Subject::LocalGpu, true, false, "error gpu-unsupported"},
      {Severity::Error, Subject::NoLocalGpu, false, true, "note gpu-unsupported"},
      {Severity::Error, Subject::NoLocalGpu, true, false, "error gpu-unsupported"},
  };
  for (const auto& row : rows) {
    Verdict verdict = verdict_with(row.severity, "gpu-unsupported", row.subject);
    apply_configure_policy({{}, row.native, row.enabling_cuda}, verdict);
    expect(verdict, row.expected);
  }
}

TEST(Policy, StrictnessSparesNotesAndTheBuildersOwnGpu) {
  const struct {
    Severity severity;
    Subject subject;
    Expected expected;
  } rows[] = {
      {Severity::Warning, Subject::Build, "error gpu-ptx-only: *// strict *GPUSTACK_STRICT"},
      {Severity::Warning, Subject::Loading, "error gpu-ptx-only"},
      {Severity::Warning, Subject::LocalGpu, "warning gpu-ptx-only"},
      {Severity::Note, Subject::Build, "note gpu-ptx-only"},
      {Severity::Error, Subject::Build, "error gpu-ptx-only: *// about"},
  };
  for (const auto& row : rows) {
    Verdict verdict = verdict_with(row.severity, "gpu-ptx-only", row.subject);
    apply_strictness(verdict);
    expect(verdict, row.expected);
  }
}

TEST(Policy, ARequirementIsAMinimumOrARange) {
  const struct {
    const char *requirement, *found;
    Expected expected;
  } rows[] = {
      {" ", "8.0", ""},
      {"8.9", "", ""},
      {"8.9", "8.9.0", ""},
      {"8.9", "8.8.9", "error version-unsatisfied: cuDNN is 8.8.9*REQUIRE*8.9 or newer => install"},
      {"8.9...<10", "9.29", ""},
      {"8.9...<10", "10.0", "error version-unsatisfied: *10.0*8.9...<10"},
      {"8.9...9.2", "9.2.0", ""},
      {"8.9...9.2", "9.2.1", "error version-unsatisfied"},
      {">=8", "", "error option-invalid: *>=8*REQUIRE*=> write a minimum"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    check_requirement(row.requirement, "REQUIRE", "cuDNN", parse_version(row.found), verdict);
    expect(verdict, row.expected);
  }
}

TEST(Policy, ANameNearAnOptionsGetsTheRightSpelling) {
  const struct {
    const char* name;
    Expected expected;
  } rows[] = {
      {"GPUSTACK_STRICT", ""},
      {"GPUSTACK_REQUIRE_GPU", ""},
      {"GPUSTACK_SOMETHING_OF_THE_PROJECTS", ""},
      {"GPUSTACK_TARGET_GPU",
       "warning option-invalid: *=> *-DGPUSTACK_TARGET_GPUS,*-UGPUSTACK_TARGET_GPU"},
      {"GPUSTACK_ARC", ""},
      {"GPUSTACK_ARCH", "warning option-invalid: *=> *-DGPUSTACK_ARCHITECTURES,"},
      {"GPUSTACK_CUDA_ARCHS", "warning option-invalid: *=> *-DGPUSTACK_ARCHITECTURES,"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    check_option_names({row.name}, verdict);
    expect(verdict, row.expected);
  }
}

}  // namespace
}  // namespace gpustack::facts
