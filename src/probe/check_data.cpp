#include "probe/check_data.h"

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/library_table.h"
#include "rules/architecture_choice.h"
#include "rules/driver_rules.h"
#include "rules/nvcc_flags.h"

namespace gpustack {
namespace {

std::string table_row(int first, int second, const std::string& text = "") {
  return "{" + std::to_string(first) + ", " + std::to_string(second) + ", \"" +
         replace_all(text, "\"", "\\\"") + "\"}" + (first < 0 ? "" : ", ");
}

std::string definition(const std::string& name, const std::string& value) {
  return "#define GPUSTACK_DETAIL_" + name + " " + value + "\n";
}

int code_of(const Version& cuda) { return cuda.major * 1000 + cuda.minor * 10; }

/// What a program has for a GPU, as check.h numbers it.
enum CodeKind { kNoCode, kMachineCode, kOnlyPtx };

CodeKind code_for(int sm, const Toolkit& toolkit, const std::vector<Images>& parts) {
  CodeKind kind = kMachineCode;
  for (const Images& images : parts) {
    const Fit fit = coverage_of(images, sm).fit;
    if (fit == Fit::None) return kNoCode;
    if (fit == Fit::Ptx) kind = kOnlyPtx;
  }
  return parts.empty() && !toolkit.targets.empty() && sm < toolkit.targets[0] ? kNoCode : kind;
}

/// "compute capability 7.5 (Turing) to 8.9 (Ada), or 12.0 (Blackwell) and newer".
std::string gpus_in_words(const Toolkit& toolkit, const std::vector<Images>& parts, int end) {
  Strings runs;
  std::string first;
  std::string last;
  const auto close = [&] {
    if (!first.empty()) runs.push_back(first == last ? first : first + " to " + last);
    first.clear();
  };
  for (const ArchitectureRow& gpu : architecture_table()) {
    if (code_for(gpu.sm, toolkit, parts) == kNoCode) {
      close();
    } else if (!gpu.tegra || first.empty()) {
      last = capability_text(gpu.sm) + " (" + gpu.family + ")";
      if (first.empty()) first = last;
    }
  }
  if (code_for(end, toolkit, parts) != kNoCode && !first.empty())
    first = last = first + " and newer";
  close();
  return runs.empty() ? "no one GPU in all of its parts"
                      : "compute capability " + join(runs, ", or ");
}

/// Each of the program's `parts` must serve the GPU. With none, any GPU of the toolkit's will do.
std::string code_table(const Toolkit& toolkit, const std::vector<Images>& parts) {
  // After the newest generation that anything names, all GPUs are alike.
  const int newest = std::max(architecture_table().back().sm,
                              toolkit.targets.empty() ? 0 : toolkit.targets.back());
  const int end = newest / 10 * 10 + 10;
  std::string table;
  CodeKind before = kNoCode;
  for (int sm = kOldestSupportedSm; sm <= end; ++sm) {
    const CodeKind kind = code_for(sm, toolkit, parts);
    if (kind != before) table += table_row(sm, kind);
    before = kind;
  }
  return table + table_row(-1, 0, gpus_in_words(toolkit, parts, end));
}

/// The doctor's cause and fix, in a `place` whose bits say container and WSL.
std::string failure_text(int code, unsigned place, bool windows) {
  Machine machine;
  machine.windows = windows;
  machine.container = (place & 1U) != 0;
  machine.wsl = (place & 2U) != 0;
  const Finding finding = driver_error(code, machine);
  const auto sentence = [](const std::string& text) {
    return upper(text.substr(0, 1)) + text.substr(1) + ". ";
  };
  const std::string fix = replace_all(finding.fix.text(), "  # ", ", ");
  // check.h has already given the code, with which the message ends.
  const std::string cause =
      finding.id == Id::DriverMismatch ? sentence(trim(split(finding.message, "(")[0]))
      : finding.details.empty()        ? ""
                                       : sentence("usually, " + finding.details[0].text);
  return cause + (code == kCudaCompatNotSupported ? trim(sentence(fix)) : "To mend it, " + fix);
}

std::string failure_table(bool windows) {
  const std::string unknown = failure_text(1, 0, windows);
  std::string table;
  for (const int code : known_driver_errors()) {
    const std::string anywhere = failure_text(code, 0, windows);
    for (unsigned place = 1; place < (windows ? 1 : 4); ++place) {
      const std::string text = failure_text(code, place, windows);
      if (text != anywhere) table += table_row(code, static_cast<int>(place), text);
    }
    if (anywhere != unknown) table += table_row(code, 0, anywhere);
  }
  return table + table_row(-1, 0, unknown);
}

std::string oldest_gpu_table(const LibraryKind& kind, const Version& cuda) {
  std::string table;
  for (const LibraryRelease& row : kind.published) {
    if (row.verified && row.serves(cuda))
      table += table_row(row.first.major * 100 + row.first.minor, row.min_sm());
  }
  return table + table_row(-1, 0);
}

}  // namespace

std::string check_data(const Toolkit& toolkit, const Architectures& list, bool windows) {
  const Version cuda = toolkit.version().release();
  const Version level = compatibility_level(cuda);
  const CudaRelease* own = find_cuda_release(cuda);
  const CudaRelease* oldest = own == nullptr ? find_cuda_release(level) : own;
  const CudaRelease* ptx = own == nullptr ? nullptr : first_release_with_ptx(own->ptx_isa);
  std::string branches;
  for (const CudaRelease& row : cuda_table()) {
    if (row.cuda < cuda)
      branches +=
          table_row(code_of(row.cuda), 0, " (driver " + std::to_string(row.driver_branch) + ")");
  }
  const std::string newest = "the latest release";
  std::vector<Images> parts;
  if (!list.empty()) parts.push_back(images_of(list, {}));
  return "/* Generated for <gpustack/check.h>, which says what each table means. */\n" +
         definition("OLDEST_CUDA", std::to_string(code_of(level))) +
         definition("OLDEST_DRIVER",
                    "\"" + (oldest == nullptr ? newest : oldest->oldest_driver(windows)) + "\"") +
         definition("PTX_CUDA", std::to_string(code_of(ptx == nullptr ? cuda : ptx->cuda))) +
         definition("PTX_DRIVER",
                    "\"" + (ptx == nullptr ? newest : std::to_string(ptx->driver_branch)) + "\"") +
         definition("DRIVER_BRANCHES", branches + table_row(-1, 0)) +
         definition("DRIVER_ERRORS", failure_table(windows)) +
         definition("CUDNN_GPUS", oldest_gpu_table(*kind_with_key("CUDNN"), cuda)) +
         definition("NCCL_GPUS", oldest_gpu_table(*kind_with_key("NCCL"), cuda)) +
         definition("CODE", code_table(toolkit, parts));
}

std::string check_code(const Toolkit& toolkit, const std::vector<TargetGroup>& targets) {
  std::vector<Images> parts;
  for (const TargetGroup& target : targets) {
    FlagArchitectures asked = architectures_in_flags(target.flags);
    if (target.architectures != "OFF") append(asked.entries, split_list(target.architectures, ";"));
    // Code that cannot be told here must not get a GPU refused.
    Verdict verdict;
    const Architectures list =
        read_architectures(join(asked.entries, ";"), "", toolkit, {}, verdict);
    if (!list.empty() && !asked.has_hidden && !verdict.has_error())
      parts.push_back(images_of(list, {}));
  }
  return code_table(toolkit, parts);
}

std::vector<int> accepted_gpus(const std::string& header, const std::string& id,
                               const Architectures& of_the_tree) {
  const size_t at = header.find(id);
  const std::string table = at != std::string::npos
                                ? line_after(header.substr(at), "#define GPUSTACK_DETAIL_CODE ")
                            : of_the_tree.empty() ? ""
                                                  : code_table({}, {images_of(of_the_tree, {})});
  std::vector<int> accepted;
  for (const ArchitectureRow& gpu : architecture_table()) {
    bool has_code = false;
    for (const std::string& row : split_list(table, "{")) {
      const std::optional<int> first = parse_int(split(row, ",")[0]);
      if (first && *first <= gpu.sm) has_code = parse_int(trim(split(row, ",")[1])) != kNoCode;
    }
    if (has_code) accepted.push_back(gpu.sm);
  }
  return accepted;
}

}  // namespace gpustack
