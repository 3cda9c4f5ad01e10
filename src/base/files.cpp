#include "base/files.h"

#include <array>
#include <map>

#include "base/paths.h"
#include "base/watch.h"

namespace gpustack {
namespace {

/// Pads numbers, so that cuda-9.2 sorts before cuda-10.0.
std::string natural_key(const std::string& name) {
  std::string key;
  std::string digits;
  for (const char c : name + '\0') {
    if (c >= '0' && c <= '9') {
      digits += c;
      continue;
    }
    if (!digits.empty() && digits.size() < 9) key.append(9 - digits.size(), '0');
    key.append(digits).push_back(c);
    digits.clear();
  }
  return key + name;
}

std::string native_path(const std::string& text) {
  return os::kWindows ? replace_all(replace_all(text, "\\", "/"), "\"", "") : text;
}

}  // namespace

os::FileKind file_kind(const std::string& path) {
  watch(Watched::Kind, path);
  return os::status(path).kind;
}

bool is_file(const std::string& path) { return file_kind(path) == os::FileKind::File; }
bool is_folder(const std::string& path) { return file_kind(path) == os::FileKind::Folder; }

std::string real_path(const std::string& path) {
  watch(Watched::Target, path);
  const std::string resolved = os::resolve(path);
  return resolved.empty() ? path : resolved;
}

bool same_file(const std::string& a, const std::string& b) {
  return a == b || real_path(a) == real_path(b);
}

std::string first_file(const Strings& paths) {
  for (const std::string& path : paths) {
    if (is_file(path)) return path;
  }
  return {};
}

Strings entries_starting(const std::string& folder, const std::string& prefix) {
  watch(Watched::Identity, folder);
  std::map<std::string, std::string> sorted;
  for (const std::string& name : os::list(folder)) {
    if (starts_with(name, prefix)) sorted[natural_key(name)] = name;
  }
  const std::string base = ends_with(folder, "/") ? folder : folder + "/";
  Strings paths;
  for (auto entry = sorted.end(); entry != sorted.begin();)
    paths.push_back(base + (--entry)->second);
  return paths;
}

std::string read_unwatched(const std::string& path) {
  std::string text;
  // Opening a pipe would block.
  std::FILE* file = os::status(path).kind == os::FileKind::File ? os::open(path, "rb") : nullptr;
  if (file == nullptr) return text;
  std::array<char, 16384> buffer{};
  while (text.size() < kMaxTextFile) {
    const size_t count = std::fread(buffer.data(), 1, buffer.size(), file);
    text.append(buffer.data(), count);
    if (count < buffer.size()) break;
  }
  std::fclose(file);
  return text;
}

std::string denied_within(const std::string& folder) {
  for (const std::string& path : os::denied_paths()) {
    if (!is_within(path, folder) && !is_within(folder, path)) continue;
    watch_failure();  // Permissions change unseen.
    return path;
  }
  return {};
}

std::string read_text(const std::string& path) {
  watch(Watched::Identity, path);
  return read_unwatched(path);
}

bool write_text(const std::string& path, const std::string& content) {
  if (!content.empty() && read_unwatched(path) == content) return true;
  std::FILE* file = os::open(path, "wb");
  if (file == nullptr) return false;
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  return std::fclose(file) == 0 && written;
}

bool env_is_set(const std::string& name) {
  watch(Watched::Variable, name);
  return os::get_env(name).has_value();
}

std::string env(const std::string& name) {
  watch(Watched::Variable, name);
  return os::get_env(name).value_or("");
}

std::string env_path(const std::string& name) {
  return normalize_path(native_path(trim(env(name))));
}

Strings env_paths(const std::string& name) {
  return split_list(native_path(env(name)), os::kPathSeparator);
}

ProcessResult ask_program(const Strings& command, int time_limit_seconds) {
  watch(Watched::Identity, command[0]);
  ProcessResult result = run_process(command, time_limit_seconds);
  if (!result.succeeded()) watch_failure();
  return result;
}

std::string find_program(const std::string& name) {
  const std::string path = native_path(name);
  if (contains(path, "/")) return first_file({path, path + os::kProgramSuffix});
  for (const std::string& folder : env_paths("PATH")) {
    const std::string base = normalize_path(folder + "/" += path);
    std::string found = first_file({base + os::kProgramSuffix, base});
    if (!found.empty()) return found;
  }
  return {};
}

}  // namespace gpustack
