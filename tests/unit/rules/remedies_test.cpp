#include "rules/doctor/remedies.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

/// An environment with torch 2.6.0 for CUDA 12.4, its cuDNN, and one extension.
class RemediesTest : public testing::Test {
 protected:
  RemediesTest() {
    environment.installer.prefix = "/venv";
    environment.packages = {
        package("torch", "2.6.0+cu124",
                {"nvidia-cudnn-cu12==9.1.0.70", "nvidia-cublas-cu12==12.4.5.8"}),
        package("nvidia-cudnn-cu12", "9.1.0.70"), package("ext", "1.0+local")};
    environment.packages[0].binaries = {"/torch/libc10.so"};
    environment.packages[1].binaries = {"/opt/lib/libcudnn.so.9"};
    torch.title = torch.package = "torch";
    torch.framework = &framework_row("torch");
    torch.finds_wheels = torch.uses_gpu = true;
    torch.cuda = extension.cuda = {12, 4};
    extension.title = extension.package = "ext";
    extension.after = {"torch"};
    environment.workloads = {torch, extension};
  }

  [[nodiscard]] std::string provided(const Workload& workload, const std::string& name) const {
    return remedies.provide(workload, {need(name)});
  }

  [[nodiscard]] Finding mended(Id id) const {
    Verdict verdict;
    Finding finding = verdict.add(id, "unfit", "in words");
    remedies.mend_library(extension, {cudnn("9.1.0", "12"), cudnn("9.1.0", "12")}, finding);
    return finding;
  }

  Environment environment;
  Machine target = machine("A100", "550");
  Remedies remedies{environment, target};
  Workload torch;
  Workload extension;
};

/// Quotes are the shell's business, and left out.
void expect_line(const std::string& line, const Expected& expected) {
  if (!fits(replace_all(line, "'", "") + "\n", expected.patterns + std::string("\n")))
    ADD_FAILURE_AT(expected.file, expected.line) << "expected:\n"
                                                 << expected.patterns << "\nbut got:\n"
                                                 << line;
}

TEST_F(RemediesTest, AMissingLibraryComesInTheReleaseThatIsRequired) {
  expect_line(provided(torch, "libcublas.so.12"), "pip install nvidia-cublas-cu12==12.4.5.8");
  expect_line(provided(torch, "libcufft.so.11"), "pip install nvidia-cufft-cu12==11.*");
  expect_line(provided(torch, "libz.so.1"), "");
  expect_line(provided(extension, "libcufft.so.11"),
              "pip install nvidia-cufft-cu12==11.* && export "
              "LD_LIBRARY_PATH=/venv/site-packages/nvidia/cufft/lib$*");
  expect_line(remedies.provide(torch, {need("libcufft.so.11", "/x/libcufft.so.11")}), "");
}

TEST_F(RemediesTest, WhatIsListedIsWrittenAgainNotInstalled) {
  expect_line(provided(torch, "libcudnn.so.9"),
              "pip install --force-reinstall --no-deps nvidia-cudnn-cu12==9.1.0.70");
  expect_line(remedies.restore("/torch/libc10.so"),
              "pip install --force-reinstall --no-deps torch==2.6.0+cu124 --index-url */cu124");
  expect_line(remedies.restore("/unowned.so"), "");
  environment.packages[0].is_from_conda = true;
  expect_line(remedies.restore("/torch/libc10.so"),
              "conda install -y -p /venv -c conda-forge --force-reinstall torch=2.6.0+cu124");
}

TEST_F(RemediesTest, TheLineIsForTheEnvironmentsOwnInstaller) {
  environment.installer.python = "/venv/bin/python";
  expect_line(provided(torch, "libcublas.so.12"), "/venv/bin/python -m pip install nvidia-cublas*");
  environment.installer.tool = Tool::Uv;
  expect_line(provided(torch, "libcublas.so.12"),
              "uv pip install --python /venv/bin/python nvidia-cublas*");
  environment.installer.tool = Tool::Conda;
  expect_line(provided(torch, "libcublas.so.12"), "/venv/bin/python -m pip install nvidia-cublas*");
  expect_line(provided(extension, "libcublas.so.12"), "conda install * libcublas cuda-version=12");
  extension.cuda = {11, 8};
  expect_line(provided(extension, "libcublas.so.11"), "conda install *conda-forge cudatoolkit=11");
  expect_line(provided(extension, "libcudnn.so.8"), "conda install * cudnn=8 cudatoolkit=11");
}

