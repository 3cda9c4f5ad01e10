#include "doctor/advise/release_rules.h"

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"

namespace gpustack {
namespace {

/// One that only serves a GPU's generation is not proposed, but passes if the user `has_it`.
bool toolkit_supports(const Version& cuda, const Gpus& gpus, bool has_it = false) {
  return all_of(gpus, [&](const Gpu& gpu) {
    return toolkit_support(cuda, gpu.sm) >= (has_it ? Support::Generation : Support::Own);
  });
}

Version given_version(const Constraints& given, const std::string& key) {
  Version version;
  for (const GivenLibrary& library : given.libraries) {
    if (library.kind->key == key) version = library.version;
  }
  return version;
}

void add_sorted(std::vector<Version>& list, const Version& version) {
  const auto at = std::lower_bound(list.begin(), list.end(), version);
  if (at == list.end() || *at != version) list.insert(at, version);
}

/// The major of `kind` that a given release of another library cannot run without, or unknown.
Version needed_major(const LibraryKind& kind, const Constraints& given) {
  for (const GivenLibrary& other : given.libraries) {
    for (const LibraryRelease& row : other.kind->published) {
      if (row.needs == kind.key && other.version.parts > 1 && row.includes(other.version))
        return Version(row.needs_major);
    }
  }
  return {};
}

/// The releases of a library that go with one CUDA release and with all that is given.
std::vector<Version> library_releases(const LibraryKind& kind, const Version& cuda,
                                      const Gpus& gpus, const Constraints& given) {
  const Version own = given_version(given, kind.key);
  const Version wanted = own.known() ? own : needed_major(kind, given);
  std::vector<Version> releases;
  for (const LibraryRelease& row : kind.published) {
    if (!row.serves(cuda) || !kind.supports_all(row, gpus)) continue;
    if (compare_known(given_version(given, row.needs), Version(row.needs_major)) != 0) continue;
    for (const Version& release : row.releases()) {
      if (compare_known(release, wanted) == 0) add_sorted(releases, release);
    }
  }
  return releases;
}

/// Whether the tables are sure that a given release does not fit.
bool is_verified(const Constraints& given, const Gpus& gpus) {
  bool all_verified = true;
  for (const GivenLibrary& library : given.libraries) {
    size_t rows = 0;
    size_t lacking = 0;
    for (const LibraryRelease& row : library.kind->published) {
      if (!row.includes(library.version)) continue;
      ++rows;
      const auto is_lacking = [&](const Gpu& gpu) {
        return !library.kind->supports(row, gpu.sm) && row.surely_lacks(gpu.sm) &&
               (row.verified || library.kind->needs_exact_gpu);
      };
      const bool lacks = any_of(gpus, is_lacking);
      lacking += lacks ? 1 : 0;
      all_verified =
          all_verified && row.verified && (lacks || library.kind->supports_all(row, gpus));
    }
    if (rows > 0 && lacking == rows) return true;
    all_verified = all_verified && rows > 0;
  }
  return all_verified;
}

/// A version newer than the tables is judged as the newest one in them.
Version within_tables(const Version& given, const Version& newest, const std::string& title,
                      Verdict& verdict) {
  if (compare_known(given, newest) <= 0) return given;
  verdict.add(Id::ReleaseUnknown,
              title + " " + given.str() +
                  " is newer than GpuStack's tables, so the advice is for " + newest.str(),
              "none is needed; a newer GpuStack may know more");
  return newest;
}

void add_driver_remarks(const Machine& machine, Advice& advice) {
  const Driver& driver = machine.driver;
  if (advice.cuda.empty()) return;
  if (driver.cuda.known() && advice.cuda.back() > driver.cuda) {
    advice.remarks.push_back("With CUDA newer than " + driver.cuda.str() +
                             ", this driver runs machine code only, not PTX.");
  }
  for (const CudaRelease& row : cuda_table()) {
    const bool is_next = row.cuda > advice.cuda.back() && toolkit_supports(row.cuda, machine.gpus);
    const bool is_first =
        driver.version.empty() && !driver.cuda.known() && row.cuda == advice.cuda.back();
    if (is_first || (is_next && !driver_runs(machine, row.cuda))) {
      advice.remarks.push_back("CUDA " + row.cuda.str() + " needs driver " +
                               row.oldest_driver(machine.windows) + " or newer.");
      return;
    }
  }
}

/// "is for CUDA 12 or 13, on compute capability 7.5 and newer".
std::string describe_row(const LibraryRelease& row) {
  Strings ranges;
  for (const std::string& range : row.gpus) {
    Strings ends;
    for (const std::string& end : split_list(range, "-"))
      ends.push_back(capability_text(parse_int(end).value_or(0)));
    ranges.push_back(join(ends, " to ") + (ends_with(range, "-")     ? " and newer"
                                           : starts_with(range, "-") ? " and older"
                                                                     : ""));
  }
  return "is for CUDA " + join_words(row.built_for, "or") + ", on compute capability " +
         join(ranges, ", ");
}

void add_rows(const GivenLibrary& library, Finding& finding) {
  for (const LibraryRelease& row : library.kind->published) {
    if (library.version.parts > 1 && row.includes(library.version))
      finding.with("release", library.kind->title + " " + library.version.release().str() + " " +
                                  describe_row(row));
  }
}

void explain_empty(const Machine& machine, const Constraints& given, Advice& advice) {
  Verdict& verdict = advice.verdict;
  Version oldest;
  bool any_for_gpus = false;
  for (const CudaRelease& row : cuda_table()) {
    if (!toolkit_supports(row.cuda, machine.gpus, given.cuda.parts > 1)) continue;
    any_for_gpus = true;
    if (!oldest.known() && compare_known(row.cuda, given.cuda) == 0) oldest = row.cuda;
  }
  const Strings gpus = labels_of(machine.gpus);
  if (!oldest.known()) {
    const bool too_new = any_of(machine.gpus, [](const Gpu& gpu) {
      return gpu.sm / 10 > architecture_table().back().sm / 10;
    });
    verdict.add(too_new ? Id::ReleaseUnknown : Id::GpuUnsupported,
                (any_for_gpus ? "CUDA " + given.cuda.str() + " does not support "
                              : "no one CUDA release in GpuStack's tables supports ") +
                    join_words(gpus, "and"),
                any_for_gpus ? "leave out --cuda to see the releases that do"
                             : "ask about one GPU at a time, or use a newer GpuStack");
  } else if (check_driver_age(machine, oldest, "CUDA " + oldest.str(), verdict)) {
    Strings flags;
    for (const GivenLibrary& library : given.libraries)
      flags.push_back("--" + lower(library.kind->key));
    const bool is_certain = is_verified(given, machine.gpus);
    verdict
        .add(gpus.empty() ? Id::CudaVersionMismatch : Id::GpuUnsupported,
             is_certain ? "no CUDA release fits all that was given"
                        : "no CUDA release is known to fit all that was given, but GpuStack's "
                          "tables are unsure of that release",
             "leave out " + join_words(flags, "or") + " to see the releases that fit the rest")
        .error_if(is_certain);
    for (const GivenLibrary& library : given.libraries) add_rows(library, verdict.findings.back());
  }
}

}  // namespace

std::vector<const LibraryKind*> advised_kinds() {
  std::vector<const LibraryKind*> kinds;
  for (const LibraryKind& kind : library_kinds()) {
    if (!kind.published.empty()) kinds.push_back(&kind);
  }
  return kinds;
}

Advice advise(const Machine& machine, const Constraints& given) {
  Advice advice;
  for (const LibraryKind* kind : advised_kinds()) advice.libraries.push_back({kind, {}});
  advice.gpus = machine.gpus;
  advice.driver = machine.driver;
  for (const Gpu& gpu : machine.gpus) check_driver_drives(machine, gpu, advice.verdict, true);
  if (advice.verdict.has_error()) return advice;

  Constraints known = given;
  known.cuda = within_tables(given.cuda, newest_known_cuda(), "CUDA", advice.verdict);
  for (GivenLibrary& each : known.libraries)
    each.version =
        within_tables(each.version, each.kind->newest_known, each.kind->title, advice.verdict);
  bool cuda_exists = false;
  for (const CudaRelease& row : cuda_table()) {
    if (row.default_sm == 0 || compare_known(row.cuda, known.cuda) != 0) continue;
    cuda_exists = true;
    if (!toolkit_supports(row.cuda, machine.gpus, known.cuda.parts > 1) ||
        !driver_runs(machine, row.cuda))
      continue;
    const auto fits = [&](const GivenLibrary& each) {
      return !library_releases(*each.kind, row.cuda, machine.gpus, known).empty();
    };
    if (!all_of(known.libraries, fits)) continue;
    advice.cuda.push_back(row.cuda);
    for (FittingReleases& each : advice.libraries) {
      for (const Version& release : library_releases(*each.kind, row.cuda, machine.gpus, known))
        add_sorted(each.releases, release);
    }
  }
  if (!cuda_exists) {
    advice.verdict.add(Id::OptionInvalid,
                       "there is no CUDA toolkit " + given.cuda.str() +
                           " in GpuStack's tables, which start at 8.0",
                       "give the release that nvcc --version shows");
  } else if (advice.cuda.empty()) {
    explain_empty(machine, known, advice);
  }
  add_driver_remarks(machine, advice);
  return advice;
}

}  // namespace gpustack
