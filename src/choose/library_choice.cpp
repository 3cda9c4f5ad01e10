#include "choose/library_choice.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "observe/host_compiler.h"
#include "observe/library.h"
#include "observe/python.h"
#include "rules/fixes.h"
#include "rules/gpu_rules.h"
#include "rules/kept_rules.h"
#include "rules/library_rules.h"
#include "rules/option_rules.h"
#include "rules/target_rules.h"

namespace gpustack {
namespace {

/// Best first.
enum class Rank : uint8_t { Sound, Doubtful, OnlyARuntime, Faulty, Blocked };

bool is_misfit(const Finding& finding) {
  return finding.severity == Severity::Error ||
         (finding.severity == Severity::Warning &&
          (finding.id == Id::CudaVersionMismatch || finding.id == Id::GpuUnsupported));
}

/// The numbers of the candidates that may be taken, best first.
std::vector<size_t> running_order(const LibraryRequest& request) {
  std::vector<size_t> numbers;
  for (const std::string& number : request.order.value_or(Strings()))
    numbers.push_back(static_cast<size_t>(parse_int(number).value_or(1)));
  for (size_t number = 1; !request.order && number <= request.candidates.size(); ++number) {
    if (!request.candidates[number - 1].is_spare) numbers.push_back(number);
  }
  return numbers;
}

struct Judged {
  size_t number;
  Library library;
  Verdict verdict;
  Rank rank;
};

class LibraryChooser {
 public:
  LibraryChooser(const System& system, const LibraryRequest& request, const LibraryContext& context)
      : system_(system), request_(request), kind_(*request.kind), context_(context) {}

  LibraryChoice choose() {
    std::vector<Judged> tried;
    size_t best = 0;
    for (const size_t number : running_order(request_)) {
      if (candidate(number).library.empty()) continue;
      tried.push_back(judge(number));
      const bool is_fixed = number == request_.fixed;
      if (is_fixed || tried.back().rank < tried[best].rank) best = tried.size() - 1;
      if (request_.fixed == 0 ? tried.back().rank == Rank::Sound : is_fixed) break;
    }
    if (tried.empty()) {
      report_not_found(request_, context_.toolkit.label(), choice_.verdict);
    } else {
      take(tried, best);
      if (tried[best].rank != Rank::Sound) offer_a_compiler(tried, best);
    }
    if (tried.empty() || tried[best].rank != Rank::Sound) offer_a_spare();
    write_trace(tried);
    return std::move(choice_);
  }

 private:
  [[nodiscard]] const Candidate& candidate(size_t number) const {
    return request_.candidates[number - 1];
  }

  [[nodiscard]] bool is_spare(size_t number) const {
    return request_.order ? !has(*request_.order, std::to_string(number))
                          : candidate(number).is_spare;
  }

  Judged judge(size_t number) {
    const Candidate& found = candidate(number);
    Library library = observe_library(system_, kind_, found.dll.empty() ? found.library : found.dll,
                                      context_.platform.cpu);
    library.include_dir = found.include;
    library.header_version = found.version;
    library.header_lies_apart = found.is_unverified;
    library.origin = found.origin;
    library.components = found.components;

    const Toolkit& toolkit = context_.toolkit;
    Verdict verdict;
    check_requirement(request_.requirement, kind_.require_option(), kind_.title,
                      library.header_version, verdict);
    check_built_with(request_, library.header_version, verdict);
    for (Finding& finding : verdict.findings) finding.with("library", location_of(library));
    observe_requirer(system_, library);
    check_library(library, {toolkit.version().release(), "the toolkit is " + toolkit.label()},
                  verdict);
    check_linkable(library, verdict);
    check_library_on_gpus(library, context_.gpus, context_.machine, verdict);
    if (library.is_runtime()) report_only_a_runtime(library, verdict);
    verdict.blame(Id::CudaVersionMismatch,
                  {Id::LibraryNotLinkable, Id::GpuUnsupported, Id::PtxTooNew});
    verdict.blame(Id::VersionUnsatisfied);

    Rank rank = any_of(verdict.findings, is_misfit) ? Rank::Doubtful : Rank::Sound;
    if (library.is_runtime()) rank = Rank::OnlyARuntime;
    if (verdict.has_error()) rank = blocks(verdict, context_.policy) ? Rank::Blocked : Rank::Faulty;
    return {number, std::move(library), std::move(verdict), rank};
  }

  void check_linkable(const Library& library, Verdict& verdict) {
    const Compilers& compilers = context_.compilers;
    const Strings command = compilers.link_command();
    if (command.empty() || library.needed_versions.empty()) return;
    Strings& provided = context_.provided_versions;
    if (provided.empty())
      provided = runtime_symbol_versions(system_, command, !compilers.cxx.empty());
    const Strings missing = missing_symbol_versions(library.needed_versions, provided);
    if (missing.empty() || try_link(system_, command, library.file.path, compilers.scratch)) return;

    std::string fitting;
    const std::string own_programs = parent_path(parent_path(library.file.path)) + "/bin";
    for (const HostCompiler& other : context_.platform.cross
                                         ? std::vector<HostCompiler>()
                                         : other_host_compilers(system_, {own_programs})) {
      if (fitting.empty() && try_link(system_, {other.path}, library.file.path, compilers.scratch))
        fitting = other.path;
    }
    report_not_linkable(library, missing, command[0], fitting, verdict);
  }

