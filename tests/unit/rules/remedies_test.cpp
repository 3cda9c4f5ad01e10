#include "doctor/python/remedies.h"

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

  [[nodiscard]] Fix provided(const Workload& workload, const std::string& name) const {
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
void expect_line(const Fix& fix, const Expected& expected) {
  const std::string line = fix.text();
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

TEST_F(RemediesTest, AnotherBuildHasAWheelForTheEnvironmentsPython) {
  environment.installer.python_release = {3, 9};
  expect_line(remedies.other_build(torch),
              "pip uninstall -y torch && pip install torch==2.7.1+cu118 *");
  environment.installer.python_release = {3, 6};
  expect_line(remedies.other_build(torch), "");
}

TEST_F(RemediesTest, AnotherBuildOfAFrameworkTakesItsCompanionsAlong) {
  environment.packages.push_back(package("torchvision", "0.21.0", {"torch==2.6.0"}));
  expect_line(remedies.other_build(torch),
              "pip uninstall -y torch torchvision && pip install torch==*+cu126 torchvision "
              "--index-url */cu126");
}

TEST_F(RemediesTest, OnWindowsAModulesImportsNeedAnAddedDirectoryAndNotPath) {
  environment.installer.windows = extension.windows = true;
  UnmetNeed runtime = need("cudart64_12.dll");
  expect_line(
      remedies.provide(extension, {runtime}),
      R"(pip install "nvidia-cuda-runtime-cu12==12.*"; $env:PATH = "*\nvidia\cuda_runtime\bin;$env:PATH")");
  runtime.ignores_path = true;
  runtime.name = "cublas64_13.dll";
  expect_line(remedies.provide(extension, {runtime}),
              "pip install *nvidia-cublas==13.*; Add-Content "
              "*add_dll_directory(r*/nvidia/cu13/bin/x86_64)*");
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

TEST_F(RemediesTest, AnExtensionWithNoSourcesComesInItsReleaseForTheFramework) {
  environment.packages[2] = package("torchcodec", "0.11.0");
  extension.package = "torchcodec";
  expect_line(remedies.fit_extension(extension, torch), "pip install torchcodec==0.2.*");
  environment.packages[2].version = "0.2.1";
  expect_line(remedies.fit_extension(extension, torch), "pip install --force-reinstall *");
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

TEST_F(RemediesTest, WhatIsWantedIsSaidOnceAndForTheCudaThatItsNameTells) {
  expect_line(wanted_in_words(torch, {need("libnvinfer.so.10"), need("libnvinfer_plugin.so.10")}),
              "install TensorRT 10 for CUDA 12");
  expect_line(wanted_in_words(torch, {need("libcublas.so.11")}),
              "install the libraries of CUDA 11");
  expect_line(wanted_in_words({}, {need("libcublas.so.11")}), "install the libraries of CUDA 11");
  expect_line(wanted_in_words({}, {need("libcufft.so.11")}), "install the libraries of CUDA");
  expect_line(wanted_in_words({}, {need("libcudnn.so")}), "install cuDNN");
  expect_line(wanted_in_words(torch, {need("libnvrtc-builtins.so.12.4")}),
              "install the whole package that libnvrtc-builtins.so.12.4 is a part of");
}

TEST_F(RemediesTest, ALostFileIsRestoredByItsPathOrItsName) {
  environment.packages[2].version = "1.0+cu124";
  environment.packages[2].lost = {"/ext/libother.so", "/ext/libk.so"};
  expect_line(remedies.restore("/ext/libk.so"),
              "pip install --force-reinstall --no-deps ext==1.0+cu124");
  expect_line(provided(extension, "libk.so"),
              "pip install --force-reinstall --no-deps ext==1.0+cu124");
  environment.packages[2].version.clear();
  expect_line(remedies.restore("/ext/libk.so"), "");
}

TEST_F(RemediesTest, TheReleaseFollowsTheSonameWhereNothingAsksForOne) {
  expect_line(provided(torch, "libcufile.so.0"), "pip install nvidia-cufile-cu12");
  EXPECT_EQ(provided(torch, "libnvrtc-builtins.so.12.4"),
            "pip install 'nvidia-cuda-nvrtc-cu12==12.4.*'");
  environment.packages[0] = package("torch", "2.6.0", {"nvidia-cufft-cu12"});
  EXPECT_EQ(provided(torch, "libcufft.so.11"), "pip install 'nvidia-cufft-cu12==11.*'");
}

TEST_F(RemediesTest, AFrameworksPluginSaysWhichReleaseItNeeds) {
  environment.packages = {package("jax", "0.5.0"),
                          package("jax-cuda12-plugin", "0.5.0", {"nvidia-cudnn-cu12>=9.1"})};
  Workload jax = torch;
  jax.package = "jax";
  jax.framework = &framework_row("jax");
  expect_line(provided(jax, "libcudnn.so.9"), "pip install nvidia-cudnn-cu12>=9.1");
  target = machine("V100", "550");
  expect_line(provided(jax, "libcudnn.so.9"), "pip install nvidia-cudnn-cu12>=9.1,<9.11");
}

TEST_F(RemediesTest, BindingsGetTheLibrariesOfTheirOwnRelease) {
  environment.packages = {package("tensorrt-cu12-bindings", "10.7.0")};
  Workload bindings;
  bindings.package = "tensorrt-cu12-bindings";
  bindings.finds_wheels = true;
  expect_line(provided(bindings, "libnvinfer.so.10"), "pip install tensorrt-cu12-libs==10.7.0");
}

TEST_F(RemediesTest, APlainNameGetsALinkOrCondasDevelopmentPackage) {
  UnmetNeed plain = need("libcufft.so");
  plain.link_target = "libcufft.so.11";
  expect_line(remedies.provide(torch, {plain}),
              "pip install nvidia-cufft-cu12==11.* && ln -sf libcufft.so.11 "
              "/venv/site-packages/nvidia/cufft/lib/libcufft.so");
  environment.installer.tool = Tool::Conda;
  expect_line(remedies.provide(extension, {plain}), "conda install * libcufft-dev cuda-version=12");
  extension.cuda = {11, 8};
  plain.link_target = "libcufft.so.10";
  expect_line(remedies.provide(extension, {plain}), "conda install *conda-forge cudatoolkit=11");
  plain.name = "libcudnn.so";
  plain.link_target = "libcudnn.so.8";
  expect_line(remedies.provide(extension, {plain}), "conda install * cudnn=8 cudatoolkit=11");
}

TEST_F(RemediesTest, CondaServesWhatDoesNotExpectWheels) {
  environment.installer.tool = Tool::Conda;
  expect_line(provided(extension, "libz.so.1"), "");
  extension.cuda = {};
  expect_line(provided(extension, "libcufft.so.11"), "");
  environment.packages[0].is_from_conda = true;
  expect_line(provided(torch, "libcufft.so.11"), "conda install * libcufft cuda-version=12");
  environment.packages[0].is_from_conda = false;
  torch.cuda = {10, 2};
  expect_line(provided(torch, "libcufft.so.10"), "conda install * cudatoolkit=10.2");
}

TEST_F(RemediesTest, AFolderIsAddedOnlyIfNothingLeadsToIt) {
  extension.run_paths = {"/venv/site-packages/nvidia/cufft/lib"};
  EXPECT_EQ(provided(extension, "libcufft.so.11"), "pip install 'nvidia-cufft-cu12==11.*'");
  expect_line(provided(torch, "libcudnn_ops.so.9"),
              "pip install --force-reinstall * && export LD_LIBRARY_PATH=*/nvidia/cudnn/lib$*");
}

TEST_F(RemediesTest, AnExtraServesOnlyIfNoneOfItsWheelsIsThere) {
  extension.with_libraries = "ext[cuda]";
  expect_line(provided(extension, "libcufft.so.11"), "pip install ext[cuda]");
  expect_line(remedies.provide(extension, {need("libcudnn.so.9"), need("libcufft.so.11")}),
              "pip install --force-reinstall --no-deps nvidia-cudnn-cu12==9.1.0.70 && pip install "
              "nvidia-cufft-cu12==11.*");
  environment.wheels = {wheel(cudnn("9.1.0", "12"), "12")};
  expect_line(provided(extension, "libcufft.so.11"), "pip install ext[cuda]");
  extension.cuda = {11, 8};
  expect_line(provided(extension, "libcudnn.so.8"),
              "pip install nvidia-cudnn-cu11==8.* --target *");
  environment.packages[0].requirements.clear();
  expect_line(provided(extension, "libcudnn.so.8"), "pip install ext[cuda]");
}

TEST_F(RemediesTest, AFrameworksOwnLibraryComesWithTheFramework) {
  expect_line(provided(extension, "libtorch_cuda_cu.so"),
              "pip install --force-reinstall --no-deps ext==1.0 --no-build-isolation *");
  environment.workloads[0].uses_gpu = false;
  expect_line(provided(extension, "libtorch_cuda.so"),
              "pip uninstall -y torch && pip install torch==*");
  environment.packages.erase(environment.packages.begin());
  expect_line(provided(extension, "libtorch_cuda.so"), "pip install torch==*");
  expect_line(remedies.fit_extension(extension, torch), "");
  torch.framework = &framework_row("ctranslate2");
  target = machine("K80", "390");
  expect_line(remedies.other_build(torch), "");
}

TEST_F(RemediesTest, AnExtensionIsUpgradedIfItHasAFileForEachCuda) {
  environment.packages[2].binaries = {"/ext/libext_cuda118.so", "/ext/libext_cpu.so"};
  environment.installer.tool = Tool::Uv;
  expect_line(remedies.fit_extension(extension, torch),
              "uv pip install * --no-binary ext --no-cache");
  environment.packages[2].binaries.emplace_back("/ext/libext_cuda121.so");
  expect_line(remedies.fit_extension(extension, torch),
              "uv pip install * ext>1.0 torch==2.6.0+cu124");
}

TEST_F(RemediesTest, ACompanionComesFromTheFrameworksOwnIndex) {
  environment.packages[2] = package("torchvision", "0.20.1", {"torch==2.5.1"});
  extension.package = "torchvision";
  expect_line(remedies.fit_extension(extension, torch),
              "pip install torchvision!=0.20.1 torch==2.6.0+cu124 --index-url */cu124");
  environment.packages[0].version = "2.6.0";
  expect_line(remedies.fit_extension(extension, torch),
              "pip install torchvision!=0.20.1 torch==2.6.0");
  // Its newest release pins no torch, and is for another CUDA.
  extension.package = "torchaudio";
  environment.packages[2] = package("torchaudio", "2.10.0", {"torch==2.10.0"});
  expect_line(remedies.fit_extension(extension, torch),
              "pip install torchaudio!=2.10.0,<2.7 torch==2.6.0");
  environment.packages[2] = package("torchaudio", "2.11.0");
  expect_line(remedies.fit_extension(extension, torch),
              "pip install torchaudio!=2.11.0,<2.7 torch==2.6.0");
  environment.packages[2] = package("torchaudio", "2.6.0");
  expect_line(remedies.fit_extension(extension, torch), "pip install --force-reinstall *");
}

TEST_F(RemediesTest, OnlyAPackagesOwnFilesOrNvidiasAreReplacedForASymbol) {
  MissingSymbol missing;
  expect_line(remedies.replace_provider(extension, missing),
              "pip install * ext==1.0 --no-build-isolation *");
  environment.packages[2].binaries = {"/ext/libk.so"};
  missing.provider = file_in("/ext", "libk.so", "", "");
  expect_line(remedies.replace_provider(extension, missing),
              "pip install --force-reinstall --no-deps ext==1.0+local");
  expect_line(remedies.replace_provider(torch, missing), "");
  environment.packages[2].version.clear();
  expect_line(remedies.replace_provider(extension, missing), "");
  environment.installer.tool = Tool::Conda;
  expect_line(remedies.replace_provider(extension, missing), "");
  missing.provider = file_in("/usr/lib", "libstdc++.so.6", "", "");
  expect_line(remedies.replace_provider(extension, missing), "");
}

TEST_F(RemediesTest, AFindingAboutASymbolNamesThePackages) {
  const auto named = [&](const Workload& workload, const MissingSymbol& missing) {
    Verdict verdict;
    remedies.name_packages(workload, missing, verdict.add(Id::SymbolMissing, "no f", "mend it"));
    return verdict;
  };
  MissingSymbol missing;
  missing.provider = file_in("/torch", "libc10.so", "", "");
  expect(named({}, missing), "error symbol-missing: no f =>");
  expect(named(extension, missing),
         "error symbol-missing: ext was built for another release than torch: no f");
  missing.has_other_string_abi = true;
  expect(named(extension, missing),
         "error symbol-missing: ext was built for the other C++ string ABI than torch: no f");
  expect(named(torch, missing),
         "error symbol-missing: torch will not load: no f*package torch 2.6.0");
  missing.provider = file_in("/opt/lib", "libcudnn.so.9", "", "");
  missing.is_certain = false;
  expect(
      named(extension, missing),
      "error symbol-missing: ext will fail in some uses: no f*package nvidia-cudnn-cu12 9.1.0.70");
}

TEST_F(RemediesTest, AGraftedLibraryGetsItsPartsFromAWheelOrFromWhereTheyLie) {
  LibraryUse use{cudnn("9.1.0", "12"), cudnn("9.1.0", "12")};
  const auto fix = [&](bool mends_in_place) {
    Verdict verdict;
    Finding& finding = verdict.add(Id::LibraryPartMissing, "it lacks a part", "in words");
    finding.mends_in_place = mends_in_place;
    remedies.mend_library(extension, use, finding);
    return finding.fix;
  };
  expect_line(fix(false), "pip install --force-reinstall --no-deps nvidia-cudnn-cu12==9.1.0.70");
  expect_line(fix(true), "in words");
  environment.packages[1].version.clear();
  expect_line(fix(false), "in words");
  environment.packages.erase(environment.packages.begin() + 1);
  use.is_front_alone = true;
  expect_line(fix(false), "pip install nvidia-cudnn-cu12==9.* && export LD_LIBRARY_PATH=*");
  extension.cuda = {};
  expect_line(fix(false), "in words");
  use.parts_at = "/parts";
  use.loaded.parts.emplace_back().name = "libcudnn_ops.so.9";
  use.meant = use.loaded;
  extension.libraries = {use};
  Verdict verdict;
  check_loading(extension, {}, target, remedies, verdict);
  const Finding* lack = first_with(verdict.findings, &Finding::id, Id::LibraryPartMissing);
  ASSERT_NE(lack, nullptr);
  expect_line(lack->fix, "export LD_LIBRARY_PATH=/parts$*");
}

TEST_F(RemediesTest, ALibraryThatLacksTheGpuIsReplacedUnlessTheFrameworkPinsIt) {
  expect_line(mended(Id::GpuUnsupported).fix, "in words");
  extension = torch;
  expect_line(mended(Id::GpuUnsupported).fix, "pip uninstall -y torch && pip install torch==*");
  environment.packages[1].version = "9.19.0.56";
  expect_line(mended(Id::GpuUnsupported).fix, "pip install nvidia-cudnn-cu12==9.1.0.70");
  environment.packages[1].binaries.clear();
  expect_line(mended(Id::GpuUnsupported).fix, "pip uninstall -y torch && pip install torch==*");
  expect_line(mended(Id::CudaVersionMismatch).fix, "in words");
}

TEST_F(RemediesTest, AnotherMajorThanAFrameworkPinsNeedsItsOwnEnvironment) {
  extension.cudnn = {8, 9};
  environment.installer.python = "/venv/bin/python";
  expect_line(mended(Id::HeaderLibraryMismatch).fix,
              "/venv/bin/python -m venv /venv-ext && * ext==1.0+local");
  environment.installer.tool = Tool::Uv;
  extension.with_libraries = "ext[cuda]";
  expect_line(mended(Id::HeaderLibraryMismatch).fix,
              "uv venv --python /venv/bin/python /venv-ext && uv pip install --python "
              "/venv-ext/bin/python ext[cuda]");
  environment.packages[0] = package("torch", "2.6.0", {"nvidia-cudnn-cu12<9"});
  EXPECT_EQ(mended(Id::HeaderLibraryMismatch).message, "unfit");
  expect_line(mended(Id::HeaderLibraryMismatch).fix, "uv pip install * nvidia-cudnn-cu12==8.*");
  extension.cuda = {10, 2};
  expect_line(mended(Id::CudaVersionMismatch).fix, "in words");
}

}  // namespace
}  // namespace gpustack::facts
