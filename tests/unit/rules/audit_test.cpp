#include "program/workload_rules.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

/// The wheel "pkg 1.0", with one module that needs a library which the wheel does not hold.
Audit wheel_audit(const std::string& needed, const std::string& cuda,
                  const std::string& requirements, const std::string& run_path = "") {
  Workload core;
  core.title = "core.so";
  core.path = "/wheel/pkg/core.so";
  core.uses_gpu = true;
  core.cuda = parse_version(cuda);
  core.unmet = {need(needed)};
  core.unmet[0].needed_by = "core.so";
  if (!run_path.empty()) core.run_paths = {"/wheel/nvidia/" + run_path + "/lib"};
  Audit audit;
  audit.path = "/wheel";
  audit.wheel = package("pkg", "1.0", split_list(requirements, "|"));
  audit.workloads = {core};
  return audit;
}

Verdict audit_checked(const Audit& audit, const Machine& on = {}) {
  Verdict verdict;
  check_audit(audit, on, verdict);
  return verdict;
}

TEST(AuditRules, AWheelsRequirementsMustBringEachLibraryToItsRunPath) {
  const struct {
    const char *needed, *cuda, *requirements, *run_path;
    Expected expected;
  } rows[] = {
      {"libcublas.so.12", "12.4", "numpy|nvidia-cublas-cu12", "cublas", ""},
      {"libcublas.so.12", "12.4", "numpy", "cublas",
       "error library-not-loadable: core.so needs libcublas.so.12, which no requirement of pkg 1.0 "
       "brings => add \"nvidia-cublas-cu12>=12,<13\" to the wheel's dependencies //"},
      {"libcublas.so.12", "12.4", "nvidia-cublas-cu11", "cublas",
       "error library-not-loadable: *no requirement"},
      {"libcufile.so.0", "12.4", "", "cufile",
       "error library-not-loadable: *=> add \"nvidia-cufile-cu12\" to"},
      {"libcufile.so.0", "12.4", "nvidia-cufile-cu12==1.11", "cufile", ""},
      {"libcublas.so.12", "12.4", "nvidia-cublas-cu12", "",
       "error library-not-loadable: *no run path to nvidia/cublas/lib, where nvidia-cublas-cu12 "
       "puts it => call gpustack_use_wheels()"},
      {"libcublas.so.13", "13.0", "nvidia-cublas", "cu13", ""},
      {"libcublas.so.13", "13.0", "nvidia-cublas", "cublas",
       "error library-not-loadable: *no run path to nvidia/cu13/lib"},
      {"libcudnn.so.9", "12.4", "nvidia-cudnn-cu12>=9.1", "cudnn", ""},
      {"libcudnn.so.9", "12.4", "nvidia-cudnn-cu12<9.5", "cudnn", ""},
      {"libcudnn.so.9", "12.4", "nvidia-cudnn-cu12==9.1.0.70", "cudnn", ""},
      {"libcudnn.so.9", "12.4", "nvidia-cudnn-cu12<9", "cudnn",
       "error library-not-loadable: *nvidia-cudnn-cu12<9 brings another major release => add "
       "\"nvidia-cudnn-cu12>=9,<10\"*in its place"},
      {"libcudnn.so.8", "12.4", "nvidia-cudnn-cu12>=9", "cudnn",
       "error library-not-loadable: *another major release"},
      {"libcudnn.so.9", "12.4", "nvidia-cudnn-cu12; extra == 'gpu'", "cudnn",
       "note library-not-loadable: *only the extra \"gpu\" brings => none is needed"},
      {"libcudnn.so.9", "", "nvidia-cudnn-cu12", "cudnn", ""},
      {"libcufft.so.11", "", "nvidia-cufft-cu12", "cufft", ""},
      {"libcudnn.so.9", "", "", "cudnn",
       "error library-not-loadable: *which the loader will not find => install cuDNN 9"},
  };
  for (const auto& row : rows)
    expect(audit_checked(wheel_audit(row.needed, row.cuda, row.requirements, row.run_path)),
           row.expected);
}

