#include "rules/architecture_choice.h"

#include "facts.h"
#include "rules/architecture_selection.h"

namespace gpustack::facts {
namespace {

ArchitectureChoice choose(const char* list, const Toolkit& with, const Machine& on,
                          int min_capability, Verdict& verdict) {
  ArchitectureOptions options;
  options.gpustack = list;
  options.min_capability = min_capability;
  return choose_architectures(options, with, on, verdict);
}

TEST(Choice, EverySpelling) {
  const struct {
    const char *list, *cuda;
    int min_capability;
    const char* chosen;
  } rows[] = {
      {"86", "13.0", 0, "86"},
      {"90a-real;100f;80-virtual", "13.0", 0, "80-virtual;90a-real;100f"},
      {"8.6,9.0a", "13.0", 0, "86-real;90a-real"},
      {"7.5 8.6+PTX", "13.0", 0, "75-real;86"},
      {" SM_86 ; compute_90 ;", "13.0", 0, "86-real;90-virtual"},
      {"sm_86;compute_86", "13.0", 0, "86"},
      {"120;75;100", "13.0", 0, "75;100;120"},
      {"\"7.5\xC2\xA0 8.0\"\r\n", "13.0", 0, "75-real;80-real"},
      {"RTX 4090;t4;2080ti", "13.0", 0, "75-real;89-real"},
      {"Jetson AGX Thor", "12.9", 0, "101-real"},
      {"Jetson AGX Thor", "13.0", 0, "110-real"},
      {"Ampere", "13.0", 0, "80-real;86-real"},
      {"Ampere", "13.0", 86, "86-real"},
      {"Ampere+PTX", "11.0", 0, "80"},
      {"hopper+ptx", "13.0", 0, "90"},
      {"Ada;Lovelace;Ada Lovelace", "13.0", 0, "89-real"},
      {"portable", "8.0", 0, "30-real;50-real;60"},
      {"portable", "10.2", 0, "30-real;50-real;60-real;70"},
      {"portable", "11.8", 0, "35-real;50-real;60-real;70-real;80-real;90"},
      {"portable", "13.0", 0, "75-real;80-real;90-real;100-real;120"},
      {"portable", "11.8", 61, "61-real;70-real;80-real;90"},
      {"all-major", "13.0", 0, "75-real;80-real;90-real;100-real;110-real;120"},
      {"all", "11.8", 75, "75-real;80-real;86-real;87-real;89-real;90"},
  };
  for (const auto& row : rows) {
    SCOPED_TRACE(row.list);
    Verdict verdict;
    EXPECT_EQ(choose(row.list, toolkit(row.cuda), {}, row.min_capability, verdict).str(),
              row.chosen);
    expect(verdict, "");
  }
}

TEST(Choice, OffIsListedAsNotChecked) {
  for (const char* off : {"OFF", "false", "No", "0"}) {
    Verdict verdict;
    EXPECT_EQ(choose(off, toolkit("13.0"), {}, 0, verdict).str(), "OFF") << off;
    expect(verdict, "not checked: the architectures");
  }
}

TEST(Choice, WhatCannotBeBuiltNamesTheToolkitThatCan) {
  const struct {
    const char *list, *cuda;
    int min_capability;
    Expected expected;
  } rows[] = {
      {"21", "8.0", 0, "error architecture-unsupported: GpuStack cannot*=> *sm_30 and newer"},
      {"30", "10.2", 0, ""},
      {"30", "11.0", 0,
       "error architecture-unsupported: CUDA 11.0 cannot*sm_30*=> *CUDA 10.2, the last"},
      {"35", "11.8", 0, ""},
      {"35", "12.0", 0, "error architecture-unsupported: *=> *CUDA 11.8, the last"},
      {"70", "12.9", 0, ""},
      {"V100", "13.0", 0,
       "error architecture-unsupported: *sm_70 (\"V100\" in *=> *CUDA 12.9, the last"},
      {"Pascal", "13.0", 0, "error architecture-unsupported: *sm_61*=> *CUDA 12.9, the last"},
      {"86", "11.1", 0, ""},
      {"86", "11.0", 0, "error architecture-unsupported: *=> *CUDA 11.1 or newer"},
      {"Blackwell", "12.6", 0, "error architecture-unsupported: *sm_100*=> *CUDA 12.8 or newer"},
      {"101", "12.6", 0, "error architecture-unsupported: *=> *CUDA 12.8 or newer"},
      {"101", "12.9", 0, ""},
      {"101", "13.0", 0, "error architecture-unsupported: *=> write 110"},
      {"90a", "12.0", 0, ""},
      {"90a", "11.8", 0, "error architecture-unsupported: *sm_90a*=> *CUDA 12.0 or newer"},
      {"100f", "12.9", 0, ""},
      {"100f", "12.8", 0, "error architecture-unsupported: *sm_100f*=> *CUDA 12.9 or newer"},
      {"89a", "13.0", 0, "error architecture-unsupported: *=> write 89:"},
      {"90f", "13.0", 0, "error architecture-unsupported: *=> write 90:"},
      {"70a", "12.9", 0, "error architecture-unsupported: *=> write 70:"},
      {"85", "13.0", 0, "error architecture-unsupported: *=> choose among 75 80 86"},
      {"100;100f", "13.0", 0, "error architecture-unsupported: *both*=> keep 100f"},
      {"100;100a", "13.0", 0, ""},
      {"103;100f", "13.0", 0, ""},
      {"100-virtual;100f", "13.0", 0, ""},
      {"100;100f-virtual", "13.0", 0, ""},
      {"80", "13.0", 80, ""},
      {"80", "13.0", 86,
       "error architecture-unsupported: *needs compute capability 8.6*sm_80*=> remove"},
      {"portable", "11.8", 90, ""},
      {"portable", "11.7", 90,
       "error architecture-unsupported: CUDA 11.7*no GPU*9.0*=> *CUDA 11.8 or newer"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    choose(row.list, toolkit(row.cuda), {}, row.min_capability, verdict);
    expect(verdict, row.expected);
  }
}

TEST(Choice, TheCompilersOwnListOutranksTheTables) {
  Toolkit clang = toolkit("12.8");
  clang.compiler_is_clang = true;
  clang.targets = {75, 80};
  Verdict verdict;
  choose("100", clang, {}, 0, verdict);
  expect(verdict,
         "error architecture-unsupported: this clang with CUDA 12.8*=> choose among 75 80 //");
}

TEST(Choice, AutoAndNativeBuildForTheVisibleGpus) {
  constexpr const char* kPortable = "75-real;80-real;90-real;100-real;120";
  const struct {
    const char* list;
    const char* gpus;
    int min_capability;
    const char *chosen, *why;
  } rows[] = {
      {"", "A100;T4", 0, "75-real;80-real", "auto: this machine's GPUs"},
      {"auto", "A100;V100", 0, "80-real", "this machine's GPUs"},
      {"auto", "A100;T4", 80, "80-real", "this machine's GPUs"},
      {"auto", "", 0, kPortable, "no GPU is visible"},
      {"auto", "V100", 0, kPortable, "no visible GPU can be built for"},
      {"native;90", "T4", 0, "75-real;90", "native: this machine's GPUs"},
      {"native", "", 0, kPortable, "native found no GPU"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    const ArchitectureChoice choice =
        choose(row.list, toolkit("13.0"), local_machine(row.gpus), row.min_capability, verdict);
    EXPECT_EQ(choice.str(), row.chosen) << row.list << " on " << row.gpus;
    EXPECT_TRUE(contains(choice.why, row.why)) << choice.why;
    EXPECT_EQ(choice.is_native, starts_with(row.list, "native")) << row.list;
    expect(verdict, "");
  }
}

TEST(Choice, WithoutTheDriverAutoIsPortableAndNativeAnError) {
  Verdict verdict;
  const ArchitectureChoice choice = choose("auto", toolkit("8.0"), machine("P100"), 0, verdict);
  EXPECT_EQ(choice.str(), "30-real;50-real;60");
  EXPECT_TRUE(contains(choice.why, "the driver was not consulted")) << choice.why;
  expect(verdict, "");
  choose("native", toolkit("8.0"), machine("P100"), 0, verdict);
  expect(verdict, "error architecture-invalid: \"native\"*not consulted => *portable");
}

TEST(Choice, TheFirstOptionThatIsSetDecides) {
  const struct {
    const char *gpustack, *cmake, *cudaarchs, *gpus, *project_default, *chosen, *why;
  } rows[] = {
      {"80", "86", "89", "H100", "100", "80", "from GPUSTACK_ARCHITECTURES"},
      {"", "86", "89", "H100", "100", "86", "from CMAKE_CUDA_ARCHITECTURES"},
      {"", "75", "89", "H100", "100", "75", "from CMAKE_CUDA_ARCHITECTURES"},
      {"", "", "89", "H100", "100", "89", "from CUDAARCHS"},
      {"", "", "", "H100", "100", "90-real", "for GPUSTACK_TARGET_GPUS"},
      {"", "", "", "V100", "100", "75-real;80-real;90-real;100-real;120", "for GPUSTACK_TARGET"},
      {"", "", "", "", "100", "100", "from GPUSTACK_DEFAULT_ARCHITECTURES"},
      {"", "", "", "", "", "75-real;80-real;90-real;100-real;120", "auto"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    const ArchitectureChoice choice = choose_architectures(
        {"", "", row.gpustack, row.cmake, false, row.cudaarchs, row.project_default, 0},
        toolkit("13.0"), machine(row.gpus), verdict);
    EXPECT_EQ(choice.str(), row.chosen) << row.why;
    EXPECT_TRUE(starts_with(choice.why, row.why)) << choice.why;
  }
}

TEST(Choice, TheDefaultThatCMakeFilledInDoesNotCount) {
  const struct {
    const char *cached, *cuda;
    bool clang, is_default;
  } rows[] = {
      {"52", "12.9", false, true},  {"75", "12.9", false, false},    {"75", "13.0", false, true},
      {"80", "13.0", false, false}, {"75;80", "13.0", false, false}, {"75", "14.0", false, true},
      {"80", "14.0", false, false}, {"20", "12.9", true, true},      {"30", "12.9", true, true},
      {"52", "12.9", true, true},   {"75", "12.9", true, true},      {"80", "12.9", true, false},
  };
  for (const auto& row : rows) {
    Toolkit with = toolkit(row.cuda);
    with.compiler_is_clang = row.clang;
    Verdict verdict;
    EXPECT_EQ(
        choose_architectures({"", "", "", row.cached, true, "", "90", 0}, with, {}, verdict).str(),
        row.is_default ? "90" : row.cached)
        << row.cached << " with CUDA " << row.cuda;
  }
}

TEST(Choice, AGpuGetsTheNearestMachineCodeOrElsePtx) {
  const struct {
    int sm;
    const char *cuda, *code;
  } rows[] = {
      {86, "11.1", "86-real"},    {86, "11.0", "80-real"},    {89, "11.7", "86-real"},
      {90, "11.7", "86-virtual"}, {87, "11.1", "86-virtual"}, {103, "12.8", "100-real"},
      {110, "12.9", "101-real"},  {70, "13.0", ""},           {21, "8.0", ""},
      {30, "8.0", "30-real"},
  };
  for (const auto& row : rows)
    EXPECT_EQ(to_cmake(code_for_gpu(row.sm, toolkit(row.cuda))), row.code) << row.sm;
}

TEST(Choice, AFinalValueThatMeansSomethingElseIsAWarning) {
  const struct {
    const char *chosen, *final_value;
    Expected expected;
  } rows[] = {
      {"80;90", "90;80", ""},
      {"8.6", "86-real", ""},
      {"OFF", "75", ""},
      {"8.6", "86", R"(warning architecture-overridden: *"86"*"86-real" => *gpustack_enable_cuda)"},
      {"80", "OFF", "warning architecture-overridden"},
  };
  for (const auto& row : rows) {
    Verdict of_choosing;
    const ArchitectureChoice choice = choose(row.chosen, toolkit("13.0"), {}, 0, of_choosing);
    Verdict verdict;
    check_final_architectures(row.final_value, choice, toolkit("13.0"), {}, verdict);
    expect(verdict, row.expected);
  }
}

TEST(Choice, AnEarlierCallsListStands) {
  const struct {
    int min_capability;
    Expected expected;
  } rows[] = {
      {75, ""},
      {80, "error architecture-unsupported: *sm_75*=> set this requirement before the first"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    const ArchitectureChoice choice =
        choose_architectures({"75;90", "as before", "86", "", false, "", "", row.min_capability},
                             toolkit("13.0"), {}, verdict);
    EXPECT_EQ(choice.str(), "75;90");
    EXPECT_EQ(choice.why, "as before");
    expect(verdict, row.expected);
  }
}

TEST(Choice, AProjectsDefaultGoesWithoutWhatCannotBeBuilt) {
  const struct {
    const char *list, *cuda, *chosen;
    Expected expected;
  } rows[] = {
      {"70;80", "12.9", "70;80", ""},
      {"portable", "8.0", "30-real;50-real;60", ""},
      {"60;70;80-real", "13.0", "80-real",
       "note architecture-unsupported: 60 and 70 in GPUSTACK_DEFAULT_ARCHITECTURES*CUDA 13.0*=> "
       "none is needed"},
      {"80-real;120-real", "12.4", "80-real", "note architecture-unsupported: 120-real in"},
      {"80-real;120", "12.4", "80", "note architecture-unsupported: 120 in"},
      {"80-real;100;120", "12.4", "80", "note architecture-unsupported: 100 and 120 in"},
      {"80-real;100a", "12.4", "80-real", "note architecture-unsupported: 100a in"},
      {"70", "13.0", "75-real;80-real;90-real;100-real;120", "note architecture-unsupported"},
  };
  for (const auto& row : rows) {
    ArchitectureOptions options;
    options.project_default = row.list;
    Verdict verdict;
    EXPECT_EQ(choose_architectures(options, toolkit(row.cuda), {}, verdict).str(), row.chosen)
        << row.list;
    expect(verdict, row.expected);
  }
}

TEST(Choice, ASelectionIsTheBestEntryForEachGpuThatIsServed) {
  const struct {
    const char *entries, *chosen, *cuda, *selected;
    Expected expected;
  } rows[] = {
      {"90a;100a", "80-real;90-real", "13.0", "90a", ""},
      {"90a;100a", "90;100", "13.0", "90a;100a", ""},
      {"90a;100a", "90", "12.4", "90a", ""},
      {"90a", "80-real", "13.0", "", ""},
      {"90a", "80", "13.0", "90a", ""},
      {"8.9 12.0", "portable", "13.0", "89-real;120-real", ""},
      {"8.0 8.6 8.9", "8.9", "13.0", "89-real", ""},
      {"8.0 8.6 8.9", "8.6", "13.0", "86-real;89-real", ""},
      {"8.0+PTX 9.0a", "9.0", "13.0", "90a-real", ""},
      {"8.0+PTX 9.0a", "9.0+PTX", "13.0", "80;90a-real", ""},
      {"7.5+PTX 8.0+PTX", "12.0", "13.0", "80", ""},
      {"8.0 compute_89", "8.9", "13.0", "80-real", ""},
      {"9.0 9.0a", "9.0", "13.0", "90a-real", ""},
      {"10.0a 10.0f", "10.0a", "13.0", "100a-real", ""},
      {"10.0a 10.0f", "10.0", "13.0", "100a-real;100f-real", ""},
      {"10.0a 10.3a 12.0f", "10.3 12.1", "13.0", "103a-real;120f-real", ""},
      {"10.0+PTX 10.0f", "10.0", "13.0", "100f-real", ""},
      {"10.0+PTX 10.0f", "10.0 12.0", "13.0", "100-virtual;100f-real", ""},
      {"12.0+PTX 12.1", "12.1+PTX", "13.0", "120;121-real", ""},
      {"8.7", "8.0", "13.0", "", ""},
      {"8.7", "8.7", "13.0", "87-real", ""},
      {"8.0", "OFF", "13.0", "", ""},
      {"8.0", "86", "13.0", "80-real", ""},
      {"8.0", "90", "13.0", "", ""},
      {"8.0+PTX", "90", "13.0", "80", ""},
      {" ", "90", "13.0", "", ""},
      {"Hoper", "90", "13.0", "", "error architecture-invalid: *in a command"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    const Toolkit cuda = toolkit(row.cuda);
    Verdict of_the_tree;
    const Architectures tree = read_architectures(row.chosen, "", cuda, {}, of_the_tree);
    const Architectures entries = buildable_architectures(row.entries, "a command", cuda, verdict);
    EXPECT_EQ(to_cmake(best_for_each_gpu(entries, tree)), row.selected)
        << row.entries << " of " << row.chosen;
    expect(verdict, row.expected);
  }
}

TEST(Choice, ADeviceLinkGainsOnlyWhatItWouldLose) {
  const struct {
    const char *selection, *tree, *more;
  } rows[] = {
      {"8.9", "8.0", "89-real"},   {"8.9", "8.9", ""},
      {"8.0", "8.9", ""},          {"8.9", "compute_89", "89-real"},
      {"9.0a", "9.0", "90a-real"}, {"9.0a", "9.0a", ""},
      {"10.0f", "10.0", ""},       {"10.0f", "90", "100-real"},
      {"compute_89", "8.0", ""},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    const auto read = [&](const char* list) {
      return read_architectures(list, "", toolkit("13.0"), {}, verdict);
    };
    EXPECT_EQ(to_cmake(device_link_additions(read(row.selection), read(row.tree))), row.more)
        << row.selection << " in " << row.tree;
  }
}

TEST(Choice, WithoutAToolkitOnlyTheDecidingOptionsSpellingIsChecked) {
  const struct {
    const char *gpustack, *cmake, *cudaarchs, *project_default;
    Expected expected;
  } rows[] = {
      {"", "", "", "", ""},
      {"30;120", "bad", "", "", ""},
      {"bad", "80", "", "", "error architecture-invalid: \"bad\" in GPUSTACK_ARCHITECTURES"},
      {"", "bad", "", "", "error architecture-invalid: \"bad\" in CMAKE_CUDA_ARCHITECTURES"},
      {"", "", "bad", "", "error architecture-invalid: \"bad\" in CUDAARCHS"},
      {"", "", "", "bad", "error architecture-invalid: \"bad\" in GPUSTACK_DEFAULT_ARCHITECTURES"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    check_architecture_spelling(
        {"", "", row.gpustack, row.cmake, false, row.cudaarchs, row.project_default, 0}, verdict);
    expect(verdict, row.expected);
  }
}

}  // namespace
}  // namespace gpustack::facts
