#include "doctor/build/scratch.h"

#include <filesystem>
#include <random>

namespace gpustack {

std::string make_scratch(std::string& error) {
  namespace fs = std::filesystem;
  std::error_code code;
  const fs::path folder = fs::temp_directory_path(code);
  const fs::path path = folder / ("gpustack-build-" + std::to_string(std::random_device()()));
  if (!code && fs::create_directory(path, code)) {
    fs::permissions(path, fs::perms::owner_all, code);
    return fs::absolute(path, code).generic_u8string();
  }
  error = (code ? code.message() : path.u8string() + " exists") + "; set TMPDIR to another place";
  return {};
}

void remove_scratch(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(std::filesystem::u8path(path), ignored);
}

}  // namespace gpustack
