#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "model/gpu_table.h"

// Pure: what a test must ask of CTest, so that it gets the GPUs that it needs.
namespace gpustack {

constexpr int kWholeGpu = 100;

struct TestNeed {
  int gpus = 1;
  int percent = kWholeGpu;
  int capability = 0;
  char suffix = 0;  ///< 'a' or 'f' narrows it to the GPUs that run such code.
};

/// The GPUs of one CTest run, in the driver's order.
struct GpuPool {
  Gpus gpus;
  Strings names;    ///< What selects each in CUDA_VISIBLE_DEVICES.
  int at_once = 0;  ///< How many of them one process can use, which MIG limits.
  /// The "gpus" of the user's own resource file, each as "id:slots".
  std::optional<Strings> listed;
};

struct TestPlan {
  int groups = 0;  ///< It asks CTest for `slots` of a GPU, this many times.
  int slots = 0;
  Strings fitting;  ///< Each as "id=name".
  std::string lack;
  bool is_mistake = false;  ///< The lack comes from a wrong resource file.
};

TestPlan plan_test(const GpuPool& pool, const TestNeed& need);

}  // namespace gpustack
