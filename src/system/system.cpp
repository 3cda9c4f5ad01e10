#include "system/system.h"

#include "base/paths.h"
#include "system/watch.h"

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

bool has_drive(const std::string& path) { return path.size() > 1 && path[1] == ':'; }

std::string below(const std::string& folder, const std::string& name) {
  return ends_with(folder, "/") ? folder + name : folder + "/" + name;
}

}  // namespace

struct System::Memory {
  // By the paths on the host.
  std::map<std::string, Binary> binaries;
  std::map<std::string, Exports> exports;
  std::map<std::string, Fatbin> fatbins;
  std::map<std::string, Strings> names;
  Variables spellings;  ///< For each directory that was listed: its names, by their lower case.
  Variables followed;   ///< By the root or the drives, and then the path.
};

System::System() : memory_(std::make_shared<Memory>()) {}

System System::host() {
  System system;
  system.platform_ = {os::cpu(), os::kWindows};
  return system;
}

System System::rooted(const std::string& root, const Platform& platform) {
  System system;
  system.platform_ = platform;
  system.root_ = root == "/" ? "/." : root;
  system.runs_programs_ = false;
  system.inherits_variables_ = false;
  if (platform.windows) system.set_windows_folders();
  return system;
}

System System::with_sysroot(const std::string& sysroot) const {
  System system = *this;
  system.sysroot_ = sysroot;
  return system;
}

System System::without_programs() const {
  System system = *this;
  system.runs_programs_ = false;
  return system;
}

System System::windows_at(const std::string& drives, const std::string& cpu) const {
  System system = without_programs();
  system.platform_ = {cpu, true};
  system.drives_ = drives;
  system.inherits_variables_ = false;
  if (!drives.empty()) system.set_windows_folders();
  return system;
}

void System::set_windows_folders() {
  set_variable("SystemRoot", "C:/Windows");
  set_variable("ProgramFiles", "C:/Program Files");
}

void System::set_variable(const std::string& name, const std::optional<std::string>& value) {
  const std::string key = is_windows() ? upper(name) : name;
  variables_.erase(key);
  if (value) variables_[key] = *value;
  add_unique(unset_, key);
}

void System::add_link(const std::string& path, const std::string& target) {
  links_[path] = is_absolute(target) ? target : below(parent_path(path), target);
}

void System::add_text(const std::string& path, const std::string& text) {
  texts_[path] = read_text(path) + text;
}

std::string System::current_folder() const {
  return !is_rooted() ? os::resolve(".") : is_windows() ? "C:/" : "/";
}

/// The host's own rules would follow a link out of the root, and mind the case of Windows' names.
bool System::follows_paths_itself() const { return is_rooted() || (is_windows() && !os::kWindows); }

std::string System::on_host(const std::string& followed) const {
  if (!has_drive(followed)) return root_ + followed;
  const std::string drive = lower(followed.substr(0, 1));
  if (is_rooted()) return drive == "c" ? root_ + followed.substr(2) : "";
  return drives_.empty() ? "" : replace_all(drives_, "?", drive) + followed.substr(2);
}

/// The name as that directory of the host has it, in whatever case; itself if it has none.
std::string System::spelling_in(const std::string& folder, const std::string& name) const {
  Variables& spellings = memory_->spellings;
  if (spellings.emplace(folder + "/", "").second) {
    for (const std::string& each : os::list(folder)) spellings[folder + "/" + lower(each)] = each;
  }
  const auto found = spellings.find(folder + "/" + lower(name));
  return found == spellings.end() ? name : found->second;
}

