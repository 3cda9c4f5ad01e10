#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/version.h"
#include "model/library_table.h"

namespace gpustack {

/// What a framework does that its files do not show.
enum FrameworkTrait : uint16_t {
  kFindsWheels = 1,        ///< Its Python code looks in the directories of NVIDIA's wheels.
  kOpensPlainNames = 2,    ///< It asks for libcudnn.so, not libcudnn.so.8.
  kChecksCudnnMinor = 4,   ///< It refuses a cuDNN older than the one that it requires.
  kCompilesKernels = 8,    ///< At run time, so the code in its files says little.
  kBuildsExtensions = 16,  ///< With the machine's nvcc, which must be of its own CUDA major.
  kFindsToolkit = 32,      ///< It looks in the toolkit that CUDA_PATH or nvcc leads to.
  kAlsoTriesPath = 64,     ///< On Windows it loads its own DLLs, and PATH counts for their needs.
  kTagsVersions = 128,     ///< Its versions name their CUDA, as in 2.6.0+cu124.
  kCpuOnlyOnPyPi = 256,    ///< Its builds for the GPU are only on its own index.
  kBundlesCudnn = 512,     ///< Its own directory holds all of cuDNN.
  kUsesXla = 1024,         ///< Which compiles with the toolkit's libdevice and ptxas.
};

/// All that is known of one Python framework on one system. Lists are separated by blanks, and
/// paths are relative to site-packages and may hold wildcards.
struct FrameworkRow {
  const char* title = "";
  const char* name = "";           ///< As it is imported, and as `advise` knows it.
  const char* other_names = "";    ///< Those that `advise` takes too.
  int last_major = 0;              ///< The last major release that the row is for; 0: any.
  const char* package = "";        ///< What to install for a GPU build.
  const char* version_files = "";  ///< They say what it was built for.
  const char* binaries = "";       ///< The first that exists holds its GPU side.
  const char* before = "";         ///< Its files that are loaded before that one.
  const char* global = "";         ///< The name of one that it loads with RTLD_GLOBAL.
  const char* later = "";          ///< Its files that only some operations load.
  const char* openers = "";  ///< The first of these that is loaded opens `opens`; else the binary.
  const char* opens = "";    ///< The stems of the libraries that it opens by name.
  const char* opens_later = "";
  unsigned traits = 0;
  const char* cudnn_variable = "";  ///< Names a directory that is tried first for cuDNN.
  const char* cuda_variable = "";   ///< The same, for the other libraries.
  const char* cudnn_fallback = "";  ///< An absolute directory that is tried last for cuDNN.
  const char* extra = "";           ///< It brings NVIDIA's libraries; {cuda} is the major.
  Version extra_since;
  const char* preload_call = "";    ///< From `extra_since`, it finds the wheels after this call.
  const char* preload_folder = "";  ///< On Windows, that call tries the DLLs here too.
  const char* index = "";           ///< Its own package index; {cuda} is a release, as in 126.
  const char* companions = "";      ///< Packages that are built with it, and check that at import.
  const char* libraries = "";       ///< How the names of the files that extensions link with start.
  /// On Windows, what its Python code adds to the search: below site-packages, or below a variable,
  /// as in "$CUDA_PATH/bin". {cuda} is its release, as in 12_4.
  const char* dll_folders = "";
  const char* without_gpu_build = "";  ///< What to do where no build of it uses the GPU.
  const char* source = "";

  [[nodiscard]] bool does(FrameworkTrait trait) const { return (traits & trait) != 0; }
  [[nodiscard]] std::string index_for(const Version& cuda) const;
  [[nodiscard]] bool is_own_library(const std::string& file) const;
};

const std::vector<FrameworkRow>& framework_table(bool windows = false);
/// Null if none is imported under that name.
const FrameworkRow* find_framework(const std::string& name, bool windows = false);
/// The one that has a library of this name for extensions to link with; null if none has.
const FrameworkRow* framework_with_library(const std::string& file);

/// The library whose release frameworks record, beside that of CUDA.
const LibraryKind& cudnn_kind();

/// The SONAME or DLL of that stem for these releases. Empty if it is unknown, or there is no such
/// library.
std::string opened_name(const std::string& stem, const Version& cuda, const Version& cudnn,
                        bool windows);

}  // namespace gpustack
