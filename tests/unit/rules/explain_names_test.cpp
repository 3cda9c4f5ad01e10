#include "doctor/explain/name_table.h"

#include "explained.h"

namespace gpustack::facts {
namespace {

Evidence with_release(const std::string& key, const std::string& release) {
  Evidence evidence;
  if (!release.empty()) evidence.releases[key].version = parse_version(release);
  return evidence;
}

TEST(Names, EachCompilersWordsLeadToTheSameName) {
  const struct {
    const char* message;
    Strings errors;
  } rows[] = {
      {"CUDA 13.0 removed cudaThreadSynchronize",
       {"a.cpp:8:1: error: ‘cudaThreadSynchronize’ was not declared in this scope",
        "a.cpp:8:1: error: use of undeclared identifier 'cudaThreadSynchronize'; did you mean",
        "a.c:8:1: error: implicit declaration of function 'cudaThreadSynchronize'",
        "a.cu(8): error: identifier \"cudaThreadSynchronize\" is undefined",
        "a.cpp(8): error C3861: 'cudaThreadSynchronize': identifier not found",
        "a.cpp:8:1: Fehler: »cudaThreadSynchronize« wurde nicht deklariert",
        "a.cpp:8:1: error: words that nobody has listed for 'cudaThreadSynchronize'",
        "a.cpp:(.text+0x5): undefined reference to `cudaThreadSynchronize'"}},
      {"CUDA 13.0 removed cudaDeviceProp::clockRate",
       {"a.cpp:3:1: error: ‘const struct cudaDeviceProp’ has no member named ‘clockRate’",
        "a.cpp:3:1: error: no member named 'clockRate' in 'cudaDeviceProp'",
        R"(a.cu(3): error: class "cudaDeviceProp" has no member "clockRate")",
        "a.cpp(3): error C2039: 'clockRate': is not a member of 'cudaDeviceProp'"}},
      {"CUDA 13.0 removed cub::Sum",
       {R"(a.cu(3): error: namespace "cub" has no member "Sum")",
        "a.cu:3:1: error: no member named 'Sum' in namespace 'cub::CUB_300001_SM_750'",
        "a.cu:3:1: error: ‘Sum’ in namespace ‘cub’ does not name a type"}},
      {"CUDA 13.0 changed the parameters of cuCtxCreate",
       {"a.cpp:3:1: error: too few arguments to function ‘CUresult cuCtxCreate_v4(CUctx_st**)’",
        "a.cpp:3:1: error: no matching function for call to 'cuCtxCreate_v4'",
        "a.cu(3): error: too few arguments in function call\n  cuCtxCreate_v4(&x, 0, 0);",
        "error: too few arguments to function 'CUresult cuCtxCreate_v4(CUctx_st**)'",
        "a.cpp(3): error C2660: 'cuCtxCreate_v4': function does not take 3 arguments"}},
      {"CUDA 12.0 removed texture", {"a.cu(3): error: texture is not a template"}},
  };
  for (const auto& row : rows) {
    for (const std::string& error : row.errors) {
      const Finding first = explained(error, with_release("CUDA", "13.0")).findings.at(0);
      EXPECT_EQ(first.message, row.message) << error;
      EXPECT_TRUE(first.confirmed) << error;
    }
  }
}

TEST(Names, TheReleaseOfTheBuildDecides) {
  const struct {
    const char* name;
    const char* key;
    const char* release;
    const char* outline;
    const char* words;
  } rows[] = {
      {"cudaThreadExit", "CUDA", "", "api-removed", "or build with CUDA 12.9"},
      {"cudaThreadExit", "CUDA", "12.9", "header-not-found", "does not include"},
      {"CUtensorMap", "CUDA", "11.8", "version-unsatisfied!", "CUDA 12.0 added"},
      {"CUtensorMap", "CUDA", "", "version-unsatisfied header-not-found", "CUDA 12.0 added"},
      {"CUtensorMap", "CUDA", "12.0", "header-not-found", "does not include"},
      {"__nv_fp8_e8m0", "CUDA", "12.6", "version-unsatisfied!", "CUDA 12.8 added"},
      {"cudaMalloc", "CUDA", "11.2", "header-not-found", "does not include"},
      {"cudnnGetConvolutionForwardAlgorithm", "CUDNN", "9.1", "api-removed!", "cuDNN 8.0 removed"},
      {"cudnnSetRNNDescriptor_v6", "CUDNN", "9.0", "api-removed!", "build with cuDNN 8.9"},
      {"cudnnSetRNNDescriptor_v6", "CUDNN", "8.9.7", "header-not-found", "does not include"},
      // The headers of 8.1 to 8.4 were not read.
      {"CUDNN_ACTIVATION_SWISH", "CUDNN", "8.0", "version-unsatisfied!", "no later than 8.5"},
      {"CUDNN_ACTIVATION_SWISH", "CUDNN", "8.1", "version-unsatisfied header-not-found",
       "after 8.0"},
      {"csrsv2Info_t", "CUDA", "12.4", "api-removed!", "CUDA 12.0 removed"},
      {"cublasGemmGroupedBatchedEx", "CUDA", "12.0", "version-unsatisfied!", "a CUDA after 12."},
      {"cusparseScsrmv", "CUDA", "13.0", "version-unsatisfied", "looks like NVIDIA's"},
  };
  for (const auto& row : rows) {
    const std::string text = std::string("error: '") + row.name + "' was not declared";
    const Evidence evidence = with_release(row.key, row.release);
    EXPECT_EQ(outline(text, evidence), row.outline) << row.name << " " << row.release;
    EXPECT_TRUE(contains(shown(explained(text, evidence)), row.words)) << row.name;
  }
  const std::string call = "a.cu(3): error: too few arguments in function call\n cuCtxCreate(&x);";
  EXPECT_EQ(outline(call), "api-removed");
  EXPECT_TRUE(starts_with(outline(call, with_release("CUDA", "12.9")), "version-unsatisfied "));
}

TEST(Names, OnlyANameThatIsNotNvidiasIsCalledSo) {
  const Evidence evidence = with_release("CUDA", "13.0");
  const struct {
    const char* error;
    const char* outline;
  } rows[] = {
      {"a.cpp:1:1: error: 'struct AudioConfig' has no member named 'clockRate'", "not-the-stack"},
      {"a.cpp:1:1: error: 'class Pool' has no member named 'setMaxBatchSize'", "not-the-stack"},
      {"a.cpp:1:1: error: 'texture' was not declared in this scope", "not-the-stack"},
      {"undefined reference to `mix_audio'", "not-the-stack"},
      {"a.cu.o: undefined reference to `mix_audio'", "library-not-linkable"},
      {"a.cu(1): error: identifier \"lenght\" is undefined", "version-unsatisfied"},
      {"a.cpp:1:1: error: 'class nvinfer1::IBuilder' has no member named 'novel'",
       "version-unsatisfied"},
      {"a.cpp:1:1: error: no member named 'setMaxBatchSize' in 'nvinfer1::IBuilder'",
       "api-removed"},
      {"a.cpp:1:1: error: looser exception specification on 'nvinfer1::IPluginV2::clone'",
       "version-unsatisfied"},
      {"a.cpp:1:1: error: 'class at::Tensor' has no member named 'novel'", "version-unsatisfied"},
      {"a.cpp:1:1: error: too many arguments to function 'int cudnnNovel(int)'",
       "version-unsatisfied"},
      {"a.cpp:1:1: error: 'cudaThreadExit' is deprecated [-Werror]", "not-recognised"},
      {"a.cpp:1:1: error: expected ';' before 'x'", "not-recognised"},
      {"server: error: cudaThreadExit failed", "not-recognised"},
  };
  for (const auto& row : rows) EXPECT_EQ(outline(row.error, evidence), row.outline) << row.error;
}

TEST(Names, TheLogsToolkitCountsBeforeThisMachines) {
  const std::string error = "\na.cpp:1:1: error: 'cudaThreadExit' was not declared\n";
  for (const char* form :
       {"c++ -I/usr/local/cuda-X/include",
        R"(cl /I"C:\NVIDIA GPU Computing Toolkit\CUDA\vX\include")",
        "-- The CUDA compiler identification is NVIDIA X.88",
        "-- Found CUDAToolkit: /usr/local/cuda/include (found version \"X.88\")"}) {
    EXPECT_EQ(outline(replace_all(form, "X", "13.0") + error, with_release("CUDA", "12.4")),
              "api-removed!")
        << form;
    EXPECT_EQ(outline(replace_all(form, "X", "12.4") + error, with_release("CUDA", "13.0")),
              "header-not-found")
        << form;
  }
  // A framework's CUDA is not the toolkit's.
  EXPECT_EQ(outline("PyTorch version: 2.9.0+cu130" + error), "api-removed");
  EXPECT_EQ(outline("PATH=/usr/local/cuda-12.4/bin:/usr/local/cuda-13.0/bin" + error),
            "api-removed");
}

TEST(Names, TheLogsCompilerIsJudgedAgainstItsToolkit) {
  const auto log = [](const std::string& compiler) {
    return "-- The CXX compiler identification is " + compiler +
           "\n/usr/local/cuda-12.1/include/crt/host_config.h:132:2: error: unsupported GNU version";
  };
  expect(explained(log("GNU 13.2.0")),
         "error host-compiler-unsupported: *CUDA 12.1 with GNU 13.2.0*=> install g++ 12 or older");
  for (const char* refused : {"GNU 13.2.0", "Clang 17.0.1", "MSVC 19.44.35207"})
    EXPECT_EQ(outline(log(refused)), "host-compiler-unsupported!") << refused;
  EXPECT_EQ(outline(log("GNU 12.3.0")), "host-compiler-unsupported");
  // A major alone does not tell the limit.
  EXPECT_EQ(outline(replace_all(log("GNU 13.2.0"), "12.1", "12")), "host-compiler-unsupported");
}

TEST(Names, EachTableIsWhole) {
  for (const NameTable& table : name_tables())
    EXPECT_TRUE(std::is_sorted(table.releases.begin(), table.releases.end()));
  // A header that was not read would look like a removal of all its names.
  for (const char* name :
       {"cudaMalloc", "cuInit", "nvmlInit", "thrust::sort", "cub::BlockReduce", "__half",
        "cublasSgemm", "cublasLtMatmul", "cusparseSpMV", "cufftPlan1d", "cusolverDnCreate",
        "curand_init", "nvrtcCreateProgram", "cudnnCreate"}) {
    const std::vector<NameHistory> history = history_of(name);
    ASSERT_EQ(history.size(), 1U) << name;
    EXPECT_EQ(history[0].first, history[0].table->releases[0]) << name;
    EXPECT_FALSE(history[0].is_removed()) << name;
    EXPECT_TRUE(history[0].changes.empty()) << name;
  }
  for (const char* name : {"memcpy", "sqrt", "printf", "clockRate"})
    EXPECT_TRUE(history_of(name).empty()) << name;
}

}  // namespace
}  // namespace gpustack::facts
