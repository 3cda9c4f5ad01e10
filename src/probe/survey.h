#pragma once

#include <optional>
#include <vector>

#include "base/record.h"
#include "model/report.h"
#include "probe/run_time.h"

namespace gpustack {

struct Survey {
  Report report;
  bool host_compiler_is_ours = false;
  bool can_enable_cuda = false;
  // One for each of report.libraries.
  std::vector<int> candidates;
  std::vector<RunTime> run_times;
};

/// Whether the request leaves it to this machine's driver to say what the GPUs are.
bool consults_driver(const Record& request);

/// Finds, chooses and checks everything that one find_package(GpuStack) asks for.
Survey run_survey(const Record& request, const std::optional<Machine>& local_machine);

}  // namespace gpustack
