#include "model/cuda_table.h"

namespace gpustack {
namespace {

constexpr int kFirstMajorWithMinorCompatibility = 11;

constexpr unsigned char kCudaReleases[] = {
#include "cuda_releases.inc"
};

}  // namespace

CudaRelease read_cuda_release(const Strings& cells) {
  const auto number = [&](size_t column) { return number_in_cell(cells.at(column)); };
  const Strings gcc = split(cells.at(6), "-");
  const Strings clang = split(cells.at(7), "-");
  return {parse_version(cells[0]),
          number(1),
          cells[2],
          cells[3],
          parse_version(cells[4]),
          number(5),
          number_in_cell(gcc.front()),
          number_in_cell(gcc.back()),
          number_in_cell(clang.front()),
          number_in_cell(clang.back()),
          number(8),
          number(9),
          parse_version(cells.at(10)),
          number(11),
          cells.at(12),
          cells.at(13)};
}

const std::vector<CudaRelease>& cuda_table() {
  static std::vector<CudaRelease> rows = read_table(kCudaReleases, read_cuda_release);
  return rows;
}

const CudaRelease* find_cuda_release(const Version& cuda) {
  return first_with(cuda_table(), &CudaRelease::cuda, cuda.release());
}

Version newest_known_cuda() { return cuda_table().back().cuda; }

Version compatibility_level(const Version& cuda) {
  return cuda.major >= kFirstMajorWithMinorCompatibility ? Version(cuda.major) : cuda.release();
}

Version cuda_of_driver(const Version& driver, bool windows) {
  constexpr int kBranchSpacing = 5;
  if (driver.major >= cuda_table().back().driver_branch + kBranchSpacing) return {};
  Version newest;
  for (const CudaRelease& row : cuda_table()) {
    if (driver.major >= row.driver_branch &&
        compare_known(driver, parse_version(row.oldest_driver(windows))) >= 0) {
      newest = row.cuda;
    }
  }
  return newest;
}

const CudaRelease* first_release_with_ptx(const Version& ptx_isa) {
  return first_of(cuda_table(), [&](const CudaRelease& row) { return row.ptx_isa >= ptx_isa; });
}

Version cuda_of_ptx(const Version& ptx_isa) {
  Version level;
  for (const CudaRelease& row : cuda_table()) {
    // From CUDA 11 the two majors move together, so an unknown minor still tells.
    const bool by_major = row.cuda.major >= kFirstMajorWithMinorCompatibility;
    if (by_major ? row.ptx_isa.major == ptx_isa.major : row.ptx_isa == ptx_isa) {
      level = compatibility_level(row.cuda);
    }
  }
  return level;
}

}  // namespace gpustack
