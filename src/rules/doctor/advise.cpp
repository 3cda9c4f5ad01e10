#include "rules/doctor/advise.h"

#include <algorithm>

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"

namespace gpustack {
namespace {

bool toolkit_supports(const Version& cuda, const Gpus& gpus) {
  const std::vector<int> targets = targets_of_release(cuda);
  return std::all_of(gpus.begin(), gpus.end(), [&](const Gpu& gpu) {
    return std::any_of(targets.begin(), targets.end(), [&](int sm) {
      // A GPU newer than the tables is served by the machine code of its generation.
      if (find_architecture(gpu.sm) == nullptr)
        return fit_of({sm, 0, false, {}, false}, gpu.sm) == Fit::MachineCode;
      return current_name_of(sm) == current_name_of(gpu.sm);
    });
  });
}

bool row_supports(const LibraryRelease& row, const Gpus& gpus) {
  return std::all_of(gpus.begin(), gpus.end(), [&](const Gpu& gpu) {
    return gpu.sm >= row.min_sm && (row.max_sm == 0 || gpu.sm / 10 <= row.max_sm / 10);
  });
}

void add_sorted(std::vector<Version>& list, const Version& version) {
  const auto at = std::lower_bound(list.begin(), list.end(), version);
  if (at == list.end() || *at != version) list.insert(at, version);
}

/// The releases of a library that go with one CUDA release. `cudnn_major` is 0 if it is free.
std::vector<Version> library_releases(Component component, const Version& cuda, const Gpus& gpus,
                                      const Version& given, int cudnn_major) {
  std::vector<Version> releases;
  for (const LibraryRelease& row : library_table()) {
    if (row.component != component || !row.serves(cuda) || !row_supports(row, gpus)) continue;
    if (cudnn_major != 0 && row.needs_cudnn != 0 && row.needs_cudnn != cudnn_major) continue;
    for (Version release = row.first; release <= row.last; ++release.minor) {
      if (compare_known(release, given) == 0) add_sorted(releases, release);
    }
  }
  return releases;
}

int cudnn_needed_by(const Version& tensorrt) {
  for (const LibraryRelease& row : library_table()) {
    if (row.component == Component::TensorRt && tensorrt.parts > 1 && row.includes(tensorrt))
      return row.needs_cudnn;
  }
  return 0;
}

/// A version newer than the tables is judged as the newest one in them.
Version within_tables(const Version& given, const Version& newest, const std::string& title,
                      Verdict& verdict) {
  if (compare_known(given, newest) <= 0) return given;
  verdict.add("release-unknown", Severity::Note,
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

void explain_empty(const Machine& machine, const Constraints& given, Advice& advice) {
  Verdict& verdict = advice.verdict;
  Version oldest;
  bool any_for_gpus = false;
  for (const CudaRelease& row : cuda_table()) {
    if (!toolkit_supports(row.cuda, machine.gpus)) continue;
    any_for_gpus = true;
    if (!oldest.known() && compare_known(row.cuda, given.cuda) == 0) oldest = row.cuda;
  }
  Strings gpus;
  for (const Gpu& gpu : machine.gpus) gpus.push_back(gpu.label());
  if (!oldest.known()) {
    const bool too_new =
        !machine.gpus.empty() && machine.gpus[0].sm > architecture_table().back().sm;
    verdict.add(too_new ? "release-unknown" : "gpu-unsupported",
                too_new ? Severity::Note : Severity::Error,
                (any_for_gpus ? "CUDA " + given.cuda.str() + " does not support "
                              : "no one CUDA release in GpuStack's tables supports ") +
                    join_words(gpus, "and"),
                any_for_gpus ? "leave out --cuda to see the releases that do"
                             : "ask about one GPU at a time, or use a newer GpuStack");
  } else if (check_driver_age(machine, oldest, "CUDA " + oldest.str(), verdict)) {
    verdict.error(gpus.empty() ? "cuda-version-mismatch" : "gpu-unsupported",
                  "no CUDA release fits all that was given",
                  "leave out --cudnn or --tensorrt to see the releases that fit the rest");
  }
}

}  // namespace

Advice advise(const Machine& machine, const Constraints& given) {
  Advice advice;
  advice.gpus = machine.gpus;
  advice.driver = machine.driver;
  for (const Gpu& gpu : machine.gpus) check_driver_drives(machine, gpu, advice.verdict);
  if (advice.verdict.has_error()) return advice;
  advice.verdict = {};  // The lists below say what an old driver allows.

  const Constraints known{
      within_tables(given.cuda, newest_known_cuda(), "CUDA", advice.verdict),
      within_tables(given.cudnn, names_of(Component::Cudnn).newest_known, "cuDNN", advice.verdict),
      within_tables(given.tensorrt, names_of(Component::TensorRt).newest_known, "TensorRT",
                    advice.verdict)};
  const int needed_cudnn = cudnn_needed_by(known.tensorrt);
  const Version cudnn =
      known.cudnn.known() || needed_cudnn == 0 ? known.cudnn : Version(needed_cudnn);
  bool cuda_exists = false;
  for (const CudaRelease& row : cuda_table()) {
    if (row.default_sm == 0 || compare_known(row.cuda, known.cuda) != 0) continue;
    cuda_exists = true;
    if (!toolkit_supports(row.cuda, machine.gpus) || !driver_runs(machine, row.cuda)) continue;
    const std::vector<Version> cudnns =
        library_releases(Component::Cudnn, row.cuda, machine.gpus, cudnn, 0);
    const std::vector<Version> tensorrts = library_releases(
        Component::TensorRt, row.cuda, machine.gpus, known.tensorrt, known.cudnn.major);
    if ((known.cudnn.known() && cudnns.empty()) || (known.tensorrt.known() && tensorrts.empty()))
      continue;
    advice.cuda.push_back(row.cuda);
    for (const Version& release : cudnns) add_sorted(advice.cudnn, release);
    for (const Version& release : tensorrts) add_sorted(advice.tensorrt, release);
  }
  if (!cuda_exists) {
    advice.verdict.error("option-invalid",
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
