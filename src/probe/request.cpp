#include "probe/request.h"

#include "observe/loading.h"

namespace gpustack {

Platform platform_of(const Record& request) {
  std::string cpu = lower(request.get("cpu"));
  if (cpu == "amd64" || cpu == "x64") cpu = "x86_64";
  if (cpu == "arm64") cpu = "aarch64";
  if (starts_with(cpu, "armv")) cpu = "arm";
  return {cpu.empty() ? host_cpu() : cpu, request.flag("windows")};
}

Strings project_link_command(const Record& request) {
  const std::string compiler =
      request.get(request.get("cxx.compiler").empty() ? "c.compiler" : "cxx.compiler");
  if (compiler.empty()) return {};
  Strings command{compiler};
  if (!request.get("sysroot").empty()) command.push_back("--sysroot=" + request.get("sysroot"));
  append(command, split_command(request.get("link_flags")));
  return command;
}

}  // namespace gpustack
