#include "program/workload_rules.h"

#include "doctor/python/remedies.h"
#include "facts.h"

namespace gpustack::facts {
namespace {

Copy taken_copy(const Library& installed) {
  Copy copy;
  copy.use = {installed, installed};
  copy.is_taken = true;
  return copy;
}

Copy unreached_copy(const std::string& folder, bool is_private) {
  Copy copy = taken_copy(cudnn("9.1.0", "12", folder));
  copy.is_taken = false;
  copy.is_private = is_private;
  copy.unreached = need("libcudnn.so.9", folder + "/libcudnn.so.9");
  return copy;
}

Verdict inventory_checked(const std::string& toolkits, const std::vector<Copy>& copies,
                          const Machine& on = {}) {
  Inventory inventory{{}, !toolkits.empty(), copies};
  for (const std::string& release : split_list(toolkits, " "))
    inventory.toolkits.push_back(toolkit(release));
  Verdict verdict;
  check_inventory(inventory, on, verdict);
  return under({}, verdict);
}

TEST(Diagnosis, TheFirstToolkitMustFitTheDriverAndTheGpu) {
  expect(inventory_checked("12.9 13.0", {}, machine("V100", "575")), "");
  expect(inventory_checked("13.0 12.9", {}, machine("V100", "575")),
         "error driver-too-old: *for CUDA 13.0\nerror gpu-unsupported: CUDA 13.0*V100");
  expect(inventory_checked("99.0", {}), "");  // Its own faults are found when it is chosen.
}

TEST(Diagnosis, TheCopyThatIsTakenMustFitTheMachine) {
  const struct {
    const char *version, *cuda, *toolkits, *gpus, *driver;
    Expected expected;
  } rows[] = {
      {"9.10.2", "12", "", "V100", "525", ""},
      {"9.11.0", "12", "", "V100", "525", "error gpu-unsupported: cuDNN 9.11.0"},
      {"9.10.2", "12", "", "V100", "520", "error driver-too-old: *cuDNN 9.10.2 for CUDA 12"},
      {"9.11.0", "12", "", "V100", "520",
       "error gpu-unsupported: cuDNN 9.11.0\nerror driver-too-old: *cuDNN 9.11.0 for CUDA 12"},
      {"9.19.0", "13", "13.0", "T4", "575",
       "error driver-too-old: *for CUDA 13.0*also *cuDNN 9.19.0"},
      {"9.19.0", "13", "13.0", "V100", "580", "error gpu-unsupported: CUDA 13.0"},
      {"9.11.0", "12", "", "V100", "590", "error gpu-unsupported: driver 590"},
      {"9.19.0", "12.9", "13.0 12.4", "", "", ""},
      {"9.19.0", "12.9", "12.4 13.0", "", "", ""},
      {"9.19.0", "12.9", "13.0", "", "",
       "warning cuda-version-mismatch: *the toolkit is CUDA 13.0"},
      {"9.99.0", "12.9", "13.0", "", "", "note release-unknown\nwarning cuda-version-mismatch"},
  };
  for (const auto& row : rows) {
    expect(inventory_checked(row.toolkits, {taken_copy(cudnn(row.version, row.cuda))},
                             machine(row.gpus, row.driver)),
           row.expected);
  }
}

TEST(Diagnosis, ACopysNeedsCountOnlyIfItIsSound) {
  Copy copy = taken_copy(cudnn("9.1.0", "12"));
  copy.unmet = {need("libcublasLt.so.12")};
  expect(inventory_checked("", {copy}),
         "error library-not-loadable: cuDNN 9.1.0 needs libcublasLt.so.12*=> install the CUDA "
         "toolkit");
  cut_short(copy.use.loaded.file);
  expect(inventory_checked("13.0", {copy}, machine("T4", "580")), "error library-damaged");
}

TEST(Diagnosis, OnlyTheFirstPublicCopyOutOfReachIsOffered) {
  expect(
      inventory_checked("13.0", {unreached_copy("/venv", true), unreached_copy("/a", false),
                                 unreached_copy("/b", false)}),
      "note library-not-loadable: a program that uses cuDNN 9.1.0*=> export LD_LIBRARY_PATH=/a$");
  Copy passed_over = unreached_copy("/a", false);
  passed_over.unreached.reset();
  cut_short(passed_over.use.meant.file);
  expect(inventory_checked("13.0", {passed_over}), "");
}

TEST(Diagnosis, WhatLiesBesideGpuPackagesIsAWarningAtMost) {
  Copy damaged = taken_copy(cudnn("9.1.0", "12"));
  cut_short(damaged.use.loaded.file);
  const Inventory inventory{{}, false, {damaged, unreached_copy("/a", false)}, true};
  Verdict verdict;
  check_inventory(inventory, {}, verdict);
  expect(under({}, verdict), "warning library-damaged");

  // A package that loads it has its own error.
  verdict = inventory_checked("", {damaged});
  check_inventory(inventory, {}, verdict);
  expect(under({}, verdict), "error library-damaged");
}

Workload program(const std::string& cuda, const std::string& cudnn_version = "") {
  Workload made;
  made.title = "app";
  made.path = "/bin/app";
  made.uses_gpu = true;
  made.cuda = parse_version(cuda);
  made.cudnn = parse_version(cudnn_version);
  return made;
}

Workload framework(const std::string& cuda, const std::string& cudnn_version = "") {
  Workload made = program(cuda, cudnn_version);
  made.title = "PyTorch";
  made.package = "torch";
  made.finds_wheels = true;
  made.framework = &framework_row("torch");
  return made;
}

Verdict workload_checked(const Workload& workload, const Machine& on = {}) {
  Verdict verdict;
  if (workload.package.empty()) {
    check_workload(workload, on, verdict);
  } else {
    const Environment empty;
    check_loading(workload, {}, on, Remedies(empty, on), verdict);
    check_running(workload, on, Remedies(empty, on), verdict);
  }
  return under({}, verdict);
}

TEST(Diagnosis, SaysWhatItCannotTellOfAProgram) {
  Workload app = program("");
  app.unread = {{Gap::Kind::GpuCode, "app", {Fault::CodeCutShort}}};
  expect(workload_checked(app), "not checked: the GPU code in app");
  app.images = code("sm_80");
  expect(workload_checked(app),
         "not checked: the GPU code in app\nnot checked: *driver is new enough for app");
  app.images.clear();
  app.uses_gpu = false;
  expect(workload_checked(app),
         "not checked: the GPU code in app\nnot checked: the GPU side of app");
  cut_short(app);
  expect(workload_checked(app),
         "error library-damaged: /bin/app is cut short => name a whole program");
}

TEST(Diagnosis, AProgramsLibrariesMustFitWhatItWasBuiltFor) {
  const struct {
    const char *cuda, *cudnn, *stem, *version, *built_for, *driver;
    Expected expected;
  } rows[] = {
      {"12.4", "9.1.0", "cudnn", "9.1.0", "12", "525", ""},
      {"12.4", "9.2.0", "cudnn", "9.1.0", "12", "525",
       "error header-library-mismatch: app was built for cuDNN 9.2.0"},
      {"12.4", "9.2.0", "nccl", "2.21.5", "12", "525", ""},
      {"12.4", "", "cudnn", "9.1.0", "11", "525",
       "error cuda-version-mismatch: *app was built for CUDA 12.4 => install"},
      {"12.4", "", "cudnn", "9.1.0", "12", "520", "error driver-too-old: *for app (CUDA 12.4)"},
      {"", "", "cudnn", "9.1.0", "12", "520", "error driver-too-old: *for cuDNN 9.1.0"},
  };
  for (const auto& row : rows) {
    Workload app = program(row.cuda, row.cudnn);
    const Library installed = library(row.stem, row.version, row.built_for);
    app.libraries = {{installed, installed}};
    expect(workload_checked(app, machine("T4", row.driver)), row.expected);
  }
}

TEST(Diagnosis, AShadowingCopyIsReportedOnlyAsThat) {
  Workload app = program("12.4");
  app.libraries = {{cudnn("9.1.0", "12"), cudnn("9.1.0", "11", "/other")}};
  expect(workload_checked(app), "error library-shadowed: *also *built for CUDA 11");
  Verdict verdict;
  check_workload(app, {}, verdict);
  expect(under(waiving(Id::LibraryShadowed), verdict),
         "waived note library-shadowed\nerror cuda-version-mismatch");
}

TEST(Diagnosis, PartsThatASearchPathMixesAreOneFinding) {
  Workload app = program("12.4");
  app.libraries = {{cudnn("9.10.2", "12"), cudnn("9.10.2", "12")}};
  LibraryFile& stray = part(app.libraries[0].loaded, "graph");
  stray = file_in("/other", stray.name, "9.1.0", "12");
  stray.rule = SearchRule::LibraryPath;
  expect(workload_checked(app), "error library-parts-mixed: the loader will take*=> export");
}

TEST(Diagnosis, AFrameworksPipExtraMendsTheWrongCuda) {
  Workload with_extra = framework("12.4");
  with_extra.with_libraries = "torch[cuda]";
  with_extra.libraries = {{cudnn("9.1.0", "11"), cudnn("9.1.0", "11")}};
  expect(workload_checked(with_extra),
         "error cuda-version-mismatch: *=> pip install 'torch[cuda]'");
  cut_short(with_extra.libraries[0].loaded.file);
  expect(workload_checked(with_extra), "error library-damaged: *=> install the CUDA 12 build");
}

TEST(Diagnosis, AnUnversionedNameMayLeadToAnotherCuda) {
  const struct {
    const char *name, *cuda;
    Expected expected;
  } rows[] = {
      {"libcublas.so", "12", ""},
      {"libcublas.so", "11",
       "error cuda-version-mismatch: *CUDA 12.4*libcublas.so*CUDA 11's => install"},
      {"libcublas.so", "13", "error cuda-version-mismatch"},
      {"libcublas.so.11", "11", ""},
  };
  for (const auto& row : rows) {
    Workload app = program("12.4");
    app.files = {loaded_file(row.name, row.cuda)};
    expect(workload_checked(app), row.expected);
  }
}

TEST(Diagnosis, WhatIsAbsentIsNamedAsSomethingToInstall) {
  const struct {
    const char *cuda, *cudnn, *extra, *absent;
    Expected expected;
  } rows[] = {
      {"12.4", "9.1", "", "libcudnn.so.8",
       "error library-not-loadable: app, built for CUDA 12.4 and cuDNN 9.1, needs*=> install cuDNN "
       "8 for CUDA 12 //"},
      {"10.2", "7.6", "", "libcudnn.so",
       "error library-not-loadable: *=> install cuDNN 7 for CUDA 10.2 //"},
      {"12.4", "9.1", "", "libnccl.so",
       "error library-not-loadable: *=> install NCCL for CUDA 12 //"},
      {"", "", "", "cudnn64_9.dll", "error library-not-loadable: app needs*=> install cuDNN 9 //"},
      {"12.4", "", "", "libcublas.so.12 libcufft.so.11",
       "error library-not-loadable: *=> install the libraries of CUDA 12.4 //"},
      {"12.4", "", "x[cuda]", "libcublas.so.12 libcudnn.so.9",
       "error library-not-loadable: *=> pip install 'x[cuda]'"},
      {"12.4", "", "x[cuda]", "libz.so.1 libcudnn.so.9",
       "error library-not-loadable: *=> install cuDNN 9*and the package that provides libz.so.1"},
  };
  for (const auto& row : rows) {
    Workload app = program(row.cuda, row.cudnn);
    app.with_libraries = row.extra;
    app.package = *row.extra == 0 ? "" : "x";
    for (const std::string& name : split(row.absent, " ")) app.unmet.push_back(need(name));
    expect(workload_checked(app), row.expected);
  }
}

TEST(Diagnosis, WhatIsAtHandIsNotToBeInstalled) {
  Workload app = program("12.4");
  app.unmet = {need("libz.so.1"), need("libcudnn.so.9", "/x/libcudnn.so.9"), need("libnccl.so.2")};
  cut_short(app.unmet[0]);
  expect(workload_checked(app),
         "error library-damaged\n"
         "error library-not-loadable: *=> install NCCL 2 for CUDA 12 //\n"
         "error library-not-loadable: *=> export");
}

TEST(Diagnosis, AFileThatOnlySomeUsesNeedIsAWarning) {
  Workload app = program("12.4");
  app.unmet = {need("libnvinfer_builder_resource.so.10.7.0")};
  app.unmet[0].purpose = Purpose::Nvrtc;
  expect(
      workload_checked(app),
      "warning library-not-loadable: *10.7.0 to compile with NVRTC,*=> install the whole package");
}

TEST(Diagnosis, AWindowsProgramsPathMayHoldWhatItLacksUnlessItIsKnown) {
  Workload app = program("12.4");
  app.windows = true;
  app.unmet = {need("cudnn64_9.dll")};
  expect(workload_checked(app, machine("", "", true)), "error library-not-loadable");
  app.unmet[0].may_be_on_path = true;
  expect(workload_checked(app, machine("", "", true)), "warning library-not-loadable");
}

TEST(Diagnosis, EachFileOfAProgramNeedsCodeButAFrameworkSpeaksOnce) {
  const struct {
    bool is_framework;
    const char *own_code, *library_code;
    Expected expected;
  } rows[] = {
      {false, "sm_75", "sm_70", ""},
      {false, "sm_80", "", "error gpu-not-covered: app has no code*T4*=> rebuild it with 75"},
      {false, "sm_80", "sm_80", "error gpu-not-covered: app\nerror gpu-not-covered: libk.so"},
      {true, "", "sm_80", "error gpu-not-covered: PyTorch*=> pip install torch=="},
      {true, "sm_80", "compute_70", "error gpu-not-covered: PyTorch"},
  };
  for (const auto& row : rows) {
    Workload workload = row.is_framework ? framework("12.4") : program("12.4");
    workload.images = code(row.own_code);
    workload.files = {loaded_file("libk.so", "", code(row.library_code))};
    expect(workload_checked(workload, machine("T4")), row.expected);
  }
}

TEST(Diagnosis, FrameworksAndNvidiasLibrariesMayHaveObjectsForOneGpu) {
  Workload app = program("12.4");
  Workload torch = framework("12.4");
  app.images = torch.images = objects("sm_75 sm_90 | sm_90");
  expect(workload_checked(app, machine("T4")), "warning gpu-not-covered: a part of app");
  expect(workload_checked(torch, machine("T4")), "");
  Workload picking = app;
  picking.images = objects("sm_75 sm_90 | sm_90a");
  expect(workload_checked(picking, machine("T4")), "");
  app.path = "/lib/libcublas.so.12";
  expect(workload_checked(app, machine("T4")), "");
}

TEST(Diagnosis, ALibraryThatIsExaminedItselfIsJudgedOnce) {
  Library installed = library("nccl", "2.27.3", "12");
  installed.file.images = code("sm_80");
  Workload itself = program("12");
  itself.path = installed.file.path;
  itself.images = installed.file.images;
  itself.libraries = {{installed, installed}, {cudnn("9.1.0", "12"), cudnn("9.1.0", "12")}};
  expect(workload_checked(itself, machine("T4")), "error gpu-unsupported: NCCL");
}

Verdict environment_checked(const std::vector<Workload>& frameworks,
                            const std::vector<Wheel>& wheels, const Machine& on = {}) {
  Verdict verdict;
  check_environment({"/venv", frameworks, wheels}, on, verdict);
  return under({}, verdict);
}

TEST(Diagnosis, ABuildForTheCpuIsAnErrorUnlessAnotherUsesTheGpu) {
  Workload for_cpu = framework("");
  for_cpu.uses_gpu = false;
  expect(environment_checked({for_cpu}, {}),
         "error gpu-not-covered: *CPU alone => pip install torch==");
  expect(environment_checked({framework("12.4"), for_cpu}, {}), "note gpu-not-covered");
  cut_short(for_cpu);
  expect(environment_checked({for_cpu}, {}), "error library-damaged: *=> reinstall torch");
}

Workload extension(const std::string& name, const std::string& cuda) {
  Workload made = program(cuda);
  made.title = made.package = name;
  made.after = {"torch"};
  return made;
}

TEST(Diagnosis, NewerPtxInAFileThatMayNeverBeLoadedIsANote) {
  Workload package = extension("pkg", "12");
  package.files = {loaded_file("fast.so", "", code("sm_80 compute_80", "8.7")),
                   loaded_file("plain.so", ""), loaded_file("next.so", "", code("sm_100"))};
  for (LoadedFile& file : package.files) file.is_optional = true;
  expect(environment_checked({package}, {}, machine("H100", "550")),
         "note ptx-too-new: pkg's fast.so");
  expect(environment_checked({package}, {}, machine("H100", "570")), "");
  package.framework = &framework_row("torch");
  expect(environment_checked({package}, {}, machine("H100", "550")), "");
}

TEST(Diagnosis, WhatAProgramOfCondasLacksIsAnErrorAndWhatAPlugInLacksAWarning) {
  Environment environment;
  environment.programs = {program("12")};
  environment.programs[0].unmet = {need("libcublas.so.12")};
  const auto checked = [&](FileUse use) {
    environment.programs[0].use = use;
    Verdict verdict;
    check_environment(environment, {}, verdict);
    return under({}, verdict);
  };
  expect(checked(FileUse::Certain), "error library-not-loadable");
  expect(checked(FileUse::Possible), "warning library-not-loadable");
}

TEST(Diagnosis, APackageMayHaveSourcesForOneArchitectureAndItsOwnCuda) {
  Workload package = extension("pkg", "11.8");
  package.stands_alone = true;
  package.images = objects("sm_70 sm_80 | sm_70");
  expect(environment_checked({framework("12.4"), package}, {}, machine("A100")), "");
  package.images = objects("sm_70 sm_80 | sm_60 sm_70");
  expect(environment_checked({package}, {}, machine("A100")), "warning gpu-not-covered: a part");
  package.images = objects("sm_70 sm_75 | sm_80");
  expect(environment_checked({package}, {}, machine("A100")), "warning gpu-not-covered: a part");
  package.images = objects("sm_90a");
  expect(environment_checked({package}, {}, machine("A100")), "error gpu-not-covered");
  package.files = {loaded_file("libplain.so", ""), loaded_file("libgeneral.so", "", code("sm_80"))};
  expect(environment_checked({package}, {}, machine("A100")), "");
}

TEST(Diagnosis, APackageThatBringsAnotherMayLoadTheWheelsForIt) {
  Workload brought = extension("brought", "12");
  brought.unmet = {need("libnvrtc.so.12", "/v/site-packages/nvidia/libnvrtc.so.12")};
  Environment environment{"/v", {brought, extension("app", "12")}, {}};
  const auto checked = [&](const char* requirement, const char* wheel = "nvrtc") {
    environment.packages = {package("app", "1", {requirement, wheel}), package("nvrtc", "12")};
    environment.packages[1].binaries = {"/v/site-packages/nvidia/libnvrtc.so.12"};
    Verdict verdict;
    check_environment(environment, {}, verdict);
    return under({}, verdict);
  };
  expect(checked("brought"), "warning library-not-loadable: *unless app is imported first");
  expect(checked("other"), "error library-not-loadable");
  expect(checked("brought", "other"), "error library-not-loadable");
  environment.workloads[0].unmet = {need("libnvrtc.so.12")};
  expect(checked("brought"), "error library-not-loadable");
}

TEST(Diagnosis, APackageWithABuildForEachCudaMayLackTheFrameworks) {
  Environment environment{"/venv", {framework("12.4"), extension("bits", "12.1")}, {}};
  environment.packages = {package("bits", "0.4")};
  const auto checked = [&](const Strings& files) {
    environment.packages[0].binaries = files;
    Verdict verdict;
    check_environment(environment, {}, verdict);
    return under({}, verdict);
  };
  expect(checked({"/bits_cuda118.so", "/bits_cuda121.so"}), "warning cuda-version-mismatch: *12.4");
  expect(checked({"/bits_cuda118.so", "/bits_cuda124.so"}), "");
  expect(checked({"/bits_cuda121.so", "/bits_cpu.so"}), "");
}

TEST(Diagnosis, AnExtensionForAnotherCudaIsAnErrorIfItCannotLoadOrChecksThat) {
  const Workload torch = framework("12.4");
  expect(environment_checked({torch, extension("ext", "12.1")}, {}), "");
  expect(environment_checked({torch, extension("torchvision", "11.8")}, {}),
         "error cuda-version-mismatch");
  Workload other = extension("ext", "11.8");
  expect(environment_checked({torch, other}, {}),
         "warning cuda-version-mismatch: *=> build ext again, with CUDA 12.4");
  other.unmet = {need("libcudart.so.11.0")};
  expect(environment_checked({torch, other}, {}),
         "error cuda-version-mismatch: *also *libcudart.so.11.0");
  Workload for_cpu = framework("");
  for_cpu.uses_gpu = false;
  expect(environment_checked({for_cpu, other}, {}),
         "error gpu-not-covered: *CPU alone*also *libcudart.so.11.0");
}

TEST(Diagnosis, WhatAFrameworkWouldLoadFirstIsOnlyAWarning) {
  Workload torch = framework("12.4");
  torch.files = {loaded_file("libcublas.so.12", "12")};
  Workload other = extension("other", "12.4");
  other.after.clear();
  other.unmet = {need("libcublas.so.12")};
  expect(environment_checked({torch, other}, {}),
         "warning library-not-loadable: *unless torch is imported first");
  torch.files[0].is_optional = true;
  expect(environment_checked({torch, other}, {}), "error library-not-loadable");
}

TEST(Diagnosis, TheOrderOfImportsIsNamedOnlyIfEachLoadsAlone) {
  Environment environment{"/venv", {framework("12.4"), extension("other", "12.4")}, {}};
  Workload outcome = environment.workloads[1];
  outcome.symbols.emplace_back().symbol = "f";
  environment.reorderings = {{0, 1, outcome}};
  const auto checked = [&] {
    Verdict verdict;
    check_environment(environment, {}, verdict);
    return verdict;
  };
  expect(checked(),
         "warning symbol-missing: if torch is imported first*=> import other before torch");
  environment.reorderings[0].outcome.symbols[0].is_certain = false;
  expect(checked(), "");
  environment.workloads[1] = environment.reorderings[0].outcome = outcome;
  expect(checked(), "error symbol-missing: other will not load");
}

TEST(Diagnosis, AnExecutableStackIsRefusedOnlyInWhatIsOpenedOnANewGlibc) {
  Workload app = program("12.4");
  app.files = {loaded_file("libk.so", "")};
  app.files[0].wants_executable_stack = true;
  app.glibc = {2, 41};
  expect(workload_checked(app), "");
  app.is_opened = true;
  expect(workload_checked(app), "error library-not-loadable: *=> patchelf");
  app.files[0].is_optional = true;
  expect(workload_checked(app), "warning library-not-loadable");
  app.glibc = {2, 40};
  expect(workload_checked(app), "note library-not-loadable");
}

TEST(Diagnosis, KernelsThatAreCompiledAtRunTimeNeedACudaThatKnowsTheGpu) {
  Workload cupy = framework("13.0");
  cupy.framework = &framework_row("cupy");
  cupy.compiles_kernels = true;
  cupy.images = code("sm_90");
  expect(workload_checked(cupy, machine("T4")), "");
  expect(workload_checked(cupy, machine("V100")),
         "error gpu-unsupported: *compiles its kernels with CUDA 13.0");
  cupy.cuda = {12, 9};
  expect(workload_checked(cupy, machine("V100")), "");
}

TEST(Diagnosis, ARebuildNamesACudaThatCanCompileForTheGpu) {
  Workload app = program("13.0");
  app.images = code("sm_80");
  expect(workload_checked(app, machine("6.1")),
         "error gpu-not-covered: *=> rebuild it with CUDA 12.9 or older, and 61");
  expect(workload_checked(app, machine("T4")), "error gpu-not-covered: *=> rebuild it with 75");
  app.cuda = {11, 8};
  app.package = "x";
  expect(workload_checked(app, machine("12.0")),
         "error gpu-not-covered: *=> *sm_120, which takes CUDA 12.8 or newer");
}

TEST(Diagnosis, ALibraryThatIsNotNvidiasIsNotInTheToolkit) {
  Copy copy = taken_copy(cudnn("8.6.0", "11"));
  copy.unmet = {need("zlibwapi.dll"), need("msvcp140.dll"), need("libz.so.1")};
  expect(inventory_checked("", {copy}),
         "error library-not-loadable: *=> install zlib's*zlibwapi.dll*Visual C++*provides "
         "libz.so.1 //");
  copy.unmet = {need("libcublas.so.11")};
  expect(inventory_checked("", {copy}),
         "error library-not-loadable: *=> install the CUDA toolkit's libraries");
}

TEST(Diagnosis, ACopyThatHidesAnotherIsTakenOutOfTheWayFirst) {
  Environment environment{"/venv", {framework("")}, {}};
  Workload& torch = environment.workloads[0];
  torch.uses_gpu = false;
  torch.path = "/other/torch";
  torch.hidden_copy = "PyTorch 2.6.0 in /venv";
  const auto checked = [&] {
    Verdict verdict;
    check_environment(environment, {}, verdict);
    return verdict;
  };
  expect(checked(), "error gpu-not-covered: *=> pip install*it hides PyTorch 2.6.0 in /venv");
  environment.python.user_site = "/other";
  expect(checked(), "error gpu-not-covered: *=> export PYTHONNOUSERSITE=1");
  environment.python.path_entries = {"/elsewhere", "/other/"};
  expect(checked(), "error gpu-not-covered: *=> export PYTHONPATH=*-e /other ");
}

TEST(Diagnosis, NotesSayWhatAFrameworkNeedsOnlyForSomeUses) {
  Environment environment{"/venv", {framework("12.4")}, {}};
  const auto checked = [&](const std::string& nvcc) {
    environment.toolkit = toolkit(nvcc);
    Verdict verdict;
    check_environment(environment, {}, verdict);
    return verdict;
  };
  expect(checked("12.9"), "");
  expect(checked("13.0"), "note cuda-version-mismatch: *will not build extensions");
  Workload& runtime = environment.workloads[0];
  runtime.framework = &framework_row("onnxruntime");
  runtime.files = {loaded_file("libcublas.so.12", "12")};
  expect(checked("13.0"), "");
  runtime.files[0].rule = SearchRule::ExtraFolder;
  expect(checked("13.0"), "note library-not-loadable: *=> call onnxruntime.preload_dlls()");
}

TEST(Diagnosis, WheelsAreHeldToTheFramework) {
  const struct {
    const char *listed, *files_cuda;
    Expected expected;
  } rows[] = {
      {"12", "12", ""},
      {"", "12", ""},
      {"11", "11", "error cuda-version-mismatch: *PyTorch was built for CUDA 12.4"},
      {"12", "11",
       "error cuda-version-mismatch: *PyTorch was built for CUDA 12.4 => pip "
       "install*-cu12==9.1.0.70"},
      {"11 12", "12",
       "warning library-parts-mixed: *-cu11 and *-cu12 overwrite each other*CUDA 12 => "
       "pip uninstall -y nvidia-cudnn-cu11 nvidia-cudnn-cu12 && pip install*-cu12==9.1.0.70 // pip "
       "lists"},
      {"12 13", "13", "error cuda-version-mismatch: *=> pip uninstall*&& pip install*-cu12=="},
      {"11 13", "13",
       "warning library-parts-mixed: *=> pip uninstall -y nvidia-cudnn-cu11 nvidia-cudnn-cu13 //\n"
       "error cuda-version-mismatch: *PyTorch was built for CUDA 12.4"},
  };
  for (const auto& row : rows) {
    const Library files = cudnn("9.1.0", row.files_cuda);
    Workload loading = framework("12.4");
    loading.libraries = {{files, files}};
    expect(environment_checked({framework("11.8"), loading}, {wheel(files, row.listed)}),
           row.expected);
  }
}

TEST(Diagnosis, WithNoFrameworkAWheelIsHeldToPipsRecordAndTheMachine) {
  const struct {
    const char *listed, *version, *files_cuda;
    Expected expected;
  } rows[] = {
      {"12", "9.10.2", "12", "not checked: any GPU package in /venv"},
      {"", "9.11.0", "12", "error gpu-unsupported\nnot checked"},
      {"13", "9.11.0", "12",
       "error cuda-version-mismatch: *pip lists it as nvidia-cudnn-cu13\nnot checked"},
      {"11 12", "9.10.2", "12",
       "warning library-parts-mixed: *=> *&& pip install*-cu12==\nnot checked"},
      {"12", "9.99.0", "12", "note release-unknown: *=> none is needed\nnot checked"},
  };
  for (const auto& row : rows) {
    expect(environment_checked({}, {wheel(cudnn(row.version, row.files_cuda), row.listed)},
                               machine("V100")),
           row.expected);
  }
}

TEST(Diagnosis, AWheelThatTheFrameworkDoesNotLoadNeedNotFitTheGpu) {
  const Wheel too_new = wheel(cudnn("9.11.0", "12"), "12");
  Workload torch = framework("12.4");
  expect(environment_checked({torch}, {too_new}, machine("V100")), "");
  torch.libraries = {{*too_new.library, *too_new.library}};
  expect(environment_checked({torch}, {too_new}, machine("V100")), "error gpu-unsupported");
}

TEST(Diagnosis, AWheelWhoseFilesAreGoneIsAnErrorIfItIsTheFrameworks) {
  Wheel gone = wheel(cudnn("9.1.0", "12"), "12");
  gone.library.reset();
  expect(
      environment_checked({framework("12.4")}, {gone}),
      "error library-not-found: pip lists nvidia-cudnn-cu12*gone => pip install*-cu12==9.1.0.70");
  expect(environment_checked({framework("13.0")}, {gone}),
         "warning library-not-found: *=> pip uninstall -y nvidia-cudnn-cu12 //");
}

TEST(Diagnosis, ABrokenWheelIsNotReportedAgainForTheFrameworkThatLoadsIt) {
  const Library wrong = cudnn("9.1.0", "11");
  Workload loading = framework("12.4");
  loading.libraries = {{wrong, wrong}};
  loading.unmet = {need("libcudnn.so.9"), need("libnccl.so.2")};
  expect(environment_checked({loading}, {wheel(wrong, "12")}),
         "error cuda-version-mismatch: *=> pip install\n"
         "error library-not-loadable: * needs libnccl.so.2,*=> pip install 'nvidia-nccl-cu12==2.");
}

Verdict diagnosed(const Environment& environment, const Machine& on = {}) {
  Verdict verdict;
  check_environment(environment, on, verdict);
  return verdict;
}

TEST(Diagnosis, NvidiasWheelsAloneAreJudgedOnlyInAnEnvironmentThatWasNamed) {
  Environment environment{"/venv", {program("12.4")}, {}};
  environment.workloads[0].package = "nvidia-cufft-cu12";
  environment.workloads[0].unmet = {need("libfoo.so.1")};
  environment.is_named = false;
  expect(diagnosed(environment), "error library-not-loadable");
  environment.packages = {package("nvidia-cufft-cu12", "11.2")};
  expect(diagnosed(environment), "");
  environment.is_named = true;
  expect(diagnosed(environment), "error library-not-loadable");
}

TEST(Diagnosis, AnEnvironmentWithNothingForTheGpuIsUnexaminedOnlyIfItWasNamed) {
  Environment environment{"/venv", {}, {}};
  EXPECT_EQ(diagnosed(environment).unexamined.size(), 1U);
  environment.is_named = false;
  EXPECT_TRUE(diagnosed(environment).unexamined.empty());
  expect(diagnosed(environment), "not checked: any GPU package in /venv");
}

TEST(Diagnosis, APackageIsMendedByItsOwnRecord) {
  Environment environment{"/venv", {framework("12.4"), extension("ext", "11.8")}, {}};
  environment.packages = {package("torch", "2.6.0"), package("ext", "1.0")};
  expect(diagnosed(environment), "warning cuda-version-mismatch: *=> pip install*--no-binary ext");
  Workload& ext = environment.workloads[1];
  ext.cuda = {};
  expect(diagnosed(environment), "");
  environment.packages[1].binaries = {ext.path};
  cut_short(ext);
  expect(diagnosed(environment),
         "error library-damaged: *=> pip install --force-reinstall*ext==1.0");
  environment.packages[1].lost = {"/ext/__init__.py"};
  expect(diagnosed(environment), "error library-not-found: pip lists ext 1.0");
}

TEST(Diagnosis, WithNoBuildThatFitsTheFixIsInWords) {
  Workload for_cpu = framework("");
  for_cpu.uses_gpu = false;
  expect(environment_checked({for_cpu}, {}, machine("K80", "367")),
         "error gpu-not-covered: *=> install a CUDA build of torch //");
  Workload ext = extension("ext", "12.4");
  ext.images = code("sm_80");
  expect(workload_checked(ext, machine("T4")),
         "error gpu-not-covered: *=> install a build of ext that has code for sm_75");
}

TEST(Diagnosis, AFileThatOnlySomeUsesLoadNeedNotHaveCodeForTheGpu) {
  Workload app = program("12.4");
  app.files = {loaded_file("libk.so", "", code("sm_80"))};
  expect(workload_checked(app, machine("T4")), "error gpu-not-covered: libk.so");
  app.files[0].is_optional = true;
  expect(workload_checked(app, machine("T4")), "");
}

TEST(Diagnosis, AFileIsHeldToTheMachineAsFarAsItIsKnownToBeLoaded) {
  Workload ext = program("13.0");
  ext.package = "ext";
  ext.images = code("sm_90");
  const Machine old = machine("T4", "535");
  expect(workload_checked(ext, old), "error driver-too-old\nerror gpu-not-covered");
  ext.use = FileUse::Possible;
  expect(workload_checked(ext, old), "warning driver-too-old\nwarning gpu-not-covered");
  ext.use = FileUse::Unknown;
  expect(workload_checked(ext, old), "not checked: whether app has code for the GPU");
  ext.compiles_kernels = true;
  expect(workload_checked(ext, old), "error driver-too-old");
  ext.damage = {Fault::Unreadable};
  expect(workload_checked(ext, old), "warning library-damaged");
}

TEST(Diagnosis, APackagesNameMayGiveAMajorOrARelease) {
  EXPECT_EQ(cuda_of_package_name("tensorrt-cu12-bindings").str(), "12");
  EXPECT_EQ(cuda_of_package_name("nvidia-cutlass-cu126").str(), "12.6");
  EXPECT_FALSE(cuda_of_package_name("numba-cuda").known());
  EXPECT_FALSE(cuda_of_package_name("torch").known());
}

TEST(Diagnosis, WhatOnlyAnUnprovenFileLoadsGivesNoError) {
  Workload ext = program("12.4");
  ext.package = "ext";
  Workload wrong = ext;
  wrong.libraries = {{cudnn("9.1.0", "11"), cudnn("9.1.0", "11")}};
  expect(workload_checked(wrong), "error cuda-version-mismatch");
  wrong.libraries[0].is_optional = true;
  expect(workload_checked(wrong), "warning cuda-version-mismatch");

  wrong = ext;
  wrong.files = {loaded_file("libcublas.so", "11")};
  wrong.files[0].is_optional = true;
  expect(workload_checked(wrong), "warning cuda-version-mismatch");
  wrong.framework = &framework_row("torch");
  expect(workload_checked(wrong), "error cuda-version-mismatch");

  wrong = ext;
  wrong.unmet = {need("libcufft.so.11")};
  wrong.unmet[0].damage = {Fault::Unreadable};
  wrong.unmet[0].purpose = Purpose::SomeOperations;
  expect(workload_checked(wrong), "warning library-damaged");
  wrong.framework = &framework_row("torch");
  expect(workload_checked(wrong), "error library-damaged");

  wrong = ext;
  wrong.unmet = {need("libvideo.so.6")};
  wrong.has_other_builds = true;
  expect(workload_checked(wrong), "error library-not-loadable: *for other major releases");

  wrong = ext;
  wrong.optional_families = {{file_in("/a", "libcublas.so.12", "12.1.3", ""),
                              file_in("/b", "libcublasLt.so.12", "12.4.5", "")}};
  expect(workload_checked(wrong), "warning library-parts-mixed");
  std::swap(wrong.families, wrong.optional_families);
  expect(workload_checked(wrong), "error library-parts-mixed");
}

TEST(Diagnosis, WhatThePartsOfABrokenWheelLackIsNotReportedAgain) {
  const Library wrong = cudnn("9.1.0", "11");
  Workload loading = framework("12.4");
  loading.libraries = {{wrong, wrong}};
  loading.unmet = {need("libcublas.so.11")};
  loading.symbols.emplace_back().symbol = "f";
  loading.unmet[0].needed_by = loading.symbols[0].needed_by = "/opt/lib/libcudnn_ops.so.9";
  expect(diagnosed({"/venv", {loading}, {wheel(wrong, "12")}}), "error cuda-version-mismatch");
  loading.libraries.clear();
  expect(diagnosed({"/venv", {loading}, {}}), "error library-not-loadable\nerror symbol-missing");
}

TEST(Diagnosis, AFrameworkThatComesFirstSuppliesOnlyWhatItFinds) {
  Workload torch = framework("12.4");
  torch.files = {loaded_file("libcudart.so.12", "12"), loaded_file("libcublas.so.12", "12")};
  Workload other = extension("other", "12.4");
  other.after.clear();
  other.unmet = {need("libcublas.so.12"), need("libnvrtc.so.12")};
  expect(environment_checked({torch, other}, {}), "error library-not-loadable");
  other.unmet[1].purpose = Purpose::Nvrtc;
  expect(environment_checked({torch, other}, {}), "warning library-not-loadable: *unless torch");
  torch.files[1].path.clear();
  expect(environment_checked({torch, other}, {}), "error library-not-loadable");
}

}  // namespace
}  // namespace gpustack::facts
