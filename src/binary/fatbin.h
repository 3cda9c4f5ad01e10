#pragma once

#include <string>
#include <vector>

#include "binary/binary.h"

namespace gpustack {

constexpr size_t kMaxFatbinEntries = 1000000;
constexpr size_t kMaxFatbinTargets = 256;

/// One kind of GPU code in a file.
struct FatbinTarget {
  int sm = 0;
  char suffix = 0;  ///< 0, 'a' or 'f'.
  bool is_ptx = false;
  Version ptx_isa;
  size_t entries = 1;
};

struct Fatbin {
  std::vector<FatbinTarget> targets;  ///< Each once, in the order met.
  std::string problem;                ///< Why the list could not be read; it is then empty.
};

/// Walks the entry headers of the embedded fatbins. They are never compressed.
Fatbin read_fatbin(const Bytes& bytes, const Binary& binary);

}  // namespace gpustack
