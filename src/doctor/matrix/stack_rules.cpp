#include "doctor/matrix/stack_rules.h"

#include <map>

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/architecture_choice.h"
#include "rules/flag_rules.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

/// The oldest host compilers with which nvcc takes a standard. Source: PG.
struct StandardRow {
  int standard;
  int gcc;
  int clang;
};
constexpr StandardRow kStandards[] = {{14, 5, 3}, {17, 7, 8}, {20, 10, 11}, {23, 14, 18}};

/// Of releases that are given newest first, those that fit as well as the best one does.
template <typename Choice>
Span span_of(const std::vector<Version>& releases, const std::vector<Choice>& choices,
             size_t best) {
  const int major = releases[best].major;
  size_t oldest = best;
  const auto is_of_major = [&](size_t i) {
    return i < releases.size() && releases[i].major == major;
  };
  while (is_of_major(oldest + 1) && choices[oldest + 1] == choices[best]) ++oldest;
  const Version from = is_of_major(oldest + 1) ? releases[oldest] : Version(major);
  if (is_of_major(best - 1)) return {from, releases[best - 1]};
  return {from, from.parts > 1 ? Version(major + 1) : Version()};
}

std::string unknown_release(const std::string& label) {
  return label + " is newer than GpuStack's tables";
}

class StackJudge {
 public:
  StackJudge(const Version& cuda, const Gpus& gpus)
      : cuda_(cuda), release_(cuda.parts > 1 ? find_cuda_release(cuda) : nullptr) {
    toolkit_.compiler_version = cuda;
    stack_.cuda = {cuda};
    stack_.gpus = gpus;
    if (release_ == nullptr) stack_.not_checked.push_back(unknown_release(toolkit_.label()));
    if (release_ != nullptr) toolkit_.host_limits = {release_->max_gcc, release_->max_clang};
    toolkit_.targets = targets_of_release(cuda);
    keep_gpus(toolkit_.label() + " cannot build for ", [&](const Gpu& gpu) {
      // A release beyond the tables may have more than PTX for a new GPU.
      return !code_for_gpu(gpu.sm, toolkit_).empty() &&
             (release_ == nullptr || toolkit_support(cuda, gpu.sm) != Support::None);
    });
  }

  void add(const Axis& axis, const AxisValue& value) {
    if (axis.kind == AxisKind::Compiler) add_compiler(value);
    if (axis.kind == AxisKind::Library && !value.is_absent)
      add_library(*axis.library, value.version);
    if (axis.kind == AxisKind::Standard) add_standard(value.version.major);
  }

  void add(const ToolkitLibrary& library) {
    stack_.toolkit_libraries.push_back(&library);
    if (compare_known(cuda_, library.since) >= 0) return;
    drop(Id::LibraryNotFound, toolkit_.label() + " has no " + library.stem +
                                  ": it came with CUDA " + library.since.str());
  }

  Stack finish() {
    if (stack_.gpus.empty() && !stack_.gpus_left_out.empty())
      drop(Id::GpuUnsupported, join(stack_.notes, "; "));
    return stack_;
  }

 private:
  void drop(Id id, const std::string& reason) {
    if (!stack_.obstacle) stack_.obstacle = Verdict().add(id, reason, "");
  }

  template <typename Test>
  void keep_gpus(const std::string& complaint, Test is_served) {
    const Gpus lost = filtered(stack_.gpus, [&](const Gpu& gpu) { return !is_served(gpu); });
    stack_.gpus = filtered(stack_.gpus, is_served);
    append(stack_.gpus_left_out, lost);
    if (!lost.empty()) stack_.notes.push_back(complaint + join_words(labels_of(lost), "or"));
  }

  [[nodiscard]] std::string compiler_name() const {
    return (stack_.compiler.kind == CompilerKind::Gnu ? "gcc " : "clang ") +
           stack_.compiler.version.str();
  }

  void add_compiler(const AxisValue& value) {
    const bool is_gcc = value.compiler == CompilerKind::Gnu;
    const CudaRelease& limits = release_ == nullptr ? cuda_table().back() : *release_;
    const int newest = is_gcc ? limits.max_gcc : limits.max_clang;
    HostCompiler& host = stack_.compiler;
    host.kind = value.compiler;
    host.version = value.version.known() ? value.version : Version(newest);
    // A GCC came out in the same year as the clang whose number is three higher, or more.
    if (!is_gcc)
      stack_.gcc_for_clang = std::clamp(host.version.major - 3, 7, std::max(7, limits.max_gcc));
    if (is_gcc) host.libstdcxx = host.version.major;
    if (release_ == nullptr) return;
    const int oldest = is_gcc ? limits.min_gcc : limits.min_clang;
    const std::string doubt = host_compiler_doubt(toolkit_, host);
    const std::string start = "nvcc " + cuda_.str() + " cannot compile with " + compiler_name();
    if (host.version.major > newest) {
      drop(Id::HostCompilerUnsupported, start + ": " + doubt);
    } else if (host.version.major < oldest) {
      drop(Id::HostCompilerUnsupported,
           start + ": it needs " + std::to_string(oldest) + " or newer");
    } else if (!doubt.empty()) {
      // A configure run would try it.
      stack_.not_checked.push_back("nvcc " + cuda_.str() + " takes " + compiler_name() +
                                   ", but with some of its updates " + doubt);
    }
  }