TEST(AuditRules, OneOfNvidiasWheelsBringsThoseThatItRequires) {
  const struct {
    const char *needed, *run_path, *requirement;
    bool brings;
  } rows[] = {
      {"libcublas.so.12", "cublas", "nvidia-cudnn-cu12", true},
      {"libcublas.so.12", "cublas", "nvidia-cusolver-cu12", true},
      {"libcublas.so.12", "cublas", "nvidia-cufft-cu12", false},
      {"libcusparse.so.12", "cusparse", "nvidia-cusolver-cu12", true},
      {"libcusparse.so.12", "cusparse", "nvidia-cudnn-cu12", false},
      {"libnvJitLink.so.12", "nvjitlink", "nvidia-cusolver-cu12", true},
      {"libnvJitLink.so.12", "nvjitlink", "nvidia-cusparse-cu12", true},
      {"libnvJitLink.so.12", "nvjitlink", "nvidia-cufft-cu12", true},
      {"libnvJitLink.so.12", "nvjitlink", "nvidia-cublas-cu12", false},
      {"libcufft.so.11", "cufft", "cuda-toolkit[cufft]==12.4", true},
      {"libcudnn.so.9", "cudnn", "cuda-toolkit[all]==12.4", false},
  };
  for (const auto& row : rows) {
    SCOPED_TRACE(std::string(row.needed) + " from " + row.requirement);
    expect(audit_checked(wheel_audit(row.needed, "12.4", row.requirement, row.run_path)),
           row.brings ? "" : "error library-not-loadable: *no requirement");
  }
}

TEST(AuditRules, TheLibrarysOwnRequirementCountsWhereverItStands) {
  for (const char* requirements :
       {"nvidia-cudnn-cu12|nvidia-cublas-cu12<12", "nvidia-cublas-cu12<12|nvidia-cudnn-cu12"})
    expect(audit_checked(wheel_audit("libcublas.so.12", "12.4", requirements, "cublas")),
           "error library-not-loadable: *another major release");
}

TEST(AuditRules, ARunPathIsNeededOnlyWhereTheLoaderMustFindTheLibrary) {
  const Audit pathless = wheel_audit("libcublas.so.12", "12.4", "nvidia-cublas-cu12");
  expect(audit_checked(pathless), "error library-not-loadable: *no run path");
  Audit audit = pathless;
  audit.loads_libraries_itself = true;
  expect(audit_checked(audit), "");
  audit = pathless;
  audit.workloads[0].unmet[0].needed_by = "libcudnn.so.9";
  expect(audit_checked(audit), "");
  audit = wheel_audit("cublas64_12.dll", "12.4", "nvidia-cublas-cu12");
  audit.workloads[0].windows = true;
  expect(audit_checked(audit), "");
}

TEST(AuditRules, WhatARequiredFrameworkBringsIsLeftUnexamined) {
  const struct {
    const char *needed, *requirement;
    Expected expected;
  } rows[] = {
      {"libc10.so", "torch", "not checked: whether the PyTorch that pkg 1.0 gets has all"},
      {"libcublas.so.12", "torch", "not checked: whether the PyTorch"},
      {"libc10.so", "numpy", "error library-not-loadable: *libc10.so"},
      {"libfoo.so.1", "torch",
       "error library-not-loadable: *=> install the package that provides libfoo.so.1 // about"},
      {"libtensorflow_framework.so.2", "tensorflow", "not checked: whether the TensorFlow"},
      {"libcublas.so.12", "tensorflow", "error library-not-loadable: *no requirement"},
  };
  for (const auto& row : rows)
    expect(audit_checked(wheel_audit(row.needed, "12.4", row.requirement)), row.expected);
}

TEST(AuditRules, NoRequirementMendsWhatTheWheelItselfHolds) {
  Audit audit = wheel_audit("libcublas.so.12", "12.4", "nvidia-cublas-cu12", "cublas");
  UnmetNeed& cublas = audit.workloads[0].unmet[0];
  cublas.found_at = "/wheel/libs/libcublas.so.12";
  expect(audit_checked(audit), "error library-not-loadable: *found /wheel/libs/libcublas.so.12");
  cublas.found_at.clear();
  cut_short(cublas);
  expect(audit_checked(audit), "error library-damaged");
}

TEST(AuditRules, ALibraryForSomeUsesIsOnlyAWarning) {
  Audit audit = wheel_audit("libnvrtc.so.12", "12.4", "");
  audit.workloads[0].unmet[0].purpose = Purpose::Nvrtc;
  expect(audit_checked(audit),
         "warning library-not-loadable: *=> add \"nvidia-cuda-nvrtc-cu12>=12");
}

TEST(AuditRules, AnInstallationIsToldHowToBundleAndHeldToTheGpus) {
  Audit audit = wheel_audit("libcublas.so.12", "12.4", "");
  audit.wheel.reset();
  expect(audit_checked(audit), "error library-not-loadable: *to ship it gpustack_install_runtime(");
  audit.workloads[0].unmet.clear();
  audit.workloads[0].images = code("sm_80");
  expect(audit_checked(audit, machine("A100")), "");
  expect(audit_checked(audit, machine("T4")), "error gpu-not-covered: core.so");
  audit.is_whole = false;
  expect(audit_checked(audit), "not checked: what lies in /wheel beyond");
  audit.is_whole = true;
  audit.workloads.clear();
  expect(audit_checked(audit), "not checked: the GPU side of /wheel");
}

}  // namespace
}  // namespace gpustack::facts
