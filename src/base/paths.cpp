#include "base/paths.h"

#include <filesystem>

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
  std::string normal = std::filesystem::u8path(path).lexically_normal().generic_u8string();
  if (normal.size() > 1 && normal.back() == '/') normal.pop_back();
  // Two leading slashes name a Windows share, which not every standard library knows.
  return starts_with(path, "//") && !starts_with(normal, "//") ? "/" + normal : normal;
}

std::string site_packages_around(std::string_view path) {
  const size_t end = path.rfind("-packages/");
  return end == std::string_view::npos ? "" : std::string(path.substr(0, end)) + "-packages";
}

}  // namespace gpustack
