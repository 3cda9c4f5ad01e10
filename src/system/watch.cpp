#include "system/watch.h"

#include <map>

#include "system/os.h"

namespace gpustack {
namespace {

/// From a kind's letter followed by a name, to its state.
std::map<std::string, std::string>& watch_list() {
  static std::map<std::string, std::string> list;
  return list;
}

bool has_failed = false;
bool is_watching = true;

std::string state_of(const std::string& key) {
  const std::string name = key.substr(1);
  const auto what = static_cast<Watched>(key[0]);
  if (what == Watched::Target) return hash_text(os::resolve(name));
  if (what == Watched::Variable) {
    const std::optional<std::string> value = os::get_env(name);
    return value ? hash_text(*value) : "unset";
  }
  const os::FileStatus status = os::status(name);
  const std::string kind = std::to_string(static_cast<int>(status.kind));
  return what == Watched::Kind ? kind : kind + "/" + status.identity;
}

}  // namespace

void watch(Watched what, const std::string& name) {
  if (!is_watching) return;
  const std::string key = static_cast<char>(what) + name;
  std::string& state = watch_list()[key];
  if (state.empty()) state = state_of(key);
}

void watch_nothing() { is_watching = false; }
void watch_failure() { has_failed = true; }
bool saw_failure() { return has_failed; }

Strings watched_states() {
  Strings lines;
  for (const auto& [key, state] : watch_list()) lines.push_back(state + " " + key);
  return lines;
}

bool states_hold(const Strings& states) {
  for (const std::string& line : states) {
    const size_t blank = line.find(' ');
    if (blank == std::string::npos || blank + 1 == line.size()) return false;
    if (state_of(line.substr(blank + 1)) != line.substr(0, blank)) return false;
  }
  for (const std::string& line : states) {
    const size_t blank = line.find(' ');
    watch_list()[line.substr(blank + 1)] = line.substr(0, blank);
  }
  return true;
}

std::string hash_text(std::string_view text) {
  uint64_t hash = 14695981039346656037ULL;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 1099511628211ULL;
  return std::to_string(hash);
}

}  // namespace gpustack
