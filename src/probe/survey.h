#pragma once

#include <vector>

#include "model/policy.h"
#include "model/report.h"
#include "probe/request.h"
#include "probe/run_time.h"
#include "system/system.h"

namespace gpustack {

/// What became of one library that was asked for. Candidates count from 1, and 0 is none.
struct Pick {
  const LibraryKind* kind = nullptr;
  size_t candidate = 0;
  size_t headers = 0;  ///< The candidate that has them, if they were asked for.
  RunTime run_time{};
  bool stays = false;  ///< Even with no candidate, the tree's record of it is not to change.
};

struct Survey {
  Report report;
  bool host_compiler_is_ours = false;
  bool host_has_older_runtime = false;
  bool can_enable_cuda = false;
  bool lacks_only_cuda = false;  ///< No option is wrong: the machine just cannot compile CUDA.
  bool toolkit_stays = false;    ///< As for a library.
  ArchitectureBasis basis;
  std::vector<Pick> picks;
  std::vector<RuntimeFile> stubs;
  Strings toolkit_users;
  Strings trace;  ///< For --debug-find.
};

/// Also reports what is wrong with the options' names.
Policy read_policy(const Request& request, Verdict& verdict);

/// Observes, judges and chooses all that one find_package(GpuStack) asks for, then applies the
/// policy. `driver` is the driver's answer, if the request consults it.
Survey run_survey(const System& system, const Request& request, const Record& driver);

}  // namespace gpustack
