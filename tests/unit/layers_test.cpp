#include <gtest/gtest.h>

#include "base/paths.h"
#include "system/system.h"

namespace gpustack {
namespace {

TEST(Layers, ADirectoryIncludesOnlyThoseBeforeIt) {
  const Strings layers = split(
      "base binary system model rules report observe choose program share launcher probe "
      "doctor/program doctor/advise doctor/python doctor/machine doctor/audit doctor/explain "
      "doctor/matrix "
      "doctor/run doctor/build doctor/cli",
      " ");
  const System host = System::host();
  Strings allowed;
  for (const std::string& layer : layers) {
    allowed.push_back(layer);
    const bool is_pure = has({"model", "rules", "report"}, layer);
    const Strings files = host.entries_starting(SOURCE_DIR "/src/" + layer, "");
    EXPECT_FALSE(files.empty()) << layer;
    for (const std::string& file : files) {
      for (const std::string& line : split(host.read_text(file), "\n")) {
        if (!starts_with(line, "#include \"") || !contains(line, "/")) continue;
        const std::string used = parent_path(split(line, "\"")[1]);
        EXPECT_TRUE(has(allowed, used) && !(is_pure && has({"binary", "system"}, used)))
            << file << ": " << line;
      }
    }
  }
}

}  // namespace
}  // namespace gpustack
