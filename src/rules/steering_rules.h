#pragma once

#include "model/build.h"
#include "model/finding.h"
#include "rules/architecture_fit.h"

// For a project that has never heard of GpuStack, and is built with its toolchain file.
namespace gpustack {

struct TargetFit {
  std::string architectures;    ///< Its new CUDA_ARCHITECTURES; empty if that can stay.
  bool needs_launcher = false;  ///< Flags must give way, which only nvcc's command line shows.
  bool replaces_flags = false;  ///< Those for architectures are among them.
  std::string old_list;         ///< Set if the project's list has given way,
  std::string new_list;         ///< with the one in its place.
  std::string old_standard;     ///< Set if it has given way to C++14.
};

/// `has_others`: another library of the tree has other GPU code.
TargetFit fit_target(const TargetGroup& target, const SharedArchitectures& shared,
                     const Toolkit& toolkit, bool needs_cxx14, bool has_others);

void report_replaced(const std::vector<ReplacedSetting>& settings, Verdict& verdict);

/// The last line of CMake's log in which a check that is about `name` has failed; empty if none.
std::string complaint_in_log(const std::string& log, const std::string& name);

/// Makes one warning of the `verdict` on something that the project has looked for in vain.
void report_built_without(const std::string& title, const Absence& absence, Verdict& verdict);

}  // namespace gpustack
