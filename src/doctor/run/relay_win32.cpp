#include <array>
#include <csignal>
#include <system_error>

#include "doctor/run/relay.h"
#include "system/win32.h"

namespace gpustack {
namespace {

using Listener = std::function<void(std::string_view)>;

constexpr DWORD kPipeSize = 1U << 16U;

volatile std::sig_atomic_t stop_signal = 0;

/// The console sends Ctrl+C to the command too, and we wait for its end.
BOOL WINAPI outlive_interrupt(DWORD /*event*/) {
  stop_signal = SIGINT;
  return TRUE;
}

/// A pipe from the command to one of our own outputs.
struct Stream {
  HANDLE target;
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  DWORD error = 0;  ///< Of the first write that failed.

  [[nodiscard]] bool has_lost_its_reader() const {
    return error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE;
  }
};

/// Only what is in the pipe now, since a program that outlives the command may never stop writing.
/// False if there was nothing.
bool pass_on(Stream& stream, const Listener& listen) {
  DWORD count = 0;
  if (stream.has_lost_its_reader() ||
      PeekNamedPipe(stream.read_end, nullptr, 0, nullptr, &count, nullptr) == 0 || count == 0)
    return false;
  std::string piece(count, 0);
  if (ReadFile(stream.read_end, piece.data(), count, &count, nullptr) == 0) return false;
  listen({piece.data(), count});
  for (DWORD done = 0, written = 0; stream.error == 0 && done < count; done += written) {
    if (WriteFile(stream.target, piece.data() + done, count - done, &written, nullptr) == 0)
      stream.error = GetLastError();
  }
  // The command learns that its reader has gone. A full disk would not end it, so there we read on.
  if (stream.has_lost_its_reader()) CloseHandle(stream.read_end);
  return true;
}

}  // namespace

Relayed relay(const Strings& command, const Variables& variables, const Listener& listen) {
  std::array<Stream, 2> streams{Stream{GetStdHandle(STD_OUTPUT_HANDLE)},
                                Stream{GetStdHandle(STD_ERROR_HANDLE)}};
  for (Stream& stream : streams) {
    if (CreatePipe(&stream.read_end, &stream.write_end, nullptr, kPipeSize) == 0) return {};
    SetHandleInformation(stream.write_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  start.hStdOutput = streams[0].write_end;
  start.hStdError = streams[1].write_end;
  for (const auto& [name, value] : variables) os::set_env(name, value);
  std::wstring line = os::command_line(command);
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                     &child) == 0)
    return {};
  SetConsoleCtrlHandler(outlive_interrupt, TRUE);
  for (bool has_ended = false, is_busy = false; !has_ended;) {
    has_ended = WaitForSingleObject(child.hProcess, is_busy ? 0 : 5) == WAIT_OBJECT_0;
    is_busy = false;
    for (Stream& stream : streams) is_busy = pass_on(stream, listen) || is_busy;
  }
  DWORD code = 0;
  GetExitCodeProcess(child.hProcess, &code);
  Relayed relayed;
  relayed.result = {Ending::Exited, static_cast<int>(code), ""};
  relayed.stop_signal = stop_signal;
  for (const Stream& stream : streams) {
    if (stream.error != 0 && !stream.has_lost_its_reader())
      relayed.write_error = std::system_category().message(static_cast<int>(stream.error));
  }
  return relayed;
}

int end_like(const ProcessResult& result) { return result.code; }

}  // namespace gpustack
