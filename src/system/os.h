#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

#include "base/text.h"

// The operating system, unwatched. To look at the machine, use system/system.h.
namespace gpustack::os {

#ifdef _WIN32
constexpr bool kWindows = true;
#else
constexpr bool kWindows = false;
#endif

/// As Platform names it.
std::string cpu();
/// What this processor can run, best first: x86-64-v3, x86-64-v2.
Strings hardware_levels();
/// What glibc puts for $PLATFORM on this processor.
std::string loader_platform();

enum class FileKind { Absent, File, Folder, DanglingLink, Other };

struct FileStatus {
  FileKind kind = FileKind::Absent;
  uint64_t size = 0;
  std::string identity;  ///< Changes whenever the file is written or replaced.
};

FileStatus status(const std::string& path);
Strings list(const std::string& folder);
/// The paths that this process was not allowed to look at or read, so far.
Strings& denied_paths();
/// Empty if the path does not resolve.
std::string resolve(const std::string& path);
/// Empty if it is no link.
std::string link_target(const std::string& path);
/// At most that many bytes of a plain file; empty if it cannot be read.
std::string read(const std::string& path, size_t limit);
std::FILE* open(const std::string& path, const char* mode);
bool seek(std::FILE* file, uint64_t offset);

// Each of these may be done by two processes at once, and says whether the result is there.
bool make_folder(const std::string& path);
bool make_link(const std::string& path, const std::string& target);
/// Gives the finished file `draft` its name, in one step, and lets it be run.
bool publish(const std::string& draft, const std::string& path);

std::optional<std::string> get_env(const std::string& name);
void set_env(const std::string& name, const std::string& value);

/// The arguments in UTF-8, the first being this program's full path.
Strings arguments(int argc, char** argv);
bool output_is_terminal();

/// Loads a shared library for good, by the system's own search. Null, with `error`, on failure.
void* load_library(const std::string& name, std::string& error);
void* find_symbol(void* library, const char* name);
/// The file that holds `symbol`.
std::string library_path(void* library, void* symbol);

}  // namespace gpustack::os