/// The path as the system's own kernel would resolve it; empty if it leads nowhere.
// NOLINTNEXTLINE(misc-no-recursion): the path's length and `links` bound it.
std::string System::follow(const std::string& path, int& links) const {
  constexpr int kMostLinks = 40;
  constexpr size_t kLongestPath = 4096;
  if (path.empty() || path.size() > kLongestPath) return {};
  if (path == "/" || (has_drive(path) && path.size() == 2)) return path;
  if (!is_absolute(path)) return follow(below(current_folder(), path), links);
  const std::string key = root_ + drives_ + "|" + path;
  if (const auto known = memory_->followed.find(key); known != memory_->followed.end())
    return known->second;

  std::string folder = follow(parent_path(path), links);
  const std::string name = file_name(path);
  if (folder.empty() || name.empty() || name == ".") return folder;
  if (name == "..") return contains(folder, "/") ? parent_path(folder) : folder;
  std::string found = below(folder, name);
  const std::string target = is_rooted() ? os::link_target(on_host(found)) : "";
  if (!target.empty()) {
    found = ++links > kMostLinks
                ? ""
                : follow(is_absolute(target) ? target : below(folder, target), links);
  } else if (os::status(on_host(found)).kind == os::FileKind::Absent) {
    const std::string other = is_windows() ? spelling_in(on_host(folder), name) : name;
    found = other == name ? "" : follow(below(folder, other), links);
  }
  if (links <= kMostLinks) memory_->followed[key] = found;
  return found;
}

std::string System::native(const std::string& path) const {
  const auto link = links_.find(path);
  const std::string& meant = link == links_.end() ? path : link->second;
  if (!follows_paths_itself()) return meant;
  int links = 0;
  const std::string followed = follow(meant, links);
  return followed.empty() ? "" : on_host(followed);
}

os::FileKind System::kind(const std::string& path) const {
  const std::string file = native(path);
  watch(Watched::Kind, file);
  if (!file.empty() || !is_rooted()) return os::status(file).kind;
  return is_link(path) ? os::FileKind::DanglingLink : os::FileKind::Absent;
}

bool System::is_file(const std::string& path) const { return kind(path) == os::FileKind::File; }
bool System::is_folder(const std::string& path) const { return kind(path) == os::FileKind::Folder; }

bool System::is_link(const std::string& path) const {
  const std::string folder = native(parent_path(path));
  watch(Watched::Identity, folder);
  return !folder.empty() && !os::link_target(below(folder, file_name(path))).empty();
}

uint64_t System::size(const std::string& path) const {
  watch(Watched::Identity, native(path));
  return os::status(native(path)).size;
}

std::string System::real_path(const std::string& path) const {
  const auto link = links_.find(path);
  const std::string& meant = link == links_.end() ? path : link->second;
  watch(Watched::Target, meant);
  int links = 0;
  const std::string resolved = follows_paths_itself() ? follow(meant, links) : os::resolve(meant);
  return resolved.empty() ? path : resolved;
}

bool System::same_file(const std::string& a, const std::string& b) const {
  return a == b || real_path(a) == real_path(b);
}

std::string System::first_file(const Strings& paths) const {
  for (const std::string& path : paths) {
    if (is_file(path)) return path;
  }
  return {};
}

std::string System::denied_within(const std::string& folder) const {
  const std::string wanted = follows_paths_itself() ? on_host(real_path(folder)) : folder;
  for (const std::string& path : os::denied_paths()) {
    if (!is_within(path, wanted) && !is_within(wanted, path)) continue;
    watch_failure();  // Permissions change unseen.
    return is_within(path, root_) ? normalize_path(path.substr(root_.size()) + "/") : path;
  }
  return {};
}

Strings System::list(const std::string& folder) const {
  watch(Watched::Identity, native(folder));
  Strings names = os::list(native(folder));
  for (const Variables* added : {&links_, &texts_}) {
    for (const auto& entry : *added) {
      if (parent_path(entry.first) == folder) add_unique(names, file_name(entry.first));
    }
  }
  return names;
}

Strings System::entries_starting(const std::string& folder, const std::string& prefix) const {
  Variables sorted;
  for (const std::string& name : list(folder)) {
    if (is_windows() ? starts_with(lower(name), lower(prefix)) : starts_with(name, prefix))
      sorted[natural_key(name)] = name;
  }
  Strings paths;
  for (auto entry = sorted.end(); entry != sorted.begin();)
    paths.push_back(below(folder, (--entry)->second));
  return paths;
}

