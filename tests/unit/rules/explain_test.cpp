#include "explained.h"

namespace gpustack::facts {
namespace {

Strings placeholders_in(const std::string& text) {
  const Strings pieces = split(text, "{}");
  Strings names;
  for (size_t i = 1; i < pieces.size(); i += 2) names.push_back(pieces[i]);
  return names;
}

TEST(Explain, EachWordingLeadsToAnAnswer) {
  for (const Pattern& pattern : grammars().patterns) {
    ASSERT_GE(pattern.words.at(0).size(), 4U) << pattern.text;
    for (const Meaning& meaning : grammars().meanings[pattern.grammar]) {
      for (const Id id : meaning.sought) EXPECT_NE(id, Id::NotRecognised) << pattern.text;
      for (const Guess& guess : meaning.guesses)
        EXPECT_NE(guess.id, Id::NotRecognised) << guess.message;
      const bool answers = !meaning.guesses.empty() || meaning.driver_code != 0;
      EXPECT_EQ(answers, meaning.role != Role::Noise && meaning.role != Role::Fact) << pattern.text;
    }
  }
}

/// The placeholders in its answers that neither the message nor wording.cpp fills in.
Strings unfilled(const Pattern& pattern, const Meaning& meaning) {
  Strings known = {"architecture_fix", "build",    "find",   "find_header", "other_ptx_cuda",
                   "provider",         "ptx_cuda", "search", "toolkits"};
  append(known, placeholders_in(pattern.text));
  for (const auto& implied : meaning.implied) known.push_back(implied.first);
  // A case is taken only if the message has the value that it looks at.
  known.push_back(meaning.value);
  if (pattern.names != Names::None) known.emplace_back("whole");
  Strings names;
  for (const Guess& guess : meaning.guesses) {
    for (const std::string& name : placeholders_in(guess.message + guess.to_tell + guess.fix)) {
      if (!has(known, name)) names.push_back(name);
    }
  }
  return names;
}

TEST(Explain, NoPlaceholderIsMistyped) {
  const Strings values = {"address", "architecture", "code",    "cuda",         "cudnn",
                          "driver",  "file",         "gpu",     "library",      "line",
                          "name",    "other",        "package", "space",        "symbol",
                          "torch",   "version",      "toolkit", "toolkit_path", "toolset",
                          "gcc",     "clang",        "msvc",    "kind",         "whole"};
  for (const Pattern& pattern : grammars().patterns) {
    for (const std::string& name : placeholders_in(pattern.text))
      EXPECT_TRUE(has(values, name)) << pattern.text;
    for (const Meaning& meaning : grammars().meanings[pattern.grammar]) {
      EXPECT_TRUE(meaning.value.empty() || has(values, meaning.value)) << meaning.value;
      EXPECT_EQ(unfilled(pattern, meaning), Strings()) << pattern.text;
    }
  }
}

TEST(Explain, WholeLinesAsTheToolsPrintThemAreRecognised) {
  const struct {
    const char* line;
    const char* id;
    const char* words;
  } rows[] = {
      {"./app: error while loading shared libraries: libcudnn.so.9: cannot open shared object "
       "file: No such file or directory",
       "library-not-loadable", "needs cuDNN 9"},
      {"main.cpp:1:10: fatal error: nccl.h: No such file or directory", "header-not-found",
       "nccl.h"},
      {"main.cpp:1:10: fatal error: 'cudnn.h' file not found", "header-not-found", "cudnn.h"},
      {"/usr/bin/ld: cannot find -lcudnn: No such file or directory", "library-not-linkable",
       "cudnn"},
      {"nvcc fatal   : Unsupported gpu architecture 'compute_70'", "architecture-unsupported",
       "70"},
      {"/usr/local/cuda/include/crt/host_config.h:143:2: error: #error -- unsupported GNU version! "
       "gcc versions later than 13 are not supported! The nvcc flag '-allow-unsupported-compiler' "
       "can be used to override this version check",
       "host-compiler-unsupported", "newer than this toolkit"},
      {"ptxas /tmp/tmpxft_00000a1b_00000000-6_k.ptx, line 9; fatal   : Unsupported .version 8.5; "
       "current version is '8.4'",
       "ptx-too-new", "CUDA 12.5"},
      {"RuntimeError: CUDA error: no kernel image is available for execution on the device",
       "gpu-not-covered", "GPU"},
      {"CUDA error: CUDA driver version is insufficient for CUDA runtime version", "driver-too-old",
       "driver"},
      {"Failed to initialize NVML: Driver/library version mismatch", "driver-mismatch", "driver"},
      {"NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver. Make sure "
       "that the latest NVIDIA driver is installed and running.",
       "driver-missing", "module"},
      {R"(docker: Error response from daemon: could not select device driver "" with )"
       "capabilities: [[gpu]].",
       "container-misconfigured", "Toolkit"},
  };
  for (const auto& row : rows) {
    const Finding first = explained(row.line).findings.at(0);
    EXPECT_STREQ(row_of(first.id).name, row.id) << row.line;
    EXPECT_TRUE(contains(first.message, row.words)) << row.line << ": " << first.message;
  }
}

TEST(Explain, AMessageGivesItsValuesAndItsLikeliestCause) {
  const struct {
    const char* text;
    Expected expected;
  } rows[] = {
      {"ImportError: /a/libcublas.so.11: cannot open shared object file",
       "error library-not-loadable: *needs the libraries of CUDA 11*=> *install the libraries of "
       "CUDA 11, or"},
      {"could not load dynamic library 'cudnn64_7.dll'",
       "error library-not-loadable: *cuDNN 7*=> *on PATH; if not, install cuDNN 7, or"},
      {"Could not load library libcudnn_cnn_train.so.8. Error: /x.so: undefined symbol: "
       "_ZN5cudnn3cnn",
       "error library-parts-mixed"},
      {"'CUDNN_CONVOLUTION_BWD_FILTER_PREFER_FASTEST' was not declared",
       "error api-removed: cuDNN 8.0 removed"},
      {"error: 'lenght' was not declared in this scope", "error not-the-stack: *lenght"},
      {"Feature '.release' requires .target sm_70 or higher",
       "error architecture-unsupported: the code needs sm_70"},
      {"Unsupported .version 8.5; current version is '8.4'",
       "error ptx-too-new: *CUDA 12.5*CUDA 12.4"},
      {"nvcc fatal : Unsupported gpu architecture 'compute_35'",
       "error architecture-unsupported: *to 11.8 => take 35 out"},
      {"Unknown CUDA arch (12.0+PTX) or GPU not supported",
       "error architecture-unsupported: *CUDA 12.8 or newer"},
      {"cudaGetDeviceProperties failed in GetCUDAComputeCapability: unknown error",
       "error driver-init-failed: *nvidia_uvm"},
      {"/usr/bin/ld: cannot find -lcuda", "error library-not-linkable: *libcuda.so.1"},
      {"Unable to register cuDNN factory", "error not-recognised: *harmless"},
      {"Could not load dynamic library 'libnvinfer.so.7'; dlerror: libnvinfer.so.7: cannot open "
       "shared object file",
       "error not-recognised: *harmless"},
      {"libcurand.so.10: cannot open shared object",
       "error library-not-loadable: *the CUDA release that has libcurand.so.10"},
      {"libcusolver.so.12: cannot open shared object",
       "error library-not-loadable: *libraries of CUDA 13"},
      {"libcusolver.so.10: cannot open shared object",
       "error library-not-loadable: *=> *has libcusolver.so.10, or a build"},
      {"CudaAPIError: [34]", "error driver-stub"},
      {"expecting library version 5.1.5 got 0.0.0", "error engine-mismatch: *=> *binary mode"},
      {"module 'cupy' has no attribute 'scatter_add'", "error package-conflict"},
      {"all is well", "error not-recognised: no message"},
  };
  for (const auto& row : rows) expect(explained(row.text), row.expected);
  EXPECT_FALSE(explained(rows[0].text).findings[0].confirmed);
}

TEST(Explain, EachKindOfFailureHasItsOwnFirstAnswer) {
  const struct {
    const char* text;
    const char* id;
    const char* words;
  } rows[] = {
      {"cuInit err: 999", "driver-init-failed", "error 999"},
      {"Cuda driver error 804 in call", "driver-mismatch", "error 804"},
      {"could not insert 'nvidia': Key was rejected by service", "driver-missing", "Secure Boot"},
      {"NVML: could not load NVML library", "container-misconfigured", "NVIDIA runtime"},
      {"[nvenc] Cannot load libnvidia-encode.so.1", "driver-missing", "only on request"},
      {"No matching distribution found for nvidia-nccl-cu12", "version-unsatisfied", "Linux"},
      {"undefined symbol: cget_col_row_stats", "library-not-loadable", "bitsandbytes"},
      {"Value 'sm_30' is not defined for option 'gpu-name'", "toolkit-mixed", "old nvcc"},
      {"Value 'sm_121a' is not defined for option 'gpu-name'", "architecture-unsupported",
       "Triton"},
      {"No such file or directory: ':/cuda/bin/nvcc'", "compiler-not-found", "colon"},
      {"cudnn.h: Datei oder Verzeichnis nicht gefunden", "header-not-found", "cudnn.h"},
      {R"(namespace "thrust" has no member "sort")", "header-not-found", "thrust::sort"},
      {"'AT_CHECK' was not declared", "api-removed", "PyTorch"},
      {"links to target \"CUDA::nvToolsExt\" but it was not found", "api-removed", "no longer"},
      {"DefaultCPUAllocator: out of memory", "not-the-stack", "main memory"},
      {"Serialization assertion creator failed.Cannot deserialize plugin", "engine-mismatch",
       "plugin"},
      // The key word stands twice in the line.
      {"ModuleNotFoundError: No module named 'mmcv._ext'", "gpu-not-covered", "mmcv"},
      // A vague message yields to a precise one, and a warning is no cause.
      {"Error building extension 'a'\ncannot find -lcurand", "library-not-linkable", "curand"},
      {"No CUDA runtime is found\n'x' was not declared", "version-unsatisfied",
       "x is in no header"},
      {"TF-TRT Warning\nCan't find libdevice directory", "compiler-not-found", "libdevice"},
      {"Could not find cuda drivers on your machine", "library-not-loadable", "framework"},
      {"enumeration value 'CUDNN_STATUS_ARCH_MISMATCH' not handled in switch", "not-recognised",
       "harmless"},
      {"cudaSetDevice err: 0", "not-recognised", "no message"},
      {"WARNING:absl:No GPU/TPU found, falling back to CPU.", "gpu-not-covered", "JAX"},
      {"driver missing function: cuInit.", "driver-stub", "Numba"},
      {"cannot import name 'activation_ops'", "gpu-not-covered", "compiled extension"},
      {"NCCL WARN Attribute busid of node nic not found", "communication-failed", "USB"},
      {"CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate`", "not-the-stack", "index"},
      {"in the CMake files:\nCUDA_nvinfer_LIBRARY", "library-not-found", "TensorRT"},
      {"'Builder' object has no attribute 'build_engine'", "api-removed", "TensorRT"},
      {"o n n x r u n t i m e   F a i l e d   t o   c r e a t e   C U D A E x e c u t i o n P r o "
       "v i d e r",
       "library-not-loadable", "ONNX Runtime"},
      // Older and newer forms have other tails.
      {R"(unsatisfied condition: cuda>=10.0\\n\"": unknown.)", "driver-too-old", "CUDA 10.0,"},
      {"unsatisfied condition: cuda>=12.4, please update", "driver-too-old", "CUDA 12.4,"},
      {"Loaded runtime CuDNN library: 7103 (compatibility version 7100)", "library-shadowed",
       "cuDNN"},
      // Other programs' errors only look like the stack's.
      {"AttributeError: 'NoneType' object has no attribute 'split'", "not-recognised",
       "AttributeError"},
      {"TypeError: expected str, not NoneType", "not-recognised", "TypeError"},
      {"JavaScript heap out of memory", "not-the-stack", "main memory"},
      {"undefined symbol: curl_easy_init", "symbol-missing", "another release"},
      {"cannot find -lcurl", "not-recognised", "no message"},
      {"this format is not supported by OpenCV", "not-recognised", "no message"},
      {"QSqlError: Driver not loaded", "not-recognised", "QSqlError"},
      // An unknown message of a known printer gets its family's causes.
      {"NCCL WARN Something new", "communication-failed", "NCCL failed"},
      {"CUDNN_STATUS_SOMETHING_NEW", "library-shadowed", "a cuDNN call"},
      {"CUBLAS_STATUS_LICENSE_ERROR", "cuda-version-mismatch", "CUDA's libraries"},
      {"CUSPARSE ERROR", "cuda-version-mismatch", "a CUDA call"},
      {"cudaErrorSomethingNew", "cuda-version-mismatch", "a CUDA call"},
      {"nvcc fatal   : Something new", "build-setting-unsupported", "nvcc stopped"},
      {"nvidia-container-cli: something new", "container-misconfigured", "could not pass"},
      {"[TRT] [E] Something new", "version-unsatisfied", "TensorRT failed"},
      {"cudaError_t e = f(CUBLAS_STATUS_SUCCESS);", "not-recognised", "no message"},
      // A project's own words count by their subject.
      {"AssertionError: Unable to locate the CUDA toolkit", "toolkit-not-found", "toolkit"},
      {"Could NOT find Doxygen\n-- Found CUDA", "not-recognised", "no message"},
      {"Couldn't find a CUDA device", "no-gpu-visible", "sees no GPU"},
      {"NCCL library is missing", "library-not-found", "NCCL is not"},
      {"Failed to load the cuBLAS handle", "library-not-loadable", "cuBLAS"},
      {"CUDA error: Could not open libcuda.so.", "driver-missing", "libcuda.so is the driver's"},
      {"Error loading library cublas64_12.dll", "library-not-loadable", "CUDA 12"},
      {"Error opening libfoo.so", "not-recognised", "no message"},
      {"make: *** [obj/kernels.o] Error 139", "host-compiler-unsupported", "itself crashed"},
      {"invalid device ordinal in advise (cuMemAdvise)", "gpu-unsupported", "managed memory"},
      {"Failed to load the model", "not-recognised", "no message"},
      {"FusedAdam requires cuda extensions", "gpu-not-covered", "lacks that GPU code"},
      {"assertion 'err == CUBLAS_STATUS_SUCCESS' failed", "cuda-version-mismatch", "libraries"},
      // Where an error stands says more than its name.
      {"/usr/include/string.h:652:42: error: 'memcpy' was not declared",
       "host-compiler-unsupported", "system's own headers"},
      {"/src/a.cpp:652:42: error: 'memcpy' was not declared", "not-the-stack", "memcpy"},
      {"undefined reference to symbol '_ZdlPvm@@CXXABI_1.3.9'", "library-not-linkable", "C++"},
      {"Unsupported gpu architecture 'compute_75+PTX'", "architecture-invalid", "spelling"},
      // A family yields to a known message, a narrower family and a later ending.
      {"NCCL WARN Something new\nncclRemoteError", "communication-failed", "rank has ended"},
      {"Segmentation fault\nptxas fatal : Something new", "architecture-unsupported", "ptxas"},
      {"NCCL WARN Something new\nKeyError: 'x'", "not-recognised", "KeyError"},
      {"No CUDA runtime is found\nnvcc fatal : Something new", "build-setting-unsupported", "nvcc"},
  };
  for (const auto& row : rows) {
    const Finding first = explained(row.text).findings.at(0);
    EXPECT_STREQ(row_of(first.id).name, row.id) << row.text;
    EXPECT_TRUE(contains(first.message, row.words)) << row.text << ": " << first.message;
  }
}

TEST(Explain, TextAsPeoplePasteItGivesTheSameAnswer) {
  const std::string plain = "error: libcudnn.so.8: cannot open shared object file: No such file";
  std::string wide = "\xFF\xFE";
  for (const char c : plain + "\r\n") wide += std::string(1, c) + '\0';
  for (const std::string& text : Strings{
           wide,
           "\033[1;31merror:\033[0m \033[1mlibcudnn.so.8\033[0m: cannot open shared object file",
           "> [rank0]: libcudnn.so.8: cannot open\r\n> [rank0]: shared object file",
           "2026-01-01T10:00:00Z libcudnn.so.8: cannot\n2026-01-01T10:00:00Z open shared object",
           "libcudnn.so.8: cannot open sha\nred object file",
           std::string(600000, 'x') + " " + plain,
           std::string(262140, ' ') + plain + std::string(300000, '\n')}) {
    const Verdict verdict = explained(text);
    ASSERT_EQ(verdict.findings.size(), 1U);
    EXPECT_EQ(verdict.findings[0].fix, explained(plain).findings[0].fix) << text.substr(0, 80);
  }
  expect(explained(std::string(600000, '\n') + "Couldn't find CUDA"), "error toolkit-not-found");
  EXPECT_TRUE(read(" \r\n").is_blank);
  EXPECT_TRUE(read(std::string("\xFF\xFE\r\0\n\0", 6)).is_blank);
}

TEST(Explain, Utf16IsReadInAnyLanguage) {
  const struct {
    std::u16string wide;
    const char* plain;
  } rows[] = {
      {u"Ошибка сборки\r\ncudnn.h: Нет такого файла", "cudnn.h: Нет такого файла"},
      {u"正在编译 \U0001F600\r\ncudnn.h: 没有那个文件或目录", "cudnn.h: 没有那个文件或目录"},
      {u"Ошибка: Unsupported gpu architecture ‘compute_60’",
       "Unsupported gpu architecture compute_60"},
  };
  for (const auto& row : rows) {
    ASSERT_NE(explained(row.plain).findings[0].id, Id::NotRecognised);
    for (const unsigned first : {0U, 8U}) {
      std::string bytes;
      for (const char16_t unit : u"\uFEFF" + row.wide)
        bytes += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8U - first))};
      EXPECT_EQ(shown(explained(bytes)), shown(explained(row.plain)));
    }
  }
}

