// The parsers of what users type, and of what packages require and import.
#include <cstdlib>

#include "doctor/python/package.h"
#include "doctor/python/source.h"
#include "rules/nvcc_flags.h"
#include "rules/pasted.h"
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

void read_as_requirement(const std::string& input) {
  const Requirement requirement =
      parse_requirement(input, markers_of({"x86_64", input.size() % 2 == 0}, {3, 12}));
  if (normalized_name(requirement.name) != requirement.name) std::abort();
  if (!requirement.admits(requirement.oldest().str()) && requirement.specifier.empty())
    std::abort();
  if (!Requirement{"any", "", ""}.admits(input)) std::abort();
  static_cast<void>(requirement.admits(input));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string input(reinterpret_cast<const char*>(data), size);
  Verdict verdict;
  const std::string once = printed(input, verdict);
  if (!once.empty() && printed(once, verdict) != once) std::abort();

  Verdict about_gpus;
  if (parse_gpus(input, "GPUS", about_gpus).empty() && !about_gpus.has_error()) std::abort();
  read_version_range(input, Numbering::Cuda);
  read_version_range(input, Numbering::Library);
  read_driver(input);
  architectures_in_flags(input);
  read_as_requirement(input);
  read_source(input);
  return 0;
}

}  // namespace gpustack
