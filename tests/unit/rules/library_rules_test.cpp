#include "rules/library_rules.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

Verdict library_checked(const Library& installed, const std::string& cuda = "",
                        const Policy& policy = {}) {
  Verdict verdict;
  check_library(installed, {parse_version(cuda), "the toolkit is CUDA " + cuda}, verdict);
  return under(policy, verdict);
}

TEST(LibraryRules, OnlyADamagedFrontLibraryHidesOtherFaults) {
  Library installed = cudnn("9.1.0", "12");
  installed.origin = "CUDNN_ROOT";
  installed.unread = {{Gap::Kind::GpuCode, "it", {Fault::CodeCutShort}}};
  expect(library_checked(installed, "12.4"), "not checked: the GPU code in it: *cut short");

  installed.lacks_soname_link = true;
  installed.file.real_path = "/opt/lib/libcudnn.so.9.1.0";
  expect(
      library_checked(installed, "13.0"),
      "error library-damaged: *lacks its link*=> ln -sfn libcudnn.so.9.1.0 /opt/lib/libcudnn.so.9 "
      "// library /opt/lib/libcudnn.so.9.1.0  (from CUDNN_ROOT)\n"
      "error cuda-version-mismatch\nnot checked");
  cut_short(part(installed, "ops"));
  expect(library_checked(installed, "13.0"),
         "error library-damaged: *libcudnn_ops.so.9 is cut short => install the CUDA 13 build\n"
         "error cuda-version-mismatch\nnot checked");
  cut_short(installed.file);
  expect(library_checked(installed, "13.0"), "error library-damaged: *// library /opt/lib");
  expect(library_checked(installed),
         "error library-damaged: *libcudnn.so.9 is cut short => install the CUDA 12 build");
}

TEST(LibraryRules, CudnnNeedsItsParts) {
  const struct {
    const char *version, *absent;
    Expected expected;
  } rows[] = {
      {"8.9.7", "", ""},
      {"8.9.7", "adv_train",
       "error library-part-missing: *lacks libcudnn_adv_train.so.8,*=> install"},
      {"9.1.0", "ops cnn", "error library-part-missing: *libcudnn_ops.so.9 and libcudnn_cnn.so.9"},
      {"9.27.0", "ext", "warning library-part-missing: *libcudnn_ext.so.9"},
      {"9.27.0", "ext ops", "error library-part-missing"},
      {"9.1.0", "ops cnn adv heuristic engines_precompiled", "not checked: *reduced JIT package"},
      {"9.1.0", "ops cnn adv heuristic", "error library-part-missing"},
      {"9.1.0", "graph ops cnn adv heuristic engines_precompiled", "error library-part-missing"},
  };
  for (const auto& row : rows) {
    Library installed = cudnn(row.version, "12");
    for (const std::string& name : split_list(row.absent, " ")) part(installed, name).path = "";
    expect(library_checked(installed), row.expected);
  }
}

TEST(LibraryRules, CudnnsPartsAreOfOneBuild) {
  const struct {
    const char *front, *graph, *ops, *ops_cuda, *ops_ptx;
    Expected expected;
  } rows[] = {
      {"9.1.0", "9.1.0", "9.1.0", "12", "8.4", ""},
      {"9", "9", "9", "", "", ""},
      {"9.1.0", "9.1.0", "9.1.1", "12", "8.4",
       "error library-parts-mixed: *_ops.so.9 is 9.1.1*libcudnn.so.9 is 9.1.0*part "
       "/opt/lib/libcudnn_ops"},
      {"9", "9.1.0", "9.0.0", "12", "8.4",
       "error library-parts-mixed: *9.0.0*_graph.so.9 is 9.1.0"},
      {"9.1.0", "9.1.0", "9.1.0", "13", "9.0", "error library-parts-mixed: *CUDA 13*CUDA 12"},
      {"9.1.0", "9.1.0", "9.1.0", "11", "7.8", "error library-parts-mixed: *CUDA 11*CUDA 12"},
      {"9.1.0", "9.1.0", "9.1.0", "12", "8.5", ""},
      {"9.1.0", "9.1.0", "9", "12", "8.5", "warning library-parts-mixed: *PTX 8.5*PTX 8.4"},
      {"9.1.0", "9", "9.1.0", "12", "8.3", "warning library-parts-mixed: *PTX 8.3*PTX 8.4"},
  };
  for (const auto& row : rows) {
    Library installed = cudnn("9.1.0", "12");
    installed.file.version = parse_version(row.front);
    part(installed, "graph").version = parse_version(row.graph);
    part(installed, "graph").ptx_isa = {8, 4};
    LibraryFile& ops = part(installed, "ops");
    ops.version = parse_version(row.ops);
    ops.cuda = parse_version(row.ops_cuda);
    ops.ptx_isa = parse_version(row.ops_ptx);
    expect(library_checked(installed), row.expected);
  }
}

