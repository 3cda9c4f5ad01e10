#include "launcher/test_plan.h"

#include <cstdint>

#include "model/architecture.h"

namespace gpustack {
namespace {

int slots_of(const std::string& resource) {
  return parse_int(line_after(resource, ":")).value_or(0);
}

bool fits(const Gpu& gpu, const TestNeed& need) {
  if (need.suffix == 0) return gpu.sm >= need.capability;
  return fit_of({need.capability, need.suffix, false, {}}, gpu.sm) == Fit::MachineCode;
}

std::string describe_capability(const TestNeed& need) {
  if (need.capability == 0) return {};
  if (need.suffix != 0) return " for code of sm_" + target_name(need.capability, need.suffix);
  return " of compute capability " + capability_text(need.capability) + " or newer";
}

std::string describe_lack(const GpuPool& pool, const TestNeed& need) {
  const Strings labels = labels_of(pool.gpus);
  return "it needs " + counted(static_cast<size_t>(need.gpus), "GPU") + describe_capability(need) +
         "; visible: " + join(labels, ", ") +
         (pool.at_once < static_cast<int>(labels.size())
              ? ", of which a process can use " + std::to_string(pool.at_once) + " under MIG"
              : "") +
         (pool.listed ? "; \"gpus\" in the resource file, as id:slots: " +
                            (pool.listed->empty() ? "none" : join(*pool.listed, " "))
                      : "");
}

}  // namespace

TestPlan plan_test(const GpuPool& pool, const TestNeed& need) {
  Strings resources;
  for (size_t id = 0; id < pool.gpus.size(); ++id)
    resources.push_back(std::to_string(id) + ":" + std::to_string(kWholeGpu));
  if (pool.listed) resources = *pool.listed;
  int whole = 1;
  for (const std::string& resource : resources) whole = std::max(whole, slots_of(resource));

  // CTest may give several groups the same GPU, unless each is more than half of it. And it cannot
  // be asked for a new GPU, so a test takes the old ones too, and uses only those that fit.
  const int share = static_cast<int>((int64_t{need.percent} * whole + kWholeGpu - 1) / kWholeGpu);
  TestPlan plan;
  for (const int slots : {share, std::max(share, whole / 2 + 1)}) {
    plan = {need.gpus, slots, {}, {}, false};
    for (const std::string& resource : resources) {
      if (slots_of(resource) < slots) continue;
      const std::string id = split(resource, ":")[0];
      const auto number = static_cast<size_t>(parse_int(id).value_or(-1));
      if (number >= pool.gpus.size()) plan.is_mistake = true;
      if (number < pool.gpus.size() && fits(pool.gpus[number], need)) {
        plan.fitting.push_back(id + "=" + pool.names[number]);
      } else {
        ++plan.groups;
      }
    }
    if (plan.groups == 1) break;
  }
  if (static_cast<int>(plan.fitting.size()) < need.gpus || pool.at_once < need.gpus) {
    plan.lack = describe_lack(pool, need) +
                (plan.is_mistake ? "; an id must number a visible GPU, from 0" : "");
  }
  return plan;
}

}  // namespace gpustack
