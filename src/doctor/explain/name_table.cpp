#include "doctor/explain/name_table.h"

#include "model/library_table.h"
#include "model/table.h"

namespace gpustack {
namespace {

constexpr unsigned char kCudaNames[] = {
#include "cuda_names.inc"
};
constexpr unsigned char kLibraryNames[] = {
#include "cuda_libraries_names.inc"
};
constexpr unsigned char kCudnnNames[] = {
#include "cudnn_names.inc"
};

template <size_t Size>
std::string_view text_of(const unsigned char (&bytes)[Size]) {
  return {reinterpret_cast<const char*>(bytes), Size};
}

/// In the order of name_tables().
std::vector<std::string_view> name_files() {
  return {text_of(kCudaNames), text_of(kLibraryNames), text_of(kCudnnNames)};
}

std::vector<Version> versions_in(const std::string& text) {
  return mapped(split_list(text, " "), parse_version);
}

struct IndexedName {
  std::string_view name;
  std::string_view cells;  ///< Those of its row that stand before the names.
  size_t table = 0;

  bool operator<(const IndexedName& other) const { return name < other.name; }
};

void index_row(std::string_view row, size_t table, std::vector<IndexedName>& index) {
  const std::string_view cells = row.substr(0, row.rfind('|'));
  for (size_t at = row.find_first_not_of(" \r", cells.size() + 1); at < row.size();) {
    const size_t end = row.find_first_of(" \r", at);
    index.push_back({row.substr(at, end - at), cells, table});
    at = row.find_first_not_of(" \r", end);
  }
}

std::vector<IndexedName> read_index() {
  std::vector<IndexedName> index;
  size_t table = 0;
  for (std::string_view text : name_files()) {
    while (!text.empty()) {
      const std::string_view row = text.substr(0, text.find('\n'));
      if (!starts_with(row, "#")) index_row(row, table, index);
      text.remove_prefix(std::min(row.size() + 1, text.size()));
    }
    ++table;
  }
  std::stable_sort(index.begin(), index.end());
  return index;
}

}  // namespace

Version NameTable::before(const Version& release) const {
  const auto at = std::lower_bound(releases.begin(), releases.end(), release);
  return at == releases.begin() ? Version() : at[-1];
}

Version NameTable::after(const Version& release) const {
  const auto at = std::upper_bound(releases.begin(), releases.end(), release);
  return at == releases.end() ? Version() : *at;
}

const std::vector<NameTable>& name_tables() {
  const auto releases = [](size_t table) {
    return versions_in(line_after(name_files()[table], "# releases:"));
  };
  static const std::vector<NameTable> tables = {{"CUDA", "CUDA", releases(0)},
                                                {"CUDA", "CUDA", releases(1)},
                                                {"cuDNN", "CUDNN", releases(2)}};
  return tables;
}

std::vector<NameHistory> history_of(const std::string& name) {
  static const std::vector<IndexedName> index = read_index();
  const auto [begin, end] = std::equal_range(index.begin(), index.end(), IndexedName{name, {}, 0});
  std::vector<NameHistory> history;
  // A name that two tables have is the first one's.
  for (auto each = begin; each != end && each->table == begin->table; ++each) {
    const Strings cells = cells_of(std::string(each->cells));
    history.push_back({&name_tables()[each->table], parse_version(cells[0]),
                       parse_version(cells[1]), versions_in(cells[2])});
  }
  return history;
}

bool looks_like_nvidias(const std::string& name) {
  static const Strings spaces = split(
      "cuda cub thrust nvcuda cooperative_groups nvinfer1 nvonnxparser nvcaffeparser1 nvuffparser "
      "cudnn_frontend cutlass cute",
      " ");
  static const Strings prefixes = [] {
    Strings all = split(
        "cu cuda cublas cusparse cusolver cufft curand cupti nvml nvrtc nvtx nvjpeg npp nppi", " ");
    for (const LibraryKind& kind : library_kinds()) all.push_back(kind.stem);
    return all;
  }();
  if (has(spaces, name.substr(0, name.find("::")))) return true;
  if (starts_with_any(name, {"__nv_", "PFN_cu", "CUB_", "THRUST_"})) return true;
  // The driver's types are written as in CUresult.
  if (name.size() > 2 && starts_with(name, "CU") && name[2] >= 'a') return true;
  return any_of(prefixes, [&](const std::string& prefix) {
    const char next = name.size() > prefix.size() ? name[prefix.size()] : ' ';
    return (starts_with(name, prefix) && next >= 'A' && next <= 'Z') ||
           starts_with(name, upper(prefix) + "_");
  });
}

}  // namespace gpustack
