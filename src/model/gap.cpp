#include "model/gap.h"

namespace gpustack {

std::string describe(const Gap& gap) {
  switch (gap.kind) {
    case Gap::Kind::GpuCode:
      return "the GPU code in " + gap.subject + ": the file " + describe(gap.damage);
    case Gap::Kind::Contents:
      return "the contents of " + gap.subject + ": only 64-bit shared libraries are read";
    case Gap::Kind::PackageFiles:
      return "what " + gap.subject + " loads: its libraries are not where they usually are";
    case Gap::Kind::TooManyLibraries:
      return "what " + gap.subject + " loads beyond its first 2048 libraries";
    case Gap::Kind::DriverLink:
      return "whether the driver comes with the link " + gap.subject +
             ", which WSL and many containers lack";
    case Gap::Kind::RunTimeLibraries:
      return "which of CUDA's libraries " + gap.subject + " opens at run time";
    case Gap::Kind::WindowsFolders:
      return "whether Windows has the Visual C++ runtime and the other DLLs that are needed: " +
             (gap.subject.empty() ? "its System32 cannot be seen from here"
                                  : gap.subject + " is not whole, as it has no kernel32.dll");
    case Gap::Kind::WindowsPath: break;
  }
  return "what PATH adds: it was not given with --env, or its drives cannot be seen from here";
}

}  // namespace gpustack
