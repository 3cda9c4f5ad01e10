#include "rules/gpu_rules.h"

#include "facts.h"
#include "program/container_rules.h"
#include "rules/architecture_choice.h"

namespace gpustack::facts {
namespace {

TEST(GpuRules, ADeclaredDriverMayHaveDroppedOrPredateTheGpu) {
  const struct {
    const char *gpu, *driver;
    Expected expected;
  } rows[] = {
      {"K80", "470.256.02", ""},
      {"K80", "475.14", ""},
      {"K80", "495.29.05",
       "error gpu-unsupported: driver 495*no longer supports K80*=> *branch 470"},
      {"V100", "580.65.06", ""},
      {"V100", "590", "error gpu-unsupported: *V100*=> *branch 580"},
      {"T4", "999", ""},
      {"H100", "520", ""},
      {"H100", "515",
       "warning driver-too-old: driver 515*older than H100*=> use driver 520 or newer"},
      {"RTX 5090", "570", ""},
      {"RTX 5090", "565", "warning driver-too-old: *=> use driver 570 or newer"},
      {"Jetson AGX Orin", "450", ""},
      {"19.0", "450", ""},
      {"V100", "", ""},
  };
  for (const auto& row : rows) {
    const Machine target = machine(row.gpu, row.driver);
    Verdict verdict;
    const bool drives = check_driver_drives(target, target.gpus[0], verdict);
    expect(verdict, row.expected);
    EXPECT_EQ(drives, !verdict.has_error()) << row.gpu << " with " << row.driver;
  }
}

TEST(GpuRules, ALocalDriverThatListsAGpuDrivesIt) {
  const Machine here = local_machine("H100", "11.4");
  Verdict verdict;
  EXPECT_TRUE(check_driver_drives(here, here.gpus[0], verdict));
  expect(verdict, "");
}

TEST(GpuRules, WhatRunsWhere) {
  const struct {
    const char *code, *gpu;
    Expected expected;
  } rows[] = {
      {"sm_86", "8.6", ""},
      {"sm_86", "8.9", ""},
      {"sm_86", "8.0",
       "error gpu-not-covered: app has no code*8.0 => rebuild // code sm_86; about local GPU"},
      {"sm_86", "9.0", "error gpu-not-covered"},
      {"compute_86", "8.0", "error gpu-not-covered"},
      {"compute_86", "8.6",
       "warning gpu-ptx-only: app has only PTX*8.6*=> rebuild // code compute_86"},
      {"compute_86", "12.0", "warning gpu-ptx-only"},
      {"compute_80 sm_80", "8.6", ""},
      {"sm_100a", "10.0", ""},
      {"sm_100a compute_100a", "10.3", "error gpu-not-covered"},
      {"sm_100f", "10.3", ""},
      {"sm_103f", "10.0", "error gpu-not-covered"},
      {"sm_100f compute_100f", "12.0", "error gpu-not-covered"},
      {"sm_87", "8.7", ""},
      {"sm_80", "8.7", "warning gpu-not-covered: *NVIDIA promises*8.7 => rebuild"},
      {"sm_87", "8.9", "warning gpu-not-covered"},
      {"sm_101", "11.0", ""},
  };
  for (const auto& row : rows) {
    const Machine here = local_machine(row.gpu, "13.0");
    Verdict verdict;
    check_coverage(code(row.code, "9.0"), "app", here.gpus[0], here, "rebuild", verdict);
    expect(verdict, row.expected);
  }
}

TEST(GpuRules, TheDriverMustKnowThePtxVersion) {
  const struct {
    const char *ptx, *driver;
    Expected expected;
  } rows[] = {
      {"8.2", "535", "warning gpu-ptx-only"},
      {"8.3", "535",
       "error ptx-too-new: app*PTX 8.3*H100*up to 8.2 => rebuild*545 or newer*about build"},
      {"8.5", "555", "warning gpu-ptx-only"},
      {"8.5", "550", "error ptx-too-new: *=> *555 or newer"},
      {"8.7", "560", "error ptx-too-new: *up to 8.5 => *570 or newer"},
      {"9.99", "580", "error ptx-too-new: *=> rebuild, or update the driver //"},
      {"9.0", "", "warning gpu-ptx-only"},
      {"9.0", "575", ""},  // That is driver-too-old, which another rule reports.
  };
  for (const auto& row : rows) {
    const Machine target = machine("H100", row.driver);
    Verdict verdict;
    check_coverage(code("compute_80", row.ptx), "app", target.gpus[0], target, "rebuild", verdict);
    expect(verdict, row.expected);
  }
}

TEST(GpuRules, WhatOnlySomeObjectsLackIsOneWarning) {
  const struct {
    const char *objects, *ptx;
    Expected expected;
  } rows[] = {
      {"sm_86 | sm_80 sm_90", "", ""},
      {"sm_86 | sm_90 | sm_75", "",
       "warning gpu-not-covered: a part of app*=> rebuild // code sm_90; so"},
      {"sm_75 | sm_90", "", "error gpu-not-covered: app has no code*// code sm_75 sm_90"},
      {"sm_86 | compute_80", "8.2", ""},
      {"sm_86 | compute_80", "8.3", "warning ptx-too-new: a part of app"},
      {"compute_80 | sm_90", "8.2",
       "warning gpu-ptx-only: app\nwarning gpu-not-covered: a part of app"},
  };
  const Machine target = machine("8.6", "535");
  for (const auto& row : rows) {
    Verdict verdict;
    check_each_container(objects(row.objects, row.ptx), "app", target.gpus[0], target, "rebuild",
                         verdict);
    expect(verdict, row.expected);
  }
}

TEST(GpuRules, CodeThatFewKernelsHaveCountsOnlyForItsOwnObject) {
  Images images = objects("sm_90 | sm_75");
  images[1].stray = true;
  const Machine target = machine("T4");
  Verdict as_a_whole;
  check_coverage(images, "app", target.gpus[0], target, "rebuild", as_a_whole);
  expect(as_a_whole, "error gpu-not-covered: *// code sm_90;");
  Verdict by_object;
  check_each_container(images, "app", target.gpus[0], target, "rebuild", by_object);
  expect(by_object, "warning gpu-not-covered: a part of app");
}

Verdict build_checked(const char* list, const char* cuda, const Machine& on, int min_capability,
                      Gpus& supported) {
  Verdict of_choosing;
  const ArchitectureChoice choice =
      choose_architectures({"", "", list, "", false, "", "", 0}, toolkit(cuda), on, of_choosing);
  Verdict verdict;
  supported = check_gpus(choice, toolkit(cuda), on, min_capability, verdict);
  return verdict;
}

TEST(GpuRules, TheBuildIsCheckedAgainstEachTarget) {
  const struct {
    const char *list, *cuda, *gpus, *driver;
    int min_capability;
    size_t supported;
    Expected expected;
  } rows[] = {
      {"70", "12.9", "V100", "", 0, 1, ""},
      {"80", "13.0", "V100;A100", "", 0, 1,
       "error gpu-unsupported: CUDA 13.0*V100*=> use CUDA 12.9*about build"},
      {"30", "8.0", "3.0", "", 0, 1, ""},
      {"30", "8.0", "2.1", "", 0, 0, "error gpu-unsupported: *older than 3.0*=> use a newer GPU"},
      {"80", "13.0", "3.0", "", 0, 0, "error gpu-unsupported: *=> use CUDA 10.2"},
      {"80", "13.0", "4.0", "", 0, 0, "error gpu-unsupported: *=> use a newer GPU"},
      {"75", "13.0", "T4", "", 75, 1, ""},
      {"80", "13.0", "T4", "", 80, 0, "error gpu-unsupported: *needs compute capability 8.0*T4"},
      {"70", "12.9", "V100", "590", 0, 0, "error gpu-unsupported: driver 590"},
      {"80", "13.0", "T4;RTX 2080", "", 0, 1, "error gpu-not-covered: *T4*=> add 75 to"},
      {"100a", "13.0", "10.3", "", 0, 1, "error gpu-not-covered: *=> add 103 to"},
      {"OFF", "13.0", "T4", "", 0, 1, ""},
      {"80", "11.7", "H100", "", 0, 1, "warning gpu-ptx-only: *=> use CUDA 11.8 or newer"},
      {"120", "13.0", "19.0", "", 0, 1, "warning gpu-ptx-only: *=> use a newer toolkit"},
      {"80-real", "12.9", "A100", "535", 0, 1, ""},
      {"75", "12.9", "A100", "535", 0, 1, "error ptx-too-new: *PTX 8.8*=> add 80 to*575 or newer"},
      {"75-virtual", "12.9", "A100", "535", 0, 1, "error ptx-too-new: *for A100"},
      {"75", "99.0", "A100", "580", 0, 1, "warning gpu-ptx-only"},
      {"80-virtual", "12.2", "", "535", 0, 0, ""},
      {"80-virtual", "12.3", "", "535", 0, 0, "error ptx-too-new: *any GPU*=> build machine code"},
      {"75-real;80-virtual", "12.3", "", "535", 0, 0, ""},
      {"OFF", "12.3", "", "535", 0, 0, ""},
  };
  for (const auto& row : rows) {
    Gpus supported;
    expect(build_checked(row.list, row.cuda, machine(row.gpus, row.driver), row.min_capability,
                         supported),
           row.expected);
    EXPECT_EQ(supported.size(), row.supported) << row.list << " on " << row.gpus;
  }
}

TEST(GpuRules, ABuildersDriverWithNoGpuNeverCompilesThePtx) {
  Gpus supported;
  expect(build_checked("80-virtual", "12.3", local_machine("", "12.2"), 0, supported), "");
}

TEST(GpuRules, ALibraryIsJudgedByItsCodeAndByTheTables) {
  const struct {
    const char *stem, *version, *cuda, *code, *gpu;
    Expected expected;
  } rows[] = {
      {"cudnn", "9.10.2", "12", "", "V100", ""},
      {"cudnn", "9.11.0", "12", "", "T4", ""},
      {"cudnn", "9.11.0", "12", "", "V100",
       "error gpu-unsupported: cuDNN 9.11.0*V100*=> use cuDNN 9.10, the last"},
      {"cudnn", "9.11.0", "", "", "V100", "error gpu-unsupported: *=> use cuDNN 9.10, the last"},
      {"cudnn", "9.19.0", "13", "sm_70", "V100", "error gpu-unsupported: *=> use a build*sm_70"},
      {"cudnn", "8.7.0", "11", "", "K80", ""},
      {"cudnn", "8.8.0", "11", "", "3.5", "error gpu-unsupported: *=> use cuDNN 8.7, the last"},
      {"cudnn", "8.0.5", "10.2", "", "3.0", ""},
      {"cudnn", "8.0.5", "11", "", "3.0", "error gpu-unsupported"},
      {"cudnn", "9", "12", "", "V100", ""},
      {"cudnn", "7.0.5", "9.1", "sm_60", "T4",
       "error gpu-unsupported: *=> use cuDNN 7.1 or newer //"},
      {"cudnn", "7.6.5", "10.2", "sm_70", "T4", ""},
      {"cudnn", "7.6.5", "10.1", "sm_70", "A100",
       "error gpu-unsupported: *=> use a build*// *code sm_70"},
      {"cudnn", "8.5.0", "11", "sm_80", "H100",
       "error gpu-unsupported: *=> use cuDNN 8.6 or newer //"},
      {"cudnn", "9.10.2", "12", "sm_80", "V100", "error gpu-unsupported: *=> use a build of cuDNN"},
      {"cudnn", "9.1.0", "12", "sm_90", "12.0",
       "error gpu-unsupported: *=> use cuDNN 9.7 or newer"},
      {"nccl", "2.27.3", "12", "", "K80", ""},
      {"nccl", "2.27.3", "12", "sm_70", "V100", ""},
      {"nccl", "2.27.3", "12", "sm_70", "P100",
       "error gpu-unsupported: NCCL*=> *sm_60*about local GPU"},
      {"nvinfer", "10.4.0", "12", "sm_90", "V100", ""},
      {"nvinfer", "10.5.0", "12", "sm_70", "V100",
       "error gpu-unsupported: *=> use TensorRT 10.4, the last"},
      {"nvinfer", "8.2.0", "11", "", "3.0", "warning gpu-unsupported"},  // The row is unverified.
      {"nvinfer", "8.4.0", "11", "", "3.0", "error gpu-unsupported"},
  };
  for (const auto& row : rows) {
    Library installed = library(row.stem, row.version, row.cuda);
    installed.file.images = code(row.code);
    const Machine here = local_machine(row.gpu);
    Verdict verdict;
    check_library_on_gpus(installed, here.gpus, here, verdict);
    expect(verdict, row.expected);
  }
}

TEST(GpuRules, TheHeaderNamesTheReleaseWhereTheFilesDoNot) {
  Library installed = cudnn("9", "12");
  installed.header_version = {9, 11, 0};
  Verdict verdict;
  check_library_on_gpus(installed, machine("V100").gpus, {}, verdict);
  expect(verdict, "error gpu-unsupported: cuDNN 9.11.0");
}

TEST(GpuRules, ALibrarysPtxMustNotBeNewerThanTheDriver) {
  Library installed = cudnn("8.9.7", "12");
  part(installed, "ops_infer").images = code("sm_80 compute_80", "8.2");
  Verdict verdict;
  check_library_on_gpus(installed, machine("H100").gpus, machine("", "535"), verdict);
  check_library_on_gpus(installed, machine("A100").gpus, machine("", "530"), verdict);
  EXPECT_FALSE(verdict.has_error());
  verdict = {};
  check_library_on_gpus(installed, machine("H100").gpus, machine("", "530"), verdict);
  expect(verdict, "error ptx-too-new: cuDNN 8.9.7*PTX 8.2*up to 8.1 => *535 or newer");
}

TEST(GpuRules, TensorRtNeedsItsExactGpu) {
  const struct {
    const char *version, *cuda, *gpu;
    Expected expected;
  } rows[] = {
      {"10.7.0", "12", "12.0",
       "error gpu-unsupported: TensorRT 10.7.0*=> use TensorRT 10.8 or newer"},
      {"10.7.0", "12", "9.0", ""},
      {"10.8.0", "12", "12.0", ""},
      {"10.8.0", "", "12.0", ""},
      {"10.8.0", "11", "12.0", "error gpu-unsupported"},
      {"8.4.3", "11", "8.9", "error gpu-unsupported: *=> use TensorRT 8.5 or newer"},
      {"8.4.3", "11", "8.6", ""},
      {"8.5.1", "11", "8.9", ""},
      {"7.1.3", "11", "8.6", "error gpu-unsupported: *=> use TensorRT 7.2 or newer"},
      {"7.1.3", "11", "8.0", ""},
      {"7.2.3", "11", "8.6", ""},
      {"8.6.1", "11", "5.2", "error gpu-unsupported: *=> use TensorRT 8.5, the last"},
      {"8.6.1", "11", "6.0", ""},
      {"8.5.3", "11", "5.2", ""},
      {"10.12.0", "12", "12.1", "error gpu-unsupported: *=> use TensorRT 10.13 or newer"},
      {"10.13.0", "12", "12.1", ""},
      {"10.12.0", "12", "10.3", "warning gpu-unsupported"},  // Within a gap of the list.
      {"8.0.1", "11", "8.7", "warning gpu-unsupported"},     // Tegra has builds of its own.
      {"11.0.0", "13", "19.0", ""},
      {"99.0.0", "13", "12.0", ""},
  };
  for (const auto& row : rows) {
    Library installed = library("nvinfer", row.version, row.cuda);
    installed.file.images = code("sm_75 compute_75", "7.0");
    Verdict verdict;
    check_library_on_gpus(installed, machine(row.gpu).gpus, {}, verdict);
    expect(verdict, row.expected);
  }
}

}  // namespace
}  // namespace gpustack::facts
