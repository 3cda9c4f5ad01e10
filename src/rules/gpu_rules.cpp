#include "rules/gpu_rules.h"

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/architecture_choice.h"
#include "rules/driver_rules.h"

namespace gpustack {
namespace {

std::string other_release_advice(const Library& library, const Gpu& gpu) {
  const std::string& title = library.kind->title;
  const Version release = release_for_gpu(library, gpu);
  if (!release.known())
    return "use a build of " + title + " that has code for sm_" + std::to_string(gpu.sm);
  return "use " + title + " " + release.str() +
         (release < library.best_version() ? ", the last release for it" : " or newer");
}

enum class TableSays : uint8_t { Nothing, Doubtful, Unsupported };

/// Whether the library's release has dropped this GPU, or predates it.
TableSays ask_table(const Library& library, int sm) {
  const LibraryKind& kind = *library.kind;
  const Version version = library.best_version();
  TableSays says = TableSays::Nothing;
  for (const LibraryRelease& row : kind.releases) {
    if (version.parts < 2 || !row.includes(version)) continue;
    if (library.cuda().known() && !row.serves(library.cuda())) continue;
    // Other libraries fall back to their PTX on a newer GPU, and their files tell of that.
    if (kind.needs_exact_gpu ? row.lists(sm) : sm >= row.min_sm()) return TableSays::Nothing;
    says = row.surely_lacks(sm) && says != TableSays::Doubtful ? TableSays::Unsupported
                                                               : TableSays::Doubtful;
  }
  return says;
}

bool check_toolkit_builds_for(const Gpu& gpu, const Toolkit& toolkit, const Machine& machine,
                              int min_capability, Verdict& verdict) {
  const ArchitectureRow* row = find_architecture(gpu.sm);
  std::string message = toolkit.label() + " does not support " + gpu.label();
  std::string fix = "use a newer GPU";
  if (gpu.sm < min_capability) {
    message = "this project needs compute capability " + capability_text(min_capability) +
              " (GPUSTACK_REQUIRE_CAPABILITY), so it cannot run on " + gpu.label();
  } else if (!code_for_gpu(gpu.sm, toolkit).empty()) {
    return true;
  } else if (gpu.sm < kOldestSupportedSm) {
    message = gpu.label() + " is older than 3.0, the oldest that GpuStack supports";
  } else if (row != nullptr && row->last_toolkit.known()) {
    fix = "use CUDA " + row->last_toolkit.str() + ", the last toolkit for it";
  }
  verdict.add(Id::GpuUnsupported, message, fix).about(subject_of(machine));
  return false;
}

std::string rebuild_advice(const Gpu& gpu, const Toolkit& toolkit, bool is_for_earlier_gpus) {
  const Architectures code = code_for_gpu(gpu.sm, toolkit);
  if (code[0].machine_code && is_for_earlier_gpus)
    return "build for the GPUs that are visible now: -DGPUSTACK_REFRESH=ON";
  if (code[0].machine_code) return "add " + std::to_string(code[0].sm) + " to the architectures";
  const ArchitectureRow* row = find_architecture(gpu.sm);
  return "use " +
         (row == nullptr ? "a newer toolkit" : "CUDA " + row->first_toolkit.str() + " or newer") +
         ", which builds machine code for it";
}

}  // namespace

Version release_for_gpu(const Library& library, const Gpu& gpu) {
  const Version own = library.best_version();
  Version last;
  Version next;
  for (const LibraryRelease& row : library.kind->releases) {
    if (!library.kind->supports(row, gpu.sm) ||
        (library.cuda().known() && !row.serves(library.cuda())))
      continue;
    if (row.last > last) last = row.last;
    if (row.first > own && (!next.known() || row.first < next)) next = row.first;
  }
  if (next.known()) return next;
  return compare_known(last, own) < 0 ? last : Version();
}

bool check_driver_drives(const Machine& machine, const Gpu& gpu, Verdict& verdict, bool is_advice) {
  const ArchitectureRow* row = find_architecture(gpu.sm);
  // A local driver that lists the GPU evidently drives it, and Tegra has its own drivers.
  if (machine.driver.state != DriverState::Declared || row == nullptr || row->tegra) return true;
  // Windows numbers run a little past their branch: R470 ends at 475.
  constexpr int kBranchReach = 10;
  const int last_branch = row->last_driver_branch;
  const Driver& newest =
      machine.newest_driver.version.empty() ? machine.driver : machine.newest_driver;
  if (last_branch != 0 && parse_version(newest.version).major >= last_branch + kBranchReach) {
    verdict.add(Id::GpuUnsupported, newest.label() + " no longer supports " + gpu.label(),
                "use a driver of branch " + std::to_string(last_branch) + ", the last for it");
    return false;
  }
  const CudaRelease* first = find_cuda_release(row->first_toolkit);
  const Version& cuda = machine.driver.cuda;
  if (first == nullptr || !cuda.known() || cuda >= first->cuda) return true;
  // A long-lived branch has gained the GPUs of the very next release in its updates, but never
  // later ones, and never a new family.
  const bool starts_a_family = !any_of(architecture_table(), [&](const ArchitectureRow& other) {
    return other.family == row->family && other.first_toolkit < first->cuda;
  });
  const bool is_certain =
      is_advice && (starts_a_family || first->cuda > Version(cuda.major, cuda.minor + 1));
  verdict
      .add(Id::DriverTooOld, machine.driver.label() + " is older than " + gpu.label(),
           "use driver " + std::to_string(first->driver_branch) + " or newer")
      .error_if(is_certain);
  return !is_certain;
}

bool check_ptx_age(const Machine& machine, const Version& ptx_isa, const std::string& subject,
                   const std::string& gpu, const Fix& other_fix, Verdict& verdict) {
  const CudaRelease* driver = find_cuda_release(machine.driver.cuda);
  if (driver == nullptr || ptx_isa <= driver->ptx_isa) return true;
  // A driver of an older CUDA major is driver-too-old, whatever the code.
  if (!driver_runs(machine, cuda_of_ptx(ptx_isa))) return false;
  const CudaRelease* needed = first_release_with_ptx(ptx_isa);
  verdict
      .add(Id::PtxTooNew,
           subject + " has only PTX " + ptx_isa.str() + " for " + gpu + ", and " +
               machine.driver.label() + " compiles PTX up to " + driver->ptx_isa.str(),
           other_fix.text() + ", or update the driver" +
               (needed == nullptr ? ""
                                  : " to " + std::to_string(needed->driver_branch) + " or newer"))
      .about(subject_of(machine));
  return false;
}

bool check_compression(const Images& images, const std::string& subject, int sm,
                       const Machine& machine, Verdict& verdict) {
  constexpr Version kFirstWithZstd(12, 4);
  const Version& driver = machine.driver.cuda;
  // An older major is too old whatever the code, and has its own finding.
  if (images.empty() || driver.major != kFirstWithZstd.major || driver >= kFirstWithZstd)
    return true;
  for (const Image& image : images) {
    if (!image.is_zstd && (sm == 0 || fit_of(image, sm) != Fit::None)) return true;
  }
  verdict
      .add(Id::DriverTooOld,
           machine.driver.label() + " cannot unpack the GPU code in " + subject +
               ", which is compressed with zstd",
           "update the driver to 550 or newer, or rebuild with nvcc's --compress-mode=speed")
      .about(subject_of(machine));
  return false;
}

void check_coverage(const Images& images, const std::string& subject, const Gpu& gpu,
                    const Machine& machine, const Fix& rebuild, Verdict& verdict) {
  const Coverage coverage = coverage_of(images, gpu.sm);
  if (coverage.fit != Fit::None && !check_compression(images, subject, gpu.sm, machine, verdict))
    return;
  if (coverage.fit == Fit::MachineCode) return;
  if (coverage.fit == Fit::None) {
    verdict.add(Id::GpuNotCovered, subject + " has no code that runs on " + gpu.label(), rebuild);
  } else if (coverage.fit == Fit::Unpromised) {
    verdict
        .add(Id::GpuNotCovered,
             subject + " has no code that NVIDIA promises will run on " + gpu.label(), rebuild)
        .as(Severity::Warning);
  } else if (check_ptx_age(machine, coverage.ptx_isa, subject, gpu.label(), rebuild, verdict)) {
    verdict.add(Id::GpuPtxOnly,
                subject + " has only PTX for " + gpu.label() +
                    ", which the driver must compile at first use",
                rebuild);
  } else {
    return;
  }
  verdict.findings.back().with("code", image_names(images)).about(subject_of(machine));
}

Gpus check_gpus(const ArchitectureChoice& choice, const Toolkit& toolkit, const Machine& machine,
                int min_capability, Verdict& verdict) {
  const CudaRelease* release = find_cuda_release(toolkit.version());
  const Version ptx_isa = release == nullptr ? Version() : release->ptx_isa;
  const Images images = images_of(choice.list, ptx_isa);
  Gpus supported;
  for (const Gpu& gpu : distinct_gpus(machine.gpus)) {
    if (!check_toolkit_builds_for(gpu, toolkit, machine, min_capability, verdict) ||
        !check_driver_drives(machine, gpu, verdict)) {
      continue;
    }
    supported.push_back(gpu);
    if (!images.empty())
      check_coverage(images, "the build", gpu, machine,
                     rebuild_advice(gpu, toolkit, choice.is_kept && choice.looked_at_gpus),
                     verdict);
  }
  const bool only_ptx =
      !images.empty() && all_of(images, [&](const Image& image) { return image.is_ptx; });
  if (only_ptx && machine.gpus.empty() && !machine.is_local) {
    check_ptx_age(machine, ptx_isa, "the build", "any GPU", "build machine code", verdict);
  }
  return supported;
}

void check_library_on_gpus(const Library& library, const Gpus& gpus, const Machine& machine,
                           Verdict& verdict) {
  const Images images = library.images();
  const bool code_tells = !images.empty() && !library.kind->needs_exact_gpu;
  for (const Gpu& gpu : gpus) {
    const Coverage coverage = coverage_of(images, gpu.sm);
    const bool lacks_code = code_tells && coverage.fit == Fit::None;
    const TableSays table = ask_table(library, gpu.sm);
    if (lacks_code || table != TableSays::Nothing) {
      const bool certain = lacks_code || table == TableSays::Unsupported;
      verdict
          .add(Id::GpuUnsupported, library.label() + " does not support " + gpu.label(),
               other_release_advice(library, gpu))
          .error_if(certain)
          .with("library", library.file.path)
          .with("code", code_tells ? image_names(images) : "")
          .about(subject_of(machine));
    } else if (code_tells && coverage.fit == Fit::Ptx) {
      check_ptx_age(machine, coverage.ptx_isa, library.label(), gpu.label(),
                    other_release_advice(library, gpu), verdict);
    }
  }
}

}  // namespace gpustack
