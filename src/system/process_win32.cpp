#include <array>

#include "system/process.h"
#include "system/win32.h"

namespace gpustack {
namespace {

/// Quotes one word so that the C runtime's parser gives it back unchanged.
std::string quote_word(const std::string& word) {
  // cmd.exe has a parser of its own, which does not take "exit" "7". Its operators stay quoted.
  if (!word.empty() && word.find_first_of(" \t\n\v\"&|<>^()") == std::string::npos) return word;
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + "\"";
}

void drain(HANDLE input, std::string& output) {
  DWORD waiting = 0;
  while (PeekNamedPipe(input, nullptr, 0, nullptr, &waiting, nullptr) != 0 && waiting > 0) {
    std::array<char, 8192> buffer{};
    DWORD count = 0;
    if (ReadFile(input, buffer.data(), DWORD{8192}, &count, nullptr) == 0) return;
    if (output.size() >= kMaxProcessOutput) return;
    output.append(buffer.data(), count);
  }
}

}  // namespace

std::wstring os::command_line(const Strings& command) {
  Strings words;
  for (const std::string& word : command) words.push_back(quote_word(word));
  return widen(join(words, " "));
}

std::string become_process(const Strings& command) {
  std::wstring line = os::command_line(command);
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                     &child) == 0)
    return "Windows error " + std::to_string(GetLastError());
  // Windows has no exec, but the status of a crash is passed on like any other.
  DWORD code = 0;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &code);
  ExitProcess(code);
}

ProcessResult run_process(const Strings& command, int time_limit_seconds) {
  ProcessResult result;
  SECURITY_ATTRIBUTES inheritable{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  HANDLE input = nullptr;
  HANDLE output = nullptr;
  if (command.empty() || CreatePipe(&input, &output, &inheritable, 1U << 16U) == 0) return result;
  SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0);
  // A child stuck in the kernel must not keep our own caller's pipes open.
  SetHandleInformation(GetStdHandle(STD_OUTPUT_HANDLE), HANDLE_FLAG_INHERIT, 0);
  SetHandleInformation(GetStdHandle(STD_ERROR_HANDLE), HANDLE_FLAG_INHERIT, 0);

  std::wstring line = os::command_line(command);
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdOutput = output;
  start.hStdError = output;
  PROCESS_INFORMATION child{};
  const bool started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                      nullptr, &start, &child) != 0;
  CloseHandle(output);

  if (started) {
    const ULONGLONG deadline = GetTickCount64() + static_cast<ULONGLONG>(time_limit_seconds) * 1000;
    bool ended = false;
    while (!ended && GetTickCount64() < deadline) {
      ended = WaitForSingleObject(child.hProcess, 5) == WAIT_OBJECT_0;
      drain(input, result.output);
    }
    DWORD code = 0;
    if (ended) {
      GetExitCodeProcess(child.hProcess, &code);
      // Exceptions end a process with a status that has its top bit set.
      result.ending = code >= 0x80000000UL ? Ending::Crashed : Ending::Exited;
    } else {
      TerminateProcess(child.hProcess, 1);
      result.ending = Ending::TimedOut;
    }
    result.code = static_cast<int>(code);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
  }
  CloseHandle(input);
  result.output = replace_all(result.output, "\r\n", "\n");
  return result;
}

}  // namespace gpustack