TEST(LibraryRules, TheHeaderIsOfTheSameMajorAndNoNewer) {
  const struct {
    const char *stem, *version, *header;
    Expected expected;
  } rows[] = {
      {"cudnn", "9.1.0", "9.1.5", ""},
      {"cudnn", "9.1.0", "9.0.0", ""},
      {"cudnn", "9.1.0", "", ""},
      {"cudnn", "9.1.0", "9.2.0",
       "error header-library-mismatch: *header is 9.2.0*library is 9.1.0*/opt/include"},
      {"cudnn", "9.1.0", "8.9.7", "error header-library-mismatch"},
      {"cudnn", "7.1.4", "7.0.5", ""},
      {"cudnn", "6.1.0", "6.0.21", "error header-library-mismatch"},
      {"cudnn", "5.1.10", "5.1.5", ""},
      {"nccl", "2.20.5", "2.19.3", ""},
      {"nccl", "2.20.5", "2.21.5", "warning header-library-mismatch: the NCCL header"},
      {"nvinfer", "10.4.0", "10.5.0", "warning header-library-mismatch"},
      {"nvinfer", "10.4.0", "8.6.1", "error header-library-mismatch: the TensorRT header"},
  };
  for (const auto& row : rows) {
    Library installed = library(row.stem, row.version, "");
    installed.header_version = parse_version(row.header);
    expect(library_checked(installed), row.expected);
  }
}

TEST(LibraryRules, TheCudaMajorMustFitAndBefore11TheRelease) {
  const struct {
    const char *stem, *version, *built_for, *toolkit;
    Expected expected;
  } rows[] = {
      {"cudnn", "9.19.0", "13.1", "13.0", ""},
      {"cudnn", "8.9.7", "11.0", "11.8", ""},
      {"cudnn", "9.19.0", "12.9", "13.0",
       "error cuda-version-mismatch: *built for CUDA 12, but the toolkit is CUDA 13.0 => *CUDA 13 "
       "build"},
      {"cudnn", "9.19.0", "13.0", "12.9", "error cuda-version-mismatch"},
      {"cudnn", "7.6.5", "10.1", "10.1", ""},
      {"cudnn", "7.6.5", "10.1", "10.2",
       "error cuda-version-mismatch: *CUDA 10.1,*=> *CUDA 10.2 build"},
      {"nccl", "2.27.3", "12.9", "13.0",
       "warning cuda-version-mismatch: *// *its own CUDA runtime"},
      {"nvinfer", "10.13.0", "12.9", "13.0", "error cuda-version-mismatch"},
      {"cudnn", "7.6.5", "", "9.1", "not checked: which CUDA release cuDNN 7.6.5"},
      {"cudnn", "7.6.5", "", "11.0",
       "warning cuda-version-mismatch: *released for CUDA 9.0*10.2\nnot checked"},
      {"cudnn", "9.11.0", "", "13.0", "warning cuda-version-mismatch: *for CUDA 12,\nnot checked"},
      {"cudnn", "9.12.0", "", "13.0", "not checked"},
      {"cudnn", "9", "", "13.0", "not checked"},
      {"cudnn", "9.12.0", "", "99.0", "not checked"},
      {"nccl", "2.27.3", "", "13.0", "not checked"},
  };
  for (const auto& row : rows)
    expect(library_checked(library(row.stem, row.version, row.built_for), row.toolkit),
           row.expected);
}

TEST(LibraryRules, TheHeaderNamesTheReleaseWhereTheFilesDoNot) {
  Library installed = cudnn("9", "");
  installed.header_version = {9, 11, 0};
  expect(library_checked(installed, "13.0"), "warning cuda-version-mismatch\nnot checked");
}

TEST(LibraryRules, AnNcclThatSharesTheRuntimeMustFitIt) {
  Library installed = library("nccl", "2.27.3", "12.9");
  installed.needs_shared_runtime = true;
  expect(library_checked(installed, "13.0"), "error cuda-version-mismatch");
}

TEST(LibraryRules, AReleaseBeyondTheTablesIsANote) {
  const Version newest = cudnn("9", "").kind->newest_known;
  expect(library_checked(cudnn(newest.str() + ".9", "13")), "");
  expect(library_checked(cudnn(Version(newest.major, newest.minor + 1).str(), "13")),
         "note release-unknown: cuDNN*newer than GpuStack's tables");
}

