// What the standard library does alike on every system.
#include "base/os.h"

#include <filesystem>

namespace gpustack::os {

Strings list(const std::string& folder) {
  Strings names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(std::filesystem::u8path(folder), error), end;
       !error && entry != end; entry.increment(error)) {
    names.push_back(entry->path().filename().u8string());
  }
  if (error == std::errc::permission_denied) add_unique(denied_paths(), folder);
  return names;
}

Strings& denied_paths() {
  static Strings paths;
  return paths;
}

std::string current_folder() { return resolve("."); }

}  // namespace gpustack::os
