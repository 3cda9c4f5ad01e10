// A signal to our process group reaches the child by itself, and one to our process does not. The
// signal does not say which it is. So a further process in the group, the witness, is asked whether
// it got that signal too.
#include "doctor/run/signals_posix.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <cstring>

namespace gpustack {
namespace {

/// Those that another program may send. Schedulers warn of a time limit with SIGXCPU.
std::vector<int> forwarded_numbers() {
  std::vector<int> all{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,
                       SIGUSR2, SIGALRM, SIGXCPU, SIGWINCH};
#ifdef SIGRTMIN
  for (int number = SIGRTMIN; number <= SIGRTMAX; ++number) all.push_back(number);
#endif
  return all;
}

constexpr std::array<int, 3> kOurOwn{SIGCHLD, SIGPIPE, SIGXFSZ};
/// `timeout` signals us and then our group, which must count as one signal.
constexpr int kSameSignalMs = 20;

volatile std::sig_atomic_t our_id = 0;
volatile std::sig_atomic_t child_id = 0;
volatile std::sig_atomic_t witness_socket = -1;
volatile std::sig_atomic_t stop_signal = 0;
volatile std::sig_atomic_t child_was_stopped = 0;

/// These show no fault of the program that they end.
bool is_stop_signal(int number) {
  return number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGPIPE;
}

sigset_t forwarded_signals() {
  sigset_t all;
  sigemptyset(&all);
  for (const int number : forwarded_numbers()) sigaddset(&all, number);
  return all;
}

/// With the signal blocked.
void forget_pending(int number) {
  struct sigaction ignore {};
  struct sigaction before {};
  ignore.sa_handler = SIG_IGN;
  ::sigaction(number, &ignore, &before);
  ::sigaction(number, &before, nullptr);
}

/// Its signals stay blocked. It reads a signal's number, and answers 1 if that one has come.
[[noreturn]] void be_witness(int socket) {
#ifdef __linux__
  // Under our name, pkill would signal it too, as if the signal were for the group.
  ::prctl(PR_SET_NAME, "signal-witness");
  std::memset(program_invocation_name, ' ', std::strlen(program_invocation_name));
#endif
  char answer = 0;  // The first one lets the command start.
  for (char number = 0; ::write(socket, &answer, 1) == 1 && ::read(socket, &number, 1) == 1;) {
    sigset_t pending;
    ::sigpending(&pending);
    answer = sigismember(&pending, number) == 1 ? 1 : 0;
    forget_pending(number);
  }
  ::_exit(0);
}

bool reached_our_group(int number) {
  auto byte = static_cast<char>(number);
  return ::write(witness_socket, &byte, 1) == 1 && ::read(witness_socket, &byte, 1) == 1 &&
         byte == 1;
}

void forward(int number) {
  const int error = errno;
  if (is_stop_signal(number)) stop_signal = number;
  ::poll(nullptr, 0, kSameSignalMs);
  forget_pending(number);
  if (!reached_our_group(number) || ::getpgid(child_id) != ::getpgrp()) ::kill(child_id, number);
  errno = error;
}

void only_wake(int /*number*/) {}

}  // namespace

bool SignalRelay::has_child_ended() {
  siginfo_t about{};
  if (::waitid(P_PID, static_cast<id_t>(child_id), &about, WEXITED | WNOHANG | WNOWAIT) != 0)
    return true;
  if (about.si_code == CLD_KILLED && is_stop_signal(about.si_status)) {
    stop_signal = about.si_status;
    child_was_stopped = 1;
  }
  return about.si_pid != 0;
}

bool SignalRelay::was_child_stopped() { return has_child_ended() && child_was_stopped != 0; }

SignalRelay::SignalRelay() {
  our_id = ::getpid();
  stop_signal = 0;
  child_was_stopped = 0;
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, socket_.data()) == 0) {
    for (const int end : socket_) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  const sigset_t held = forwarded_signals();
  ::sigprocmask(SIG_BLOCK, &held, &old_mask_);
  struct sigaction action {};
  sigfillset(&action.sa_mask);
  action.sa_handler = forward;
  for (const int number : forwarded_numbers())
    ::sigaction(number, &action, &old_actions_[static_cast<size_t>(number)]);
  // If our parent left SIGCHLD ignored, the child's status would be thrown away. The other two
  // would end us where a write fails.
  action.sa_handler = only_wake;
  for (const int number : kOurOwn)
    ::sigaction(number, &action, &old_actions_[static_cast<size_t>(number)]);
}

void SignalRelay::restore_actions() {
  for (const int number : forwarded_numbers())
    ::sigaction(number, &old_actions_[static_cast<size_t>(number)], nullptr);
}

void SignalRelay::enter_child() {
#ifdef __linux__
  // SIGKILL cannot be passed on in any other way.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  ::close(socket_[1]);
  char ready = 0;
  if (::read(socket_[0], &ready, 1) != 1 && ::getppid() != our_id) std::raise(SIGKILL);
  restore_actions();
  for (const int number : kOurOwn)
    ::sigaction(number, &old_actions_[static_cast<size_t>(number)], nullptr);
  ::sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
}

void SignalRelay::follow(pid_t child, const std::vector<int>& only_ours) {
  witness_ = ::fork();
  if (witness_ == 0) {
    for (const int descriptor : only_ours) ::close(descriptor);
    ::close(socket_[0]);
    be_witness(socket_[1]);
  }
  ::close(socket_[1]);
  witness_socket = socket_[0];
  child_id = child;
  ::sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
}

int SignalRelay::finish() {
  restore_actions();
  std::signal(SIGCHLD, SIG_DFL);
  ::sigprocmask(SIG_SETMASK, &old_mask_, nullptr);
  ::close(socket_[0]);
  if (witness_ > 0) ::waitpid(witness_, nullptr, 0);
  return stop_signal;
}

}  // namespace gpustack
