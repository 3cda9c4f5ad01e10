#include "base/paths.h"

#include "base/text.h"

namespace gpustack {

std::string parent_path(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string file_name(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

bool is_absolute(std::string_view path) {
  return starts_with(path, "/") || (path.size() > 2 && path[1] == ':' && path[2] == '/');
}

bool is_within(std::string_view path, std::string_view folder) {
  return !folder.empty() && starts_with(path, folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder.back() == '/');
}

std::string normalize_path(std::string_view path) {
  Strings kept;
  for (const std::string& piece : split(path, "/")) {
    if (piece == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (!piece.empty() && piece != ".") {
      kept.push_back(piece);
    }
  }
  // Two leading slashes name a Windows share.
  const size_t slashes = starts_with(path, "//") ? 2 : starts_with(path, "/") ? 1 : 0;
  const std::string result = std::string(slashes, '/') + join(kept, "/");
  return result.empty() && !path.empty() ? "." : result;
}

}  // namespace gpustack
