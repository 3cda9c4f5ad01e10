#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/search_rule.h"
#include "model/library.h"
#include "system/system.h"

namespace gpustack {

struct LoaderSettings {
  /// LD_LIBRARY_PATH, where an empty entry is the current directory; on Windows, PATH.
  Strings library_path;
  Strings preload;
  /// Searched just before the system's own directories, as if the program had named them.
  Strings extra_folders;
  Strings dll_folders;      ///< From os.add_dll_directory(), which a plain LoadLibrary() ignores.
  std::string cache;        ///< The content of ld.so.cache.
  Strings windows_folders;  ///< The system's directories and the current one, in order.
  /// If set, only what a file brings along, what lies in `own_root` and the system's own files
  /// count.
  bool (*is_no_part_of_the_system)(const std::string& name) = nullptr;
  std::string own_root;
  Strings hardware_levels;  ///< What this processor can run, best first: x86-64-v3, x86-64-v2.
  std::string platform;     ///< What $PLATFORM means.
};

bool is_in_system_folder(const System& system, const std::string& path);

/// What the system's variables and its loader's cache give.
LoaderSettings loader_settings(const System& system);

/// How a running program asks for a file.
enum class Opening : uint8_t {
  Plain,   ///< dlopen() or LoadLibrary(), with flags that are not known.
  Module,  ///< Python's import: RTLD_LOCAL; on Windows, the file's own directory but no PATH.
  Global,  ///< RTLD_GLOBAL; on Windows, the file's own directory and PATH too.
};

struct LoadedObject {
  std::string name;  ///< As it was asked for.
  std::string path;  ///< Empty if it was not found.
  SearchRule rule = SearchRule::NotFound;
  std::string entry;  ///< The search path entry that gave it, as written.
  size_t requester = 0;
  std::string origin;  ///< What $ORIGIN means for it.
  const Binary* binary = &kNoBinary;
  std::vector<size_t> needs{};  ///< The objects that its list of needed libraries leads to.
  bool is_delayed = false;      ///< Windows loads it only when one of its functions is called.
  size_t rpath_owner = 0;       ///< The nearest of those that loaded it that may have an RPATH.
  size_t root = 0;              ///< The object that was opened, and so brought this one in.
  Opening opening = Opening::Global;  ///< How that one was opened.

  /// Its SONAME, or else the name of its file.
  [[nodiscard]] std::string own_name() const;
  /// Where it is, and how it was found.
  [[nodiscard]] LibraryFile as_file(const System& system) const;
};

/// Follows glibc's or Windows' loader on paper: nothing is loaded. Object 0 is the program.
class Loader {
 public:
  static constexpr size_t kMaxObjects = 2048;

  /// Starts `program`, found at `path`, with everything that it needs.
  Loader(System system, const LoaderSettings& settings, const std::string& path, Binary program);

  /// Where a request for `name` by that object would lead, without loading it.
  [[nodiscard]] LoadedObject find(const std::string& name, size_t requester) const;
  /// As dlopen(): loads `name` and its needs. The object has no path if it was not found.
  size_t open(const std::string& name, size_t requester, Opening opening = Opening::Plain);

  /// The same program, with all that it has opened itself, were LD_LIBRARY_PATH empty.
  [[nodiscard]] Loader without_library_path() const;
  void set_extra_folders(const Strings& folders) { settings_.extra_folders = folders; }

  [[nodiscard]] const std::vector<LoadedObject>& objects() const { return objects_; }
  [[nodiscard]] const System& system() const { return system_; }
  [[nodiscard]] const LoaderSettings& settings() const { return settings_; }
  [[nodiscard]] bool is_windows() const { return objects_[0].binary->format == Format::Pe; }
  /// Whether Windows' own DLLs can be seen, so that one that is not found is really missing.
  [[nodiscard]] bool sees_windows() const;
  /// Whether Windows' PATH is known, and the drives that it names can be seen.
  [[nodiscard]] bool sees_path() const;
  /// The release of the C library in the system's directories; unknown if there is none.
  [[nodiscard]] const Version& glibc() const { return glibc_; }

 private:
  [[nodiscard]] size_t index_of(const std::string& name) const;
  [[nodiscard]] std::string expand(const std::string& entry, size_t owner) const;
  [[nodiscard]] bool counts(const std::string& folder, const std::string& name) const;
  bool try_file(const std::string& path, SearchRule rule, LoadedObject& object) const;
  bool try_folders(const Strings& entries, size_t owner, SearchRule rule,
                   LoadedObject& object) const;
  bool try_cache(LoadedObject& object) const;
  bool search_elf(LoadedObject& object) const;
  bool search_windows(LoadedObject& object) const;
  /// The index that `key` has, which is `index` unless it had one before.
  size_t remember(const std::string& key, size_t index);
  [[nodiscard]] LoadedObject search(LoadedObject wanted) const;
  [[nodiscard]] LoadedObject request(const std::string& name, size_t requester,
                                     Opening opening) const;
  size_t add(const LoadedObject& wanted);
  void load_needs();

  System system_;
  std::shared_ptr<const Binary> program_;
  LoaderSettings settings_;
  Strings default_folders_;
  Strings subfolders_;  ///< Tried in each directory before the directory itself.
  Version glibc_;
  std::vector<LoadedObject> objects_;
  /// A loaded object under each of its names and its real path, and a missing one under "?name".
  std::map<std::string, size_t> index_;
  std::vector<std::pair<std::string, Opening>> opened_;
  size_t expanded_ = 0;
};

}  // namespace gpustack