  void add_standard(int standard) {
    stack_.standard = standard;
    const HostCompiler& host = stack_.compiler;
    const std::string name = "C++" + std::to_string(standard);
    if (release_ != nullptr && standard > release_->max_standard) {
      drop(Id::BuildSettingUnsupported, "nvcc " + cuda_.str() + " cannot compile " + name +
                                            ": its newest standard is C++" +
                                            std::to_string(release_->max_standard));
    }
    if (host.kind == CompilerKind::Unknown) return;
    for (const StandardRow& row : kStandards) {
      const int oldest = host.kind == CompilerKind::Gnu ? row.gcc : row.clang;
      if (standard != row.standard || host.version.major >= oldest) continue;
      drop(Id::BuildSettingUnsupported, "nvcc cannot compile " + name + " with " + compiler_name() +
                                            ": that needs " + std::to_string(oldest) + " or newer");
    }
    // nvcc 13 lets it pass.
    if (standard < 14 && cuda_.major < 13 && release_ != nullptr && breaks_old_standards(host)) {
      drop(Id::BuildSettingUnsupported, "nvcc " + cuda_.str() + " cannot compile " + name +
                                            " with " + compiler_name() +
                                            ": from 14.3, its headers use C++14");
    }
  }

  [[nodiscard]] bool is_for_this_cuda(const LibraryRelease& row) const {
    // NVIDIA has shipped builds that an unverified row omits.
    return row.serves(cuda_) || (!row.verified && any_of(row.built_for, [&](const auto& level) {
             return parse_version(level).major == cuda_.major;
           }));
  }

  void drop_library(const LibraryKind& kind, const Version& wanted) {
    const Strings levels = cuda_levels_of(kind.published, wanted);
    drop(Id::CudaVersionMismatch, trim(kind.title + " " + wanted.str()) + " is built for CUDA " +
                                      join_words(levels, "and") + ", not for " + toolkit_.label());
  }

  void add_library(const LibraryKind& kind, const Version& wanted) {
    if (compare_known(wanted, kind.newest_known) > 0) {
      stack_.not_checked.push_back(unknown_release(kind.title + " " + wanted.str()));
      stack_.libraries.push_back({&kind, {wanted}});
      return;
    }
    const bool is_known = kind.knows_cuda(cuda_.major);
    if (!is_known && release_ != nullptr)
      stack_.not_checked.push_back("whether " + kind.title + " is built for " + toolkit_.label());
    std::map<Version, const LibraryRelease*, std::greater<>> rows;
    for (const LibraryRelease& row : kind.published) {
      for (const Version& each : row.releases()) {
        if ((!is_known || is_for_this_cuda(row)) && compare_known(each, wanted) == 0)
          rows[each] = &row;
      }
    }
    if (rows.empty()) return drop_library(kind, wanted);
    std::vector<Version> releases;
    std::vector<std::vector<int>> served;
    size_t best = 0;
    for (const auto& [release, row] : rows) {
      releases.push_back(release);
      served.emplace_back();
      for (const Gpu& gpu : stack_.gpus) {
        if (kind.supports(*row, gpu.sm)) served.back().push_back(gpu.sm);
      }
      if (served.back().size() > served[best].size()) best = served.size() - 1;
    }
    stack_.libraries.push_back(
        {&kind, wanted.parts > 1 ? Span{wanted} : span_of(releases, served, best)});
    keep_gpus(
        kind.title + " " + releases[best].str() + " for " + toolkit_.label() + " does not support ",
        [&](const Gpu& gpu) { return kind.supports(*rows[releases[best]], gpu.sm); });
  }

  Version cuda_;
  const CudaRelease* release_;
  Toolkit toolkit_;
  Stack stack_;
};

Stack judge_with(const Version& cuda, const Matrix& matrix, const Combination& values) {
  StackJudge judge(cuda, matrix.gpus);
  for (size_t i = 0; i < values.size(); ++i)
    judge.add(matrix.axes[i], matrix.axes[i].values[values[i]]);
  for (const ToolkitLibrary* library : matrix.toolkit_libraries) judge.add(*library);
  return judge.finish();
}

/// The same for two releases of CUDA if either may stand for the other in a cell.
std::string signature_of(const Stack& stack) {
  if (stack.obstacle) return {};
  std::string text = stack.compiler.label() + " " + std::to_string(stack.not_checked.size());
  for (const Gpu& gpu : stack.gpus) text += " " + gpu.label();
  for (const PlannedLibrary& library : stack.libraries)
    text += " " + library.releases.from.str() + "-" + library.releases.below.str();
  return text;
}

}  // namespace

Stack judge_stack(const Matrix& matrix, const Combination& values) {
  const Version& asked = matrix.axes[0].values[values[0]].version;
  const Version wanted = asked.known() ? asked : newest_known_cuda();
  std::vector<Version> releases;
  for (const CudaRelease& row : cuda_table()) {
    if (row.default_sm != 0 && compare_known(row.cuda, wanted) == 0)
      releases.insert(releases.begin(), row.cuda);
  }
  if (wanted.parts > 1 || releases.empty()) return judge_with(wanted, matrix, values);
  std::vector<Stack> stacks;
  Strings signatures;
  size_t best = 0;
  for (const Version& release : releases) {
    const Stack& stack = stacks.emplace_back(judge_with(release, matrix, values));
    signatures.push_back(signature_of(stack));
    if (!stack.obstacle && (stacks[best].obstacle || stack.gpus.size() > stacks[best].gpus.size()))
      best = stacks.size() - 1;
  }
  stacks[best].cuda = span_of(releases, signatures, best);
  return stacks[best];
}

}  // namespace gpustack
