#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/platform.h"
#include "base/text.h"
#include "binary/binary.h"
#include "binary/fatbin.h"
#include "binary/symbols.h"
#include "system/os.h"
#include "system/process.h"

namespace gpustack {

using Variables = std::map<std::string, std::string>;

/// All that the probe or the doctor may learn of a machine: the only door to files, variables and
/// programs. Each path is as that machine sees it. Every look is reported to system/watch.h. A copy
/// is cheap, and shares what has been read.
class System {
 public:
  static constexpr size_t kMaxTextFile = size_t{16} << 20U;

  /// The machine that this process runs on.
  static System host();
  /// The one that is unpacked or mounted at `root`. No link leads out of it, and it runs nothing.
  static System rooted(const std::string& root, const Platform& platform);

  /// Its own directories, such as /usr and /etc, lie below `sysroot`, as in a cross build.
  [[nodiscard]] System with_sysroot(const std::string& sysroot) const;
  [[nodiscard]] System without_programs() const;
  /// The Windows whose files this system can see. Drive C: is at `drives` with "c" for its "?"; if
  /// that is empty, no drive is seen. It inherits no variable.
  [[nodiscard]] System windows_at(const std::string& drives, const std::string& cpu) const;

  // Changes that exist only in this value.
  void set_variable(const std::string& name, const std::optional<std::string>& value);
  void add_link(const std::string& path, const std::string& target);
  void add_text(const std::string& path, const std::string& text);

  [[nodiscard]] const Platform& platform() const { return platform_; }
  [[nodiscard]] bool is_windows() const { return platform_.windows; }
  [[nodiscard]] const std::string& cpu() const { return platform_.cpu; }
  [[nodiscard]] bool is_rooted() const { return !root_.empty(); }
  [[nodiscard]] bool runs_programs() const { return runs_programs_; }
  [[nodiscard]] const char* program_suffix() const { return is_windows() ? ".exe" : ""; }
  /// Where one of the system's own directories or files is, such as "/usr/lib".
  [[nodiscard]] std::string own(const std::string& path) const { return sysroot_ + path; }
  [[nodiscard]] std::string current_folder() const;

  [[nodiscard]] os::FileKind kind(const std::string& path) const;
  [[nodiscard]] bool is_file(const std::string& path) const;
  [[nodiscard]] bool is_folder(const std::string& path) const;
  [[nodiscard]] bool is_link(const std::string& path) const;
  [[nodiscard]] uint64_t size(const std::string& path) const;
  /// The path with links resolved, or the path itself if it does not resolve.
  [[nodiscard]] std::string real_path(const std::string& path) const;
  [[nodiscard]] bool same_file(const std::string& a, const std::string& b) const;
  /// The first of `paths` that is a file; empty if none is.
  [[nodiscard]] std::string first_file(const Strings& paths) const;
  /// The first path in, or on the way to, `folder` that could not be read so far; empty if none.
  [[nodiscard]] std::string denied_within(const std::string& folder) const;

  /// The names in a directory, in no order.
  [[nodiscard]] Strings list(const std::string& folder) const;
  /// The full paths in `folder` whose names start with `prefix`, highest numbers first.
  [[nodiscard]] Strings entries_starting(const std::string& folder,
                                         const std::string& prefix) const;

  /// The first kMaxTextFile bytes of a file, without a byte order mark; empty if it cannot be read.
  [[nodiscard]] std::string read_text(const std::string& path) const;
  /// The same, for our own files and for those of /proc and /sys, whose dates say nothing.
  [[nodiscard]] std::string read_unwatched(const std::string& path) const;
  [[nodiscard]] Bytes bytes(const std::string& path) const;

  // Each of these reads a file once. The empty path has an empty Binary.
  [[nodiscard]] const Binary& binary(const std::string& path) const;
  [[nodiscard]] const Exports& exports(const std::string& path) const;
  [[nodiscard]] const Fatbin& fatbin(const std::string& path, bool search_data) const;
  /// Its constant strings that start in one of these ways.
  [[nodiscard]] const Strings& names_in(const std::string& path, const Strings& starts) const;

  [[nodiscard]] std::optional<std::string> variable(const std::string& name) const;
  [[nodiscard]] std::string env(const std::string& name) const;
  /// A variable that holds one path, with forward slashes and without quotes.
  [[nodiscard]] std::string env_path(const std::string& name) const;
  /// The non-empty entries of a variable such as PATH.
  [[nodiscard]] Strings env_paths(const std::string& name) const;
  /// The same as a build reads them, which forgives quotes, backslashes and a colon in a name.
  [[nodiscard]] Strings env_roots(const std::string& name) const;
  /// A path as a user or a file of this system writes it, with forward slashes and without quotes.
  [[nodiscard]] std::string plain_path(const std::string& text) const;

  /// Looks a bare name up on PATH, and checks any other path. Empty if there is no such program.
  [[nodiscard]] std::string find_program(const std::string& name) const;
  /// As run_process(), unless it runs no programs. An answer is not reused if that fails.
  [[nodiscard]] ProcessResult run(const Strings& command, int time_limit_seconds) const;

 private:
  struct Memory;

  System();
  void set_windows_folders();
  [[nodiscard]] bool follows_paths_itself() const;
  [[nodiscard]] std::string spelling_in(const std::string& folder, const std::string& name) const;
  [[nodiscard]] std::string follow(const std::string& path, int& links) const;
  [[nodiscard]] std::string on_host(const std::string& followed) const;
  /// The path under which this process finds the file; empty if there is none.
  [[nodiscard]] std::string native(const std::string& path) const;

  Platform platform_;
  std::string root_;
  std::string sysroot_;
  std::string drives_;
  bool runs_programs_ = true;
  bool inherits_variables_ = true;
  Variables variables_;
  Strings unset_;
  Variables links_;
  Variables texts_;
  std::shared_ptr<Memory> memory_;
};

/// For our own files. Leaves the file alone if it already holds `content`.
bool write_text(const std::string& path, const std::string& content);

}  // namespace gpustack
