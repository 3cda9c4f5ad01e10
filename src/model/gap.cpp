#include "model/gap.h"

namespace gpustack {

std::string describe(const Gap& gap) {
  switch (gap.kind) {
    case Gap::Kind::GpuCode:
      return "the GPU code in " + gap.subject + ": the file " + describe(gap.damage);
    case Gap::Kind::Contents:
      return "the contents of " + gap.subject + ": only 64-bit shared libraries are read";
    case Gap::Kind::PackageFiles:
      return "what " + gap.subject + " loads: its Linux libraries are not where they usually are";
    case Gap::Kind::TooManyLibraries:
      return "what " + gap.subject + " loads beyond its first 2048 libraries";
    case Gap::Kind::WindowsPath: break;
  }
  return "what PATH and Windows' own directories add for " + gap.subject +
         ": only its own directory can be seen from here";
}

}  // namespace gpustack
