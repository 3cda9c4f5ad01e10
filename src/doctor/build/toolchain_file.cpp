#include "doctor/build/toolchain_file.h"

#include "base/paths.h"

#ifndef GPUSTACK_DATA_FROM_PROGRAMS
#define GPUSTACK_DATA_FROM_PROGRAMS "../share"
#endif

namespace gpustack {
namespace {

constexpr const char* kToolchainName = "/gpustack/toolchain.cmake";
constexpr const char* kChainload = "GPUSTACK_CHAINLOAD_TOOLCHAIN_FILE";

std::string toolchain_beside(const System& system, const std::string& self) {
  const std::string folder = parent_path(system.plain_path(self));
  // vcpkg moves programs to tools/<port>.
  return system.first_file(
      {normalize_path(folder + "/" GPUSTACK_DATA_FROM_PROGRAMS + kToolchainName),
       normalize_path(folder + "/../../share" + kToolchainName)});
}

/// Unknown if the command is unlikely to run CMake, or there is none.
Version cmake_version(const System& system, const BuildCommand& command) {
  constexpr int kTimeLimitSeconds = 20;
  if (command.cmake.empty()) return {};
  return leading_version(
      line_after(system.run({command.cmake, "--version"}, kTimeLimitSeconds).output, "version "));
}

}  // namespace

bool offer_toolchain_file(const System& system, const std::string& self,
                          const BuildCommand& command, Variables& variables, Verdict& verdict) {
  const std::string ours = toolchain_beside(system, self);
  const auto is_ours = [&](const std::string& path) {
    return ends_with(system.plain_path(path), kToolchainName) ||
           (!ours.empty() && system.same_file(path, ours));
  };
  const auto ignored = [&](const std::string& why, const std::string& fix) {
    verdict
        .add(Id::BuildSettingUnsupported, "CMake will not read GpuStack's toolchain file: " + why,
             fix)
        .with("instead", "it gets the compiler, the architectures and the libraries as variables")
        .as(Severity::Warning);
    return false;
  };
  if (is_ours(command.toolchain)) return true;
  if (ours.empty()) return ignored("it is not installed beside " + self, "reinstall GpuStack");
  const std::string option = "-DCMAKE_TOOLCHAIN_FILE=" + shell_quote(ours);
  if (!command.tree.empty())
    return ignored(command.tree + " was configured without it", "use a new build directory");
  if (!command.toolchain.empty()) {
    return ignored("the command names another", "name both: " + option + " -D" + kChainload + "=" +
                                                    shell_quote(command.toolchain));
  }
  const std::string users = system.env("CMAKE_TOOLCHAIN_FILE");
  if (!users.empty() && !is_ours(users)) {
    if (!system.env(kChainload).empty() && system.env(kChainload) != users)
      return ignored(std::string("CMAKE_TOOLCHAIN_FILE and ") + kChainload + " name two others",
                     "unset one of them");
    variables[kChainload] = users;
  }
  if (!is_ours(users)) variables["CMAKE_TOOLCHAIN_FILE"] = ours;
  const Version version = cmake_version(system, command);
  return !version.known() || version >= Version(3, 21) ||
         ignored(
             command.cmake + " is " + version.str() +
                 ", and only 3.21 and newer take one from the environment",
             version < Version(3, 20) ? "use a newer CMake" : "give CMake the option " + option);
}

}  // namespace gpustack
