#pragma once

#include <string>
#include <vector>

#include "doctor/advise/build_table.h"
#include "model/report.h"

// What `advise` answers.
namespace gpustack {

struct FittingBuild {
  const FrameworkBuild* build = nullptr;
  Version last_cudnn;  ///< Known if later releases, which the build allows, have dropped a GPU.
  bool needs_ptx = false;
  Strings requirements;
  std::string index;  ///< Empty for PyPI.
  Fix command;
};

struct FittingReleases {
  const LibraryKind* kind;
  std::vector<Version> releases;
};

/// The releases that fit what the user has.
struct Advice {
  Gpus gpus;
  Driver driver;
  std::vector<Version> cuda;
  std::vector<FittingReleases> libraries;
  const FrameworkRow* framework = nullptr;  ///< Null unless one was asked about.
  std::vector<FittingBuild> builds;         ///< Newest first.
  Strings remarks;
  bool is_for_arm = false;
  Verdict verdict;
};

}  // namespace gpustack
