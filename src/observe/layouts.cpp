#include "observe/layouts.h"

#include "base/paths.h"
#include "observe/loading.h"

namespace gpustack {
namespace {

constexpr std::string_view kAnyDigit = "[0-9]";

std::string filled_in(const System& system, std::string pattern, int cuda_major) {
  const std::string& cpu = system.cpu();
  pattern = replace_all(pattern, "{cuda}", cuda_major == 0 ? "[0-9]*" : std::to_string(cuda_major));
  pattern = replace_all(pattern, "{triplet}", triplet_of(cpu));
  pattern = replace_all(pattern, "{server_cpu}", cpu == "aarch64" ? "sbsa" : cpu);
  pattern = replace_all(pattern, "{windows_cpu}", cpu == "aarch64" ? "arm64" : "x64");
  return replace_all(pattern, "{cpu}", cpu);
}

std::string defined_as(const std::string& header, const std::string& macro) {
  for (const std::string& line : split_list(header, "\n")) {
    if (line[0] != '#' || !contains(line, macro)) continue;
    const Strings words = split_list(line, "# \t()");
    if (words.size() > 2 && words[0] == "define" && words[1] == macro) return words[2];
  }
  return macro;
}

}  // namespace

bool fits_wildcards(std::string_view name, std::string_view pattern) {
  // On a misfit, the last star takes one more character.
  size_t after_star = std::string_view::npos;
  size_t star_end = 0;
  size_t at = 0;
  for (size_t next = 0; next < name.size();) {
    const bool wants_digit = starts_with(pattern.substr(at), kAnyDigit);
    if (at < pattern.size() && pattern[at] == '*') {
      after_star = ++at;
      star_end = next;
    } else if (wants_digit ? is_digits(name.substr(next, 1))
                           : at < pattern.size() && pattern[at] == name[next]) {
      at += wants_digit ? kAnyDigit.size() : 1;
      ++next;
    } else if (after_star == std::string_view::npos) {
      return false;
    } else {
      at = after_star;
      next = ++star_end;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

Strings match_layouts(const System& system, const std::string& folder, const Strings& patterns,
                      int cuda_major) {
  Strings all;
  for (const std::string& pattern : patterns) {
    Strings paths{folder};
    for (const std::string& piece : split(filled_in(system, pattern, cuda_major), "/")) {
      if (piece == ".") continue;
      const size_t wildcard = piece.find_first_of("*[");
      Strings deeper;
      for (const std::string& path : paths) {
        if (wildcard == std::string::npos) {
          if (system.kind(path + "/" + piece) != os::FileKind::Absent)
            deeper.push_back(path + "/" + piece);
          continue;
        }
        for (const std::string& entry : system.entries_starting(path, piece.substr(0, wildcard))) {
          if (fits_wildcards(file_name(entry), piece)) deeper.push_back(entry);
        }
      }
      paths = deeper;
    }
    for (const std::string& path : paths) add_unique(all, path);
  }
  return all;
}

Version observe_header_version(const System& system, const LibraryKind& kind,
                               const std::string& include) {
  for (const std::string& name : kind.version_headers) {
    const std::string header = system.read_text(include + "/" + name);
    Strings numbers;
    // A macro may name another one, which holds the number.
    for (const std::string& macro : kind.version_macros)
      numbers.push_back(defined_as(header, defined_as(header, macro)));
    const Version version = parse_version(join(numbers, "."));
    if (version.known()) return version;
  }
  return {};
}

std::string wheel_record_of(const System& system, const LibraryKind& kind,
                            const std::string& path) {
  const std::string site = site_packages_around(path);
  if (site.empty()) return {};
  const std::string pattern = replace_all(kind.wheel, "-", "_") + "-*.dist-info";
  const Strings records = match_layouts(system, site, {pattern}, 0);
  return records.size() == 1 ? records[0] : "";
}

std::string library_file_in(const System& system, const LibraryKind& kind,
                            const std::string& folder) {
  const std::string start = (system.is_windows() ? "" : "lib") + kind.stem;
  std::string link = folder + "/" + start + ".so";
  if (system.is_file(link)) return link;
  std::string runtime;
  for (const std::string& path : system.entries_starting(folder, start)) {
    if (kind_of_file(file_name(path)) != &kind) continue;
    if (stem_of_file(file_name(path)) == kind.stem) return path;
    if (runtime.empty()) runtime = path;
  }
  return runtime;
}

}  // namespace gpustack
