#pragma once

#include <string>

#include "base/os.h"
#include "base/process.h"
#include "base/text.h"

// Files and the environment. Every look is reported to base/watch.h.
namespace gpustack {

os::FileKind file_kind(const std::string& path);
bool is_file(const std::string& path);
bool is_folder(const std::string& path);
/// The path with links resolved, or the path itself if it does not resolve.
std::string real_path(const std::string& path);
bool same_file(const std::string& a, const std::string& b);
/// The first of `paths` that is a file; empty if none is.
std::string first_file(const Strings& paths);

/// The first path in, or on the way to, `folder` that could not be read so far; empty if there is
/// none.
std::string denied_within(const std::string& folder);

/// The full paths in `folder` whose names start with `prefix`, highest numbers first.
Strings entries_starting(const std::string& folder, const std::string& prefix);

constexpr size_t kMaxTextFile = size_t{16} << 20U;

/// The first kMaxTextFile bytes of a file; empty if it cannot be read.
std::string read_text(const std::string& path);
/// As read_text(), for our own files, which an answer does not depend on.
std::string read_unwatched(const std::string& path);
/// Leaves the file alone if it already holds `content`.
bool write_text(const std::string& path, const std::string& content);

bool env_is_set(const std::string& name);
std::string env(const std::string& name);
/// A variable that holds one path, with forward slashes and without quotes.
std::string env_path(const std::string& name);
/// The non-empty entries of a variable such as PATH.
Strings env_paths(const std::string& name);

/// As run_process(). An answer depends on the program, and is not reused if that fails.
ProcessResult ask_program(const Strings& command, int time_limit_seconds);

/// Looks a bare name up on PATH, and checks any other path. Empty if there is no such program.
std::string find_program(const std::string& name);

}  // namespace gpustack
