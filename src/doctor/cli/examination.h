#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doctor/audit/facts.h"
#include "doctor/machine/facts.h"
#include "doctor/python/facts.h"

namespace gpustack {

struct Examination {
  Report report;
  std::optional<Inventory> inventory;
  std::vector<Workload> programs;
  std::vector<Environment> environments;
  std::vector<Audit> audits;
  bool is_of_another_root = false;
  bool has_unexamined_path = false;  ///< Nothing could be examined in one of them.

  /// Whether there was nothing at all to do with the GPU.
  [[nodiscard]] bool is_empty() const {
    return !inventory && !any_of(audits, [](const Audit& audit) { return audit.has_gpu_side(); }) &&
           !any_of(programs, [](const Workload& program) { return program.uses_gpu; }) &&
           !any_of(environments, [](const Environment& each) { return each.has_gpu_side(); });
  }
};

}  // namespace gpustack