  /// What this call asks of a copy that an earlier one chose.
  void check_later_call(const Library& library) {
    const std::string chosen = "the " + kind_.title + " that an earlier call chose";
    const std::string in_time =
        " before the first find_package(GpuStack) that asks for " + kind_.key;
    Verdict own;
    check_requirement(request_.later_requirement, kind_.require_option(), chosen,
                      library.header_version, own);
    for (Finding& finding : own.findings) {
      if (finding.id == Id::VersionUnsatisfied) finding.fix = "set this requirement" + in_time;
    }
    const bool is_inside =
        request_.later_roots.empty() || any_of(request_.later_roots, [&](const std::string& root) {
          return is_within(library.file.path, root) ||
                 is_within(library.file.real_path, system_.real_path(root)) ||
                 system_.same_file(library.include_dir, root);
        });
    if (!is_inside) {
      own.add(Id::OptionInvalid,
              kind_.key + "_ROOT has no effect here: " + chosen + " serves the whole tree",
              "set it" + in_time)
          .with("library", location_of(library))
          .with("named", join(request_.later_roots, ", "))
          .as(Severity::Warning);
    }
    choice_.verdict.merge(own);
  }

  /// Where a copy that fits lacks only a newer compiler, that is a better fix than a download.
  void offer_a_compiler(const std::vector<Judged>& tried, size_t best) {
    for (const Judged& other : tried) {
      const std::vector<Finding>& faults = other.verdict.findings;
      if (&other == &tried[best] || faults.size() != 1 || faults[0].id != Id::LibraryNotLinkable)
        continue;
      for (Finding& finding : choice_.verdict.findings) {
        if (is_misfit(finding) && !finding.mends_in_place && finding.standing == Standing::InUse)
          finding.fix =
              "for the " + other.library.label() + " that is already here: " + faults[0].fix.text();
      }
      return;
    }
  }

  void take(const std::vector<Judged>& tried, size_t best) {
    choice_.library.emplace(tried[best].library);
    choice_.candidate = tried[best].number;
    choice_.verdict.merge(tried[best].verdict);
    check_later_call(tried[best].library);
    choice_.is_usable = !blocks(choice_.verdict, context_.policy);
    for (size_t i = 0; i < best; ++i) {
      for (const Finding& finding : tried[i].verdict.findings) {
        if (is_misfit(finding)) choice_.verdict.add(finding).standing = Standing::PassedOver;
      }
    }
  }

  /// A sound copy outside what the user named makes a better fix than a download.
  void offer_a_spare() {
    for (size_t number = 1; number <= request_.candidates.size(); ++number) {
      if (!is_spare(number) || candidate(number).library.empty()) continue;
      const Judged spare = judge(number);
      if (spare.rank != Rank::Sound) continue;
      for (Finding& finding : choice_.verdict.findings) {
        if (!is_misfit(finding) || finding.mends_in_place) continue;
        const std::string what =
            finding.id == Id::CudaVersionMismatch
                ? "CUDA " + compatibility_level(context_.toolkit.version()).str() + " build"
                : spare.library.label();
        finding.fix = configure_with(
            (finding.id == Id::LibraryNotFound ? "correct it, or use the " : "use the ") + what +
                " that is already here: ",
            kind_.key + "_ROOT", candidate(number).root);
      }
      return;
    }
  }

  void write_trace(const std::vector<Judged>& tried) {
    for (const std::string& place : request_.tried) choice_.trace.push_back("tried: " + place);
    for (size_t number = 1; number <= request_.candidates.size(); ++number) {
      const Candidate& found = candidate(number);
      const std::string place = found.library + "  (from " + found.origin + ")";
      std::string line = found.library.empty() ? "rejected: " + found.problem
                         : found.is_spare      ? "outside " + request_.named + ": " + place
                         : is_spare(number)    ? "not what this build tree keeps: " + place
                                               : "comes later: " + place;
      for (const Judged& judged : tried) {
        if (judged.number != number) continue;
        line =
            (choice_.is_usable && number == choice_.candidate ? "taken: " : "rejected: ") + place;
        for (const Finding& finding : judged.verdict.findings) line += "; " + finding.message;
      }
      choice_.trace.push_back(line);
    }
  }

  const System& system_;
  const LibraryRequest& request_;
  const LibraryKind& kind_;
  const LibraryContext& context_;
  LibraryChoice choice_;
};

}  // namespace

size_t choose_headers(const LibraryRequest& request, const Toolkit& toolkit, Verdict& verdict) {
  Verdict first;
  for (const size_t number : running_order(request)) {
    const Candidate& found = request.candidates[number - 1];
    if (!found.version.known()) continue;
    Verdict own;
    check_requirement(request.requirement, request.kind->require_option(), request.kind->title,
                      found.version, own);
    check_built_with(request, found.version, own);
    if (own.findings.empty()) return number;
    if (first.findings.empty()) first.merge(own);
  }
  if (first.findings.empty()) report_not_found(request, toolkit.label(), first);
  verdict.merge(first);
  return 0;
}

LibraryChoice choose_library(const System& system, const LibraryRequest& request,
                             const LibraryContext& context) {
  return LibraryChooser(system, request, context).choose();
}

}  // namespace gpustack
