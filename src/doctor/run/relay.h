#pragma once

#include <functional>
#include <string>

#include "system/process.h"
#include "system/system.h"

namespace gpustack {

struct Relayed {
  ProcessResult result;
  std::string write_error{};  ///< Why some of its output is lost; empty if none is.
  int stop_signal = 0;        ///< The signal, if one told it to stop. It may have ended well then.
};

/// Runs a command with our own input and these further variables. Its output goes where ours does,
/// and to `listen` too. A signal that is sent to us reaches it once.
Relayed relay(const Strings& command, const Variables& variables,
              const std::function<void(std::string_view)>& listen);

/// Ends as that command did, by the same signal if it was one.
int end_like(const ProcessResult& result);

}  // namespace gpustack