TEST(Explain, AJsonLogIsReadAsWhatWasPrinted) {
  const auto docker = [](const std::string& text) {
    return R"({"log":")" + text + R"(","stream":"stderr","time":"2026-01-01T10:00:00Z"})" + "\n";
  };
  const std::string nvcc = "nvcc fatal   : Unsupported gpu architecture 'compute_60'";
  const struct {
    std::string log;
    std::string plain;
  } rows[] = {
      {docker(nvcc + "\\n"), nvcc},
      {docker(nvcc.substr(0, 30)) + docker(nvcc.substr(30) + "\\r\\n"), nvcc},
      {R"(web-1 | {"level":"error","msg":")" + nvcc + R"(\nmake: stop","id":1})", nvcc},
      {"stderr=b\"" + nvcc + "\\n\"", nvcc},
      {docker(R"(\u001b[1mcudnn.h\u001b[0m: No such file\n)"), "cudnn.h: No such file"},
      {docker(R"(unsatisfied condition: cuda\u003e=12.4, please update\n)"),
       "unsatisfied condition: cuda>=12.4, please update"},
      {docker(R"(namespace \"thrust\" has no member \"sort\"\n)"),
       "namespace thrust has no member sort"},
      // Outside JSON, a backslash is no escape.
      {docker("a\\n") + R"(Error loading library C:\bin\nvrtc64_120_0.dll)",
       R"(Error loading library D:\nvrtc64_120_0.dll)"},
  };
  for (const auto& row : rows) {
    ASSERT_NE(explained(row.plain).findings[0].id, Id::NotRecognised) << row.plain;
    EXPECT_EQ(shown(explained(row.log)), shown(explained(row.plain))) << row.log;
    Scanner by_bytes;
    for (const char c : row.log) by_bytes.feed({&c, 1});
    EXPECT_EQ(by_bytes.finish().messages.at(0).words, read(row.log).messages.at(0).words);
  }
}

