#pragma once

#include <string>
#include <vector>

#include "binary/binary.h"

namespace gpustack {

constexpr size_t kMaxFatbinEntries = 1000000;
constexpr size_t kMaxFatbinTargets = 256;

constexpr uint64_t kMaxBytesSearched = uint64_t{64} << 20U;
constexpr size_t kMaxFatbinGroups = 1024;

/// One kind of GPU code in a file.
struct FatbinTarget {
  int sm = 0;
  char suffix = 0;  ///< 0, 'a' or 'f'.
  bool is_ptx = false;
  bool is_zstd = false;
  Version ptx_isa;
  size_t entries = 1;
  /// The groups that have it. A group is all containers with the same kinds of code.
  std::vector<size_t> groups;
};

struct Fatbin {
  std::vector<FatbinTarget> targets;  ///< Each once, in the order met.
  Fault problem = Fault::None;        ///< Why the list could not be read; it is then empty.
};

/// Walks the entry headers of the embedded fatbins. They are never compressed. A container
/// with no kernel is left out, since nothing is ever launched from it. With `search_data`,
/// containers are also looked for among the file's other data, which takes longer.
Fatbin read_fatbin(const Bytes& bytes, const Binary& binary, bool search_data);

}  // namespace gpustack
