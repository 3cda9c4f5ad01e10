#include "doctor/program/reach.h"

#include <algorithm>

#include "model/architecture_table.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

std::vector<Images> own_code(const Workload& workload) {
  std::vector<Images> code;
  if (!workload.images.empty()) code.push_back(workload.images);
  for (const LoadedFile& file : workload.files) {
    if (!file.images.empty() && !file.is_optional) code.push_back(file.images);
  }
  return code;
}

}  // namespace

Strings covered_capabilities(const Workload& workload) {
  const std::vector<Images> code = own_code(workload);
  Strings capabilities;
  for (const ArchitectureRow& row : architecture_table()) {
    const auto runs = [&](const Images& images) {
      return coverage_of(images, row.sm).fit >= Fit::Ptx;
    };
    if (!code.empty() && all_of(code, runs)) capabilities.push_back(capability_text(row.sm));
  }
  return capabilities;
}

std::string oldest_driver(const Workload& workload) {
  Version cuda = compatibility_level(workload.cuda);
  for (const LoadedFile& file : workload.files) cuda = std::max(cuda, file.cuda);
  for (const LibraryUse& use : workload.libraries)
    cuda = std::max(cuda, compatibility_level(use.loaded.cuda()));
  const CudaRelease* release = cuda.known() ? find_cuda_release(cuda) : nullptr;
  for (const Images& images : own_code(workload)) {
    // PTX alone needs the driver of its own toolkit, and zstd that of CUDA 12.4.
    const CudaRelease* needed = nullptr;
    if (all_of(images, [](const Image& image) { return image.is_zstd; }))
      needed = find_cuda_release({12, 4});
    if (all_of(images, [](const Image& image) { return image.is_ptx; }))
      needed = first_release_with_ptx(newest_ptx(images));
    if (needed != nullptr &&
        (release == nullptr ||
         needed->driver_branch > parse_version(release->oldest_driver(workload.windows)).major))
      return std::to_string(needed->driver_branch);
  }
  return release == nullptr ? "" : release->oldest_driver(workload.windows);
}

}  // namespace gpustack