TEST(Explain, OnlyTheWordsOfAMessageAreQuoted) {
  const struct {
    const char* text;
    const char* quoted;
  } rows[] = {
      {"HF_TOKEN=SECRET CUDA error: out of memory at https://me:SECRET@host", "out of memory"},
      {"/home/SECRET/lib/libcudnn.so.8: cannot open shared object", "explains libcudnn.so.8: can"},
      {"No such file or directory: '/data/SECRET/bin/nvcc'", "directory: nvcc"},
      {R"(Error loading library C:\Users\SECRET\cublas64_12.dll)", "library cublas64_12.dll"},
      {"cuDNN error: https://me:SECRET@host/a?key=SECRET", "explains cuDNN error: a"},
      {"key=SECRET,cudnn.h: No such file", "explains cudnn.h: No such file"},
      {"No module named 'triton',key=SECRET", "No module named triton"},
      {"nvlink --key SECRET Could not open input file", "nvlink ... Could not open"},
      {"libnccl.so.2: cannot open shared object\nKeyError: 'SECRET'", "error: KeyError"},
      {"CUDA out of memory\nSECRET CUDNN_STATUS_NOT_INITIALIZED", "then CUDNN_STATUS_NOT_INIT"},
      {"SECRET Unable to register cuDNN factory", "harmless Unable to register"},
      {"fatal error: thrust/complex.h: No such file", "explains thrust/complex.h: No such file"},
      {"No such file or directory: /dev/nvidia-uvm", "the device file /dev/nvidia-uvm"},
  };
  for (const auto& row : rows) {
    const std::string text = shown(explained(row.text));
    EXPECT_TRUE(contains(text, row.quoted) && !contains(text, "SECRET")) << text;
  }
}

