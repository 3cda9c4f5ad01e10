#pragma once

#include <sys/types.h>

#include <array>
#include <csignal>
#include <vector>

namespace gpustack {

/// Makes a child get the signals that it would get in our place. One may exist at a time.
class SignalRelay {
 public:
  /// Before the fork.
  SignalRelay();
  /// In the child. It returns when the command may start.
  void enter_child();
  /// In the parent. No other process may keep the descriptors `only_ours` open.
  void follow(pid_t child, const std::vector<int>& only_ours);
  /// The child is left for waitpid(), so that no other process gets its id while we signal it.
  static bool has_child_ended();
  /// Whether the child has died of a signal that told it to stop.
  static bool was_child_stopped();
  /// Once the child has ended, or could not be made. Returns the last signal that told it to stop,
  /// or 0.
  int finish();

 private:
  void restore_actions();

  std::array<int, 2> socket_{-1, -1};  ///< Our end and the witness's.
  pid_t witness_ = -1;
  sigset_t old_mask_{};
  std::array<struct sigaction, NSIG> old_actions_{};
};

}  // namespace gpustack
