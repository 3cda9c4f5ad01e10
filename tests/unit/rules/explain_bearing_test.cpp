#include "doctor/explain/bearing_rules.h"

#include "explained.h"

namespace gpustack::facts {
namespace {

/// An environment that the user named, with nothing wrong yet.
Evidence named_environment() {
  Evidence evidence;
  evidence.origin = Origin::Named;
  evidence.has_subject = true;
  evidence.cuda = {12, 4};
  evidence.packages = {{{"torch 2.6.0", "PyTorch 2.6.0"}, {"torch"}},
                       {{"xformers 0.0.28"}, {"xformers"}},
                       {{"torchvision 0.20.1"}, {"torchvision"}},
                       {{"cupy 13.0"}, {"cupy"}}};
  return evidence;
}

Evidence environment_with(Id id, const std::string& message, Severity severity = Severity::Error) {
  Evidence evidence = named_environment();
  evidence.found.add(id, message, "the doctor's own fix").as(severity);
  return evidence;
}

std::string raised_in(const std::string& package, const std::string& error) {
  return "Traceback (most recent call last):\n  File \"/w/app.py\", line 1, in <module>\n" +
         (package.empty() ? ""
                          : "  File \"/v/lib/python3.12/site-packages/" + package +
                                "/__init__.py\", line 2, in f\n") +
         error + "\n";
}

TEST(Bearing, AMissingLibraryIsConfirmedOnlyByAFindingAboutIt) {
  const Evidence lacks = environment_with(Id::LibraryNotLoadable, "app needs libcublas.so.12");
  expect(explained("libcublas.so.12: cannot open shared object", lacks),
         "error library-not-loadable: app needs*=> the doctor's own fix // explains libcublas");
  EXPECT_EQ(outline("Library libcublas.so.12.4.5 is not found", lacks), "library-not-loadable!");
  for (const char* other : {"libcublas.so.1", "libcublas.so.11", "libnccl.so.2"}) {
    EXPECT_EQ(outline(other + std::string(": cannot open shared object"), lacks),
              "library-not-loadable library-not-loadable");
  }

  const Evidence gone =
      environment_with(Id::LibraryNotFound, "pip lists nvidia-nccl-cu13 2.29.3, but it is gone");
  EXPECT_EQ(outline("libnccl.so.2: cannot open shared object", gone), "library-not-found!");
  EXPECT_EQ(outline("libnccl.so.1: cannot open shared object", gone),
            "library-not-loadable library-not-found");
}

TEST(Bearing, AModuleStandsForTheLibraryThatItLacks) {
  const Evidence evidence = environment_with(Id::LibraryNotLoadable, "cupy 13.0 needs a.dll");
  const std::string error = "OSError: Could not find module 'core.dll'";
  EXPECT_EQ(outline(raised_in("cupy", error), evidence), "library-not-loadable!");
  EXPECT_EQ(outline(raised_in("xformers", error), evidence),
            "library-not-loadable library-not-loadable");
}

TEST(Bearing, ASymbolIsConfirmedOnlyInItsOwnFile) {
  const auto lacking = [](const std::string& package, const std::string& symbols) {
    Evidence evidence = environment_with(
        Id::SymbolMissing, package + " was built for another release than PyTorch 2.6.0: _C.so " +
                               "needs the symbol " + symbols + ", which it lacks");
    evidence.found.findings[0].with("needs it", "/site/" + split(package, " ")[0] + "/_C.so");
    return evidence;
  };
  const std::string text = raised_in(
      "torch", "OSError: /v/site-packages/xformers/_C.so: undefined symbol: _ZN3c104slowEv");
  EXPECT_EQ(outline(text, lacking("xformers 0.0.28", "_ZN3c104slowEv")), "symbol-missing!");
  EXPECT_EQ(outline(text, lacking("xformers 0.0.28", "_ZN3c104fastEv and 2 more")),
            "symbol-missing!");
  for (const Evidence& other : {lacking("xformers 0.0.28", "_ZN3c104fastEv"),
                                lacking("torchvision 0.20.1", "_ZN3c104slowEv"),
                                lacking("torchvision 0.20.1", "_ZN3c104fastEv and 2 more")})
    EXPECT_EQ(outline(text, other), "symbol-missing symbol-missing");
  // With no file in the text, the symbol alone decides.
  EXPECT_EQ(outline("undefined symbol: _ZN3c104slowEv", lacking("cupy 13.0", "_ZN3c104slowEv")),
            "symbol-missing!");
  // Both findings name PyTorch, and only one the package that failed.
  const std::string nms =
      raised_in("torch", "RuntimeError: operator torchvision::nms does not exist");
  EXPECT_EQ(outline(nms, lacking("torchvision 0.20.1", "f")), "symbol-missing!");
  EXPECT_EQ(outline(nms, lacking("xformers 0.0.28", "f")), "symbol-missing cuda-version-mismatch");
}

TEST(Bearing, ALibrarysMessageIsConfirmedOnlyByThatLibrary) {
  const Evidence nccl = environment_with(Id::LibraryShadowed, "another libnccl.so.2 loads");
  EXPECT_EQ(outline("undefined symbol: ncclCommRegister", nccl), "library-shadowed!");
  EXPECT_EQ(outline("undefined symbol: cudnnFoo", nccl), "library-parts-mixed library-shadowed");
  EXPECT_EQ(outline("CUDNN_STATUS_VERSION_MISMATCH", nccl), "library-shadowed library-shadowed");
  const Evidence cudnn = environment_with(Id::LibraryShadowed, "another libcudnn.so.9 loads");
  EXPECT_EQ(outline("CUDNN_STATUS_VERSION_MISMATCH", cudnn), "library-shadowed!");
  EXPECT_EQ(outline("CUDNN_STATUS_SOMETHING_NEW", cudnn), "library-shadowed!");
  EXPECT_FALSE(explained("Segmentation fault", cudnn).findings[0].confirmed);
}

TEST(Bearing, MissingCodeIsConfirmedOnlyForTheSameGpuAndPackage) {
  const Evidence evidence = environment_with(
      Id::GpuNotCovered, "cupy 13.0 has no code that runs on RTX 5090 (compute capability 12.0)");
  const std::string error = "RuntimeError: no kernel image is available";
  EXPECT_EQ(outline(error, evidence), "gpu-not-covered!");
  EXPECT_EQ(outline(raised_in("cupy", error), evidence), "gpu-not-covered!");
  EXPECT_FALSE(explained(raised_in("torch", error), evidence).findings[0].confirmed);
  EXPECT_EQ(outline(raised_in("cupy", "RuntimeError: Found no NVIDIA driver"), evidence),
            "driver-missing gpu-not-covered");
  EXPECT_EQ(outline("with CUDA capability sm_120 is not compatible", evidence), "gpu-not-covered!");
  EXPECT_FALSE(
      explained("with CUDA capability sm_61 is not compatible", evidence).findings[0].confirmed);
}

TEST(Bearing, AWarningIsConfirmedOnlyByAPreciseMessage) {
  const Evidence evidence =
      environment_with(Id::PackageConflict, "cupy 13.0 is there twice", Severity::Warning);
  expect(explained("multiple CuPy packages are installed", evidence), "error package-conflict");
  EXPECT_FALSE(contains(outline("Cuda is not available", evidence), "!"));
  EXPECT_EQ(outline(raised_in("cupy", "RuntimeError: Cuda is not available"), evidence),
            "package-conflict!");
  const Evidence note =
      environment_with(Id::LibraryNotLoadable, "x needs libz.so.1", Severity::Note);
  EXPECT_EQ(outline("libz.so.1: cannot open shared object", note), "library-not-loadable");
}

TEST(Bearing, EachKindOfMessageHasItsOwnTest) {
  const std::string nccl = "/v/site-packages/torch/lib/libtorch.so: undefined symbol: ncclGo";
  const std::string lost = ": cannot open shared object";
  const struct {
    std::string text;
    Id id;
    const char* message;
    Bearing bearing;
    Severity severity = Severity::Error;
  } rows[] = {
      // A finding that was folded into another has only the file's name, beside its package's.
      {nccl, Id::SymbolMissing, "torch: libtorch.so needs ncclGo", Bearing::SamePackage},
      {nccl, Id::SymbolMissing, "torch: /a/libtorch.so needs f and 1 more, which", Bearing::None},
      {nccl, Id::SymbolMissing, "libother.so needs ncclGo of libnccl.so.2", Bearing::Same},
      {nccl, Id::SymbolMissing, "libother.so needs ncclGo_v2 or xncclGo", Bearing::None},
      {nccl, Id::LibraryShadowed, "another libnccl.so.2", Bearing::None, Severity::Note},
      {nccl, Id::GpuUnsupported, "NCCL has dropped it", Bearing::None},
      {nccl, Id::HeaderNotFound, "torch: libtorch.so, ncclGo", Bearing::None},
      {"./app: a.so: undefined symbol: f", Id::SymbolMissing, "a.so needs f", Bearing::SamePackage},
      {"undefined symbol: cublasGo", Id::LibraryPartsMixed, "two libcublas.so", Bearing::Same},
      {"libstdc++.so.6: version GLIBCXX_3.4.30 not found (required by /a/b.so)", Id::SymbolMissing,
       "b.so needs the symbol f and 2 more, which", Bearing::SamePackage},
      {"libnccl.so.2" + lost, Id::SymbolMissing, "libnccl.so.2 lacks f", Bearing::None},
      {"libcudnn.so.9" + lost, Id::LibraryNotFound, "nvidia-nccl 9.1 is gone", Bearing::None},
      {"libnvinfer.so" + lost, Id::LibraryNotFound, "TensorRT 10.1 is gone", Bearing::Same},
      {"torch: libnccl.so.2" + lost, Id::LibraryNotLoadable, "torch 2.6.0 needs libnccl.so.2",
       Bearing::SamePackage},
      {"core.pyd" + lost, Id::LibraryNotLoadable, "it needs a.dll", Bearing::Same},
      {"libx_providers_cuda.so" + lost, Id::LibraryNotLoadable, "it needs liba.so", Bearing::Same},
      {"libtorch_cuda.so" + lost, Id::GpuNotCovered, "it is for the CPU", Bearing::Same},
      {"libother.so" + lost, Id::LibraryNotLoadable, "it needs liba.so", Bearing::None},
      {"cannot find -lcuda", Id::LibraryNotLinkable, "no link", Bearing::Same, Severity::Note},
      {"with CUDA capability sm_61 is not compatible", Id::GpuNotCovered, "CPU", Bearing::Same},
      {"CUDNN_STATUS_NOT_INITIALIZED", Id::DriverTooOld, "it is old", Bearing::Same},
      {"CUDNN_STATUS_NOT_INITIALIZED", Id::LibraryShadowed, "another cuDNN", Bearing::Same,
       Severity::Warning},
      {"xformers: Cuda is not available", Id::LibraryShadowed, "PyTorch 2.6.0", Bearing::None},
      {"torch: Cuda is not available", Id::LibraryShadowed, "PyTorch 2.6.0", Bearing::None,
       Severity::Warning},
  };
  for (const auto& row : rows) {
    const ScannedText scanned = read(row.text);
    const FoundMessage* message = first_of(scanned.messages, [](const FoundMessage& each) {
      return each.meaning->role != Role::Fact;
    });
    ASSERT_NE(message, nullptr) << row.text;
    EXPECT_EQ(
        bearing_of({row.id, row.severity, row.message, ""}, *message, scanned, named_environment()),
        row.bearing)
        << row.text << " // " << row.message;
  }
}

TEST(Bearing, ThisMachineConfirmsOnlyATextThatIsFromIt) {
  Evidence evidence;
  evidence.found.add(Id::DriverMissing, "no driver", "install it").about(Subject::NoLocalGpu);
  const std::string own = "Found no NVIDIA driver on your system";
  const std::string dockers = "nvidia-container-cli: something new";
  EXPECT_EQ(outline(own, evidence), "driver-missing driver-missing");
  EXPECT_EQ(outline(dockers, evidence), "container-misconfigured driver-missing");
  evidence.origin = Origin::Named;
  EXPECT_EQ(outline(own, evidence), "driver-missing!");
  EXPECT_EQ(outline(dockers, evidence), "container-misconfigured driver-missing");
  evidence.origin = Origin::Seen;
  EXPECT_EQ(outline(dockers, evidence), "driver-missing!");
}

TEST(Bearing, EachErrorIsShownWhateverTheTextSays) {
  Evidence evidence = environment_with(Id::PackageConflict, "one build lies over the other");
  evidence.found.add(Id::DriverMissing, "no driver", "install it").about(Subject::NoLocalGpu);
  const std::string unknown = "argument --device: invalid choice: 'cuda'";
  EXPECT_EQ(outline(unknown, evidence), "package-conflict driver-missing");
  EXPECT_EQ(explained(unknown, evidence).findings[0].fix, "the doctor's own fix");
  EXPECT_EQ(outline("CUDA out of memory", evidence), "not-the-stack package-conflict");
  EXPECT_EQ(outline(unknown, named_environment()), "not-recognised");
}

TEST(Bearing, AGuessThatTheFactsRuleOutIsDropped) {
  const std::string text = "CUDA driver version is insufficient for CUDA runtime version\n";
  EXPECT_EQ(outline(text + "Driver Version: 535.104.05"), "driver-too-old driver-missing");
  EXPECT_EQ(outline(text + "Driver Version: 580.65.06"), "driver-missing");
  // This machine's driver rules out nothing in a text from anywhere.
  Evidence anywhere;
  anywhere.machine = local_machine("A100", "13.0");
  EXPECT_EQ(outline(text, anywhere), "driver-too-old driver-missing");
  anywhere.origin = Origin::Named;
  EXPECT_EQ(outline("NVIDIA Driver was not detected", anywhere), "driver-missing");
  Evidence evidence = named_environment();
  evidence.machine = machine("", "470");
  EXPECT_EQ(outline(text, evidence), "driver-too-old driver-missing");
  evidence.machine = {};
  EXPECT_EQ(outline(text + "Driver Version: 535.104.05", evidence), "driver-missing");
  evidence.machine = local_machine("A100", "12.4");
  expect(explained(text, evidence), "error not-recognised: *rule out*ruled out *the driver works");
  // What failed may have been built at run time, so the last guess stays.
  expect(explained("no kernel image is available", evidence),
         "error gpu-not-covered: *but the exam");
  EXPECT_EQ(outline("CUDNN_STATUS_EXECUTION_FAILED", evidence), "not-the-stack");
  evidence.found.leave_unexamined("a file");
  EXPECT_EQ(outline("CUDNN_STATUS_EXECUTION_FAILED", evidence), "gpu-unsupported not-the-stack");
}

TEST(Bearing, AnInvalidImageIsTheDriversIfItCannotUnpackIt) {
  const std::string text = "CUDA error: device kernel image is invalid";
  EXPECT_EQ(outline(text, environment_with(Id::DriverTooOld, "it cannot unpack zstd")),
            "driver-too-old!");
  Evidence evidence = named_environment();
  evidence.machine = machine("", "535");
  EXPECT_EQ(outline(text, evidence), "driver-too-old gpu-not-covered");
  evidence.machine = machine("", "550");
  EXPECT_EQ(outline(text, evidence), "gpu-not-covered");
}

TEST(Bearing, ANoteOnCompilingConfirmsOnlyTheSameHeaderOrTool) {
  const struct {
    Id id;
    const char *note, *confirmed, *other;
  } rows[] = {
      {Id::HeaderNotFound, "Python.h is not installed",
       "a.c:1:1: fatal error: Python.h: No such file",
       "a.c:1:1: fatal error: cuda.h: No such file"},
      {Id::CompilerNotFound, "no C compiler is on PATH", "Failed to find C compiler",
       "libdevice not found"},
      {Id::CompilerNotFound, "it may not find libdevice and ptxas", "Failed to launch ptxas",
       "Failed to find C compiler"},
  };
  for (const auto& row : rows) {
    const Evidence evidence = environment_with(row.id, row.note, Severity::Note);
    EXPECT_EQ(outline(row.confirmed, evidence), row_of(row.id).name + std::string("!"));
    EXPECT_EQ(outline(row.other, evidence), row_of(row.id).name);
  }
}

TEST(Bearing, AWarningCountsIfTheExceptionIsItsKnownEcho) {
  const std::string warning = "[TRT] [W] CUDA initialization failure with error: 35\n";
  EXPECT_EQ(outline(warning + raised_in("", "TypeError: factory function returned nullptr")),
            "driver-too-old driver-missing");
  EXPECT_TRUE(starts_with(outline(warning + raised_in("", "TypeError: 3")), "not-recognised"));
}

TEST(Bearing, AProgramsOwnCheckMayFollowFromAnErrorThatItSurvived) {
  const std::string text = "Failed to load libcurand.so.10: cannot open shared object file\n" +
                           raised_in("", "AssertionError: it fell back");
  const std::string lack = "x needs libcurand.so.10";
  EXPECT_EQ(outline(text, environment_with(Id::LibraryNotLoadable, lack)), "library-not-loadable");
  EXPECT_EQ(outline(text, environment_with(Id::LibraryNotLoadable, lack, Severity::Warning)),
            "not-the-stack library-not-loadable");
}

TEST(Bearing, WhereSeveralMajorsWouldDoAnyOfThemConfirms) {
  const std::string text = R"(Failure finding "libnvrtc.so.13 or libnvrtc.so.12": No such file)";
  for (const std::string name : {"libnvrtc.so.12", "libnvrtc.so.13"})
    EXPECT_EQ(outline(text, environment_with(Id::LibraryNotLoadable, "x needs " + name)),
              "library-not-loadable!");
  EXPECT_FALSE(contains(
      outline(text, environment_with(Id::LibraryNotLoadable, "x needs libnccl.so.2")), "!"));
}

TEST(Bearing, OfManyFilesThatWereTriedTheConfirmedOneComesFirst) {
  const Evidence evidence = environment_with(Id::LibraryNotLoadable, "x needs libnvjpeg.so.12");
  std::string text;
  for (const std::string name : {"libavutil.so.60", "libavutil.so.58", "libnvjpeg.so.12"})
    text += "OSError: " + name + ": cannot open shared object file\n";
  EXPECT_TRUE(starts_with(outline(text, evidence), "library-not-loadable!"));
}

TEST(Bearing, WhatTheProgramSurvivedIsNotConfirmed) {
  const Evidence evidence = environment_with(Id::LibraryNotLoadable, "x needs libnvjpeg.so.12");
  const std::string lack = "libnvjpeg.so.12: cannot open shared object file";
  const std::string warning = "a.py:3: UserWarning: Failed to load an extension: " + lack + "\n";
  const std::string raised = raised_in("", "ImportError: " + lack);
  const std::string other = raised_in("", "ValueError: invalid literal");
  for (const std::string& text :
       {warning, raised, warning + raised,
        raised_in("", "ValueError: " + lack) + raised_in("", "ValueError: " + lack),
        raised + "\nThe above exception was the direct cause of the following exception:\n" + other,
        raised + raised_in("", "torch.distributed.errors.ChildFailedError: rank 0"),
        warning + raised_in("", "RuntimeError: No CUDA GPUs are available")})
    EXPECT_TRUE(starts_with(outline(text, evidence), "library-not-loadable!")) << text;
  for (const std::string& text : {warning + other, raised + other})
    EXPECT_EQ(outline(text, evidence), "not-the-stack library-not-loadable") << text;
  EXPECT_EQ(outline(warning + raised_in("", "RuntimeError: CUDA out of memory"), evidence),
            "not-the-stack library-not-loadable");
  EXPECT_EQ(outline(warning + raised_in("", "ValueError: no such GPU"), evidence),
            "library-not-loadable");
  EXPECT_EQ(outline(warning + "No module named 'triton'", evidence),
            "library-not-found library-not-loadable");
}

TEST(Bearing, APythonErrorIsNoFaultOfTheStackOnlyOnEvidence) {
  const std::string error = "KeyError: 'x'";
  expect(explained(raised_in("", error), named_environment()), "error not-the-stack: *because");
  EXPECT_EQ(outline(raised_in("", error)), "not-recognised");
  EXPECT_EQ(outline(raised_in("torch", error), named_environment()), "not-recognised");
  EXPECT_EQ(outline(raised_in("", "KeyError: 'cuda'"), named_environment()), "not-recognised");
  EXPECT_EQ(outline(raised_in("", error), environment_with(Id::PackageConflict, "twice")),
            "package-conflict");
}

TEST(Traceback, ItsPackagesAndItsLastExceptionAreRead) {
  const Traceback traceback =
      read(
          "  File \"C:\\My Apps\\v\\Lib\\site-packages\\torch\\a.py\", line 1\n"
          "g++ -I/v/lib/python3.9/site-packages/numpy/include\n"
          "File ~/v/lib/python3.9/site-packages/cupy/a.py:12, in f\n"
          "[rank0]: json.decoder.JSONDecodeError: bad\n"
          "UserWarning: OSError: ignored\n")
          .traceback;
  EXPECT_EQ(traceback.packages,
            (Strings{"C:/My Apps/v/Lib/site-packages/torch", "/v/lib/python3.9/site-packages/numpy",
                     "~/v/lib/python3.9/site-packages/cupy"}));
  EXPECT_EQ(traceback.exception, "JSONDecodeError");
  EXPECT_EQ(read("CUDA Error: x\nsaid a ValueError: y\nmy-packages/a").traceback.exception, "");
}

}  // namespace
}  // namespace gpustack::facts
