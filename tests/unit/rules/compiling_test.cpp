#include "facts.h"
#include "rules/flag_rules.h"

namespace gpustack::facts {
namespace {

TEST(FlagRules, OnlyAStandardThatMayFailIsTried) {
  const struct {
    const char *flags, *cuda;
    int libstdcxx;
    const char* tried;
  } rows[] = {
      {"-std=c++11", "12.9", 14, "11"},
      {"-std=c++11", "12.9", 13, ""},
      {"-std=c++11 --std c++14", "12.9", 14, ""},
      {"-std=c++20", "11.8", 11, "20"},
      {"-std=c++20", "12.0", 11, ""},
      {"-std=c++17", "10.2", 8, "17"},
      {"-std=c++23", "13.0", 12, "23"},
      {"$<$<COMPILE_LANGUAGE:CXX>:-std=c++11>", "12.9", 14, ""},
  };
  for (const auto& row : rows) {
    HostCompiler host;
    host.libstdcxx = row.libstdcxx;
    EXPECT_EQ(doubtful_standard(row.flags, toolkit(row.cuda), host), row.tried) << row.flags;
  }
  TargetGroup app;
  app.names = {"app"};
  Verdict verdict;
  for (const char* standard : {"11", "20"}) report_standard(app, standard, {}, {}, verdict);
  app.flags = "-Xcompiler=-flto=auto -Xcompiler -fno-lto";
  check_link_time_optimisation(app, verdict);
  app.flags = "-O3 -Xcompiler=-fPIC,-flto=auto";
  check_link_time_optimisation(app, verdict);
  expect(verdict,
         "warning build-setting-unsupported: *C++11\nerror build-setting-unsupported: "
         "*C++20\nwarning build-setting-unsupported: *-flto");
}

TEST(CompilingRules, WhatIsLackingIsANoteUnlessThePackageIsOnlyForCuda) {
  Environment environment;
  const auto checked = [&](const char* driver) {
    Verdict verdict;
    check_compiling(environment, machine("T4", driver), verdict);
    return verdict;
  };
  environment.compiling = {{"cc", "Python.h", "libcuda.so"}, "/lib/libcuda.so.1", Version()};
  expect(checked("550"),
         "note compiler-not-found\nnote header-not-found\nnote library-not-linkable: *=> ln -s "
         "libcuda.so.1 /lib/libcuda.so");
  environment.compiling = {{}, "", Version(12, 5)};
  expect(checked("550"), "note ptx-too-new");
  expect(checked("555"), "");
  environment.packages = {package("numba-cuda", "0.20")};
  expect(checked("550"), "note ptx-too-new: *=> update the driver");
  environment.packages.push_back(package("nvidia-nvvm", "13.0.88"));
  environment.packages.push_back(package("nvidia-cuda-nvcc-cu12", "12.5.82"));
  expect(checked("550"), "note ptx-too-new: *=> pip install 'nvidia-cuda-nvcc-cu12==12.4.*'");
  expect(checked("470"), "warning ptx-too-new: *=> update the driver");
  environment.compiling.nvvm = Version();
  expect(checked("550"), "warning compiler-not-found: *=> pip install 'numba-cuda[cu12]'");
  environment.packages.push_back(package("cuda-bindings", "13.0"));
  expect(checked("580"), "warning compiler-not-found: *[cu13]");
}

TEST(CompilingRules, AnNvrtcThatIsNewerThanTheDriverIsANoteExceptInAFramework) {
  Environment environment;
  environment.installer.prefix = "/env";
  environment.conda_packages = {{"python", "3.11", {}, {}, {}},
                                {"cudatoolkit", "11.8.0", {}, {}, {}}};
  Workload& user = environment.workloads.emplace_back();
  user.title = "sim";
  user.files = {loaded_file("libnvrtc.so.11.2", ""), loaded_file("libnvrtc-builtins.so.11.8", "")};
  const auto checked = [&](const char* driver) {
    Verdict verdict;
    check_compiling(environment, machine("T4", driver), verdict);
    return verdict;
  };
  expect(checked("510"), "note ptx-too-new: sim *=> conda install * cudatoolkit=11.6");
  expect(checked("520"), "");
  expect(checked("535"), "");
  user.path = "/env/lib/libnvrtc.so.11.2";
  expect(checked("510"), "");
  user.path.clear();
  user.after = {"torch"};
  expect(checked("510"), "");
  user.after.clear();
  user.framework = &framework_row("cupy");
  expect(checked("510"), "");

  environment.compiling.lacks_cuda_headers = user.compiles_kernels = true;
  expect(checked("550"), "");
  user.files = {loaded_file("libnvrtc-builtins.so.12.4", "")};
  expect(checked("550"),
         "note header-not-found: *=> pip install 'nvidia-cuda-runtime-cu12==12.4.*'");
  environment.installer.tool = Tool::Conda;
  expect(checked("550"), "note header-not-found: *=> conda install * cuda-cudart-dev=12.4");
  environment.compiling.lacks_cuda_headers = false;
  expect(checked("550"), "");
}

TEST(CompilingRules, XlaGetsTheCompilerOfItsOwnCuda) {
  Environment environment;
  environment.python.own_site = "/site";
  environment.compiling.lacks_libdevice = true;
  Workload& user = environment.workloads.emplace_back();
  const auto checked = [&](const char* framework, int cuda) {
    user.framework = &framework_row(framework);
    user.cuda = Version(cuda);
    Verdict verdict;
    check_compiling(environment, {}, verdict);
    return verdict;
  };
  expect(
      checked("tensorflow", 11),
      "note compiler-not-found: *=> pip install nvidia-cuda-nvcc-cu11 && *=/site/nvidia/cuda_nvcc");
  expect(checked("jax", 13), "note compiler-not-found: *nvidia-nvvm==13.*=/site/nvidia/cu13");
  expect(checked("tensorflow", 10), "");
  expect(checked("torch", 12), "");
  environment.compiling.libdevice_at = "/env";
  expect(checked("jax", 12), "note compiler-not-found: *=> export XLA_FLAGS=*=/env");
  environment.compiling.lacks_libdevice = false;
  expect(checked("jax", 12), "");
}

}  // namespace
}  // namespace gpustack::facts
