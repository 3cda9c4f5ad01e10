#pragma once

#include <string>

#include "model/report.h"

namespace gpustack {

/// Every option that bears on the architectures. Empty means unset.
struct ArchitectureOptions {
  std::string fixed;  ///< What an earlier call of this run chose, and why.
  std::string fixed_why;
  std::string gpustack;  ///< GPUSTACK_ARCHITECTURES.
  std::string cmake;     ///< CMAKE_CUDA_ARCHITECTURES.
  /// CMake cached that value itself, so it is its default if it equals the compiler's.
  bool cmake_may_be_default = false;
  std::string cudaarchs;
  std::string project_default;
  int min_capability = 0;
  std::string torch{};  ///< TORCH_CUDA_ARCH_LIST, where PyTorch is in the build.
  std::string conda{};  ///< CONDA_PREFIX.
};

ArchitectureChoice choose_architectures(const ArchitectureOptions& options, const Toolkit& toolkit,
                                        const Machine& machine, Verdict& verdict);

/// The best that the toolkit can build for a GPU: machine code, else PTX, else nothing.
Architectures code_for_gpu(int sm, const Toolkit& toolkit);

/// A list as that toolkit builds it. What it cannot build is an error.
Architectures read_architectures(const std::string& list, const std::string& source,
                                 const Toolkit& toolkit, const Machine& machine, Verdict& verdict);

/// Those of a list that the toolkit can build. Only a misspelt entry is an error.
Architectures buildable_architectures(const std::string& list, const std::string& source,
                                      const Toolkit& toolkit, Verdict& verdict);

/// All that can be checked of the options where there is no toolkit.
void check_architecture_spelling(const ArchitectureOptions& options, Verdict& verdict);

/// Warns if CMAKE_CUDA_ARCHITECTURES ended up meaning something other than `choice`.
void check_final_architectures(const std::string& final_value, const ArchitectureChoice& choice,
                               const Toolkit& toolkit, const Machine& machine, Verdict& verdict);

}  // namespace gpustack
