#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/ranges.h"
#include "doctor/run/relay.h"
#include "doctor/run/signals_posix.h"

namespace gpustack {
namespace {

using Listener = std::function<void(std::string_view)>;

constexpr size_t kPiece = 65536;

/// A pipe from the command to one of our own outputs.
struct Stream {
  std::vector<int> outputs;  ///< The command's that lead into it. It is passed on to the first.
  int read_end = -1;
  int write_end = -1;
  int error = 0;  ///< Of the first write that failed.

  void close() {
    ::close(read_end);
    read_end = -1;
  }
};

bool is_one_file(int a, int b) {
  struct stat first {};
  struct stat second {};
  return ::fstat(a, &first) == 0 && ::fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

std::vector<Stream> streams_for_our_outputs() {
  std::vector<Stream> streams;
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(number, F_GETFD) < 0) {
      // It stays closed for the command, and no pipe may take its number.
      ::open("/dev/null", O_RDONLY | O_CLOEXEC);
    } else if (!streams.empty() && is_one_file(STDOUT_FILENO, number)) {
      streams[0].outputs.push_back(number);  // One pipe keeps the two in their order.
    } else if (number != STDIN_FILENO) {
      streams.push_back({{number}});
    }
  }
  return streams;
}

bool open_pipe(Stream& stream) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) return false;
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  stream.read_end = ends[0];
  stream.write_end = ends[1];
  return true;
}

[[noreturn]] void execute(const Strings& command, const Variables& variables,
                          const std::vector<Stream>& streams) {
  constexpr int kCannotRun = 126;
  constexpr int kNotFound = 127;
  for (const Stream& stream : streams) {
    for (const int number : stream.outputs) ::dup2(stream.write_end, number);
  }
  std::vector<char*> argv(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) argv[i] = const_cast<char*>(command[i].c_str());
  for (const auto& [name, value] : variables) os::set_env(name, value);
  ::execvp(argv[0], argv.data());
  const int error = errno;
  std::fprintf(stderr, "gpustack-doctor: cannot run %s: %s\n", argv[0], std::strerror(error));
  ::_exit(error == ENOENT ? kNotFound : kCannotRun);
}

/// Returns the error's number, or 0.
int write_all(int target, std::string_view bytes) {
  constexpr int kPatienceMs = 1000;
  while (!bytes.empty()) {
    pollfd room{target, POLLOUT, 0};
    const int ready = ::poll(&room, 1, kPatienceMs);
    // A reader that has stalled would not have kept a killed command alive.
    if (ready == 0 && SignalRelay::was_child_stopped()) return EPIPE;
    if (ready <= 0) continue;
    const ssize_t written = ::write(target, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
  }
  return 0;
}

/// Reads once, at most `limit` bytes, and returns their count.
size_t pass_on(Stream& stream, size_t limit, const Listener& listen) {
  std::array<char, kPiece> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t count = ::read(stream.read_end, buffer.data(), std::min(limit, kPiece));
  if (count <= 0) {
    if (count == 0 || errno != EINTR) stream.close();
    return 0;
  }
  const std::string_view piece(buffer.data(), static_cast<size_t>(count));
  if (stream.error == 0) stream.error = write_all(stream.outputs[0], piece);
  // The command learns that its reader has gone. A full disk would not end it, so there we read on.
  if (stream.error == EPIPE) stream.close();
  listen(piece);
  return piece.size();
}

void pass_on_what_comes(std::vector<Stream>& streams, int wait_ms, const Listener& listen) {
  std::array<pollfd, 2> waiting{};
  for (size_t i = 0; i < streams.size(); ++i) waiting[i] = {streams[i].read_end, POLLIN, 0};
  if (::poll(waiting.data(), static_cast<nfds_t>(streams.size()), wait_ms) <= 0) return;
  for (size_t i = 0; i < streams.size(); ++i) {
    if (waiting[i].revents != 0) pass_on(streams[i], kPiece, listen);
  }
}

/// Only what is in the pipe now, since a program that outlives the command may never stop writing.
void pass_on_the_rest(Stream& stream, const Listener& listen) {
  int count = 0;
  ::ioctl(stream.read_end, FIONREAD, &count);
  for (auto left = static_cast<size_t>(count); left > 0 && stream.read_end >= 0;)
    left -= pass_on(stream, left, listen);
}

/// A process of its own passes on what programs that outlive the command still print.
void serve_survivors(std::vector<Stream>& streams) {
  const auto is_open = [](const Stream& each) { return each.read_end >= 0; };
  if (any_of(streams, is_open) && ::fork() == 0) {
    ::close(STDIN_FILENO);
    while (any_of(streams, is_open)) pass_on_what_comes(streams, -1, [](std::string_view) {});
    ::_exit(0);
  }
  for (Stream& stream : streams) stream.close();
}

}  // namespace

Relayed relay(const Strings& command, const Variables& variables, const Listener& listen) {
  std::vector<Stream> streams = streams_for_our_outputs();
  std::vector<int> read_ends;
  for (Stream& stream : streams) {
    if (!open_pipe(stream)) return {};
    read_ends.push_back(stream.read_end);
  }
  SignalRelay signals;
  const pid_t child = ::fork();
  if (child == 0) {
    signals.enter_child();
    execute(command, variables, streams);
  }
  if (child < 0) {
    signals.finish();
    return {};
  }
  for (const Stream& stream : streams) ::close(stream.write_end);
  signals.follow(child, read_ends);

  // A daemon that it started may keep the pipes open, so its own end is what counts.
  constexpr int kWaitMs = 50;
  while (!SignalRelay::has_child_ended()) pass_on_what_comes(streams, kWaitMs, listen);
  Relayed relayed;
  relayed.stop_signal = signals.finish();
  int status = 0;
  ::waitpid(child, &status, 0);
  relayed.result = WIFSIGNALED(status) ? ProcessResult{Ending::Crashed, WTERMSIG(status), ""}
                                       : ProcessResult{Ending::Exited, WEXITSTATUS(status), ""};

  for (Stream& stream : streams) pass_on_the_rest(stream, listen);
  pass_on_what_comes(streams, 0, listen);  // It closes the pipes that nobody holds.
  for (const Stream& stream : streams) {
    if (stream.error != 0 && stream.error != EPIPE)
      relayed.write_error = std::strerror(stream.error);
  }
  serve_survivors(streams);
  return relayed;
}

int end_like(const ProcessResult& result) {
  if (result.ending != Ending::Crashed) return result.code;
  const rlimit no_core_file{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(result.code, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  std::raise(result.code);
  return 128 + result.code;
}

}  // namespace gpustack