std::string System::read_unwatched(const std::string& path) const {
  if (const auto added = texts_.find(path); added != texts_.end()) return added->second;
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string text = os::read(native(path), kMaxTextFile);
  return starts_with(text, kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

std::string System::read_text(const std::string& path) const {
  watch(Watched::Identity, native(path));
  return read_unwatched(path);
}

Bytes System::bytes(const std::string& path) const {
  const std::string file = native(path);
  watch(Watched::Identity, file);
  const os::FileStatus status = os::status(file);
  // Opening a pipe would block.
  return {status.kind == os::FileKind::File ? os::open(file, "rb") : nullptr, status.size,
          os::seek};
}

const Binary& System::binary(const std::string& path) const {
  if (path.empty()) return kNoBinary;
  const std::string file = native(path);
  const std::string key = file.empty() ? "?" + path : file;
  if (const auto known = memory_->binaries.find(key); known != memory_->binaries.end())
    return known->second;
  const Bytes content = bytes(path);
  Binary binary;
  if (content.is_open()) {
    binary = read_binary(content);
  } else {
    constexpr Fault kByKind[] = {Fault::Absent, Fault::Unreadable, Fault::Directory,
                                 Fault::DanglingLink, Fault::NotRegular};
    binary.damage = {kByKind[static_cast<size_t>(kind(path))]};
  }
  return memory_->binaries.emplace(key, std::move(binary)).first->second;
}

const Exports& System::exports(const std::string& path) const {
  const std::string key = native(path);
  if (const auto known = memory_->exports.find(key); known != memory_->exports.end())
    return known->second;
  return memory_->exports.emplace(key, Exports(bytes(path), binary(path))).first->second;
}

const Fatbin& System::fatbin(const std::string& path, bool search_data) const {
  const std::string key = native(real_path(path));
  if (const auto known = memory_->fatbins.find(key); known != memory_->fatbins.end())
    return known->second;
  return memory_->fatbins.emplace(key, read_fatbin(bytes(path), binary(path), search_data))
      .first->second;
}

const Strings& System::names_in(const std::string& path, const Strings& starts) const {
  const std::string key = native(real_path(path)) + "|" + join(starts, "|");
  if (const auto known = memory_->names.find(key); known != memory_->names.end())
    return known->second;
  return memory_->names[key] = find_names(bytes(path), binary(path).constants(), starts);
}

std::optional<std::string> System::variable(const std::string& name) const {
  const std::string key = is_windows() ? upper(name) : name;
  if (const auto given = variables_.find(key); given != variables_.end()) return given->second;
  if (!inherits_variables_ || has(unset_, key)) return std::nullopt;
  watch(Watched::Variable, name);
  return os::get_env(name);
}

std::string System::env(const std::string& name) const { return variable(name).value_or(""); }

std::string System::plain_path(const std::string& text) const {
  return is_windows() ? replace_all(replace_all(text, "\\", "/"), "\"", "") : text;
}

std::string System::env_path(const std::string& name) const {
  return normalize_path(plain_path(trim(env(name))));
}

Strings System::env_paths(const std::string& name) const {
  return split_list(plain_path(env(name)), is_windows() ? ";" : ":");
}

Strings System::env_roots(const std::string& name) const {
  const std::string value = replace_all(replace_all(env(name), "\\", "/"), "\"", "");
  return is_folder(value) ? Strings{value} : split_list(value, is_windows() ? ";" : ":;");
}

std::string System::find_program(const std::string& name) const {
  const std::string path = plain_path(name);
  if (contains(path, "/")) return first_file({path, path + program_suffix()});
  for (const std::string& folder : env_paths("PATH")) {
    const std::string base = normalize_path(below(folder, path));
    std::string found = first_file({base + program_suffix(), base});
    if (!found.empty()) return found;
  }
  return {};
}

ProcessResult System::run(const Strings& command, int time_limit_seconds) const {
  if (!runs_programs_) return {};
  watch(Watched::Identity, command[0]);
  ProcessResult result = run_process(command, time_limit_seconds);
  if (!result.succeeded()) watch_failure();
  return result;
}

bool write_text(const std::string& path, const std::string& content) {
  if (!content.empty() && os::read(path, content.size() + 1) == content) return true;
  std::FILE* file = os::open(path, "wb");
  if (file == nullptr) return false;
  const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
  return std::fclose(file) == 0 && written;
}

}  // namespace gpustack
