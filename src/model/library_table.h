#pragma once

#include <string>
#include <vector>

#include "base/text.h"
#include "base/version.h"
#include "model/gpu_table.h"

// What is known of each library, generated from cmake/libraries. CONTRIBUTING.md has the fields.
namespace gpustack {

/// A run of releases, from `first` to `last` within one major, that share their requirements.
struct LibraryRelease {
  Version first;
  Version last;
  Strings built_for;      ///< Compatibility levels: 10.1, 10.2, 11.
  Strings gpus;           ///< Capabilities, and ranges of them that may be open: 75-101, 120, 75-.
  bool verified = false;  ///< If not, it may cause no more than a warning.
  std::string needs;      ///< The key of a library that it cannot run without, if any.
  int needs_major = 0;
  std::string source;

  [[nodiscard]] std::vector<Version> releases() const;
  [[nodiscard]] bool includes(const Version& version) const;
  [[nodiscard]] bool serves(const Version& cuda) const;
  [[nodiscard]] int min_sm() const;  ///< 0: unknown.
  [[nodiscard]] int max_sm() const;  ///< 0: every newer GPU.
  [[nodiscard]] bool lists(int sm) const;
  /// Whether it is certain that it has dropped this GPU, or predates it.
  [[nodiscard]] bool surely_lacks(int sm) const;
};

/// The compatibility levels of all the builds of that release.
Strings cuda_levels_of(const std::vector<LibraryRelease>& rows, const Version& release);

/// Files that a library opens by name once it is in use, from release `from` to its major's end.
struct LateFiles {
  Version from;
  bool required = false;
  Strings stems;
  std::string opener;  ///< The part whose search path counts; empty for the library itself.
};

/// Patterns of directories, with {placeholders} and wildcards.
struct Layouts {
  Strings bases;
  Strings sites;
  Strings wheels;
  Strings headers;
  Strings libraries;
  Strings windows;
};

struct LibraryKind {
  std::string key;          ///< As in find_package(): "CUDNN".
  std::string title;        ///< As in prose: "cuDNN".
  std::string stem;         ///< As in file names: "cudnn".
  Strings runtime_stems;    ///< Smaller libraries that can take its place.
  Strings component_stems;  ///< Further libraries that need it.
  std::string header;
  Strings header_patterns;
  Strings version_headers;
  Strings version_macros;
  Strings root_variables;
  Layouts layouts;
  std::string wheel;  ///< With {cuda} for the CUDA major.
  std::vector<LateFiles> parts;
  Strings reduced_parts;         ///< All that its reduced package has.
  Version versioned_parts_from;  ///< From here on it first tries a part under its whole version.
  std::vector<LateFiles> opens;  ///< Libraries of the toolkit.
  Version resource_from;
  std::string resource;  ///< The stem of a file that only some uses need.
  std::string resource_purpose;
  Strings zlib_releases;  ///< The first that opens zlibwapi.dll, and the first that no longer does.
  Strings version_symbol;  ///< The prefix and suffix of a 4-byte variable.
  std::string version_text;
  std::string version_function;
  Version minor_rule_from;  ///< From here on it promises to serve the headers of earlier minors.
  bool is_framework = false;
  bool has_own_runtime = false;
  bool needs_exact_gpu = false;
  bool dll_names_cuda = false;
  Version newest_known;
  std::vector<LibraryRelease> published;  ///< The builds that can be installed.
  /// What holds for any copy: the same, unless anyone may build the library.
  std::vector<LibraryRelease> releases;

  [[nodiscard]] std::string require_option() const;
  /// Whether any of its rows is for that CUDA major or a later one. If not, they say nothing of it.
  [[nodiscard]] bool knows_cuda(int major) const;
  /// Whether that release, on Windows, opens zlibwapi.dll.
  [[nodiscard]] bool opens_zlib(const Version& version) const;
  [[nodiscard]] std::string wheel_for(int cuda_major) const;
  /// The names of the sub-libraries that this release has, or only of those that it cannot lack.
  [[nodiscard]] Strings part_files(const Version& version, bool windows, bool only_required) const;
  /// The first release of that major that has this sub-library; unknown if no row names it.
  [[nodiscard]] Version first_with_part(const std::string& name, int major) const;
  /// libcudnn_ops.so.9 or cudnn_ops64_9.dll.
  [[nodiscard]] std::string part_file(const std::string& part, int major, bool windows) const;
  /// Whether a release of that row runs on the GPU.
  [[nodiscard]] bool supports(const LibraryRelease& row, int sm) const;
  [[nodiscard]] bool supports_all(const LibraryRelease& row, const Gpus& gpus) const;
};

/// The components of find_package().
const std::vector<LibraryKind>& component_kinds();
/// Those of them that are NVIDIA's.
const std::vector<LibraryKind>& library_kinds();
/// Null if there is none.
const LibraryKind* kind_with_key(const std::string& key);
/// The library whose main file or runtime has this name, such as libcudnn.so.9 or cudnn64_9.dll.
const LibraryKind* kind_of_file(const std::string& name);
/// The library of which this file is a sub-library.
const LibraryKind* kind_of_part(const std::string& name);
/// The library of which it is the main file, a sub-library or a component.
const LibraryKind* kind_with_file(const std::string& name);
const LibraryKind* kind_of_resource(const std::string& name);

/// "cudnn" for libcudnn.so.9, cudnn64_9.dll, or libcudnn-1a2b3c4d.so.9 as wheels rename it. Empty
/// if the name is no shared library's.
std::string stem_of_file(const std::string& name);

/// Whether a file name is that of one of NVIDIA's libraries.
bool is_nvidia_library(const std::string& name);
bool is_dll(const std::string& name);
bool is_driver_library(const std::string& name);
/// Such as msvcp140.dll, which is no part of Windows.
bool is_visual_cpp_runtime(const std::string& name);

}  // namespace gpustack
