#include "doctor/matrix/provision.h"

#include "model/architecture.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

// The first releases whose nvcc each source has. Source: FILES.
constexpr int kFirstCudaInConda = 12;
constexpr int kFirstCudaInPip = 13;

// conda-forge's nvcc packages limit the GCC beside them: to nvcc's own limit, but for one release.
// Source: FILES.
constexpr int kOldestGccInConda = 7;
constexpr Version kCudaWithOlderGccInConda{12, 4};

/// The newest GCC that installs beside one of these releases. No value for one beyond the table.
std::optional<int> newest_gcc_in_conda(const Span& cuda) {
  std::optional<int> newest;
  for (const CudaRelease& row : cuda_table()) {
    const bool is_within = cuda.below.known() ? row.cuda >= cuda.from && row.cuda < cuda.below
                                              : compare_known(row.cuda, cuda.from) == 0;
    if (is_within) newest = row.max_gcc - (row.cuda == kCudaWithOlderGccInConda ? 1 : 0);
  }
  return newest;
}

std::string bounds(const Span& span) { return ">=" + span.from.str() + ",<" + span.below.str(); }

std::string for_conda(const Span& span) {
  return span.below.known() ? bounds(span) : "=" + span.from.str();
}

std::string for_pip(const Span& span) {
  return span.below.known() ? bounds(span) : "==" + span.from.str() + ".*";
}

std::string for_cmake(const Span& span) {
  return span.from.str() + (span.below.known() ? "...<" + span.below.str() : ".x");
}

/// An older CMake does not know nvcc's flag for the standard. Source: FILES.
void add_cmake(const Stack& stack, Strings& packages) {
  if (stack.standard >= 20)
    packages.emplace_back(stack.standard == 20 ? "cmake>=3.25.2" : "cmake>=4.4");
}

/// An axis whose name has a capital is a CMake variable, and so is build_type.
std::string variable_of(const Axis& axis) {
  if (axis.kind != AxisKind::Own) return {};
  if (replace_all(lower(axis.name), "-", "_") == "build_type") return "CMAKE_BUILD_TYPE";
  return axis.name != lower(axis.name) ? axis.name : "";
}

}  // namespace

std::string conda_obstacle(const Stack& stack) {
  if (stack.cuda.from.major < kFirstCudaInConda)
    return "conda-forge and pip have no nvcc before CUDA 12: use NVIDIA's own image or installer";
  if (stack.compiler.kind != CompilerKind::Gnu) return {};
  const int gcc = stack.compiler.version.major;
  if (gcc < kOldestGccInConda)
    return "conda-forge has no gcc " + std::to_string(gcc) + ": install it in another way";
  const int newest = newest_gcc_in_conda(stack.cuda).value_or(gcc);
  if (gcc <= newest) return {};
  return "conda-forge's nvcc " + stack.cuda.from.str() + " installs only beside gcc " +
         std::to_string(newest) + " or older: for gcc " + std::to_string(gcc) +
         ", use NVIDIA's own image or installer";
}

Strings conda_packages(const Stack& stack) {
  if (!conda_obstacle(stack).empty()) return {};
  const std::string cuda = for_conda(stack.cuda);
  Strings packages{"cuda-version" + cuda, "cuda-nvcc" + cuda, "cuda-cudart-dev"};
  const std::string version = stack.compiler.version.str();
  if (stack.compiler.kind == CompilerKind::Gnu) packages.push_back("gxx_linux-64=" + version);
  if (stack.compiler.kind == CompilerKind::Clang) {
    const int gcc = std::min(stack.gcc_for_clang,
                             newest_gcc_in_conda(stack.cuda).value_or(stack.gcc_for_clang));
    append(packages, {"clangxx=" + version, "gxx_linux-64=" + std::to_string(gcc)});
  }
  for (const ToolkitLibrary* library : stack.toolkit_libraries)
    add_unique(packages, library->conda + "-dev");
  for (const PlannedLibrary& library : stack.libraries)
    packages.push_back(library.kind->stem + for_conda(library.releases));
  add_cmake(stack, packages);
  return packages;
}

Strings pip_packages(const Stack& stack) {
  if (stack.cuda.from.major < kFirstCudaInPip) return {};
  Strings packages;
  for (const char* name :
       {"nvidia-cuda-nvcc", "nvidia-nvvm", "nvidia-cuda-crt", "nvidia-cuda-runtime"})
    packages.push_back(name + for_pip(stack.cuda));
  // The wheels of CCCL and the libraries have numbers of their own, which only cuda-toolkit knows.
  Strings extras{"cccl"};
  for (const ToolkitLibrary* library : stack.toolkit_libraries) add_unique(extras, library->extra);
  packages.push_back("cuda-toolkit[" + join(extras, ",") + "]" + for_pip(stack.cuda));
  for (const PlannedLibrary& library : stack.libraries)
    packages.push_back(library.kind->wheel_for(stack.cuda.from.major) + for_pip(library.releases));
  add_cmake(stack, packages);
  return packages;
}

std::vector<Detail> cmake_settings(const Plan& plan, const Cell& cell) {
  const Stack& stack = plan.stacks[cell.stack];
  std::vector<Detail> settings{{"GPUSTACK_REQUIRE_CUDA", for_cmake(stack.cuda)}};
  const Version& version = stack.compiler.version;
  const std::string suffix = "-" + std::to_string(version.major);
  // conda's g++ has another name, and its environment sets CXX, which wins over these names.
  if (stack.compiler.kind == CompilerKind::Gnu) {
    settings.push_back({"GPUSTACK_REQUIRE_COMPILER", "gcc-" + version.str()});
    settings.push_back({"CMAKE_CXX_COMPILER_NAMES", "g++" + suffix});
  }
  if (stack.compiler.kind == CompilerKind::Clang) {
    settings.push_back({"GPUSTACK_REQUIRE_COMPILER", "clang-" + version.str()});
    settings.push_back({"CMAKE_CXX_COMPILER", "clang++" + suffix});
    settings.push_back({"CMAKE_CUDA_HOST_COMPILER", "clang++" + suffix});
  }
  for (const PlannedLibrary& library : stack.libraries)
    settings.push_back({library.kind->require_option(), for_cmake(library.releases)});
  if (stack.standard != 0)
    settings.push_back({"GPUSTACK_REQUIRE_STANDARD", std::to_string(stack.standard)});
  for (const std::string name : {"CMAKE_CXX_STANDARD", "CMAKE_CUDA_STANDARD"}) {
    if (stack.standard == 0) break;
    settings.push_back({name, std::to_string(stack.standard)});
    settings.push_back({name + "_REQUIRED", "ON"});
  }
  Strings capabilities;
  for (const Gpu& gpu : stack.gpus) capabilities.push_back(capability_text(gpu.sm));
  if (!capabilities.empty()) settings.push_back({"GPUSTACK_TARGET_GPUS", join(capabilities, ",")});
  for (size_t i = 0; i < cell.values.size(); ++i) {
    const Axis& axis = plan.matrix.axes[i];
    const std::string variable = variable_of(axis);
    if (variable.empty()) continue;
    erase_if(settings, [&](const Detail& setting) { return setting.label == variable; });
    settings.push_back({variable, axis.values[cell.values[i]].text});
  }
  return settings;
}

}  // namespace gpustack
