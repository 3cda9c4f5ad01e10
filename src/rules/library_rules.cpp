#include "rules/library_rules.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

class LibraryCheck {
 public:
  LibraryCheck(const Library& library, const WantedCuda& cuda)
      : library_(library),
        cuda_(cuda),
        title_(library.kind->title),
        reinstall_(!cuda.fix.empty()
                       ? cuda.fix
                       : reinstall_advice(library,
                                          cuda.version.known() ? cuda.version : library.cuda())) {}

  Verdict run() {
    files();
    if (library_.file.damage.any()) {
      verdict_.findings[0].details.push_back({"library", location_of(library_)});
      return std::move(verdict_);
    }
    parts_present();
    parts_agree();
    header();
    cuda();
    age();
    verdict_.blame(Id::LibraryPartsMixed,
                   {Id::LibraryPartMissing, Id::HeaderLibraryMismatch, Id::CudaVersionMismatch});
    for (Finding& finding : verdict_.findings) {
      finding.details.insert(finding.details.begin(), {"library", location_of(library_)});
    }
    verdict_.add(library_.unread);
    return std::move(verdict_);
  }

 private:
  void files() {
    const LibraryFile& file = library_.file;
    const LibraryFile* damaged = !file.damage.any() ? nullptr : &file;
    for (const LibraryFile& part : library_.parts) {
      if (damaged == nullptr && part.damage.any()) damaged = &part;
    }
    if (damaged != nullptr) {
      verdict_.add(Id::LibraryDamaged,
                   title_ + "'s " + file_name(damaged->path) + " " + describe(damaged->damage),
                   damaged->damage.fault == Fault::Unreadable ? allow_reading(damaged->real_path)
                                                              : reinstall_);
    } else if (library_.lacks_soname_link) {
      verdict_
          .add(Id::LibraryDamaged,
               library_.label() + " lacks its link " + file.name +
                   ", the name that programs ask the loader for",
               make_link(parent_path(file.real_path) + "/" + file.name, file_name(file.real_path),
                         "-sfn"))
          .mends_in_place = true;
    }
  }

  void parts_present() {
    const LibraryKind& kind = *library_.kind;
    const Strings required = kind.part_files(library_.version(), library_.windows, true);
    Strings present;
    Strings missing;
    bool lacks_required = false;
    for (const LibraryFile& part : library_.parts) {
      if (part.path.empty() && !library_.comes_with(part.name)) continue;
      (part.path.empty() ? missing : present).push_back(part.name);
      if (part.path.empty() && has(required, part.name)) lacks_required = true;
    }
    if (missing.empty()) return;
    Strings reduced;
    for (const std::string& part : kind.reduced_parts)
      reduced.push_back(kind.part_file(part, library_.version().major, library_.windows));
    const bool is_reduced = !present.empty() && all_of(required, [&](const std::string& name) {
      return has(present, name) == has(reduced, name);
    });
    if (is_reduced) {
      verdict_.not_checked.push_back("whether the code uses only the graph API: this " +
                                     library_.label() + " is the reduced JIT package");
      return;
    }
    verdict_
        .add(Id::LibraryPartMissing,
             library_.label() + " lacks " + join_words(missing, "and") +
                 ", which it loads at run time",
             reinstall_)
        .error_if(lacks_required);
  }

  void parts_agree() {
    const LibraryFile* versioned = library_.file.version.parts > 1 ? &library_.file : nullptr;
    const LibraryFile* with_ptx = nullptr;
    for (const LibraryFile& part : library_.parts) {
      if (versioned == nullptr && part.version.parts > 1) versioned = &part;
      if (with_ptx == nullptr && part.ptx_isa.known()) with_ptx = &part;
      if (versioned != nullptr && compare_known(part.version, versioned->version) != 0) {
        mixed(Severity::Error, part, "is " + part.version.str(), *versioned,
              "is " + versioned->version.str());
        return;
      }
      if (with_ptx != nullptr && compare_known(part.cuda, with_ptx->cuda) != 0) {
        mixed(Severity::Error, part, "was built for CUDA " + part.cuda.str(), *with_ptx,
              "for CUDA " + with_ptx->cuda.str());
        return;
      }
    }
    // Some parts carry no version. The required ones are built with one toolkit; the later ones
    // not.
    const Strings required = library_.kind->part_files(library_.version(), library_.windows, true);
    for (const LibraryFile& part : library_.parts) {
      if (!has(required, part.name)) continue;
      if (with_ptx == nullptr || compare_known(part.ptx_isa, with_ptx->ptx_isa) == 0) continue;
      if (part.version.parts > 1 && with_ptx->version.parts > 1) continue;
      mixed(Severity::Warning, part, "holds PTX " + part.ptx_isa.str(), *with_ptx,
            "holds PTX " + with_ptx->ptx_isa.str());
      return;
    }
  }

