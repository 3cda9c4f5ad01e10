#include "doctor/python/package_rules.h"
#include "facts.h"

namespace gpustack::facts {
namespace {

TEST(Requirement, IsReadAsPipWritesIt) {
  const struct {
    const char *line, *on_linux, *extra;
    bool is_conditional;
  } rows[] = {
      {" Nvidia_cuDNN.cu12 (>=9.3, <10)\r", "nvidia-cudnn-cu12>=9.3,<10", "", false},
      {"jax[cuda12]==0.4.30", "jax==0.4.30", "", false},
      {"x @ https://example.org/x.whl?a=1", "x", "", false},
      {"x~=1.2; extra == 'and-cuda'", "x~=1.2", "and-cuda", false},
      {R"(x; platform_system == "Linux" and platform_machine == "x86_64")", "x", "", false},
      {"x; platform_machine == 'aarch64'", "", "", false},
      {"x; python_version < '3.9'", "x", "", true},
      {"x; sys_platform != 'win32'", "x", "", false},
      {"x; os_name=='nt'", "", "", false},
      {"x; sys_platform == 'darwin'", "", "", false},
      {"x; sys_platform == 'win32'", "", "", false},
      {"", "", "", false},
  };
  for (const auto& row : rows) {
    const Requirement read = parse_requirement(row.line, markers_of({"x86_64"}, {}));
    EXPECT_EQ(read.str(), row.on_linux) << row.line;
    EXPECT_EQ(read.extra, row.extra) << row.line;
    EXPECT_EQ(read.is_conditional, row.is_conditional) << row.line;
  }
  EXPECT_EQ(
      parse_requirement("x; platform_system == 'Windows'", markers_of({"x86_64", true}, {})).name,
      "x");
  EXPECT_EQ(
      parse_requirement("x; platform_system == 'Linux'", markers_of({"x86_64", true}, {})).name,
      "");
}

TEST(PackageRules, AFrameworksPlugInsAreOfItsLibrarysRelease) {
  const auto checked = [](const char* library, const char* plug_in) {
    Environment environment;
    environment.packages = {package("jaxlib", library), package("jax-cuda12-plugin", plug_in),
                            package("jax", "0.1")};
    Verdict verdict;
    for (const char* name : {"jax", "torch"}) {
      Workload framework;
      framework.framework = &framework_row(name);
      check_plug_ins(environment, framework, verdict);
    }
    return verdict;
  };
  expect(checked("0.9.0.1", "0.9.0"),
         "error package-conflict: *=> pip install jax-cuda12-plugin==0.9.0.1");
  expect(checked("0.4.30", "0.4.31"), "warning package-conflict");
  expect(checked("0.9.2.dev1+local", "0.9.2"), "");
  expect(checked("0.9.2", ""), "");
}

TEST(Requirement, AdmitsAsPep440Says) {
  const struct {
    const char *specifier, *admitted, *refused;
  } rows[] = {
      {"==9.1.0.70", "9.1.0.70", "9.1.0.71 9.1"},
      {"==2.6", "2.6.0 2.6.0+cu124", "2.6.1"},
      {"==9.*", "9 9.19.0.56", "8.9 10.0 90.1"},
      {"!=9.1.*", "9.2 9.10", "9.1.0.70"},
      {">=9.3,<10", "9.3 9.3.0.75 9.10.2", "9.2.9 10 10.0.0 10.1"},
      {">1.2", "1.2.1 1.10", "1.2 1.2.0 1.1 1.2.post1"},
      {"<=1.2", "1.2 1.2.0 1.1", "1.2.1"},
      {"<2.7", "2.6.0+cu124", "2.7.0 2.7.0+cu126"},
      {">2.6", "2.7.0+cu126", "2.6.0+cu124"},
      {"~=12.1", "12.1 12.9", "12.0 13.0"},
      {"~=12.1.3", "12.1.3 12.1.9", "12.1.2 12.2"},
      {">=1", "unknown", "0.9"},
      {"==next", "1.0", ""},
      {"<", "1.0", ""},
  };
  for (const auto& row : rows) {
    const Requirement requirement{"x", row.specifier, ""};
    for (const std::string& version : split_list(row.admitted, " "))
      EXPECT_TRUE(requirement.admits(version)) << version << row.specifier;
    for (const std::string& version : split_list(row.refused, " "))
      EXPECT_FALSE(requirement.admits(version)) << version << row.specifier;
  }
  EXPECT_TRUE(parse_requirement("x>1.2").admits(""));
}

TEST(Requirement, TheOldestReleaseIsItsLowerBound) {
  EXPECT_EQ(parse_requirement("x<10,>=9.3").oldest().str(), "9.3");
  EXPECT_EQ(parse_requirement("x~=9.1").oldest().str(), "9.1");
  EXPECT_FALSE(parse_requirement("x<10").oldest().known());
}

TEST(Package, IsForTheGpuByItsNameOrWhatItAlwaysRequires) {
  for (const char* name : {"onnxruntime-gpu", "cupy-cuda12x", "rmm-cu12"})
    EXPECT_TRUE(package(name, "1").is_gpu_build()) << name;
  EXPECT_TRUE(package("torch", "2.6.0+cu124").is_gpu_build());
  EXPECT_TRUE(package("torch", "2.6.0", {"nvidia-nccl-cu12"}).is_gpu_build());
  EXPECT_FALSE(package("torch", "2.6.0+cpu").is_gpu_build());
  EXPECT_FALSE(package("curl-cffi", "1", {"nvidia-nccl-cu12; extra == 'gpu'"}).is_gpu_build());
}

TEST(Package, RequirementsAreFollowedThroughCyclesButNotIntoOtherExtras) {
  const std::vector<Package> all{
      package("a", "1",
              {"b", "absent", "torch; extra == 'test'", "nvidia-cudnn-cu12; extra == 'gpu'"}),
      package("b", "1", {"a", "c>1; extra == 'x'", "c>2"}), package("c", "3"),
      package("torch", "2.6.0+cu124"), package("nvidia-cudnn-cu12", "9.1")};
  Strings names;
  for (const Package* each : with_requirements(all, all[0])) names.push_back(each->name);
  EXPECT_EQ(join(names, " "), "a b nvidia-cudnn-cu12 c");
  EXPECT_EQ(all[1].requirement_on("c")->specifier, ">2");
}

TEST(PackageRules, AnOverlapIsAnErrorOnlyIfTheGpuBuildLost) {
  const struct {
    const char* second;
    bool has_firsts, has_seconds;
    Expected expected;
  } rows[] = {
      {"ort-gpu", true, false,
       "error package-conflict: ort 1 has overwritten the files of ort-gpu 2 => pip uninstall -y "
       "ort ort-gpu && pip install*ort-gpu==2"},
      {"ort-gpu", false, true, "warning package-conflict: *which are now those of ort-gpu =>"},
      {"ort-gpu", true, true, "warning package-conflict: *install the same files =>"},
      {"ort-headless", true, false, ""},
  };
  for (const auto& row : rows) {
    Environment environment;
    environment.packages = {package("ort", "1"), package(row.second, "2")};
    environment.overlaps = {{0, 1, "/ort.so", row.has_firsts, row.has_seconds}};
    Verdict verdict;
    const Strings spoiled = check_overlaps(environment, verdict);
    expect(verdict, row.expected);
    EXPECT_EQ(!spoiled.empty(), verdict.has_error());
  }
}

TEST(PackageRules, AFixThatWouldBreakAnotherPackagesPinNamesTheConflict) {
  Environment environment;
  environment.packages = {
      package("torch", "2.6.0",
              {"nvidia-nccl-cu12==2.21.5", "triton==3.2.0", "x==1; extra == 'a'"}),
      package("nvidia-nccl-cu12", "2.21.5"), package("triton", "3.2.0"), package("x", "1")};
  environment.workloads.emplace_back().package = "torch";
  const Installer& pip = environment.installer;
  const struct {
    Fix fix;
    Expected expected;
  } rows[] = {
      {pip.install({"triton>=3.3"}),
       "error symbol-missing: *=> use a release of torch that allows triton>=3.3*// conflict torch "
       "2.6.0 requires triton==3.2.0"},
      {pip.uninstall({"nvidia-nccl-cu12"}),
       "error symbol-missing: *=> use a release of torch that does without"},
      {pip.install({"nvidia-nccl-cu12<2.20"}), "error symbol-missing: *=> use a release of torch"},
      {pip.install({"nvidia-nccl-cu12>=2.27"}), "error symbol-missing: *=> pip install"},
      {pip.install({"triton>3,!=3.1.*", "x==2", "y"}), "error symbol-missing: *=> pip install"},
      {pip.install({"triton>=3.3", "torch"}), "error symbol-missing: *=> pip install"},
      {in_turn({pip.uninstall({"triton"}), pip.install({"triton==3.2.0"})}),
       "error symbol-missing: *=> pip uninstall"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    verdict.add(Id::SymbolMissing, "it lacks one", row.fix);
    check_package_steps(environment, verdict);
    expect(verdict, row.expected);
  }
}

TEST(PackageRules, LostFilesCountOnlyInAGpuPackage) {
  Environment environment;
  environment.packages = {package("ort", "1"), package("ort-gpu", "2")};
  for (Package& each : environment.packages) each.lost = {"/ort/__init__.py"};
  Verdict verdict;
  EXPECT_EQ(check_overlaps(environment, verdict), Strings{"ort-gpu"});
  expect(verdict, "error library-not-found: pip lists ort-gpu 2*=> pip install --force-reinstall");
}

TEST(PackageRules, ABrokenPinIsAWarningOrEvidenceForAnError) {
  const struct {
    const char* line;
    bool has_error;
    Expected expected;
  } rows[] = {
      {"nvidia-cublas-cu12==12.4", false,
       "warning package-conflict: x 1 requires*has nvidia-cublas-cu12 12.1 => pip install"},
      {"nvidia-cublas-cu12==12.4", true, "error symbol-missing: *// records x 1 requires"},
      {"nvidia-cublas-cu12==12.1", false, ""},
      {"nvidia-cublas-cu12==12.4; extra == 'cuda'", false, ""},
      {"nvidia-cublas-cu12==12.4; python_version < '3'", false, ""},
      {"numpy<2", false, ""},
      {"absent==1", false, ""},
  };
  for (const auto& row : rows) {
    Environment environment;
    environment.packages = {package("x", "1", {row.line}), package("nvidia-cublas-cu12", "12.1"),
                            package("numpy", "2.1")};
    Workload workload;
    workload.package = "x";
    Verdict verdict;
    if (row.has_error) verdict.add(Id::SymbolMissing, "it lacks one", "mend it");
    check_requirements(environment, workload, verdict);
    expect(verdict, row.expected);
  }
}

TEST(PackageRules, OfTwoThatOverlapTheOneForTheGpuIsKept) {
  const struct {
    const char *first, *second, *uses_gpu;
    Expected expected;
  } rows[] = {
      {"ort-gpu", "ort", "",
       "error package-conflict: ort 2 has overwritten*ort-gpu 1 => *ort-gpu==1"},
      {"ort-gpu", "ort", "ort", "error package-conflict: *=> *ort-gpu==1"},
      {"tf", "tf-cpu", "tf", "error package-conflict: tf-cpu 2 has overwritten*=> *tf==1"},
      {"tf", "tf-cpu", "tf-cpu", ""},
      {"nvidia-nvtx-cu12", "other", "", "warning package-conflict: other 2 has overwritten"},
      {"nvidia-cudnn-cu12", "nvidia-cudnn-cu13", "", ""},
  };
  for (const auto& row : rows) {
    Environment environment;
    environment.packages = {package(row.first, "1"), package(row.second, "2")};
    environment.overlaps = {{0, 1, "/shared.so", false, true}};
    environment.wheels = {wheel(cudnn("9.1.0", "12"), "12 13")};
    Workload& workload = environment.workloads.emplace_back();
    workload.package = row.uses_gpu;
    workload.uses_gpu = true;
    Verdict verdict;
    check_overlaps(environment, verdict);
    expect(verdict, row.expected);
  }
}

TEST(PackageRules, ALostLibraryIsLeftToTheLoaderIfThePackageStillLoadsOthers) {
  Environment environment;
  environment.packages = {package("ort-gpu", "2")};
  environment.packages[0].lost = {"/ort/libk.so"};
  const auto checked = [&] {
    Verdict verdict;
    check_overlaps(environment, verdict);
    return verdict;
  };
  expect(checked(), "error library-not-found: *such as /ort/libk.so");
  environment.workloads.emplace_back().package = "ort-gpu";
  expect(checked(), "error library-not-found");
  environment.workloads[0].files = {loaded_file("libcublas.so.12", "12")};
  expect(checked(), "");
  environment.packages[0].lost.emplace_back("/ort/__init__.py");
  expect(checked(), "error library-not-found: *such as /ort/__init__.py");
}

TEST(PackageRules, APinOnAnotherGpuPackageCountsAndIsNoEvidenceForAWarning) {
  Environment environment;
  environment.packages = {package("x", "1", {"torch==2.5.1"}), package("torch", "2.6.0")};
  environment.workloads.emplace_back().package = "torch";
  environment.workloads.emplace_back().package = "x";
  Verdict verdict;
  verdict.add(Id::GpuPtxOnly, "it is slow", "mend it");
  check_requirements(environment, environment.workloads[1], verdict);
  expect(verdict,
         "warning gpu-ptx-only: *// about\nwarning package-conflict: x 1 requires torch==2.5.1");
}

}  // namespace
}  // namespace gpustack::facts
