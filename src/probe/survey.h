#pragma once

#include <optional>
#include <vector>

#include "model/report.h"
#include "probe/request.h"
#include "probe/run_time.h"

namespace gpustack {

struct Survey {
  Report report;
  bool host_compiler_is_ours = false;
  bool host_has_older_runtime = false;
  bool can_enable_cuda = false;
  bool lacks_only_cuda = false;  ///< No option is wrong: the machine just cannot compile CUDA.
  std::vector<std::pair<const LibraryKind*, size_t>> headers;  ///< The candidate that has them.
  std::vector<RuntimeFile> stubs;
  // One for each of report.libraries.
  std::vector<size_t> candidates;
  std::vector<RunTime> run_times;
  Strings trace;  ///< For --debug-find.
};

/// Observes, judges and chooses all that one find_package(GpuStack) asks for, then applies the
/// policy.
Survey run_survey(const Request& request, const std::optional<Machine>& local_machine);

}  // namespace gpustack
