#include "binary/loader_cache.h"

#include "binary/bytes.h"

namespace gpustack {
namespace {

Strings search_loader_cache(std::string_view cache, std::string_view name, bool whole_name,
                            const std::string& cpu) {
  const uint32_t cpu_flags = cpu == "x86_64"    ? 0x303
                             : cpu == "aarch64" ? 0xA03
                             : cpu == "ppc64le" ? 0x503
                                                : 0;
  constexpr size_t kHeaderSize = 48;
  constexpr size_t kEntrySize = 24;
  constexpr size_t kMaxMatches = 256;
  Strings paths;
  // Before glibc 2.32 a table in an older format comes first.
  const size_t start = cache.find("glibc-ld.so.cache1.1");
  if (start == std::string_view::npos) return paths;
  cache.remove_prefix(start);
  size_t at = kHeaderSize;
  for (uint32_t left = u32(cache, 20); left > 0 && at + kEntrySize <= cache.size();
       --left, at += kEntrySize) {
    const size_t key = u32(cache, at + 4);
    if (key >= cache.size() || cache.compare(key, name.size(), name) != 0) continue;
    const bool is_other_cpus = cpu_flags != 0 && u32(cache, at) != cpu_flags;
    if (is_other_cpus || (whole_name && string_at(cache, key) != name)) continue;
    paths.emplace_back(string_at(cache, u32(cache, at + 8)));
    if (paths.size() == kMaxMatches) break;
  }
  return paths;
}

}  // namespace

Strings look_up_in_loader_cache(std::string_view cache, std::string_view name,
                                const std::string& cpu) {
  return search_loader_cache(cache, name, true, cpu);
}

Strings list_loader_cache(std::string_view cache, std::string_view prefix) {
  return search_loader_cache(cache, prefix, false, "");
}

}  // namespace gpustack
