#include <gtest/gtest.h>

#include "doctor/build/supply_rules.h"
#include "rules/driver_rules.h"

namespace gpustack {
namespace {

Supply supply_with(Tool tool, const Strings& records = {}) {
  return {{tool, "/e/bin/python", "/e"}, records, "", "/home/u"};
}

std::string toolkit_line(const Supply& supply, const std::string& gpus, const std::string& driver,
                         const Version& torchs = {}) {
  Verdict verdict;
  const Machine machine = declared_machine(gpus, "", driver, "", false, verdict);
  const Torch torch{"", "", "PyTorch", torchs, {}};
  return install_toolkit(supply, machine, torchs.known() ? std::optional(torch) : std::nullopt)
      .text();
}

TEST(Supply, TheReleaseIsTheEnvironmentsThenPyTorchsThenTheDrivers) {
  const Supply begun = supply_with(Tool::Pip, {"nvidia_cuda_runtime-13.1.80.dist-info"});
  const Supply bare = supply_with(Tool::Pip);
  EXPECT_TRUE(contains(toolkit_line(begun, "A100", "580.95", {13, 2}), "nvcc==13.1.*"));
  EXPECT_TRUE(contains(toolkit_line(bare, "A100", "580.95", {13, 2}), "nvcc==13.2.*"));
  EXPECT_TRUE(contains(toolkit_line(bare, "A100", "580.95"), "nvcc==13.0.*"));
  EXPECT_TRUE(contains(toolkit_line(bare, "", "", {13, 4}), "cccl==13.*"));
}

TEST(Supply, OlderCudaDoesNotComeFromPypi) {
  Supply supply = supply_with(Tool::Uv);
  EXPECT_TRUE(contains(toolkit_line(supply, "P100", ""), "cuda-toolkit-12-9"));
  supply.conda = "mamba";
  EXPECT_EQ(toolkit_line(supply, "P100", ""),
            "mamba create -y -p /home/u/cuda-12.9 -c conda-forge cuda-nvcc cuda-cudart-dev "
            "'cuda-version>=12,<=12.9' && export CUDAToolkit_ROOT=/home/u/cuda-12.9");
  EXPECT_TRUE(contains(toolkit_line(supply, "K80", ""), "cuda-toolkit-11-8"));
}

TEST(Supply, NothingIsOfferedThatCannotFit) {
  const Supply supply = supply_with(Tool::Pip);
  EXPECT_TRUE(contains(toolkit_line(supply, "P100", "", {13, 0}), "advise --framework torch"));
  EXPECT_EQ(toolkit_line(supply, "K80;B200", ""), "");
}

TEST(Supply, CondaGetsOnlyWhatItLacks) {
  const Supply supply =
      supply_with(Tool::Conda, {"cuda-nvcc-tools-12.9.86-0.json", "cuda-nvcc-12.9.86-0.json",
                                "cuda-cudart-dev-12.9.79-0.json", "cuda-version-12.9-3.json"});
  EXPECT_TRUE(install_parts(supply, {12, 9}, {}).empty());
  EXPECT_EQ(install_parts(supply, {12, 9}, {"cublas"}).text(),
            "conda install -y -p /e -c conda-forge libcublas-dev cuda-version=12.9");
  EXPECT_TRUE(contains(install_parts(supply, {13, 0}, {}).text(), "cuda-nvcc"));
}

TEST(Supply, OnlyCondaInstallsAHostCompiler) {
  Toolkit toolkit;
  EXPECT_TRUE(install_host_compiler(supply_with(Tool::Conda), toolkit).empty());
  toolkit.host_limits.max_gcc = 14;
  EXPECT_TRUE(
      ends_with(install_host_compiler(supply_with(Tool::Conda), toolkit).text(), "'gxx<15'"));
  EXPECT_TRUE(install_host_compiler(supply_with(Tool::Pip), toolkit).empty());
}

TEST(Supply, PyTorchGetsOnlyEntriesThatItKnows) {
  const Architectures list{{50}, {90, 'a'}, {100, 'f'}, {120, 'a'}};
  EXPECT_EQ(torch_list(list, {}), "5.0;9.0a;10.0;12.0a");
  EXPECT_EQ(torch_list(list, {"8.9", "9.0", "9.0a", "10.0"}), "9.0a;10.0+PTX");
}

}  // namespace
}  // namespace gpustack