TEST(Explain, NoWordingQuotesWhatStandsAroundItOrInItsGaps) {
  for (const Pattern& pattern : grammars().patterns) {
    const Strings pieces = split(replace_all(pattern.text, "*", " SECRET "), "{}");
    std::string text = "SECRET ";
    for (size_t i = 0; i < pieces.size(); ++i)
      text += i % 2 == 0 ? pieces[i] : "/home/SECRET/value";
    const std::optional<Match> found =
        match(pattern, text + " SECRET", text.find(pattern.words[0]));
    ASSERT_TRUE(found) << pattern.text;
    EXPECT_FALSE(contains(found->words, "SECRET")) << found->words;
  }
}

TEST(Explain, TheFirstCauseLeadsAndItsEchoesAreFolded) {
  expect(explained("Unable to register cuBLAS factory\nCUDNN_STATUS_NOT_INITIALIZED\nCUDA out of "
                   "memory\nCUDA out of memory\n"),
         "error not-the-stack: the GPU's memory is full*then CUDNN_STATUS_NOT_INITIALIZED");
}

TEST(Explain, AValueInACommandStaysText) {
  expect(explained("fatal error: cuda$x|y.h: No such file or directory"),
         "error header-not-found: *to tell find / -path '*/cuda$x|y.h'");
}

