#pragma once

#include <string>
#include <vector>

#include "base/damage.h"
#include "base/search_rule.h"
#include "base/text.h"
#include "base/version.h"
#include "model/architecture.h"
#include "model/gap.h"
#include "model/library_table.h"

namespace gpustack {

/// What one shared library's file says about itself.
struct LibraryFile {
  std::string name;  ///< The name that the loader is asked for.
  std::string path;  ///< Empty if it is absent.
  std::string real_path;
  Damage damage;
  Version version;
  Version cuda;  ///< What it was built for.
  Version ptx_isa;
  Images images;
  SearchRule rule = SearchRule::NotFound;  ///< If the loader found it: by what.
  std::string entry;                       ///< And through which search path entry.
};

/// One installation of a library of cmake/libraries.
struct Library {
  const LibraryKind* kind = nullptr;
  LibraryFile file;
  std::vector<LibraryFile> parts;  ///< Its sub-libraries, the absent ones too.
  Strings unlisted_parts;          ///< Absent ones that pip's record of its wheel lacks too.
  Strings resources;               ///< The names of the files that it opens for some uses only.
  Strings components;              ///< The paths of the further libraries that come with it.
  std::string include_dir;
  Version header_version;
  std::string header_user;         ///< If only a binary is at hand: who was built with that header.
  std::string wheel_version;       ///< The release that pip installed.
  std::string required_by;         ///< A package beside that wheel that requires it,
  std::string required_as;         ///< and how: "nvidia-cudnn-cu12==9.1.0.70".
  std::string origin;              ///< What led to it: "CUDNN_ROOT".
  bool header_lies_apart = false;  ///< Nothing but the files says that the two belong together.
  bool windows = false;
  bool is_static = false;
  bool lacks_soname_link = false;
  bool needs_shared_runtime = false;
  Strings needed_versions;  ///< Of the C and C++ runtimes: GLIBC_2.27.
  Gaps unread;

  /// The most exact version that any of its files gives.
  [[nodiscard]] Version version() const;
  /// That, or the header's where the files give only the major.
  [[nodiscard]] Version best_version() const;
  [[nodiscard]] Version cuda() const;
  [[nodiscard]] Images images() const;
  /// False for a part that its files ask for, although the release was published without it.
  [[nodiscard]] bool comes_with(const std::string& part) const;
  /// Whether it is one of the smaller libraries that can take the place of the whole.
  [[nodiscard]] bool is_runtime() const {
    return has(kind->runtime_stems, stem_of_file(file.name));
  }
  /// "cuDNN 9.19.0".
  [[nodiscard]] std::string label() const;
};

/// When a library is loaded.
enum class Purpose : uint8_t { Always, FirstCall, Nvrtc, Resource, SomeOperations };

enum class Lack : uint8_t { Damaged, Absent, OutOfReach };

/// A library that the loader was asked for and did not find, or found damaged.
struct UnmetNeed {
  std::string name;
  std::string needed_by;
  std::string path;  ///< If it is damaged.
  Damage damage;
  std::string found_at;     ///< A copy that the loader does not look at.
  std::string real_name;    ///< A file of that library which has only another name.
  std::string other_major;  ///< A copy that must not be linked in its place.
  std::string link_target;  ///< For a name with no version: the SONAME that it has to lead to.
  Purpose purpose = Purpose::Always;
  bool ignores_path = false;    ///< Windows looks for it as for the imports of a Python module.
  bool may_be_on_path = false;  ///< Windows would look on a PATH that is unknown.
  bool cache_is_stale = false;  ///< The copy is in a folder that ldconfig covers.

  [[nodiscard]] Lack lack() const {
    return damage.any() ? Lack::Damaged : found_at.empty() ? Lack::Absent : Lack::OutOfReach;
  }
};

/// A symbol, or a version of symbols, that a file needs and the loader will not find.
struct MissingSymbol {
  std::string symbol;  ///< Empty if a whole version is missing.
  std::string version;
  size_t others = 0;  ///< How many more the same file misses in the same provider.
  std::string needed_by;
  LibraryFile provider;  ///< The loaded library that should have it, if that can be told.
  std::string better_copy;
  bool is_better_by_default = false;  ///< That copy loads once the search path is out of the way.
  bool is_certain = true;             ///< Otherwise it is looked up only if it is called.
  bool has_other_string_abi = false;
  bool may_be_the_hosts = false;
  std::string unlinked;  ///< A loaded library that has it, but that Python keeps from this file.
};

/// Two libraries that ship together, as cuBLAS and cuBLASLt do, loaded from different releases.
struct MixedFamily {
  LibraryFile leader;
  LibraryFile other;
  std::string beside_leader{};  ///< The copy of the other one that lies there, if any.
  std::string beside_other{};
  bool is_whole_by_default = false;
};

struct RuntimeFile {
  std::string name;  ///< What the loader is asked for.
  std::string path;
};

/// One mistaken entry of PATH or LD_LIBRARY_PATH.
struct SearchPathEntry {
  enum class Mistake : uint8_t { LibraryOnPath, File, Relative, Misspelt, StrayCharacter };

  Mistake mistake = Mistake::File;
  std::string entry;
  std::string folder;  ///< The folder that was meant.
};

}  // namespace gpustack