TEST(LibraryRules, OnlyARuntimeThatWasReadCanLackAVersion) {
  const Strings needed{"GLIBC_2.17", "GLIBC_2.38", "GLIBCXX_3.4.32", "GLIBC_2.38"};
  EXPECT_EQ(missing_symbol_versions(needed, {"GLIBC_2.17", "GLIBC_2.36"}), Strings{"GLIBC_2.38"});
  EXPECT_EQ(missing_symbol_versions(needed, {"GLIBCXX_3.4.30"}), Strings{"GLIBCXX_3.4.32"});
  EXPECT_EQ(missing_symbol_versions(needed, {}), Strings{});
}

TEST(LibraryRules, AnUnlinkableLibraryNamesTheCompilerThatWouldDo) {
  const struct {
    const char *missing, *fitting_compiler;
    Expected expected;
  } rows[] = {
      {"GLIBCXX_3.4.30", "",
       "error library-not-linkable: *libstdc++ (GLIBCXX_3.4.30) than c++*=> *g++ 12 or"},
      {"GLIBCXX_3.4.31", "", "error library-not-linkable: *=> *g++ 13 or"},
      {"CXXABI_1.3.13", "", "error library-not-linkable: *=> *g++ 11 or"},
      {"CXXABI_1.3.15 GLIBCXX_3.4.29", "", "error library-not-linkable: *=> *g++ 14 or"},
      {"GLIBCXX_3.4.99", "", "error library-not-linkable: *=> build with a newer g++"},
      {"GLIBC_2.38 GLIBCXX_3.4.30", "",
       "error library-not-linkable: *C library*=> use a build of cuDNN"},
      {"GLIBC_2.38", "/conda/g++",
       "error library-not-linkable: *=> *-DCMAKE_CXX_COMPILER=/conda/g++"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    report_not_linkable(cudnn("9.1.0", "12"), split(row.missing, " "), "c++", row.fitting_compiler,
                        verdict);
    expect(verdict, row.expected);
  }
}

TEST(LibraryRules, WaivingOneFaultLeavesTheOther) {
  Library installed = cudnn("9.1.0", "12");
  part(installed, "ops").path = "";
  expect(library_checked(installed, "13.0", waiving(Id::LibraryPartMissing)),
         "waived note library-part-missing\nerror cuda-version-mismatch");
}

TEST(LibraryRules, MixedPartsExplainAHeaderThatDoesNotFit) {
  Library installed = cudnn("9.1.0", "12");
  installed.header_version = part(installed, "ops").version = {9, 2, 0};
  expect(library_checked(installed), "error library-parts-mixed: *also the cuDNN header is 9.2.0");
  expect(library_checked(installed, "", waiving(Id::LibraryPartsMixed)),
         "waived note library-parts-mixed\nerror header-library-mismatch");
}

TEST(LibraryRules, AHeaderThatLiesApartIsNeverPairedSilently) {
  const struct {
    const char* version;
    Expected expected;
  } rows[] = {
      {"9.19.0", ""},
      {"9.1.0", "error header-library-mismatch: *header is 9.19.0*library is 9.1.0"},
      {"9", "note header-library-mismatch: *lies apart*=> *CUDNN_INCLUDE_DIR and CUDNN_LIBRARY"},
  };
  for (const auto& row : rows) {
    Library installed = cudnn(row.version, "12");
    installed.header_version = {9, 19, 0};
    installed.header_lies_apart = true;
    expect(library_checked(installed), row.expected);
  }
}

TEST(LibraryRules, AMissListsWhatWasTriedUnlessAPlaceWasNamed) {
  const struct {
    const char* named;
    Expected expected;
  } rows[] = {
      {"",
       "error library-not-found: cuDSS was not found => install cuDSS for CUDA 13.0*-DCUDSS_ROOT=*"
       "// rejected no header; tried /a; tried /b; about"},
      {"CUDSS_ROOT",
       "error library-not-found: *where CUDSS_ROOT points*// rejected no header; about"},
  };
  LibraryRequest request;
  request.kind = kind_with_key("CUDSS");
  request.tried = {"/a", "/b"};
  request.candidates.resize(2);
  request.candidates[0].problem = "no header";
  request.candidates[1].problem = "no library";
  request.candidates[1].is_spare = true;
  for (const auto& row : rows) {
    request.named = row.named;
    Verdict verdict;
    report_not_found(request, "CUDA 13.0", verdict);
    expect(verdict, row.expected);
  }
}

TEST(LibraryRules, ARuntimeAloneIsANote) {
  Verdict verdict;
  report_only_a_runtime(library("nvinfer_lean", "10.7.0", "12"), verdict);
  expect(verdict, "note library-part-missing: *no target GpuStack::tensorrt*libnvinfer_lean.so.10");
}

}  // namespace
}  // namespace gpustack::facts
