// What the standard library does alike on every system.
#include "system/os.h"

#include <array>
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

std::string link_target(const std::string& path) {
  std::error_code error;
  return std::filesystem::read_symlink(std::filesystem::u8path(path), error).generic_u8string();
}

bool make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(std::filesystem::u8path(path), error);
  return status(path).kind == FileKind::Folder;
}

bool make_link(const std::string& path, const std::string& target) {
  std::error_code error;
  std::filesystem::create_symlink(std::filesystem::u8path(target), std::filesystem::u8path(path),
                                  error);
  return !error || link_target(path) == target;
}

bool publish(const std::string& draft, const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  fs::permissions(fs::u8path(draft),
                  fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add, error);
  fs::rename(fs::u8path(draft), fs::u8path(path), error);
  return !error;
}

std::string read(const std::string& path, size_t limit) {
  std::string text;
  // Opening a pipe would block.
  std::FILE* file = status(path).kind == FileKind::File ? open(path, "rb") : nullptr;
  if (file == nullptr) return text;
  std::array<char, 16384> buffer{};
  for (size_t count = buffer.size(); count == buffer.size() && text.size() < limit;) {
    count = std::fread(buffer.data(), 1, buffer.size(), file);
    text.append(buffer.data(), count);
  }
  std::fclose(file);
  return text;
}

std::string cpu() {
#if defined(__aarch64__) || defined(_M_ARM64)
  return "aarch64";
#elif defined(__powerpc64__)
  return "ppc64le";
#else
  return "x86_64";
#endif
}

Strings hardware_levels() {
  Strings levels;
#if defined(__x86_64__) && defined(__GNUC__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl"))
    add_unique(levels, "x86-64-v4");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    add_unique(levels, "x86-64-v3");
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"))
    add_unique(levels, "x86-64-v2");
#endif
  return levels;
}

std::string loader_platform() {
#if defined(__x86_64__) && defined(__GNUC__)
  if (__builtin_cpu_is("intel") && has(hardware_levels(), "x86-64-v3")) return "haswell";
#endif
  return cpu();
}

}  // namespace gpustack::os