  void mixed(Severity severity, const LibraryFile& odd, const std::string& odd_fact,
             const LibraryFile& other, const std::string& other_fact) {
    verdict_
        .add(Id::LibraryPartsMixed,
             title_ + "'s files come from different releases: " + odd.name + " " + odd_fact +
                 ", but " + other.name + " " + other_fact,
             reinstall_)
        .as(severity)
        .with("part", odd.real_path);
  }

  void header() {
    const Version header = library_.header_version.release();
    const Version own = library_.version().release();
    const int order = compare_known(header, own);
    const Version rule_from = library_.kind->minor_rule_from;
    const bool same_major = header.major == own.major;
    if (order == 0 && library_.header_lies_apart && own.parts < 2) {
      verdict_
          .add(Id::HeaderLibraryMismatch,
               "the " + title_ + " header is " + library_.header_version.str() +
                   ", and lies apart from a library that does not show its release",
               "none is needed if both are of one release; to say so, set " + library_.kind->key +
                   "_INCLUDE_DIR and " + library_.kind->key + "_LIBRARY")
          .as(Severity::Note)
          .with("header", library_.include_dir);
    }
    if (order == 0 || (order < 0 && same_major && own >= rule_from)) return;
    // Where NVIDIA states no rule for minor releases, it may still work.
    verdict_
        .add(Id::HeaderLibraryMismatch,
             (library_.header_user.empty()
                  ? "the " + title_ + " header is "
                  : library_.header_user + " was built for " + title_ + " ") +
                 library_.header_version.str() + ", but the library is " + library_.version().str(),
             reinstall_)
        .error_if(rule_from.known() || !same_major)
        .with("header", library_.include_dir);
  }

  void cuda() {
    if (!cuda_.version.known()) return;
    const Version built_for = library_.cuda();
    if (!built_for.known()) {
      cuda_from_table();
      return;
    }
    const Version level = compatibility_level(built_for);
    if (compare_known(level, cuda_.version) == 0) return;
    const bool self_contained = library_.kind->has_own_runtime && !library_.needs_shared_runtime;
    verdict_
        .add(Id::CudaVersionMismatch,
             library_.label() + " was built for CUDA " + level.str() + ", but " + cuda_.because,
             reinstall_)
        .error_if(!self_contained)
        .with("note", self_contained ? "it holds its own CUDA runtime, so it may still work" : "");
  }

  /// NVIDIA has shipped builds that its tables omit, so only a whole other major is suspect.
  void cuda_from_table() {
    verdict_.not_checked.push_back("which CUDA release " + library_.label() +
                                   " was built for: its files do not say");
    const Version version = library_.best_version();
    const Strings levels = cuda_levels_of(library_.kind->releases, version);
    const auto is_same_major = [&](const std::string& level) {
      return parse_version(level).major == cuda_.version.major;
    };
    if (levels.empty() || any_of(levels, is_same_major) ||
        !library_.kind->knows_cuda(cuda_.version.major))
      return;
    verdict_
        .add(Id::CudaVersionMismatch,
             library_.label() + " was released for CUDA " + join_words(levels, "and") + ", but " +
                 cuda_.because,
             reinstall_)
        .as(Severity::Warning);
  }

  void age() {
    const Version newest = library_.kind->newest_known;
    if (compare_known(library_.version(), newest) <= 0) return;
    verdict_.add(
        Id::ReleaseUnknown,
        library_.label() + " is newer than GpuStack's tables, so it was judged by its files alone",
        "none is needed; a newer GpuStack may check more");
  }

  const Library& library_;
  const WantedCuda& cuda_;
  std::string title_;
  Fix reinstall_;
  Verdict verdict_;
};

