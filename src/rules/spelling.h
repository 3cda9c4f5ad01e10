#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/architecture.h"
#include "model/finding.h"
#include "model/gpu_table.h"

// The ways to write architectures and GPUs; docs/architectures.md lists them.
namespace gpustack {

constexpr size_t kMaxListLength = 4096;

enum class EntryKind : uint8_t {
  Target,
  Product,
  Family,
  Auto,
  Native,
  Portable,
  All,
  AllMajor,
  Off
};

struct Entry {
  std::string text;  ///< As the user wrote it.
  EntryKind kind = EntryKind::Target;
  Architectures architectures;  ///< Empty for a keyword.
};

// `source` names the option in messages. What is not understood is an error in `verdict`.
std::vector<Entry> parse_architectures(const std::string& list, const std::string& source,
                                       Verdict& verdict);
Gpus parse_gpus(const std::string& list, const std::string& source, Verdict& verdict);

/// "6.1", "61" or "sm_61"; 0 if it is none of these.
int parse_capability(const std::string& text);

}  // namespace gpustack