TEST(Explain, NoGuessIsAnInstallersCommand) {
  for (const std::vector<Meaning>& meanings : grammars().meanings) {
    for (const Meaning& meaning : meanings) {
      for (const Guess& guess : meaning.guesses) {
        for (const char* command : {"pip install", "pip uninstall", "conda install"})
          EXPECT_FALSE(contains(guess.fix, command)) << guess.fix;
      }
    }
  }
}

TEST(Explain, AReleaseOrABuildTreeProvesAGuessOrRulesItOut) {
  Evidence evidence;
  const std::string header = "thrust/complex.h: No such file or directory";
  EXPECT_EQ(outline(header, evidence), "header-not-found header-not-found");
  evidence.releases["CUDA"].version = {12, 9};
  expect(explained(header, evidence), "error header-not-found: CCCL is a package");
  evidence.releases["CUDA"].version = {13, 0};
  EXPECT_EQ(outline(header, evidence), "header-not-found!");

  const std::string feature = "Feature '.release' requires .target sm_70 or higher";
  evidence.architectures = {70, 80};
  EXPECT_FALSE(explained(feature, evidence).findings[0].confirmed);
  evidence.architectures.push_back(61);
  expect(explained(feature, evidence), "error architecture-unsupported: *here *holds 61");
}

TEST(Explain, WhatTheTextTellsOfItsMachineCounts) {
  const std::string smi =
      "| NVIDIA-SMI 470.57.02 Driver Version: 470.57.02 |\n| 0 GeForce GTX 105... Off |\n";
  expect(explained(smi + "PyTorch version: 2.9.0+cu130\nno kernel image is available"),
         "error gpu-not-covered: PyTorch 2.9.0 for CUDA 13.0 has no code*6.1*=> *advise "
         "--framework torch --gpu 6.1 --driver 470.57.02");
  expect(explained(smi + "Cuda compilation tools, release 12.4, V12.4.1\nCUDA driver version is "
                         "insufficient for CUDA runtime version"),
         "error driver-too-old: driver 470.57.02*CUDA 12.4");
  EXPECT_EQ(facts_in(read("with CUDA capability sm_120 is not compatible")).gpus.at(0).sm, 120);
  EXPECT_TRUE(facts_in(read("| 0 NVIDIA GeForce ... Off |")).gpus.empty());
  EXPECT_EQ(facts_in(read("GPU 0: NVIDIA A100-SXM4-80GB\n")).gpus.at(0).sm, 80);
}

TEST(Explain, AReleaseThatTheTextGivesInTwoWaysProvesNothing) {
  const std::string failure = "GPU 0: NVIDIA GeForce RTX 5090\nno kernel image is available\n";
  EXPECT_EQ(outline("torch 2.6.0+cu124\n" + failure), "gpu-not-covered!");
  Evidence examined;
  examined.has_subject = true;
  EXPECT_EQ(outline("torch 2.6.0+cu124\n" + failure, examined), "gpu-not-covered!");
  // The environment that the user names has the last word on its release.
  examined.origin = Origin::Named;
  EXPECT_EQ(outline("torch 2.6.0+cu124\n" + failure, examined), "gpu-not-covered");
  for (const char* upgrade :
       {"Found existing installation: torch 2.6.0+cu124\nSuccessfully installed torch-2.11.0\n",
        " - torch==2.6.0+cu124\n + torch==2.11.0+cu128\n"})
    EXPECT_EQ(outline(upgrade + failure), "gpu-not-covered") << upgrade;
}

}  // namespace
}  // namespace gpustack::facts
