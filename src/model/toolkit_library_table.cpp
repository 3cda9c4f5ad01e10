#include "model/toolkit_library_table.h"

#include "base/paths.h"
#include "base/platform.h"
#include "base/text.h"
#include "model/cuda_table.h"
#include "model/library_table.h"

namespace gpustack {
namespace {

constexpr int kFirstNumberedMajor = 10;

// clang-format off
constexpr ToolkitLibrary kToolkitLibraries[] = {
  {"cudart",         {"",   "11.0", "12", "13"}, "",         "cuda-runtime", "cuda-cudart",  "FILES"},
  {"cublas",         {"10", "11",   "12", "13"}, "",         "cublas",       "libcublas",    "FILES"},
  {"cublasLt",       {"10", "11",   "12", "13"}, "cublas",   "cublas",       "libcublas",    "FILES"},
  {"cufft",          {"10", "10",   "11", "12"}, "",         "cufft",        "libcufft",     "FILES"},
  {"cufftw",         {"10", "10",   "11", "12"}, "cufft",    "cufft",        "libcufft",     "FILES"},
  {"curand",         {"10", "10",   "10", "10"}, "",         "curand",       "libcurand",    "FILES"},
  {"cusolver",       {"10", "11",   "11", "12"}, "",         "cusolver",     "libcusolver",  "FILES"},
  {"cusolverMg",     {"10", "11",   "11", "12"}, "cusolver", "cusolver",     "libcusolver",  "FILES"},
  {"cusparse",       {"10", "11",   "12", "12"}, "",         "cusparse",     "libcusparse",  "FILES"},
  {"nvrtc",          {"",   "11.2", "12", "13"}, "",         "cuda-nvrtc",   "cuda-nvrtc",   "FILES"},
  {"nvrtc-builtins", {"",   "",     "",   ""},   "",         "cuda-nvrtc",   "cuda-nvrtc",   "FILES"},
  {"nvJitLink",      {"",   "",     "12", "13"}, "",         "nvjitlink",    "libnvjitlink", "FILES"},
  {"cupti",          {"",   "",     "12", "13"}, "",         "cuda-cupti",   "cuda-cupti",   "FILES"},
  {"nvjpeg",         {"10", "11",   "12", "13"}, "",         "nvjpeg",       "libnvjpeg",    "FILES"},
  {"cufile",         {"",   "0",    "0",  "0"},  "",         "cufile",       "libcufile",    "FILES"},
  {"nvToolsExt",     {"1",  "1",    "1",  "1"},  "",         "nvtx",         "cuda-nvtx",    "FILES"},
  {"nppc",           {"10", "11",   "12", "13"}, "",         "npp",          "libnpp",       "FILES"},
};
// clang-format on

}  // namespace

Table<ToolkitLibrary> toolkit_library_table() { return Table<ToolkitLibrary>(kToolkitLibraries); }

const ToolkitLibrary* find_toolkit_library(const std::string& stem) {
  for (const ToolkitLibrary& row : kToolkitLibraries) {
    if (stem == row.stem || (starts_with(stem, "npp") && starts_with(row.stem, "npp"))) return &row;
  }
  return nullptr;
}

std::string toolkit_library_name(const std::string& stem, const Version& cuda, bool windows) {
  const ToolkitLibrary* row = find_toolkit_library(stem);
  const int column = cuda.major - kFirstNumberedMajor;
  if (row == nullptr || !cuda.known() || column > 3 || (column < 1 && cuda.parts < 2)) return {};
  // Up to 10.0 every library bears the toolkit's own number, and so do a few later.
  std::string number = cuda < Version(10, 1) ? "" : row->numbers[column];
  if (cuda.parts > 1 && stem == "nvrtc" && cuda < Version(11, 2)) number.clear();
  if (cuda.parts > 1 && stem == "cusolver" && cuda.release() == Version(11, 0)) number = "10";
  if (number.empty() && cuda.parts < 2) return {};
  if (number.empty()) number = cuda.release().str();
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
    const std::string wheel = row->wheel;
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
