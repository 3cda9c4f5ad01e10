#include "model/toolkit_library_table.h"

#include "base/paths.h"
#include "base/platform.h"
#include "base/text.h"
#include "model/cuda_table.h"
#include "model/library_table.h"

namespace gpustack {
namespace {

constexpr unsigned char kToolkitLibraries[] = {
#include "toolkit_libraries.inc"
};

/// The number in the library's SONAME; empty if it is unknown.
std::string soname_number(const ToolkitLibrary& library, const Version& cuda) {
  const std::string key =
      " " + (library.ships_with.empty() ? library.stem : library.ships_with) + "=";
  std::string number = cuda < Version(10, 1) ? "release" : "major";
  for (const CudaRelease& row : cuda_table()) {
    const std::string changed = split(line_after(" " + row.library_numbers, key), " ")[0];
    if (compare_known(row.cuda, cuda) <= 0 && !changed.empty()) number = changed;
  }
  if (cuda.parts < 2 && (number == "release" || cuda.major < 11)) return {};
  if (number == "release") return cuda.release().str();
  if (number == "major") return std::to_string(cuda.major);
  return cuda.major > newest_known_cuda().major ? "" : number;
}

}  // namespace

const std::vector<ToolkitLibrary>& toolkit_library_table() {
  static const auto rows = read_table(kToolkitLibraries, [](const Strings& cells) {
    return ToolkitLibrary{cells.at(0), cells.at(1), cells.at(2),
                          cells.at(3), cells.at(4), parse_version(cells.at(5))};
  });
  return rows;
}

const ToolkitLibrary* find_toolkit_library(const std::string& stem) {
  return first_with(toolkit_library_table(), &ToolkitLibrary::stem,
                    starts_with(stem, "npp") ? "nppc" : stem);
}

std::string toolkit_library_name(const std::string& stem, const Version& cuda, bool windows) {
  const ToolkitLibrary* row = find_toolkit_library(stem);
  std::string number = row == nullptr ? "" : soname_number(*row, cuda);
  if (number.empty()) return {};
  if (!windows) return "lib" + stem + ".so." + number;
  number = replace_all(number, ".", "");
  if (stem == "nvrtc") number += number.size() == 2 && cuda.major > 11 ? "0_0" : "_0";
  return stem + "64_" + number + ".dll";
}

Version number_of_dll(const std::string& name) {
  const Version number = leading_version(line_after(name, contains(name, "64_") ? "64_" : "_"));
  return number.major < 50 ? number : Version(number.major / 10, number.major % 10);
}

Version number_in_name(const std::string& name) {
  return contains(name, ".so") ? leading_version(line_after(name, ".so.")) : number_of_dll(name);
}

Distribution distribution_of(const std::string& name, int cuda_major, const std::string& cpu) {
  constexpr int kFirstWithWheels = 11;
  constexpr int kFirstWithOneFolder = 13;
  const std::string major = std::to_string(cuda_major);
  const std::string stem = stem_of_file(name);
  Distribution where;
  if (const LibraryKind* kind = kind_with_file(name)) {
    const std::string base = replace_all(kind->layouts.wheels[0], "{cuda}", major);
    where = {kind->wheel_for(cuda_major), ends_with(base, "_libs") ? base : base + "/lib",
             lower(kind->key)};
  }
  if (const ToolkitLibrary* row = find_toolkit_library(stem)) {
    const std::string& wheel = row->wheel;
    where = {"nvidia-" + wheel, "nvidia/cu" + major + "/lib",
             cuda_major < 12 ? "cudatoolkit" : row->conda};
    if (cuda_major < kFirstWithOneFolder) {
      where.wheel += "-cu" + major;
      where.folder = "nvidia/" + replace_all(wheel, "-", "_") + "/lib";
    }
  }
  if (is_dll(name) && ends_with(where.folder, "/lib")) {
    const Strings folders = dll_folders_of(parent_path(where.folder), cpu);
    where.folder =
        starts_with(where.folder, "nvidia/cu" + major) ? folders.front() : folders.back();
  }
  if (cuda_major < kFirstWithWheels) where.wheel.clear();
  return where;
}

Version cuda_of_library_name(const std::string& name) {
  const std::string stem = stem_of_file(name);
  if (!has({"cudart", "cublas", "cublaslt", "nvrtc", "nvjitlink"}, lower(stem))) return {};
  return compatibility_level(number_in_name(name));
}

}  // namespace gpustack
