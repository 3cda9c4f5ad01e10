#include "rules/option_rules.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

TEST(OptionRules, ACompilerIsRequiredByKindAndVersion) {
  HostCompiler found;
  found.kind = CompilerKind::Gnu;
  found.version = {12, 2, 0};
  const std::pair<const char*, Expected> rows[] = {
      {"gcc-12", ""},
      {"G++ 12.2", ""},
      {"gcc", ""},
      {"gcc-11", "error version-unsatisfied: *GNU 12.2.0*=> *-DCXX=g++-11"},
      {"clang", "error version-unsatisfied: *=> *-DCXX=clang++"},
      {"gcc-12x", "error option-invalid: *"},
      {"icx", "error option-invalid: *"},
  };
  for (const auto& [wanted, expected] : rows) {
    Verdict verdict;
    check_compiler_requirement(wanted, "it", "CXX", found, verdict);
    expect(verdict, expected);
  }
}

TEST(OptionRules, WaiversAreFindingIds) {
  const struct {
    const char *list, *covered;
    Expected expected;
  } rows[] = {
      {"", "", ""},
      {"ALL", "toolkit-mixed gpu-ptx-only driver-stub driver-too-old", ""},
      {"driver-too-old;GPU-PTX-ONLY, toolkit-mixed", "toolkit-mixed gpu-ptx-only driver-too-old",
       ""},
      {"driver-to-old", "",
       "error option-invalid: *driver-to-old*ALLOW*=> did you mean driver-too-old"},
      {"everything", "", "error option-invalid: *everything*=> write the id"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    const Waivers waivers = parse_waivers(row.list, "ALLOW", verdict);
    Strings covered;
    for (const Id id : {Id::ToolkitMixed, Id::GpuPtxOnly, Id::DriverStub, Id::DriverTooOld}) {
      if (waivers.covers({id, Severity::Error, "", ""})) covered.emplace_back(row_of(id).name);
    }
    EXPECT_EQ(join(covered, " "), row.covered) << row.list;
    expect(verdict, row.expected);
  }
}

TEST(OptionRules, ARequirementIsAMinimumOrARange) {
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
      {">=8", "8.9", ""},
      {"new", "", "error option-invalid: *new*REQUIRE*=> write a minimum"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    check_requirement(row.requirement, "REQUIRE", "cuDNN", parse_version(row.found), verdict);
    expect(verdict, row.expected);
  }
}

TEST(OptionRules, ANameNearAnOptionsGetsTheRightSpelling) {
  const struct {
    const char* name;
    Expected expected;
  } rows[] = {
      {"GPUSTACK_STRICT", ""},
      {"GPUSTACK_REQUIRE_CUTENSOR", ""},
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
    check_option_names({row.name}, true, verdict);
    expect(verdict, row.expected);
  }
}

TEST(OptionRules, AMisspeltVariableOutsideTheCacheIsMendedWhereItIsSet) {
  Verdict verdict;
  check_option_names({"GPUSTACK_ARCHITECTURE"}, false, verdict);
  expect(verdict, "warning option-invalid: *=> write set(GPUSTACK_ARCHITECTURES ...)");
}

TEST(OptionRules, TheLowestCapabilityMayBeAWholeGeneration) {
  const struct {
    const char* text;
    int sm;
    Expected expected;
  } rows[] = {
      {" ", 0, ""},
      {"6.1", 61, ""},
      {"61", 61, ""},
      {" 7 ", 70, ""},
      {"new", 0, "error option-invalid: \"new\" in GPUSTACK_REQUIRE_CAPABILITY*=> write one"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    EXPECT_EQ(parse_min_capability(row.text, verdict), row.sm) << row.text;
    expect(verdict, row.expected);
  }
}

TEST(OptionRules, AnUnknownComponentIsAnErrorIfItIsRequired) {
  const struct {
    const char* name;
    bool is_required;
    Expected expected;
  } rows[] = {
      {"CUNDN", true, "error option-invalid: \"CUNDN\"*=> did you mean CUDNN?"},
      {"cutensor", false, "warning option-invalid: *=> did you mean CUTENSOR?"},
      {"cublas", true, "error option-invalid: *=> ask for CUDNN*or Torch;*CUDAToolkit"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    report_unknown_components({row.name}, row.is_required, verdict);
    expect(verdict, row.expected);
  }
}

TEST(OptionRules, ACapabilityKeepsItsSuffix) {
  const std::pair<const char*, char> rows[] = {
      {"9.0a", 'a'}, {"sm_90A", 'a'}, {"10.0f", 'f'}, {"9.0a+PTX", 'a'},
      {"9.0", 0},    {"8.6+PTX", 0},  {"", 0},        {"RTX 4000 Ada", 0}};
  for (const auto& [text, suffix] : rows) EXPECT_EQ(capability_suffix(text), suffix) << text;
}

TEST(OptionRules, TwoEndsAreNotReadAsTheFirst) {
  Verdict verdict;
  check_requirement("12.4-12.9", "GPUSTACK_REQUIRE_CUDA", "CUDA", {13, 0}, verdict);
  expect(verdict, "error option-invalid: *");
  verdict = {};
  check_requirement("12.4.1-1", "GPUSTACK_REQUIRE_CUDA", "CUDA", {13, 0}, verdict);
  expect(verdict, "");
}

TEST(OptionRules, EachLanguageMustHaveTheRequiredStandard) {
  const auto judged = [](const char* wanted, const Strings& standards) {
    TargetGroup targets;
    targets.names = {"app"};
    targets.standards = standards;
    Verdict verdict;
    check_standard_requirement(parse_required_standard(wanted, verdict), targets, verdict);
    return verdict;
  };
  expect(judged("C++20", {"CXX=20", "CUDA=20"}), "");
  expect(judged("", {"CXX=17"}), "");
  expect(judged("20", {"CXX=17", "CUDA=17"}), "error version-unsatisfied: the C++ standard*");
  expect(judged("20", {"CXX=20", "CUDA=17"}), "error version-unsatisfied: the CUDA standard*");
  expect(judged("21", {"CXX=20"}), "error option-invalid: *");
}

}  // namespace
}  // namespace gpustack::facts
