#pragma once

#include <string>

#include "base/version.h"
#include "model/library_table.h"
#include "model/table.h"

namespace gpustack {

/// How one Python framework finds NVIDIA's libraries. Lists are separated by blanks, and paths
/// are relative to site-packages.
struct FrameworkRow {
  const char* title;
  int last_major;             ///< The last major release that the row is for; 0: any.
  const char* package;        ///< What to install for a GPU build.
  const char* version_files;  ///< Python files that say what it was built for.
  const char* binaries;       ///< The first that exists is what Python loads.
  const char* openers;        ///< The first of these that is loaded opens `opens`; else the binary.
  /// Names opened at run time. {cudnn}, {cudart} and {cublas} stand for their SONAME numbers.
  const char* opens;
  const char* cudnn_variable;  ///< Names a folder that is tried first for cuDNN.
  const char* cuda_variable;   ///< The same, for the other libraries.
  const char* cudnn_fallback;  ///< An absolute folder that is tried last for cuDNN.
  bool finds_wheels;           ///< It looks in the nvidia/*/lib folders of its own accord.
  Version extra_since;  ///< From this release, the [extra] of `package` brings NVIDIA's libraries.
  const char* source;
};

Table<FrameworkRow> framework_table();

/// The library whose release frameworks record, beside that of CUDA.
const LibraryKind& cudnn_kind();

/// Fills in the SONAME numbers of one of `opens`. Empty if one of them is unknown.
std::string opened_name(const std::string& pattern, const Version& cuda, const Version& cudnn);

}  // namespace gpustack
