#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

#include "base/text.h"

// The operating system, unwatched. To look at the machine, use base/files.h instead.
namespace gpustack::os {

#ifdef _WIN32
constexpr bool kWindows = true;
#else
constexpr bool kWindows = false;
#endif

constexpr const char* kPathSeparator = kWindows ? ";" : ":";
constexpr const char* kProgramSuffix = kWindows ? ".exe" : "";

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
std::FILE* open(const std::string& path, const char* mode);
bool seek(std::FILE* file, uint64_t offset);

std::optional<std::string> get_env(const std::string& name);
void set_env(const std::string& name, const std::string& value);
std::string current_folder();

/// The arguments in UTF-8, the first being this program's full path.
Strings arguments(int argc, char** argv);
bool output_is_terminal();

/// Loads a shared library for good, by the system's own search. Null, with `error`, on failure.
void* load_library(const std::string& name, std::string& error);
void* find_symbol(void* library, const char* name);
/// The file that holds `symbol`.
std::string library_path(void* library, void* symbol);

}  // namespace gpustack::os
