#include "rules/target_rules.h"

#include "facts.h"
#include "rules/architecture_choice.h"

namespace gpustack::facts {
namespace {

/// A configure run that chose the architecture 80.
Report configured_with(const std::string& cuda, const Machine& on) {
  Report report;
  report.toolkit = toolkit(cuda);
  report.machine = on;
  Verdict verdict;
  report.architectures.list = read_architectures("80", "", *report.toolkit, on, verdict);
  return report;
}

TargetGroup cuda_target(const std::string& architectures, const std::string& flags = "") {
  TargetGroup targets;
  targets.names = {"app"};
  targets.compiles_cuda = true;
  targets.architectures = architectures;
  targets.flags = flags;
  return targets;
}

Verdict targets_checked(const TargetGroup& targets, const Report& report) {
  Verdict verdict;
  check_target_architectures(targets, report, report.machine.gpus, verdict);
  return verdict;
}

TEST(TargetRules, ATargetsOwnArchitecturesMustBuildAndShouldRun) {
  const struct {
    const char *architectures, *flags;
    Expected expected;
  } rows[] = {
      {"80", "-O3", ""},
      {"80-real;80-virtual", "", ""},
      {"80-real;90a;100f-real", "", ""},
      {"all", "", ""},
      {"all-major", "", ""},
      {"OFF", "", ""},
      {"", "", ""},
      {"90", "",
       "warning gpu-not-covered: the target app has no code*A100*=> add 80 to its "
       "architectures*GPUSTACK_ALLOW"},
      {"75", "", "warning gpu-ptx-only: the target app has only PTX"},
      {"70", "", "error architecture-unsupported: *sm_70 (\"70\" in the target app)*CUDA 12.9"},
      {"80;8.6;Hopper", "",
       "error architecture-invalid: \"8.6\" in the CUDA_ARCHITECTURES of the target app*=> write "
       "numbers"},
      {"sm_80", "", "error architecture-invalid: \"sm_80\""},
      {"80", "-gencode arch=compute_70,code=sm_70", "error architecture-unsupported: *sm_70"},
      {"90", "-gencode arch=compute_80,code=sm_80", ""},
      {"off", "-arch=sm_80", ""},
      {"off", "-arch=sm_90", "warning gpu-not-covered"},
      {"$<IF:$<CONFIG:Debug>,80,90>", "", ""},
      {"$<IF:$<CONFIG:Debug>,80,90>", "-arch=sm_90", ""},
      {"80", "$<$<CONFIG:Debug>:-arch=sm_90>", ""},
      {"90", "$<$<CONFIG:Debug>:-arch=sm_80>", ""},
      {"70", "$<$<CONFIG:Debug>:-arch=sm_80>", "error architecture-unsupported"},
      {"native;90", "", ""},
  };
  for (const auto& row : rows)
    expect(targets_checked(cuda_target(row.architectures, row.flags),
                           configured_with("13.0", machine("A100"))),
           row.expected);
}

TEST(TargetRules, NativeIsKnownOnlyWithAVisibleGpu) {
  expect(targets_checked(cuda_target("native"), configured_with("13.0", local_machine("T4"))), "");
  expect(targets_checked(cuda_target("native"), configured_with("13.0", local_machine(""))), "");
}

TEST(TargetRules, OnlyWhatCompilesCudaIsJudged) {
  Report report = configured_with("13.0", machine("A100"));
  TargetGroup host_only = cuda_target("70");
  host_only.compiles_cuda = false;
  expect(targets_checked(host_only, report), "");
  report.toolkit.reset();
  expect(targets_checked(cuda_target("70"), report), "");
}

TEST(TargetRules, ATargetThatCameEarlyIsAWarningUnlessItMeansTheSame) {
  const struct {
    const char* architectures;
    Expected expected;
  } rows[] = {
      {"80-real;80-virtual", ""},
      {"80",
       "warning architecture-overridden: the target app came before*had no architectures; it is "
       "given \"80\" => call find_package"},
      {"75", R"(warning architecture-overridden: *has the architectures "75", not "80" =>)"},
  };
  for (const auto& row : rows) {
    TargetGroup early = cuda_target(row.architectures);
    early.is_early = true;
    expect(targets_checked(early, configured_with("13.0", {})), row.expected);
  }
}

TEST(TargetRules, ALibraryOfAnotherToolkitIsNamedWithItsRelease) {
  Verdict verdict;
  for (const char* cuda : {"11", ""})
    report_foreign_library(cuda_target("80"), "/old/libcublas.so", parse_version(cuda),
                           toolkit("12.4"), verdict);
  expect(verdict,
         "error toolkit-mixed: libcublas.so, linked by the target app, is of CUDA 11, but the "
         "toolkit is CUDA 12.4 => link*// library /old/libcublas.so; toolkit /cuda\n"
         "error toolkit-mixed: *is of another CUDA,");
}

TEST(TargetRules, AnInstalledLibraryNeedsItsCudaMajorAndCodeForTheGpu) {
  const struct {
    const char *built, *cuda, *lists;
    Expected expected;
  } rows[] = {
      {"12.4.131", "12.4", "80", ""},
      {"12.4", "12.9", "80 75;80", ""},
      {"12.4", "12.4", "OFF", ""},
      {"12.4", "12.3", "",
       "warning cuda-version-mismatch: mylib was built with CUDA 12.4, but the toolkit is CUDA "
       "12.3 => use CUDA 12.4 or a later 12.x with"},
      {"12.4", "13.0", "", "error cuda-version-mismatch: *build mylib again with CUDA 13.0"},
      {"12.4", "11.8", "", "error cuda-version-mismatch"},
      {"10.1", "10.1", "", ""},
      {"10.1", "10.2", "", "error cuda-version-mismatch: *=> use CUDA 10.1 with"},
      {"12.4", "12.4", "80 90",
       "warning gpu-not-covered: mylib has no code*=> build mylib again with 80 among"},
      {"99.0", "99.0", "90", "warning gpu-not-covered"},
  };
  for (const auto& row : rows) {
    const Report report = configured_with(row.cuda, machine("A100"));
    Verdict verdict;
    check_built_with({"mylib", parse_version(row.built), split_list(row.lists, " ")}, report,
                     report.machine.gpus, verdict);
    expect(verdict, row.expected);
  }
  Verdict verdict;
  check_built_with({"", {11, 8}, {}}, configured_with("13.0", {}), {}, verdict);
  check_built_with({"mylib", {11, 8}, {}}, Report(), {}, verdict);
  expect(verdict, "");
}

TEST(TargetRules, AnInstalledLibraryNeedsTheSameMajorOfItsOwnLibrariesAndNoOlderMinor) {
  const struct {
    const char *built, *found;
    Expected expected;
  } rows[] = {
      {"9.5.1", "9.5.0", ""},
      {"9.5.1", "9.6.0", ""},
      {"", "9.4.0", ""},
      {"9.5.1", "", ""},
      {"9.5.1", "9.4.0",
       "error version-unsatisfied: mylib was built with cuDNN 9.5.1, but this one is 9.4.0 => "
       "install cuDNN 9.5 or a later 9.x*-DCUDNN_ROOT="},
      {"8.9.7", "9.4.0", "error version-unsatisfied: *=> install cuDNN 8.9 or a later 8.x"},
  };
  for (const auto& row : rows) {
    LibraryRequest request;
    request.kind = kind_of_file("libcudnn.so.9");
    request.user = "mylib";
    request.built_with = parse_version(row.built);
    Verdict verdict;
    check_built_with(request, parse_version(row.found), verdict);
    expect(verdict, row.expected);
  }
}

TEST(TargetRules, ARequiredRangeTakesThePlaceOfTheReleaseBuiltWith) {
  LibraryRequest request;
  request.kind = kind_of_file("libcudnn.so.9");
  request.user = "mylib";
  request.users_range = VersionRange{Version(9, 1), Version(10), false};
  const auto checked = [&](const char* built, const char* found) {
    request.built_with = parse_version(built);
    Verdict verdict;
    check_built_with(request, parse_version(found), verdict);
    return verdict;
  };
  expect(checked("9.19.0", "9.1.0"), "");
  expect(checked("9.19.0", "9.0.0"),
         "error version-unsatisfied: *9.19.0 and needs 9.1...<10*9.0.0");
  expect(checked("", "10.0.0"), "error version-unsatisfied: mylib needs cuDNN 9.1...<10*10.0.0");

  const BuiltWith built{
      "mylib", Version(12, 9), {}, VersionRange{Version(12, 2), Version(13), false}};
  for (const auto& [cuda, expected] :
       {std::pair{"12.2", ""}, {"12.1", "error cuda-version-mismatch"}}) {
    Verdict verdict;
    check_built_with(built, configured_with(cuda, {}), {}, verdict);
    expect(verdict, expected);
  }
}

TEST(TargetRules, AMaintainersRangeGetsBothEndsAndMustHoldTheBuild) {
  const struct {
    const char* text;
    bool is_linked;
    const char* range;
    Expected expected;
  } rows[] = {{"9.0", true, "9.0...<10", ""},
              {">=9.1,<9.20", true, "9.1...<9.20", ""},
              {"8.9...<10", false, "8.9...<10", ""},
              {"8.9...<10", true, "8.9...<10", "warning version-unsatisfied: *=> *9...<10"},
              {"9...10", true, "9...10", "warning version-unsatisfied"},
              {"9...<11", true, "9...<11", "warning version-unsatisfied"},
              {"9.20", true, "9.20...<10", "error version-unsatisfied: *rules out 9.19.0"},
              {"newest", true, "", "error option-invalid"}};
  for (const auto& row : rows) {
    Verdict verdict;
    EXPECT_EQ(users_range(row.text, "CUDNN", Version(9, 19, 0), row.is_linked, verdict), row.range);
    expect(verdict, row.expected);
  }
}

TEST(TargetRules, ASecondCopyOfALibraryMustBeOfTheSameBuild) {
  const struct {
    const char *version, *cuda, *folder;
    Expected expected;
  } rows[] = {{"9.28.0", "13.2", "/other", ""},
              {"9.19.0", "13.0", "/opt/lib", ""},
              {"9.19.0", "13.0", "/other", "error library-mixed: *9.28.0, and cuDNN 9.19.0"},
              {"9.28.0", "12.9", "/other", "error library-mixed"}};
  for (const auto& row : rows) {
    Verdict verdict;
    check_one_copy(cudnn("9.28.0", "13.0"), cudnn(row.version, row.cuda, row.folder), verdict);
    expect(verdict, row.expected);
  }
}

TEST(TargetRules, TwoRuntimesAreAWarningUnlessOneIsOnlyCMakesDefault) {
  Verdict verdict;
  report_mixed_runtimes({}, verdict);
  report_mixed_runtimes({{"a"}, {"b"}, {"c"}}, verdict);
  expect(verdict,
         "warning runtime-mixed: *target a\nnote runtime-mixed: *target b\nnote runtime-mixed: "
         "*target c");
}

TEST(TargetRules, ShippedCodeForThisMachineIsAWarning) {
  Verdict verdict;
  check_shipped_code("", cuda_target("native"), verdict);
  check_shipped_code("ship", cuda_target("80"), verdict);
  expect(verdict, "");
  check_shipped_code("ship", cuda_target("native"), verdict);
  report_local_code("ship", configured_with("13.0", {}).architectures, verdict);
  expect(verdict,
         "warning architecture-not-portable: *app*=portable\n"
         "warning architecture-not-portable: ship()*80*=portable");
}

}  // namespace
}  // namespace gpustack::facts
