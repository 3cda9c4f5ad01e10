#include "rules/toolkit_rules.h"

#include "facts.h"
#include "model/cuda_table.h"

namespace gpustack::facts {
namespace {

TEST(ToolkitRules, CompilerHeadersAndRuntimeAreOfOneRelease) {
  const struct {
    const char *compiler, *headers, *runtime;
    Expected expected;
  } rows[] = {
      {"12.4.131", "12.4", "12.4.127", ""},
      {"", "12.4", "", ""},
      {"12.4.131", "12.4", "12", ""},
      {"12.5.40", "12.4", "12.4",
       "error toolkit-mixed: nvcc is CUDA 12.5,*headers are CUDA 12.4 => reinstall"},
      {"12.3.52", "12.4", "12.1",
       "error toolkit-mixed: nvcc is CUDA 12.3,*// compiler /cuda/bin/nvcc"},
      {"12.4.131", "12.4", "12.3.101",
       "error toolkit-mixed: *headers are 12.4*runtime*12.3 => reinstall"},
      {"", "12.4", "12.5", "error toolkit-mixed: *runtime*12.5*// *runtime /cuda/lib/libcudart.so"},
      {"99.0.1", "99.0", "99.0", "note release-unknown: CUDA 99.0 is newer\nnot checked: *PTX"},
  };
  for (const auto& row : rows) {
    Toolkit mixed = toolkit(row.headers);
    mixed.compiler_version = parse_version(row.compiler);
    mixed.runtime_version = parse_version(row.runtime);
    Verdict verdict;
    check_toolkit(mixed, verdict);
    expect(verdict, row.expected);
  }
}

TEST(ToolkitRules, TheTablesEndWithTheirNewestRelease) {
  const Version newest = newest_known_cuda();
  Verdict verdict;
  check_toolkit(toolkit(newest.str() + ".99"), verdict);
  expect(verdict, "");
  check_toolkit(toolkit(Version(newest.major, newest.minor + 1).str()), verdict);
  expect(verdict, "note release-unknown\nnot checked");
}

TEST(ToolkitRules, AMissingCompilerPointsToAnotherToolkit) {
  const struct {
    CompilerFault fault;
    const char* other;
    Expected expected;
  } rows[] = {
      {CompilerFault::None, "",
       "error compiler-not-found: *12.4 toolkit has no nvcc*=> *install*about compiler"},
      {CompilerFault::NotNvcc, "",
       "error compiler-not-found: *, /bin/nvcc, that does not answer as nvcc"},
      {CompilerFault::CannotRun, "/other cuda",
       "error compiler-not-found: */bin/nvcc, that cannot be run*=> *-DCUDAToolkit_ROOT='/other "
       "cuda'"},
  };
  for (const auto& row : rows) {
    Toolkit without = toolkit("12.4");
    without.compiler_fault = row.fault;
    without.faulty_compiler = "/bin/nvcc";
    Verdict verdict;
    report_no_compiler(without, row.other, verdict);
    expect(verdict, row.expected);
  }
}

TEST(ToolkitRules, EachFaultOfARootHasItsWords) {
  const struct {
    ToolkitFault fault;
    const char* words;
  } rows[] = {
      {ToolkitFault::None, "$"},
      {ToolkitFault::Absent, "does not exist"},
      {ToolkitFault::IsFile, "is a file"},
      {ToolkitFault::Empty, "holds no CUDA toolkit"},
      {ToolkitFault::NoHeaders, "has*not its headers"},
      {ToolkitFault::NoRuntime, "has*no runtime library for aarch64"},
      {ToolkitFault::NoCrtHeaders, "lacks the crt/ headers"},
      {ToolkitFault::NoVersion, "has*gives no version"},
      {ToolkitFault::Denied, "cannot be read: permission denied for /cuda/include"},
  };
  Toolkit faulty;
  faulty.cpu = "aarch64";
  faulty.denied = "/cuda/include";
  for (const auto& row : rows) {
    faulty.fault = row.fault;
    EXPECT_TRUE(fits(describe_fault(faulty) + "$", row.words)) << describe_fault(faulty);
  }
}

TEST(ToolkitRules, TwoSettingsMustNameOneToolkit) {
  Verdict verdict;
  report_other_toolkit(toolkit("12.4"), "CUDACXX", "/other", "name one", verdict);
  expect(verdict,
         "error toolkit-mixed: CUDACXX*than PATH*CUDA 12.4 => name one // toolkit /cuda; other "
         "/other");
}

HostCompiler host_compiler(CompilerKind kind, const char* version) {
  HostCompiler host;
  host.kind = kind;
  host.version = parse_version(version);
  return host;
}

/// `words` is empty where there must be no doubt.
void expect_doubt(const Toolkit& with, const HostCompiler& host, const std::string& words) {
  const std::string doubt = host_compiler_doubt(with, host);
  EXPECT_TRUE(words.empty() ? doubt.empty() : contains(doubt, words))
      << with.label() << " and " << host.label() << ": \"" << doubt << "\", not \"" << words << '"';
}

TEST(ToolkitRules, TheHostCompilerIsHeldToTheToolkitsOwnLimits) {
  const struct {
    CompilerKind kind;
    const char *version, *doubt;
  } rows[] = {
      {CompilerKind::Gnu, "13.9", ""},
      {CompilerKind::Gnu, "14.0", "g++ 13 or older"},
      {CompilerKind::Clang, "17.9", ""},
      {CompilerKind::Clang, "18.0", "clang 17 or older"},
      {CompilerKind::Msvc, "19.9", "MSVC 19.10 to 19.49"},
      {CompilerKind::Msvc, "19.10", ""},
      {CompilerKind::Msvc, "19.49", ""},
      {CompilerKind::Msvc, "19.50", "MSVC 19.10 to 19.49"},
      {CompilerKind::Unknown, "", "does not answer"},
  };
  Toolkit limited = toolkit("12.4");
  limited.host_limits = {13, 17, 1910, 1949};
  for (const auto& row : rows)
    expect_doubt(limited, host_compiler(row.kind, row.version), row.doubt);

  HostCompiler clang = host_compiler(CompilerKind::Clang, "17.0");
  clang.libstdcxx = 13;
  expect_doubt(limited, clang, "");
  clang.libstdcxx = 14;
  expect_doubt(limited, clang, "libstdc++ 14");
  clang.uses_libcxx = true;
  expect_doubt(limited, clang, "libc++");
}

TEST(ToolkitRules, ALimitThatWasNotFoundIsNotNamed) {
  for (const CompilerKind kind : {CompilerKind::Gnu, CompilerKind::Clang, CompilerKind::Msvc})
    EXPECT_FALSE(
        contains(supported_host_compilers(toolkit("12.4"), host_compiler(kind, "19")), "0"));
}

TEST(ToolkitRules, NewSystemHeadersCastDoubtOnOldToolkits) {
  const struct {
    const char *cuda, *glibc;
    int libstdcxx;
    const char* doubt;
  } rows[] = {
      {"9.0", "2.25", 0, ""},  {"9.0", "2.26", 0, "glibc 2.26"},    {"9.1", "2.26", 0, ""},
      {"11.5", "2.33", 0, ""}, {"11.5", "2.34", 0, "glibc 2.34"},   {"11.6", "2.34", 0, ""},
      {"12.4", "2.37", 0, ""}, {"12.4", "2.38", 0, "glibc 2.38"},   {"12.5", "2.38", 0, ""},
      {"12.9", "2.40", 0, ""}, {"12.9", "2.41", 0, "glibc 2.41"},   {"13.0", "2.41", 0, ""},
      {"13.1", "2.41", 0, ""}, {"13.1", "2.42", 0, "glibc 2.42"},   {"13.2", "2.42", 0, ""},
      {"11.6", "", 10, ""},    {"11.6.55", "", 11, "libstdc++ 11"}, {"11.7", "", 11, ""},
  };
  for (const auto& row : rows) {
    HostCompiler host = host_compiler(CompilerKind::Gnu, "11.2");
    host.glibc = parse_version(row.glibc);
    host.libstdcxx = row.libstdcxx;
    expect_doubt(toolkit(row.cuda), host, row.doubt);
  }
}

TEST(ToolkitRules, MicrosoftsLibrarySetsItsOwnOldestCuda) {
  const struct {
    const char *msvc, *cuda, *doubt;
  } rows[] = {
      {"19.33", "11.5", ""}, {"19.34", "11.5", "newer CUDA"}, {"19.41", "12.3", "newer CUDA"},
      {"19.41", "12.4", ""}, {"19.50", "12.4", ""},           {"19.51", "13.1", "newer CUDA"},
      {"19.51", "13.2", ""}, {"19.34", "11.6", ""},           {"19.40", "11.8", ""},
  };
  for (const auto& row : rows)
    expect_doubt(toolkit(row.cuda), host_compiler(CompilerKind::Msvc, row.msvc), row.doubt);
}

TEST(ToolkitRules, AFailedTrialGetsTheFixForItsCause) {
  const struct {
    TrialFault fault;
    const char* error;
    Expected expected;
  } rows[] = {
      {TrialFault::Unknown, "odd",
       "error toolkit-broken: CUDA 12.4 cannot build a program here: a trial failed => *run nvcc "
       "t.cu // compiler /cuda/bin/nvcc; says odd; about compiler"},
      {TrialFault::HostCompiler, "",
       "error host-compiler-unsupported: *cannot use GNU 14.2 => *-DCMAKE_CUDA_HOST_COMPILER="},
      {TrialFault::Cccl, "",
       "error toolkit-broken: *lacks CCCL's headers => *package cuda-cccl for CUDA "
       "12.4*cuda-cccl-12-4)"},
      {TrialFault::NvvmTooNew, "",
       "error toolkit-broken: *NVVM is newer than its ptxas => *cuda-nvvm-12-4"},
      {TrialFault::Tool, "cicc: not found",
       "error toolkit-broken: *tools is missing => *cuda-nvvm-12-4"},
      {TrialFault::Tool, "ptxas: not found",
       "error toolkit-broken: *tools is missing => *cuda-nvcc-12-4"},
      {TrialFault::Runtime, "", "error toolkit-broken: *static runtime => *cuda-cudart-dev-12-4"},
      {TrialFault::Flags, "",
       "error option-invalid: *flags that were given*=> correct CMAKE_CUDA_FLAGS"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    report_failed_trial({row.fault, row.error, "nvcc t.cu"}, toolkit("12.4"),
                        host_compiler(CompilerKind::Gnu, "14.2"), verdict);
    expect(verdict, row.expected);
  }
}

TEST(ToolkitRules, AClashWithGlibcNamesTheFirstCudaWithoutIt) {
  const struct {
    const char *cuda, *glibc;
    Expected expected;
  } rows[] = {
      {"9.0", "2.26", "error host-compiler-unsupported: *glibc 2.26 => use CUDA 9.1 or newer, or"},
      {"11.2", "2.35", "error host-compiler-unsupported: *=> use CUDA 11.6 or newer"},
      {"11.2", "2.41", "error host-compiler-unsupported: *=> use CUDA 13.0 or newer"},
      {"12.8", "2.40", "error host-compiler-unsupported: *=> use CUDA 13.0 or newer"},
      {"13.0", "2.42", "error host-compiler-unsupported: *=> use CUDA 13.2 or newer"},
      {"99.0", "", "error host-compiler-unsupported: *those of glibc => use a newer CUDA, or"},
  };
  for (const auto& row : rows) {
    HostCompiler host;
    host.glibc = parse_version(row.glibc);
    Verdict verdict;
    report_failed_trial({TrialFault::Glibc}, toolkit(row.cuda), host, verdict);
    expect(verdict, row.expected);
  }
}

TEST(ToolkitRules, AMissingPackageComesFromWhereTheRestCame) {
  constexpr const char* kWheels = "/venv/lib/python3.12/site-packages/nvidia/cu13";
  const struct {
    const char *cuda, *root, *compiler;
    Expected expected;
  } rows[] = {
      {"13.0", "/cuda", "nvcc", "warning toolkit-broken: CUDA 13.0 lacks CCCL*=> *cuda-cccl-13-0"},
      {"13.0", "/cuda", "", "note toolkit-broken"},
      {"13.0", kWheels, "nvcc",
       "warning toolkit-broken: *=> /venv/bin/python -m pip install 'nvidia-cuda-cccl==13.0."},
      {"12.9", kWheels, "", "note toolkit-broken: *pip install 'nvidia-cuda-cccl-cu12==12.9."},
  };
  for (const auto& row : rows) {
    Toolkit lacking = toolkit(row.cuda);
    lacking.root = row.root;
    lacking.compiler = row.compiler;
    lacking.lacks_cccl = true;
    Verdict verdict;
    check_toolkit(lacking, verdict);
    expect(verdict, row.expected);
  }
}

TEST(ToolkitRules, TheAdviceNamesNoCompilerThatIsRefusedToo) {
  const struct {
    const char* cuda;
    CompilerKind kind;
    Version version;
    int libstdcxx;
    Version glibc;
    const char* advice;
  } rows[] = {
      {"11.5", CompilerKind::Gnu, {11, 4}, 11, {2, 31}, "install g++ 10 or older"},
      {"11.8", CompilerKind::Gnu, {12, 2}, 12, {2, 36}, "install g++ 11 or older"},
      {"11.8", CompilerKind::Gnu, {11, 4}, 11, {2, 36}, "install g++ 10 or older"},
      {"11.5", CompilerKind::Gnu, {11, 4}, 11, {2, 35}, "use CUDA 11.6 or newer"},
      {"11.8", CompilerKind::Clang, {14, 0}, 12, {2, 36}, "install g++ 11 or older"},
      {"11.8", CompilerKind::Clang, {15, 0}, 11, {2, 36}, "install clang 14 or older"},
      {"11.5", CompilerKind::Msvc, {19, 38}, 0, {}, "install MSVC 19.10 to 19.33"},
      {"11.8", CompilerKind::Msvc, {19, 44}, 0, {}, "install MSVC 19.10 to 19.39"},
  };
  for (const auto& row : rows) {
    Toolkit old = toolkit(row.cuda);
    old.host_limits = {11, 14, 1910, 1939};
    HostCompiler host;
    host.kind = row.kind;
    host.version = row.version;
    host.libstdcxx = row.libstdcxx;
    host.glibc = row.glibc;
    EXPECT_TRUE(starts_with(host_compiler_advice(old, host), row.advice))
        << host_compiler_advice(old, host);
    host.uses_libcxx = true;
    EXPECT_TRUE(starts_with(host_compiler_advice(old, host), "leave out -stdlib=libc++"));
  }
}

}  // namespace
}  // namespace gpustack::facts