TEST_F(RemediesTest, TheReleaseIsBoundedByTheGpu) {
  environment.packages.erase(environment.packages.begin() + 1);
  extension.finds_wheels = true;
  EXPECT_EQ(provided(extension, "libcudnn.so.9"), "pip install 'nvidia-cudnn-cu12==9.*'");
  target = machine("V100", "550");
  EXPECT_EQ(provided(extension, "libcudnn.so.9"), "pip install 'nvidia-cudnn-cu12==9.*,<9.11'");
}

TEST_F(RemediesTest, AWheelThatWouldOverwriteAnothersGoesApart) {
  environment.wheels = {wheel(cudnn("9.1.0", "12"), "12")};
  extension.cuda = {11, 8};
  expect_line(provided(extension, "libcudnn.so.8"),
              "pip install nvidia-cudnn-cu11==8.* --target /venv/libraries-for-ext && export "
              "LD_LIBRARY_PATH=/venv/libraries-for-ext/nvidia/cudnn/lib$*");
}

TEST_F(RemediesTest, AnExtensionIsRebuiltUnlessAReleaseForTheFrameworkExists) {
  expect_line(remedies.fit_extension(extension, torch),
              "pip install --force-reinstall --no-deps ext==1.0 --no-build-isolation --no-binary "
              "ext --no-cache-dir");
  environment.packages[2] = package("ext", "1.0", {"torch==2.5.1"});
  expect_line(remedies.fit_extension(extension, torch), "pip install ext!=1.0 torch==2.6.0+cu124");
  environment.packages[2] = package("torchvision", "0.21.0+cu118", {"torch==2.6.0"});
  extension.package = "torchvision";
  expect_line(remedies.fit_extension(extension, torch),
              "pip install --force-reinstall --no-deps torchvision==0.21.0 --index-url */cu124");
  environment.packages[2].version.clear();
  expect_line(remedies.fit_extension(extension, torch), "");
}

TEST_F(RemediesTest, AProviderThatLacksASymbolIsNeverInstalledAsItIs) {
  MissingSymbol missing;
  missing.provider = file_in("/opt/lib", "libcudnn.so.9", "", "");
  expect_line(remedies.replace_provider(extension, missing),
              "pip install nvidia-cudnn-cu12>9.1.0.70,<10");
  environment.packages[1].version = "9.0.0.312";
  expect_line(remedies.replace_provider(torch, missing), "pip install nvidia-cudnn-cu12==9.1.0.70");
  missing.provider = file_in("/torch", "libc10.so", "", "");
  EXPECT_EQ(remedies.replace_provider(extension, missing),
            remedies.fit_extension(extension, torch));
  missing.provider = file_in("/venv/lib", "libstdc++.so.6", "", "");
  expect_line(remedies.replace_provider(extension, missing), "");
  environment.installer.tool = Tool::Conda;
  expect_line(remedies.replace_provider(extension, missing), "conda update * libstdcxx-ng");
}

TEST_F(RemediesTest, ANewerMinorServesTwoPackagesButAnotherCudaNeedsItsOwnEnvironment) {
  extension.cudnn = {9, 3};
  const Finding older = mended(Id::HeaderLibraryMismatch);
  expect_line(older.fix, "pip install nvidia-cudnn-cu12>=9.3,<10");
  EXPECT_EQ(older.message, "unfit, which torch 2.6.0+cu124 asks for");
  extension.cuda = {11, 8};
  expect_line(mended(Id::CudaVersionMismatch).fix,
              "python3 -m venv /venv-ext && /venv-ext/bin/python -m pip install ext==1.0+local");
  expect_line(mended(Id::LibraryDamaged).fix,
              "pip install --force-reinstall --no-deps nvidia-cudnn-cu12==9.1.0.70");
  expect_line(mended(Id::LibraryShadowed).fix, "in words");
}

TEST_F(RemediesTest, AnotherBuildOfAFrameworkFirstRemovesThisOne) {
  expect_line(remedies.other_build(torch), "pip uninstall -y torch && pip install torch*");
  expect_line(remedies.other_build(extension), "");
}

}  // namespace
}  // namespace gpustack::facts
