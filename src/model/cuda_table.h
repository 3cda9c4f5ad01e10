#pragma once

#include <string>

#include "base/version.h"
#include "model/table.h"

namespace gpustack {

/// A row of data/cuda_releases.txt.
struct CudaRelease {
  Version cuda;
  int driver_branch;
  /// The oldest driver that runs its machine code. From CUDA 11 a whole major shares one.
  std::string linux_driver;
  std::string windows_driver;
  Version ptx_isa;
  int default_sm;  ///< What nvcc compiles for when not told. 0: there is no such toolkit.
  // What nvcc takes. An installed toolkit is asked itself.
  int min_gcc;
  int max_gcc;
  int min_clang;
  int max_clang;
  int max_msvc;
  int max_standard;
  Version first_bad_glibc;  ///< Its headers break the toolkit. Unknown if none is known to.
  int first_bad_msvc;       ///< Its C++ library refuses the toolkit. 0 if none does.
  std::string source;
  std::string library_numbers;

  [[nodiscard]] std::string oldest_driver(bool windows) const {
    return windows ? windows_driver : linux_driver;
  }
};

CudaRelease read_cuda_release(const Strings& cells);
const std::vector<CudaRelease>& cuda_table();
/// Null for a release that the table does not have.
const CudaRelease* find_cuda_release(const Version& cuda);
Version newest_known_cuda();

/// From CUDA 11, libraries and drivers serve a whole major; before, one release.
Version compatibility_level(const Version& cuda);

/// The newest CUDA release that a driver version implements. Unknown if it is older than the
/// table's first or newer than its last.
Version cuda_of_driver(const Version& driver, bool windows);

/// The compatibility level of the toolkit that wrote PTX of this version.
Version cuda_of_ptx(const Version& ptx_isa);
/// The first release whose driver compiles PTX of this version.
const CudaRelease* first_release_with_ptx(const Version& ptx_isa);

}  // namespace gpustack
