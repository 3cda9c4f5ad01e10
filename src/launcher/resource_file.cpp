#include "launcher/resource_file.h"

#include <chrono>
#include <filesystem>

#include "launcher/test_plan.h"

namespace gpustack {

bool write_resource_file(const System& system, const std::string& path, int gpus) {
  Strings entries;
  for (int id = 0; id < gpus; ++id) {
    entries.push_back(R"({"id": ")" + std::to_string(id) + R"(", "slots": )" +
                      std::to_string(kWholeGpu) + "}");
  }
  const std::string text = R"({"version": {"major": 1, "minor": 0}, "local": [{"gpus": [)" +
                           join(entries, ", ") + "]}]}\n";
  if (system.read_unwatched(path) == text) return true;

  // Several runs may share the tree, and a disk may be full, so only a whole file gets the name.
  const std::string draft =
      path + "." + std::to_string(std::chrono::steady_clock::now().time_since_epoch().count());
  std::error_code ignored;
  if (write_text(draft, text))
    std::filesystem::rename(std::filesystem::u8path(draft), std::filesystem::u8path(path), ignored);
  std::filesystem::remove(std::filesystem::u8path(draft), ignored);
  return system.read_unwatched(path) == text;
}

}  // namespace gpustack
