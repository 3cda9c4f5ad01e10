// The parsers of what users type.
#include <cstdlib>

#include "rules/spelling.h"

namespace gpustack {
namespace {

std::string printed(const std::string& list, Verdict& verdict) {
  Architectures all;
  for (const Entry& entry : parse_architectures(list, "LIST", verdict)) {
    all.insert(all.end(), entry.architectures.begin(), entry.architectures.end());
  }
  return to_cmake(normalized(all));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string input(reinterpret_cast<const char*>(data), size);
  Verdict verdict;
  const std::string once = printed(input, verdict);
  if (!once.empty() && printed(once, verdict) != once) std::abort();

  Verdict about_gpus;
  if (parse_gpus(input, "GPUS", about_gpus).empty() && !about_gpus.has_error()) std::abort();
  parse_version_range(input);
  return 0;
}

}  // namespace gpustack
