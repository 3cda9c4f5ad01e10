#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doctor/python/facts.h"

namespace gpustack {

/// An installation or a wheel, before it is shipped.
struct Audit {
  std::string path;
  std::optional<Package> wheel;
  bool loads_libraries_itself = false;
  bool is_whole = true;  ///< It was small enough for all of it to be looked at.
  std::vector<Workload> workloads;
  Strings environments{};  ///< Those below `path`, whose files load only as Python imports them.

  [[nodiscard]] bool has_gpu_side() const {
    return any_of(workloads, [&](const Workload& workload) { return workload.uses_gpu; });
  }
};

void check_audit(const Audit& audit, const Machine& machine, Verdict& verdict);

}  // namespace gpustack
