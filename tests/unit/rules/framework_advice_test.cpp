#include "doctor/advise/build_rules.h"

#include "facts.h"
#include "model/cuda_table.h"

namespace gpustack::facts {
namespace {

Advice builds_for(const char* framework, const Machine& target, const char* cuda = "") {
  return advise_framework(*find_advised_framework(framework), target, parse_version(cuda), {});
}

/// "2.14 12.6": the release and the CUDA of the newest build.
std::string newest_build(const Advice& advice) {
  if (advice.builds.empty()) return {};
  return advice.builds[0].build->last.str() + " " + advice.builds[0].build->cuda.str();
}

/// "error gpu-unsupported".
std::string advice_findings(const Advice& advice) {
  Strings words;
  for (const Finding& finding : advice.verdict.findings)
    append(words, {severity_name(finding.weight()), row_of(finding.id).name});
  return join(words, " ");
}

TEST(FrameworkAdvice, TakesTheNewestBuildThatFits) {
  const struct {
    const char *framework, *gpus, *driver, *cuda, *newest, *findings;
  } rows[] = {
      {"torch", "T4", "580.65.06", "", "2.16 13.2", ""},
      {"torch", "T4", "580.65.05", "", "2.14 12.6", ""},
      {"torch", "T4", "525.60.13", "", "2.14 12.6", ""},
      {"torch", "T4", "525.60.12", "", "2.7 11.8", ""},
      {"torch", "T4", "450.80.02", "", "2.7 11.8", ""},
      {"torch", "T4", "440", "", "", "error driver-too-old"},
      {"torch", "V100", "580", "", "2.14 12.6", ""},
      {"torch", "V100", "590", "", "", "error gpu-unsupported"},
      {"torch", "GTX 1080", "535", "", "2.14 12.6", ""},
      // Later builds have code for Kepler, but their cuDNN has none.
      {"torch", "5.0", "470", "", "2.7 11.8", ""},
      {"torch", "K80", "470", "", "2.3 11.8", ""},
      {"torch", "3.5", "470", "", "", "error gpu-unsupported"},
      {"torch", "RTX 5090", "570", "", "2.11 12.8", ""},
      {"torch", "RTX 5090", "535", "", "", "error driver-too-old"},
      {"torch", "RTX 5090;V100", "570", "", "2.10 12.8", ""},
      {"torch", "RTX 5090;GTX 1080", "570", "", "", "error gpu-unsupported"},
      {"torch", "T4", "", "12", "2.14 12.6", ""},
      {"torch", "T4", "", "12.4", "2.6 12.4", ""},
      {"torch", "T4", "", "12.5", "2.14 12.6", ""},
      {"torch", "V100", "", "13", "", "error cuda-version-mismatch"},
      {"torch", "T4", "535", "13", "", "error driver-too-old"},
      {"torch", "T4", "", "7.5", "", "error option-invalid"},
      {"tensorflow", "6.0", "535", "", "2.22 12.5", ""},
      {"tensorflow", "5.2", "535", "", "2.16 12.3", ""},
      {"tensorflow", "K80", "470", "", "2.14 11.8", ""},
      {"tensorflow", "RTX 5090", "570", "", "2.22 12.5", ""},
      {"paddle", "T4", "580", "", "3.3 13.0", ""},
      {"paddle", "V100", "580", "", "3.3 12.6", ""},
      {"paddle", "GTX 1080", "535", "", "3.3 11.8", ""},
      {"paddle", "6.0", "535", "", "", "warning gpu-unsupported"},
      {"paddle", "K80", "470", "", "", "error gpu-unsupported"},
      {"jax", "T4", "580", "", "0.12 13", ""},
      {"jax", "V100", "580", "", "0.12 12", ""},
      {"jax", "5.2", "535", "", "0.12 12", ""},
      {"jax", "5.0", "535", "", "", "error gpu-unsupported"},
      {"jax", "V100", "470", "", "", "error driver-too-old"},
      {"onnxruntime", "H100", "580", "", "1.32 13.0", ""},
      {"onnxruntime", "10.0", "580", "", "1.28 13.0", ""},
      {"onnxruntime", "V100", "535", "", "1.26 12.8", ""},
      {"onnxruntime", "V100", "470", "", "1.18 11.8", ""},
      // Only PTX serves this GPU, and the driver must be as new as that.
      {"onnxruntime", "RTX 5090", "570", "", "1.26 12.8", ""},
      {"onnxruntime", "RTX 5090", "565", "", "", "error driver-too-old"},
      {"cupy", "T4", "580", "", "14.3 13", ""},
      {"cupy", "T4", "575", "", "14.3 12", ""},
      {"cupy", "V100", "580", "", "14.3 12", ""},
      {"cupy", "T4", "580", "13.1", "14.3 13", ""},
      {"cupy", "K80", "470", "", "13.6 11", ""},
      // Beyond the table.
      {"torch", "T4", "620", "13.5", "2.16 13.2", ""},
      {"torch", "T4", "700", "", "2.16 13.2", "note release-unknown"},
      {"torch", "T4", "", "14", "", "note release-unknown"},
      {"torch", "15.0", "", "", "", "note release-unknown"},
      {"jax", "15.0", "", "", "0.12 13", "note release-unknown"},
      {"cupy", "8.7", "", "", "", "note release-unknown"},
      {"torch", "2.1", "", "", "", "error gpu-unsupported"},
  };
  for (const auto& row : rows) {
    SCOPED_TRACE(join({row.framework, row.gpus, row.driver, row.cuda}, ", "));
    const Advice advice = builds_for(row.framework, machine(row.gpus, row.driver), row.cuda);
    EXPECT_EQ(newest_build(advice), row.newest);
    EXPECT_EQ(advice_findings(advice), row.findings);
  }
}

TEST(FrameworkAdvice, WritesTheCommand) {
  const struct {
    const char *framework, *gpus, *driver;
    bool windows;
    int cuda;
    const char* command;
  } rows[] = {
      {"torch", "T4", "580", false, 0, "pip install torch==2.16.0"},
      {"torch", "T4", "580", true, 0,
       "pip install torch==2.16.0+cu132 --index-url https://download.pytorch.org/whl/cu132"},
      {"torch", "T4", "580", false, 11,
       "pip install torch==2.7.1+cu118 --index-url https://download.pytorch.org/whl/cu118"},
      {"torch", "V100", "580", false, 13, ""},
      {"tensorflow", "T4", "535", false, 0, "pip install 'tensorflow[and-cuda]==2.22.1'"},
      {"tensorflow", "V100", "535", false, 0,
       "pip install 'tensorflow[and-cuda]==2.22.1' 'nvidia-cudnn-cu12<9.11'"},
      {"tensorflow", "T4", "535", true, 0, ""},
      {"onnxruntime", "A100", "535", false, 12,
       "pip install 'onnxruntime-gpu[cuda,cudnn]==1.26.0'"},
      {"onnxruntime", "A100", "537", true, 12, ""},
      {"paddle", "T4", "470", false, 0,
       "pip install paddlepaddle-gpu==3.3.1 --index-url "
       "https://www.paddlepaddle.org.cn/packages/stable/cu118/"},
      {"mxnet", "T4", "535", false, 0, ""},
  };
  for (const auto& row : rows) {
    const Machine target = machine(row.gpus, row.driver, row.windows);
    EXPECT_EQ(install_fitting_build(row.framework, target, {}, row.cuda), row.command);
  }
  EXPECT_EQ(
      install_fitting_build("torch", local_machine("T4", "13.0"), {Tool::Uv, "/v/python", "/v"}),
      "uv pip install --python /v/python torch==2.16.0");
}

TEST(FrameworkAdvice, RemarksOnlyWhereItMatters) {
  const struct {
    const char *framework, *gpus, *driver, *cuda, *remark;
  } rows[] = {
      {"torch", "T4", "580", "", ""},
      {"torch", "V100", "535", "", ""},
      {"torch", "T4", "535", "", "PyTorch 2.16 needs driver 580.65.06 or newer."},
      {"torch", "V100", "", "", "It needs driver 525.60.13 or newer."},
      {"torch", "T4", "535", "12.6", ""},
      {"torch", "T4", "535", "12.5", "for CUDA 12.5 itself"},
      {"tensorflow", "H100", "570", "", ""},
      {"tensorflow", "RTX 5090", "", "", "some operations may fail. It needs driver 555"},
      {"tensorflow", "V100", "535", "", "cuDNN 9.10 is the last"},
      {"paddle", "T4", "580", "", "not verified"},
      {"cupy", "K80", "470", "", "install CUDA 11 too"},
      {"onnxruntime", "T4", "470", "", "install CUDA 11.8 and cuDNN 8 (8.9 or newer) too"},
  };
  for (const auto& row : rows) {
    const std::string remarks =
        join(builds_for(row.framework, machine(row.gpus, row.driver), row.cuda).remarks, " ");
    EXPECT_TRUE(*row.remark == 0 ? remarks.empty() : contains(remarks, row.remark)) << remarks;
  }
}

TEST(FrameworkAdvice, KnowsWhatDiffersOnWindows) {
  const Machine windows = machine("T4", "580", true);
  EXPECT_EQ(builds_for("jax", windows).verdict.findings.at(0).fix, "install it in WSL 2");
  EXPECT_EQ(builds_for("torch", windows).verdict.not_checked.size(), 1U);
}

TEST(FrameworkAdvice, JudgesALocalDriverByItsCuda) {
  EXPECT_EQ(newest_build(builds_for("torch", local_machine("T4", "12.9"))), "2.14 12.6");
  EXPECT_EQ(advice_findings(builds_for("torch", local_machine("T4", "13.5"))), "");
  EXPECT_EQ(advice_findings(builds_for("torch", local_machine("T4", "13.6"))),
            "note release-unknown");
}

TEST(FrameworkAdvice, AGpuThatComesWithAGraceCpuGetsBuildsForArm) {
  for (const char* gpu :
       {"GH200", "GB200", "a4x-maxgpu-4g-metal", "Standard_ND128isr_NDR_GB200_v6"}) {
    const Advice advice = builds_for("torch", machine(gpu));
    ASSERT_FALSE(advice.builds.empty()) << gpu;
    for (const FittingBuild& each : advice.builds)
      EXPECT_EQ(each.build->systems, Systems::ArmLinux);
  }
  expect(builds_for("tensorflow", machine("GH200")).verdict,
         "error gpu-unsupported: *uses the GPU on Arm");
  EXPECT_NE(builds_for("torch", machine("H200")).builds[0].build->systems, Systems::ArmLinux);
  EXPECT_EQ(machine("a4x-maxgpu-4g-metal;g7.2xlarge").gpus[0].sm, 103);
  EXPECT_TRUE(machine("g5g.xlarge").is_arm());
  EXPECT_EQ(machine("g7.2xlarge").gpus[0].sm, 120);
}

TEST(FrameworkAdvice, SaysWhatTheBuildNeedsBesides) {
  EXPECT_TRUE(contains(join(builds_for("ort", machine("T4")).remarks, " "), "preload_dlls()"));
  expect(builds_for("torch", machine("RTX 5090", "565")).verdict,
         "error driver-too-old: *=> use driver 570");
  expect(builds_for("torch", machine("RTX 5090", "570")).verdict, "");
}

TEST(FrameworkAdvice, EachRowIsInOrderAndCanBeReached) {
  const FrameworkBuild* previous = nullptr;
  for (const FrameworkBuild& build : build_table()) {
    SCOPED_TRACE(build.requirement);
    ASSERT_NE(find_cuda_release(build.cuda), nullptr);
    if (previous != nullptr && std::string_view(previous->framework) == build.framework) {
      EXPECT_TRUE(build.last < previous->last ||
                  (build.last == previous->last && build.cuda <= previous->cuda));
    }
    previous = &build;
    bool is_listed = false;
    const Machine any = machine(build.systems == Systems::ArmLinux ? "GH200" : "", "",
                                build.systems == Systems::Windows);
    for (const FittingBuild& each : builds_for(build.framework.c_str(), any).builds)
      is_listed = is_listed || each.build == &build;
    EXPECT_TRUE(is_listed);
  }
}

}  // namespace
}  // namespace gpustack::facts
