#include "program/built_rules.h"

#include "facts.h"
#include "program/workload_rules.h"

namespace gpustack::facts {
namespace {

Promise promised(const std::string& gpus, const Architectures& list = {{80}}) {
  Promise promise;
  promise.cuda = {13, 0};
  promise.architectures = list;
  promise.machine = machine(gpus);
  promise.libraries = {{library("nccl", "2.28.9", "13.0").kind, {2, 28, 9}, "/chosen/libnccl.so"}};
  return promise;
}

BuiltFile built_app(const std::string& lists = "", const Strings& loads = {}) {
  BuiltFile file;
  file.is_program = file.workload.uses_gpu = true;
  file.workload.title = "app";
  file.workload.images = objects(lists);
  for (const std::string& name : loads) {
    file.workload.files.push_back(
        loaded_file(name, contains(name, "cudart") ? name.substr(13) : ""));
    file.workload.files.back().needed_by = "app";
  }
  return file;
}

Verdict built_code(const BuiltFile& file, const Promise& promise) {
  Verdict verdict;
  check_built_code(file, promise, verdict);
  return verdict;
}

Verdict built_loading(const BuiltFile& file) {
  Verdict verdict;
  check_built_loading(file, promised("A100"), verdict);
  return verdict;
}

TEST(BuiltRules, EachObjectMustServeTheGpus) {
  const struct {
    const char* lists;
    Expected expected;
  } rows[] = {
      {"", ""},
      {"sm_80", ""},
      {"sm_90", "error gpu-not-covered: app has no code*for 80"},
      {"sm_90a", "error gpu-not-covered"},
      {"compute_75", "warning gpu-ptx-only"},
      {"sm_80 | sm_90", "warning gpu-not-covered: a part of app"},
      {"sm_80 | sm_90a compute_90", ""},
      {"sm_80 | sm_50 | sm_60 | sm_70 | sm_75 | sm_86 | sm_89 | sm_90", "warning gpu-not-covered"},
      {"sm_80 | sm_50 | sm_60 | sm_70 | sm_75 | sm_86 | sm_89 | sm_90 | sm_100", ""},
  };
  for (const auto& row : rows)
    expect(built_code(built_app(row.lists), promised("A100")), row.expected);
  expect(built_code(built_app("sm_90"), promised("A100", {})), "error gpu-not-covered");
  BuiltFile plugin = built_app("sm_90a");
  plugin.is_program = false;
  expect(built_code(plugin, promised("A100")), "warning gpu-not-covered");
  plugin.workload.images = objects("sm_90");
  expect(built_code(plugin, promised("A100")), "error gpu-not-covered");
}

TEST(BuiltRules, WhatTheTreeLacksIsNotSaidAgain) {
  const Promise promise = promised("H100", {{80, 0, true, true}});
  expect(built_code(built_app("sm_80 compute_80"), promise), "");
  expect(built_code(built_app("sm_80"), promise), "error gpu-not-covered");
}

TEST(BuiltRules, OptionalKernelsAreKnownByTheirList) {
  Promise promise = promised("A100");
  promise.optional_lists = {{90}};
  expect(built_code(built_app("sm_80 | sm_90 compute_90 | compute_90"), promise), "");
  expect(built_code(built_app("sm_90"), promise), "");
  expect(built_code(built_app("sm_86 | sm_90"), promise), "error gpu-not-covered");
  promise.optional_lists = {{}};
  expect(built_code(built_app("sm_86 | sm_90"), promise), "");
}

TEST(BuiltRules, PickedSourcesAreKnownByTheirExactCode) {
  Promise promise = promised("A100");
  promise.picked_code = {"sm_90a", "sm_89 compute_120"};
  expect(built_code(built_app("sm_90a"), promise), "");
  expect(built_code(built_app("sm_80 | sm_89 compute_120"), promise), "");
  expect(built_code(built_app("sm_80 | sm_89"), promise), "warning gpu-not-covered");
  expect(built_code(built_app("sm_90 | sm_90a"), promise), "error gpu-not-covered");
}

TEST(BuiltRules, TheHeaderAndTheCheckMustBeTrue) {
  Promise promise = promised("", {{80}, {90}});
  BuiltFile file = built_app("sm_80");
  expect(built_code(built_app("sm_80 sm_90"), promise), "");
  expect(built_code(file, promise), "warning gpu-not-covered: *9.0, which the config header names");
  promise.are_binding = false;
  file.checked_gpus = {80, 86};
  expect(built_code(file, promise), "");
  file.libraries_code = {objects("sm_86")};
  expect(built_code(file, promise), "warning gpu-not-covered: *8.0, which its gpustack_check()");
}

TEST(BuiltRules, OneProcessHasOneStack) {
  expect(built_loading(built_app("", {"libcudart.so.13", "libcudnn.so.9", "libnccl.so.2"})), "");
  expect(built_loading(built_app("", {"libcudart.so.12"})), "error toolkit-mixed: *of CUDA 12");
  expect(built_loading(built_app("", {"libcudnn.so.8", "libcudnn.so.9"})),
         "error library-parts-mixed: app loads both");
  BuiltFile file = built_app("sm_80");
  file.workload.cuda = {13, 1};
  expect(built_loading(file), "");
  file.workload.cuda = {12, 9};
  expect(built_loading(file), "warning toolkit-mixed: app holds code");
}

TEST(BuiltRules, TheLoadedCopyIsTheChosenOne) {
  const auto loading = [](const char* version, const char* needed_by) {
    BuiltFile file = built_app("", {"libnccl.so.2"});
    file.workload.files[0].needed_by = needed_by;
    const Library loaded = library("nccl", version, "13.0");
    file.workload.libraries = {{loaded, loaded}};
    return built_loading(file);
  };
  expect(loading("2.28.9", "app"), "");
  expect(loading("2.27.3", "app"), "error header-library-mismatch: *2.27.3*chosen 2.28.9");
  expect(loading("2.27.3", "libtorch_cuda.so"), "");
}

TEST(BuiltRules, OneRuntime) {
  BuiltFile file = built_app();
  file.has_static_runtime = true;
  expect(built_loading(file), "");
  file.workload.files = built_app("", {"libcudart.so.13"}).workload.files;
  expect(built_loading(file), "warning runtime-mixed");
  file.workload.files[0].needed_by = "libother.so";
  expect(built_loading(file), "note runtime-mixed");
}

TEST(BuiltRules, OnlyTheBuildsOwnSymbolsAreErrors) {
  const auto lacking = [](const char* provider, const char* version, bool is_program) {
    BuiltFile file = built_app();
    file.is_program = is_program;
    MissingSymbol& missing = file.workload.symbols.emplace_back();
    missing.symbol = "f";
    missing.version = version;
    missing.provider = file_in("/opt", provider, "", "");
    return file;
  };
  expect(built_loading(lacking("libcudart.so.13", "13", true)),
         "error symbol-missing: *about build");
  expect(built_loading(lacking("libcudart.so.13", "", true)), "warning symbol-missing");
  expect(built_loading(lacking("libstdc++.so.6", "GLIBCXX_4", false)), "warning symbol-missing");
  expect(built_loading(lacking("libcuda.so.1", "", true)), "");
  BuiltFile plugin = lacking("libc10.so", "", false);
  expect(built_loading(plugin), "");
  plugin.is_python_module = true;
  expect(built_loading(plugin), "warning symbol-missing");
  plugin.is_python_module = plugin.workload.uses_gpu = false;
  plugin.workload.symbols[0].has_other_string_abi = true;
  expect(built_loading(plugin), "error symbol-missing: *_GLIBCXX_USE_CXX11_ABI=1");
}

TEST(BuiltRules, WhatMayDifferWhereItRunsIsAWarning) {
  BuiltFile file = built_app();
  file.workload.unmet = {need("libcuda.so")};
  file.workload.unread = {{Gap::Kind::DriverLink, "libcuda.so"}};
  file.workload.files = {loaded_file("libtorch_cuda.so", "", objects("sm_80 | sm_90"))};
  expect(built_loading(file), "");
  file.workload.unmet = {need("libfoo.so.1")};
  file.workload.files[0].images = objects("sm_90");
  expect(built_loading(file),
         "warning library-not-loadable\nwarning gpu-not-covered: *use a build");
  file.workload.uses_gpu = false;
  expect(built_loading(file), "");
}

TEST(BuiltRules, TheDoctorJudgesOthersLibrariesAsAWhole) {
  const auto running = [](const char* name, const char* folder) {
    Workload workload = built_app().workload;
    workload.cuda = {13, 0};
    workload.files = {loaded_file(name, "", objects("sm_80 | sm_90"))};
    workload.files[0].path = folder + std::string(name);
    Verdict verdict;
    check_running(workload, machine("A100", "580"), {}, verdict);
    return verdict;
  };
  expect(running("libtorch_cuda.so", "/opt/"), "");
  expect(running("libother.so", "/venv/site-packages/other/"), "");
  expect(running("libown.so", "/opt/"), "warning gpu-not-covered: a part of libown.so");
}

TEST(BuiltRules, AnErrorHoldsWithAndWithoutTheLibraryPath) {
  const auto finding = [](Id id) {
    Verdict verdict;
    verdict.add(id, "message", "fix");
    return verdict;
  };
  const Verdict mixed = finding(Id::ToolkitMixed);
  const Verdict other_copy = finding(Id::HeaderLibraryMismatch);
  expect(with_library_path(mixed, mixed), "error toolkit-mixed");
  expect(with_library_path(mixed, {}), "warning toolkit-mixed: *when LD_LIBRARY_PATH");
  expect(with_library_path({}, mixed), "warning toolkit-mixed");
  expect(with_library_path(other_copy, other_copy), "error header-library-mismatch");
  expect(with_library_path(finding(Id::RuntimeMixed), {}), "");
}

}  // namespace
}  // namespace gpustack::facts
