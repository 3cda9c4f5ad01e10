#include "model/library_table.h"

#include "base/record.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/table.h"

namespace gpustack {
namespace {

constexpr const char* kLibraryRecords[] = {
#include "library_records.inc"
};

LateFiles read_late_files(const std::string& row) {
  const Strings cells = cells_of(row, 4);
  return {parse_version(cells[0]), cells[1] == "required", split_list(cells[2], " "), cells[3]};
}

LibraryRelease read_release(const std::string& row) {
  const Strings cells = cells_of(row, 6);
  const Strings run = split(cells[0], "-");
  return {parse_version(run.front()),
          parse_version(run.back()),
          split_list(cells[1], " "),
          split_list(cells[2], " "),
          cells[3] == "verified",
          split(cells[4], " ")[0],
          parse_version(line_after(cells[4], " ")).major,
          cells[5]};
}

Strings second_words(const Strings& rows) {
  return mapped(rows, [](const std::string& row) { return line_after(row, " "); });
}

LibraryKind read_kind(const Record& data) {
  LibraryKind kind;
  kind.key = data.get("NAME");
  kind.title = data.get("TITLE");
  kind.stem = data.get("STEM");
  kind.runtime_stems = second_words(data.list("RUNTIMES"));
  kind.component_stems = second_words(data.list("COMPONENTS"));
  kind.header = data.get("HEADER");
  kind.header_patterns = data.list("HEADERS");
  kind.is_framework = has(data.list("TRAITS"), "framework");
  kind.version_headers = data.list("VERSION_HEADERS");
  kind.version_macros = data.list("VERSION_MACROS");
  kind.root_variables = data.list("ROOT_VARIABLES");
  append(kind.root_variables, data.list("HINT_VARIABLES"));
  kind.layouts = {data.list("BASE_DIRECTORIES"),    data.list("SITE_DIRECTORIES"),
                  data.list("WHEEL_DIRECTORIES"),   data.list("HEADER_DIRECTORIES"),
                  data.list("LIBRARY_DIRECTORIES"), data.list("WINDOWS_DIRECTORIES")};
  kind.wheel = data.get("WHEEL");
  kind.parts = mapped(data.list("PARTS"), read_late_files);
  kind.reduced_parts = data.list("REDUCED_PARTS");
  kind.versioned_parts_from = parse_version(data.get("VERSIONED_PARTS_FROM"));
  kind.opens = mapped(data.list("OPENS"), read_late_files);
  const Strings resource = cells_of(data.get("RESOURCE"), 3);
  kind.resource_from = parse_version(resource[0]);
  kind.resource = resource[1];
  kind.resource_purpose = resource[2];
  kind.zlib_releases = data.list("ZLIB_RELEASES");
  kind.version_symbol = data.list("VERSION_SYMBOL");
  kind.version_text = data.get("VERSION_TEXT");
  kind.version_function = data.get("VERSION_FUNCTION");
  kind.minor_rule_from = parse_version(data.get("MINOR_RULE_FROM"));
  kind.has_own_runtime = has(data.list("TRAITS"), "own-runtime");
  kind.needs_exact_gpu = has(data.list("TRAITS"), "exact-gpus");
  kind.dll_names_cuda = !data.get("DLL_NAMES").empty();
  kind.newest_known = parse_version(data.get("NEWEST"));
  for (const std::string& row : data.list("RELEASES")) kind.published.push_back(read_release(row));
  if (!has(data.list("TRAITS"), "open-source")) kind.releases = kind.published;
  return kind;
}

int lowest_of(const std::string& range) { return parse_int(split(range, "-").front()).value_or(0); }
int highest_of(const std::string& range) { return parse_int(split(range, "-").back()).value_or(0); }

}  // namespace

std::vector<Version> LibraryRelease::releases() const {
  std::vector<Version> all;
  for (Version each = first; each <= last; ++each.minor) all.push_back(each);
  return all;
}

bool LibraryRelease::includes(const Version& version) const {
  return compare_known(version, first) >= 0 && compare_known(version, last) <= 0;
}

bool LibraryRelease::serves(const Version& cuda) const {
  return any_of(built_for, [&](const std::string& level) {
    return compare_known(parse_version(level), compatibility_level(cuda)) == 0;
  });
}

int LibraryRelease::min_sm() const { return lowest_of(gpus.front()); }
int LibraryRelease::max_sm() const { return highest_of(gpus.back()); }

bool LibraryRelease::lists(int sm) const {
  return any_of(gpus, [&](const std::string& range) {
    const int highest = highest_of(range);
    return sm >= lowest_of(range) &&
           (highest == 0 || sm <= highest || sm == current_name_of(highest));
  });
}

bool LibraryRelease::surely_lacks(int sm) const {
  // A row may omit a Tegra, or a GPU between two that it lists.
  return sm < min_sm() ? verified : max_sm() != 0 && sm > max_sm() && !is_tegra(sm);
}

Strings cuda_levels_of(const std::vector<LibraryRelease>& rows, const Version& release) {
  Strings levels;
  for (const LibraryRelease& row : rows) {
    for (const std::string& level : row.includes(release) ? row.built_for : Strings())
      add_unique(levels, level);
  }
  return levels;
}

std::string LibraryKind::require_option() const { return "GPUSTACK_REQUIRE_" + upper(key); }

bool LibraryKind::knows_cuda(int major) const {
  return any_of(published, [&](const LibraryRelease& row) {
    return parse_version(row.built_for.back()).major >= major;
  });
}

bool LibraryKind::opens_zlib(const Version& version) const {
  return zlib_releases.size() == 2 && version.parts > 1 &&
         version >= parse_version(zlib_releases[0]) && version < parse_version(zlib_releases[1]);
}

std::string LibraryKind::wheel_for(int cuda_major) const {
  return replace_all(wheel, "{cuda}", std::to_string(cuda_major));
}

std::string LibraryKind::part_file(const std::string& part, int major, bool windows) const {
  return windows ? stem + "_" + part + "64_" + std::to_string(major) + ".dll"
                 : "lib" + stem + "_" + part + ".so." + std::to_string(major);
}

Strings LibraryKind::part_files(const Version& version, bool windows, bool only_required) const {
  Strings names;
  for (const LateFiles& row : parts) {
    if (version.major != row.from.major || version < row.from || (only_required && !row.required))
      continue;
    for (const std::string& part : row.stems)
      names.push_back(part_file(part, version.major, windows));
  }
  return names;
}

Version LibraryKind::first_with_part(const std::string& name, int major) const {
  for (const LateFiles& row : parts) {
    if (row.from.major == major && has(row.stems, line_after(stem_of_file(name), stem + "_")))
      return row.from;
  }
  return {};
}

bool LibraryKind::supports(const LibraryRelease& row, int sm) const {
  // Machine code serves the rest of its generation, unless the library checks the GPU itself.
  return row.lists(sm) || (!needs_exact_gpu && sm > row.max_sm() && sm / 10 == row.max_sm() / 10);
}

bool LibraryKind::supports_all(const LibraryRelease& row, const Gpus& gpus) const {
  return all_of(gpus, [&](const Gpu& gpu) { return supports(row, gpu.sm); });
}

const std::vector<LibraryKind>& component_kinds() {
  static const std::vector<LibraryKind> kinds =
      mapped(Strings(std::begin(kLibraryRecords), std::end(kLibraryRecords)),
             [](const std::string& text) { return read_kind(Record(text)); });
  return kinds;
}

const std::vector<LibraryKind>& library_kinds() {
  static const std::vector<LibraryKind> kinds =
      filtered(component_kinds(), [](const LibraryKind& kind) { return !kind.is_framework; });
  return kinds;
}

const LibraryKind* kind_with_key(const std::string& key) {
  return first_with(library_kinds(), &LibraryKind::key, key);
}

bool is_dll(const std::string& name) { return ends_with(lower(name), ".dll"); }

std::string stem_of_file(const std::string& name) {
  if (is_dll(name)) {
    const std::string base = name.substr(0, name.size() - 4);
    return base.substr(0, base.find_last_not_of("0123456789_") + 1);
  }
  const size_t suffix = ends_with(name, ".so") ? name.size() - 3 : name.find(".so.");
  if (!starts_with(name, "lib") || suffix == std::string::npos) return {};
  std::string stem = name.substr(3, suffix - 3);
  constexpr size_t kHashLength = 9;  // With its hyphen.
  while (stem.size() > kHashLength && stem[stem.size() - kHashLength] == '-' &&
         stem.find_first_not_of("0123456789abcdef", stem.size() - kHashLength + 1) ==
             std::string::npos) {
    stem.resize(stem.size() - kHashLength);
  }
  return stem;
}

const LibraryKind* kind_of_file(const std::string& name) {
  const std::string stem = lower(stem_of_file(name));
  return first_of(library_kinds(), [&](const LibraryKind& kind) {
    return stem == lower(kind.stem) || has(kind.runtime_stems, stem);
  });
}

const LibraryKind* kind_of_part(const std::string& name) {
  const std::string stem = stem_of_file(name);
  return first_of(library_kinds(), [&](const LibraryKind& kind) {
    return !kind.parts.empty() && starts_with(stem, kind.stem + "_") && !contains(stem, "frontend");
  });
}

const LibraryKind* kind_with_file(const std::string& name) {
  return first_of(library_kinds(), [&](const LibraryKind& kind) {
    return &kind == kind_of_file(name) || &kind == kind_of_part(name) ||
           has(kind.component_stems, stem_of_file(name));
  });
}

const LibraryKind* kind_of_resource(const std::string& name) {
  return first_of(library_kinds(), [&](const LibraryKind& kind) {
    return !kind.resource.empty() && contains(name, kind.resource);
  });
}

bool is_driver_library(const std::string& name) {
  const std::string stem = lower(stem_of_file(name));
  return stem == "cuda" || stem == "nvcuda" || stem == "nvml" || starts_with(stem, "nvidia-") ||
         stem == "nvcuvid" || stem == "nvoptix";
}

bool is_visual_cpp_runtime(const std::string& name) {
  return has({"msvcp", "vcruntime", "vcomp", "concrt", "msvcp140_atomic_wait",
              "msvcp140_codecvt_ids"},
             lower(stem_of_file(name))) &&
         contains(name, "140");
}

bool is_nvidia_library(const std::string& name) {
  static const Strings toolkits = split(
      "cudart cublas cufft cufile curand cusolver cusparse cupti npp nvblas nvfatbin nvjitlink "
      "nvjpeg nvrtc nvshmem nvtoolsext nvvm myelin tensorrt_",
      " ");
  const std::string stem = lower(stem_of_file(name));
  for (const LibraryKind& kind : library_kinds()) {
    if (starts_with(stem, lower(kind.stem)) || has(mapped(kind.component_stems, lower), stem))
      return true;
  }
  return is_driver_library(name) || starts_with_any(stem, toolkits);
}

}  // namespace gpustack
