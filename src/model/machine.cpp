#include "model/machine.h"

namespace gpustack {

const char* driver_state_name(DriverState state) {
  switch (state) {
    case DriverState::Declared: return "declared";
    case DriverState::Missing: return "missing";
    case DriverState::Unloadable: return "unloadable";
    case DriverState::Failed: return "failed";
    case DriverState::Crashed: return "crashed";
    case DriverState::Hung: return "hung";
    case DriverState::Working: return "working";
    case DriverState::NotConsulted: break;
  }
  return "not-consulted";
}

std::string Driver::label() const {
  if (version.empty()) return cuda.known() ? "the driver (CUDA " + cuda.str() + ")" : "the driver";
  return "driver " + version + (cuda.known() ? " (CUDA " + cuda.str() + ")" : "");
}

std::string Machine::visible_devices_text() const {
  const std::string value = visible_devices.value_or("");
  const bool has_uuid = contains(value, "GPU-") || contains(value, "MIG-");
  return "CUDA_VISIBLE_DEVICES is " + (has_uuid ? "a list of UUIDs" : "\"" + value + "\"");
}

bool Machine::is_arm() const {
  return has_arm_cpu || any_of(gpus, [](const Gpu& gpu) {
           return any_of(split_list(upper(gpu.name), " -"), [](const std::string& word) {
             return has({"GH200", "GB200", "GB300", "GB10", "SPARK", "T4G"}, word);
           });
         });
}

Gpus distinct_gpus(const Gpus& gpus) {
  Gpus distinct;
  for (const Gpu& gpu : gpus) {
    if (first_with(distinct, &Gpu::sm, gpu.sm) == nullptr) distinct.push_back(gpu);
  }
  return distinct;
}

}  // namespace gpustack