/// The first GCC whose libstdc++ has a symbol version, or 0. Source: GCCABI.
int first_gcc_with(const std::string& symbol_version) {
  struct Row {
    int gcc;
    int glibcxx;  // The last GLIBCXX_3.4.N of that release.
    int cxxabi;   // The last CXXABI_1.3.N.
  };
  constexpr Row kRows[] = {{5, 21, 9},   {6, 22, 10},  {7, 24, 11},  {8, 25, 11},  {9, 28, 12},
                           {11, 29, 13}, {12, 30, 13}, {13, 32, 14}, {14, 33, 15}, {15, 34, 15}};
  const int number = parse_version(line_after(symbol_version, "_")).patch;
  for (const Row& row : kRows) {
    if (number <= (starts_with(symbol_version, "CXXABI_") ? row.cxxabi : row.glibcxx))
      return row.gcc;
  }
  return 0;
}

}  // namespace

std::string location_of(const Library& library) {
  return library.file.real_path + (library.origin.empty() ? "" : "  (from " + library.origin + ")");
}

void check_library(const Library& library, const WantedCuda& cuda, Verdict& verdict) {
  verdict.merge(LibraryCheck(library, cuda).run());
}

Strings missing_symbol_versions(const Strings& needed, const Strings& provided) {
  Strings missing;
  for (const std::string& version : needed) {
    const std::string family = version.substr(0, version.find('_')) + "_";
    const bool runtime_known =
        any_of(provided, [&](const std::string& defined) { return starts_with(defined, family); });
    if (runtime_known && !has(provided, version)) add_unique(missing, version);
  }
  return missing;
}

void report_not_linkable(const Library& library, const Strings& missing,
                         const std::string& compiler, const std::string& fitting_compiler,
                         Verdict& verdict) {
  int gcc = 0;
  bool needs_glibc = false;
  for (const std::string& version : missing) {
    if (starts_with(version, "GLIBC_")) needs_glibc = true;
    gcc = std::max(gcc, first_gcc_with(version));
  }
  const std::string older_build = "a build of " + library.kind->title + " made for this system";
  std::string fix = "build with " +
                    (gcc == 0 ? "a newer g++" : "g++ " + std::to_string(gcc) + " or newer") +
                    ", or use " + older_build;
  if (needs_glibc) fix = "use " + older_build;
  if (!fitting_compiler.empty()) {
    fix = "in a fresh build directory, use the compiler that fits: -DCMAKE_CXX_COMPILER=" +
          shell_quote(fitting_compiler);
  }
  verdict
      .add(Id::LibraryNotLinkable,
           library.label() + " needs a newer " + (needs_glibc ? "C library" : "libstdc++") + " (" +
               join(missing, ", ") + ") than " + compiler + " links with",
           fix)
      .with("library", location_of(library))
      .mends_in_place = true;
}

void report_not_found(const LibraryRequest& request, const std::string& cuda, Verdict& verdict) {
  const LibraryKind& kind = *request.kind;
  Finding& finding = verdict.add(
      Id::LibraryNotFound,
      kind.title + " was not found" +
          (request.named.empty() ? "" : " where " + request.named + " points"),
      "install " + kind.title + " for " + cuda +
          ", and name the directory that holds its include and lib directories with -D" + kind.key +
          "_ROOT=<directory>");
  for (const Candidate& candidate : request.candidates) {
    if (!candidate.denied.empty()) {
      finding.message += ": permission denied";
      finding.fix = allow_reading(candidate.denied);
      finding.mends_in_place = true;
    }
    if (!candidate.is_spare) finding.with("rejected", candidate.problem);
  }
  for (const std::string& place : request.named.empty() ? request.tried : Strings())
    finding.with("tried", place);
}

void report_only_a_runtime(const Library& library, Verdict& verdict) {
  const std::string target = "GpuStack::" + lower(library.kind->key);
  verdict
      .add(Id::LibraryPartMissing,
           "this " + library.label() + " has only its runtimes, so there is no target " + target,
           "none is needed to link a runtime's own target; otherwise install all of " +
               library.kind->title)
      .as(Severity::Note)
      .with("library", location_of(library));
}

}  // namespace gpustack
