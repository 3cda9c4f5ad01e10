#include "rules/pasted.h"

#include <random>

#include "facts.h"
#include "rules/driver_rules.h"
#include "rules/gpu_spelling.h"
#include "rules/nvcc_flags.h"
#include "rules/option_rules.h"
#include "rules/spelling.h"

namespace gpustack::facts {
namespace {

std::string capabilities_in(const std::string& text) {
  Verdict verdict;
  Strings numbers;
  for (const Gpu& gpu : parse_gpus(text, "--gpu", verdict))
    numbers.push_back(std::to_string(gpu.sm));
  return verdict.has_error() ? "refused"
                             : join(numbers, " ") + (verdict.findings.empty() ? "" : " warned");
}

struct ScannedText {
  const char* text;
  const char* meaning;
};

TEST(Pasted, AGpuIsReadAsItsToolsPrintIt) {
  const ScannedText rows[] = {
      {"GA104 [GeForce RTX 3070]", "86"},
      {"01:00.0 VGA compatible controller: NVIDIA Corporation GA104M [GeForce RTX 3070 Mobile / "
       "Max-Q] (rev a1)",
       "86"},
      {"00:1e.0 3D controller [0302]: NVIDIA Corporation TU104GL [Tesla T4] [10de:1eb8] (rev a1)",
       "75"},
      {"GK208B [GeForce GT 710]", "35"},
      {"GB20B [GB10]", "121"},
      {"GB200", "100"},
      {"GPU 0: NVIDIA A100-SXM4-40GB (UUID: GPU-5d5ba0d6-d33d-2b2c-524d-9e3d8d2b8a77)\n  MIG "
       "1g.5gb     Device  0: (UUID: MIG-1)",
       "80"},
      {"name, temperature.gpu, memory.total [MiB]\nNVIDIA A10G, 35, 23028 MiB", "86"},
      {"0, Tesla T4, 535.104.05", "75"},
      {"NVIDIA L4, 8.9", "89"},
      {"NVIDIA A100, 86", "80 86"},
      {"NVIDIA A100-SXM4-40GB MIG 3g.20gb", "80"},
      {"GRID A100DX-80C", "80"},
      {"NVIDIA A10-24Q", "86"},
      {"GRID RTX6000-4Q", "75"},
      {"GRID V100D-32Q", "70"},
      {"NVIDIA H100XM-1-10C", "90"},
      {"NVIDIA Jetson Orin Nano Developer Kit Super", "87"},
      {"Orin (nvgpu)", "87"},
      {"NVIDIA Tegra X1", "53"},
      {"RTX 5090 D v2", "120"},
      {"RTX 4090D", "89"},
      {"NVIDIA A100-PG509-200", "80"},
      {"NVIDIA GH200 144G HBM3e", "90"},
      {"A100 40", "80"},
      {"A100 80", "80"},
      {"V100 32", "70"},
      {"T4 80", "75 80"},
      {"Ampere A10", "86"},
      {"Blackwell B200", "100"},
      {"RTX 4000 Turing", "75"},
      {"RTX 4090 (Ada Lovelace)", "89"},
      {"g4dn.xlarge", "75"},
      {"p4d", "80"},
      {"P4", "61"},
      {"A2", "86"},
      {"ml.g5.2xlarge", "86"},
      {"a2-highgpu-1g", "80"},
      {"g2-standard-4", "89"},
      {"Standard_NC6s_v3", "70"},
      {"Standard_NC24ads_A100_v4", "80"},
      {"BM.GPU.A10.4", "86"},
      {"g4ad.xlarge", "refused"},
      {"Standard_NV4as_v4", "refused"},
      {"RTX 6000", "refused"},
      {"RTX 3090 Foo", "refused"},
      {"NVIDIA GeForce RTX 3090 with CUDA capability sm_86", "86"},
      {"A100 (8.0)", "80"},
      {"(8, 6)", "86"},
      {"\u201CT4\u201D\uFF0CA100", "75 80"},
      {"['sm_75', 'sm_80']", "75 80"},
      {"-gencode arch=compute_80,code=sm_80", "80"},
      {"A100 (8.6)", "refused"},
      {"8xH100", "90"},
      {"8 x H100", "90"},
      {"T4 x 2", "75"},
      {"RTX 3090 x2", "86"},
      {"gpu:a100:4", "80"},
      {"RTX 6000 Pro", "120"},
      {"RTX 4090, 24564 MiB, 550.54.15", "89"},
      {"Device 0: NVIDIA GeForce RTX 3090, compute capability 8.6, VMM: yes", "86"},
      {"_CudaDeviceProperties(name='NVIDIA L40S', major=8, minor=9)", "89"},
      {"|   0  NVIDIA GeForce RTX 3060 ...    Off | 00000000:01:00.0 Off |", "86"},
      {"cuda:0 NVIDIA GeForce RTX 4060 Ti : cudaMallocAsync", "89"},
      {"12.8", "128 warned"},
      {"12.1", "121"}};
  for (const ScannedText& row : rows) EXPECT_EQ(capabilities_in(row.text), row.meaning) << row.text;
}

TEST(Pasted, DecoratingANameNeverChangesItsGpuOrMakesItTwo) {
  const Strings before{"",   "NVIDIA ", "GPU 0: NVIDIA ", "\"",
                       "  ", "\uFEFF",  "nvidia-",        "ASUS TUF "};
  const Strings after{"",       " 24GB",       " 16 GB",      " 40",
                      "-16Q",   " MIG 1g.5gb", " Laptop GPU", " (UUID: GPU-80-90)",
                      "\u201D", "\r\n",        " 8192 MiB"};
  std::mt19937 random(14);  // NOLINT: the same cases each time.
  size_t tried = 0;
  for (const std::string& name : product_names()) {
    const std::string plain = capabilities_in(name);
    for (int round = 0; round < 4 && plain != "refused"; ++round, ++tried) {
      const std::string& start = before[random() % before.size()];
      const std::string text =
          start + (random() % 2 == 0 ? name : lower(name)) + after[random() % after.size()];
      EXPECT_EQ(capabilities_in(text), plain) << text;
    }
  }
  EXPECT_GT(tried, 1000U);
}

TEST(Pasted, AVersionIsReadAsPackagesAndFrameworksPrintIt) {
  const ScannedText cuda[] = {{"118", "11.8"},
                              {"12010", "12.1"},
                              {"cu121", "12.1"},
                              {"2.1.0+cu121", "12.1"},
                              {"12.x", "12"},
                              {"92", "9.2"},
                              {"cuda-toolkit-12-4", "12.4"},
                              {"Cuda compilation tools, release 12.1, V12.1.105", "12.1"},
                              {"12.1 or 11.8", ""},
                              {"latest", ""},
                              {"550", ""},
                              {"CUDA 12.6 Update 3", "12.6"},
                              {"12.4.1-cudnn-devel-ubuntu22.04", "12.4.1"},
                              {"-12", ""}};
  for (const ScannedText& row : cuda)
    EXPECT_EQ(read_version(row.text, Numbering::Cuda).str(), row.meaning) << row.text;
  const ScannedText library[] = {{"8902", "8.9.2"},
                                 {"90100", "9.1.0"},
                                 {"91002", "9.10.2"},
                                 {"8601", "8.6.1"},
                                 {"100100", "10.1.0"},
                                 {"22809", "2.28.9"},
                                 {"\u2018v8.9\u2019", "8.9"},
                                 {"8.9.7.29-1+cuda12.2", "8.9.7"},
                                 {"nvidia-cudnn-cu12==9.1.0.70", "9.1.0"},
                                 {"89", ""},
                                 {"tensorrt-cu11", ""},
                                 {"24.01-py3", ""},
                                 {"tensorrt-cu12 10.3.0", "10.3.0"},
                                 {"8.6.1.post1", "8.6.1"},
                                 {"cudnn-linux-x86_64-8.9.7.29_cuda12-archive", "8.9.7"},
                                 {"9", "9"}};
  for (const ScannedText& row : library)
    EXPECT_EQ(read_version(row.text, Numbering::Library).str(), row.meaning) << row.text;
}

TEST(Pasted, ARangeIsCMakesOrPips) {
  const ScannedText rows[] = {{"8.9...<10", "8.9.0 9.1.0 9.10.2"},
                              {"8...9.1", "8.8.1 8.9.0 9.1.0"},
                              {">=8.9", "8.9.0 9.1.0 9.10.2 10.0.0"},
                              {">= 8.9, < 9.2", "8.9.0 9.1.0"},
                              {"9.x", "9.1.0 9.10.2"},
                              {"==9.1", "9.1.0"},
                              {"~=9.1", "9.1.0 9.10.2"},
                              {"<9", "8.8.1 8.9.0"},
                              {"90100+", "9.1.0 9.10.2 10.0.0"},
                              {"10...9", "refused"},
                              {">9", "refused"},
                              {">=", "refused"}};
  for (const ScannedText& row : rows) {
    const std::optional<VersionRange> range = read_version_range(row.text, Numbering::Library);
    Strings inside;
    for (const char* version : {"8.8.1", "8.9.0", "9.1.0", "9.10.2", "10.0.0"}) {
      if (range && range->contains(parse_version(version))) inside.emplace_back(version);
    }
    EXPECT_EQ(range ? join(inside, " ") : "refused", row.meaning) << row.text;
  }
}

TEST(Pasted, ADriverIsReadAsPackagesAndWindowsPrintIt) {
  const ScannedText rows[] = {
      {"535-server", "driver 535 (CUDA 12.2)"},
      {"535.104.05-0ubuntu1", "driver 535.104.05 (CUDA 12.2)"},
      {"nvidia-driver-535", "driver 535 (CUDA 12.2)"},
      {"31.0.15.5186", "driver 551.86 (CUDA 12.4)"},
      {"11040", "the driver (CUDA 11.4)"},
      {"| NVIDIA-SMI 535.104.05   Driver Version: 535.104.05   CUDA Version: 12.2 |",
       "driver 535.104.05 (CUDA 12.2)"},
      {"580;470", "driver 470 (CUDA 11.4)"},
      {"470, 580", "driver 470 (CUDA 11.4)"},
      {"27.21.14.5671", "driver 456.71 (CUDA 11.1)"},
      {"NVIDIA-SMI 535.104.06 Driver Version: 551.86 CUDA Version: 12.4",
       "driver 551.86 (CUDA 12.4)"},
      {"12.2", "refused"}};
  for (const ScannedText& row : rows) {
    Verdict verdict;
    const Machine declared = declared_machine("", "", row.text, "--driver", false, verdict);
    EXPECT_EQ(verdict.has_error() ? "refused" : declared.driver.label(), row.meaning) << row.text;
  }
  Verdict verdict;
  const Machine old = declared_machine("", "", "11040", "--driver", false, verdict);
  EXPECT_TRUE(driver_runs(old, {11, 8}));
  EXPECT_FALSE(driver_runs(old, {12, 0}));
}

TEST(Pasted, ACapabilityAndATime) {
  Verdict verdict;
  for (const char* text : {"10", "10.0", ">=10.0", "sm_100", "(10, 0)", "B200"})
    EXPECT_EQ(parse_min_capability(text, verdict), 100) << text;
  EXPECT_EQ(parse_driver_timeout("2 min", "", verdict), 120);
  EXPECT_FALSE(verdict.has_error());
  parse_driver_timeout("soon", "--driver-timeout", verdict);
  EXPECT_TRUE(verdict.has_error());
}

TEST(Pasted, FlagsGiveWhatTheCompilerWouldBuild) {
  const ScannedText rows[] = {
      {"-gencode=arch=compute_52,code=sm_52", "sm_52"},
      {"--generate-code arch=compute_80,code=[sm_80,compute_80]", "sm_80 compute_80"},
      {"-arch=sm_90a", "sm_90a compute_90a"},
      {"-arch=compute_70 -code=sm_75", "sm_75"},
      {"$<$<COMPILE_LANGUAGE:CUDA>:-gencode;arch=compute_61,code=sm_61>", "sm_61"},
      {"--cuda-gpu-arch=sm_80", "sm_80"},
      {"-march=native -Xcompiler=-O3", ""},
      {"$<$<CONFIG:Debug>:-arch=sm_52>", "hidden"}};
  for (const ScannedText& row : rows) {
    const FlagArchitectures found = architectures_in_flags(row.text);
    EXPECT_EQ(found.has_hidden ? "hidden" : join(found.entries, " "), row.meaning) << row.text;
  }
}

TEST(Pasted, WhatStandsBesideANameMustAgreeWithIt) {
  const ScannedText rows[] = {{"A100 x4", "80"},
                              {"A100 x8", "80"},
                              {"A100 xyz", "refused"},
                              {"8x H100", "90"},
                              {"H100 80", "90"},
                              {"A800 80", "80"},
                              {"A100 pgx", "refused"},
                              {"A100 big.one", "refused"},
                              {"A100 1g.foo", "refused"},
                              {"GRID K520", "30"},
                              {"GRID K9999", "refused"},
                              {"GRID", "refused"},
                              {"GRID T4-16Q", "75"},
                              {"GRID Z9-4Q", "refused"},
                              {"GRID XM-4Q", "refused"},
                              {"T4 1234Q", "refused"},
                              {"RTX 5090 DD", "120"},
                              {"T4 Super", "refused"},
                              {"GA102", "86"},
                              {"GA102 RTX 3090", "86"},
                              {"RTX 3090 (TU104)", "refused"},
                              {"RTX 3090 (Turing)", "refused"},
                              {"NVIDIA Corporation GA102", "86"},
                              {"GA102 [Unheard Of]", "86"},
                              {"TU104 [GeForce RTX 3090]", "75"},
                              {"Audio device [0403]: NVIDIA Corporation GA102 [10de:1aef]", "86"},
                              {"NVIDIA [GeForce RTX 3090]", "86"},
                              {"A100 (sm_80)", "80"},
                              {"A100 (40GB)", "80"},
                              {"Unheard Of with CUDA capability sm_86", "86"},
                              {"Unheard Of with CUDA capability", "refused"},
                              {"GPU-5d5ba0d6, Tesla T4", "75"},
                              {"MIG-5d5ba0d6, NVIDIA A30", "80"},
                              {"Tesla T4, [N/A]", "75"},
                              {"Tesla T4, 3090", "75 86"},
                              {"Tesla T4, NVIDIA A30", "75 80"},
                              {"[(7, 5), (8, 6)]", "75 86"},
                              {"(8, x)", "refused"},
                              {"(x, 6)", "refused"},
                              {"-arch=sm_86", "86"},
                              {"--gpu-architecture=sm_86", "86"},
                              {"-arch", "refused"},
                              {"MIG 1g.5gb Device 0", "refused"}};
  for (const ScannedText& row : rows) EXPECT_EQ(capabilities_in(row.text), row.meaning) << row.text;
}

TEST(Pasted, AnArchitectureBesideANameIsNotTakenForOtherData) {
  for (const char* entry : {"8.6+PTX", "86-real", "90a", "100f"})
    EXPECT_EQ(pasted_items(std::string("Tesla T4, ") + entry), (Strings{"Tesla T4", entry}));
  EXPECT_EQ(pasted_items("Tesla T4, 70 W"), Strings{"Tesla T4"});
}

TEST(Pasted, ANumberThatIsNoVersionIsRefused) {
  const ScannedText cuda[] = {
      {"8000", "8.0"}, {"7999", ""},      {"40000", ""},         {"12.1.", "12.1"},
      {"12..1", ""},   {"=12.1", "12.1"}, {"cuda-12.1", "12.1"}, {"\uFF56\uFF11\uFF12", "12"}};
  for (const ScannedText& row : cuda)
    EXPECT_EQ(read_version(row.text, Numbering::Cuda).str(), row.meaning) << row.text;
  EXPECT_FALSE(read_version("1000000", Numbering::Library).known());
  EXPECT_EQ(read_version("cuDNN 9.1", Numbering::Library).str(), "9.1");
  for (const char* text :
       {"40000", "11041", "11040 12020", "535 550", "31.1.15.5186", "31.0.5.5186", "31.0.15.51860"})
    EXPECT_FALSE(read_driver(text).has_value()) << text;
}

TEST(Pasted, ARangeMayNameItsPackageOrASeries) {
  const struct {
    const char *text, *inside, *outside;
  } rows[] = {
      {"==9.1.0", "9.1.0", "9.1.1"},
      {"9.1.*", "9.1.9", "9.2.0"},
      {"<=9.1", "9.1.0", "9.2.0"},
      {"<9.2,>=9.1", "9.1.0", "9.2.0"},
      {"nvidia-cudnn-cu12>=9.1", "9.1.0", "9.0.0"},
      {"cudnn>=9.1", "9.1.0", "9.0.0"},
  };
  for (const auto& row : rows) {
    const std::optional<VersionRange> range = read_version_range(row.text, Numbering::Library);
    ASSERT_TRUE(range.has_value()) << row.text;
    EXPECT_TRUE(range->contains(parse_version(row.inside))) << row.text;
    EXPECT_FALSE(range->contains(parse_version(row.outside))) << row.text;
  }
  EXPECT_FALSE(read_version_range("8<9", Numbering::Library).has_value());
}

TEST(Pasted, ATimeIsAtMostAnHour) {
  const struct {
    const char* text;
    int seconds;
  } rows[] = {{"30s", 30},      {"3600", 3600}, {"3601", 0},
              {"60 min", 3600}, {"61 min", 0},  {"1 day", 0}};
  for (const auto& row : rows) EXPECT_EQ(read_seconds(row.text), row.seconds) << row.text;
}

TEST(Pasted, OnlyAnExpressionAboutArchitecturesHidesThem) {
  const ScannedText rows[] = {{"$<$<CONFIG:Debug>:-G> -arch=native", "native"},
                              {"$<$<CONFIG:Debug>:-G", ""},
                              {"$<$<CONFIG:Debug>:-arch=compute_80>", "hidden"},
                              {"$<$<CONFIG:Debug>:-arch=native>", "hidden"},
                              {"-arch=sm_$<TARGET_PROPERTY:SM>", "hidden"},
                              {"$<$<CONFIG:Debug>:-arch=sm_80> $<$<CONFIG:Debug>:-G>", "hidden"},
                              {"--gpu-architecture=compute_80 --gpu-code=sm_86", "sm_86"},
                              {"-gencode arch=compute_80,code=lto_80 -O3", "sm_80"},
                              {"-arch=other", ""},
                              {"-arch", ""}};
  for (const ScannedText& row : rows) {
    const FlagArchitectures found = architectures_in_flags(row.text);
    EXPECT_EQ(found.has_hidden ? "hidden" : join(found.entries, " "), row.meaning) << row.text;
  }
}

}  // namespace
}  // namespace gpustack::facts
