#pragma once

#include <string>
#include <vector>

#include "base/search_rule.h"
#include "binary/binary.h"

namespace gpustack {

struct LoaderSettings {
  /// LD_LIBRARY_PATH, where an empty entry is the current folder; on Windows, PATH.
  Strings library_path;
  Strings preload;
  /// Searched just before the system's own folders, as if the program had named them.
  Strings extra_folders;
  std::string cache;        ///< The content of ld.so.cache.
  std::string system_root;  ///< Put before the cache's paths and the default folders.
  Strings windows_folders;  ///< The system folders and the current one, in order.
};

/// The settings of this process's own environment.
LoaderSettings current_loader_settings(const std::string& system_root);

struct LoadedObject {
  std::string name;  ///< As it was asked for.
  std::string path;  ///< Empty if it was not found.
  SearchRule rule = SearchRule::NotFound;
  std::string entry;  ///< The search path entry that gave it, as written.
  size_t requester = 0;
  std::string origin;  ///< What $ORIGIN means for it.
  Binary binary;
};

/// Follows glibc's or Windows' loader on paper: nothing is loaded. Object 0 is the program.
class Loader {
 public:
  static constexpr size_t kMaxObjects = 2048;

  /// Starts `program`, found at `path`, with everything that it needs.
  Loader(const LoaderSettings& settings, const std::string& path, const Binary& program);

  /// Where a request for `name` by that object would lead, without loading it.
  [[nodiscard]] LoadedObject find(const std::string& name, size_t requester) const;
  /// As dlopen(): loads `name` and its needs. The object has no path if it was not found.
  size_t open(const std::string& name, size_t requester);

  [[nodiscard]] const std::vector<LoadedObject>& objects() const { return objects_; }
  [[nodiscard]] const LoaderSettings& settings() const { return settings_; }
  [[nodiscard]] bool is_windows() const { return objects_[0].binary.format == Format::Pe; }
  /// Whether object `index` is `ancestor`, or was loaded on its behalf.
  [[nodiscard]] bool descends_from(size_t index, size_t ancestor) const;

 private:
  [[nodiscard]] size_t index_of(const std::string& name) const;
  [[nodiscard]] std::string expand(const std::string& entry, size_t owner) const;
  bool try_file(const std::string& path, SearchRule rule, LoadedObject& object) const;
  bool try_folders(const Strings& entries, size_t owner, SearchRule rule,
                   LoadedObject& object) const;
  bool search_elf(LoadedObject& object) const;
  bool search_windows(LoadedObject& object) const;
  size_t add(const std::string& name, size_t requester);
  void load_needs();

  LoaderSettings settings_;

  std::vector<LoadedObject> objects_;
  size_t expanded_ = 0;
};

}  // namespace gpustack
