#include "observe/driver.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/process.h"
#include "observe/loading.h"

namespace gpustack {
namespace {

Strings device_files(const std::string& system_root) {
  Strings names;
  for (const std::string& name : os::list(system_root + "/dev")) {
    if (starts_with(name, "nvidia") || name == "dxg" || name == "nvgpu") names.push_back(name);
  }
  return names;
}

std::string kernel_driver_version(const std::string& system_root) {
  const std::string text = read_unwatched(system_root + "/proc/driver/nvidia/version");
  for (const std::string& word : split_list(line_after(text, "NVRM version:"), " ")) {
    if (parse_version(word).parts > 1) return word;
  }
  return {};
}

/// The version is the end of the real file's name: libcuda.so.535.104.05.
std::string version_in_driver_name(const std::string& path) {
  const std::string version = line_after(file_name(path), "libcuda.so.");
  return parse_version(version).major >= 100 ? version : "";
}

/// Adds where the loader's search leads, which also watches each place where a driver may appear.
void add_search_facts(Record& answer, const std::string& system_root) {
  const char* name = os::kWindows ? "nvcuda.dll" : "libcuda.so.1";
  LoaderSettings settings = current_loader_settings(system_root);
  const LoadedObject first =
      Loader(settings, "", stand_alone_program(host_cpu(), os::kWindows)).find(name, 0);
  answer.add("expected", first.path);
  if (first.rule != SearchRule::LibraryPath) return;
  answer.add("entry", first.entry);
  settings.library_path.clear();
  const LoadedObject next =
      Loader(settings, "", stand_alone_program(host_cpu(), false)).find(name, 0);
  if (!next.path.empty() && !same_file(next.path, first.path))
    answer.add("hidden", real_path(next.path));
}

DriverState state_of_answer(const Record& answer) {
  if (!answer.get("gpustack.code").empty()) {
    return answer.get("gpustack.code") == "0" ? DriverState::Working : DriverState::Failed;
  }
  if (!answer.all("gpustack.unloadable").empty()) {
    return answer.get("expected").empty() ? DriverState::Missing : DriverState::Unloadable;
  }
  return answer.flag("timed_out") ? DriverState::Hung : DriverState::Crashed;
}

}  // namespace

Record query_driver(const std::string& self, const std::string& system_root, int seconds) {
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "NVIDIA_VISIBLE_DEVICES"})
    env(name);
  const ProcessResult child = run_process({self, kDriverQueryFlag}, seconds);
  Record answer(child.output);
  answer.add("timed_out", child.ending == Ending::TimedOut ? "1" : "0");
  add_search_facts(answer, system_root);
  const std::string loaded = answer.get("gpustack.path");
  answer.add("path", loaded.empty() ? answer.get("expected") : real_path(loaded));
  return answer;
}

Machine observe_machine(const Record& answer, const std::string& system_root) {
  Machine machine;
  machine.is_local = true;
  machine.windows = os::kWindows;
  machine.wsl =
      contains(lower(read_unwatched(system_root + "/proc/sys/kernel/osrelease")), "microsoft");
  machine.container =
      is_file(system_root + "/.dockerenv") || is_file(system_root + "/run/.containerenv") ||
      is_folder(system_root + "/.singularity.d") || env_is_set("KUBERNETES_SERVICE_HOST");
  machine.has_device_files = !device_files(system_root).empty();
  if (env_is_set("CUDA_VISIBLE_DEVICES")) machine.visible_devices = env("CUDA_VISIBLE_DEVICES");

  Driver& driver = machine.driver;
  driver.state = state_of_answer(answer);
  driver.code = parse_int(answer.get("gpustack.code")).value_or(0);
  driver.error = answer.get("gpustack.unloadable");
  driver.path = answer.get("path");
  driver.search_entry = answer.get("entry");
  driver.hidden_path = answer.get("hidden");
  driver.cuda = version_from_cuda_code(parse_int(answer.get("gpustack.cuda")).value_or(0));
  driver.kernel_version = kernel_driver_version(system_root);
  driver.version = version_in_driver_name(driver.path);
  if (driver.state != DriverState::Working) return machine;
  for (const std::string& line : answer.all("gpustack.gpu")) {
    const int sm = parse_int(line.substr(0, line.find(' '))).value_or(0);
    if (sm >= 10 && sm < 1000) machine.gpus.push_back({line_after(line, " "), sm});
  }
  return machine;
}

std::string device_fingerprint() {
  return read_unwatched("/proc/sys/kernel/random/boot_id") + kernel_driver_version("") +
         join(device_files(""), " ") + join(os::list("/proc/driver/nvidia/gpus"), " ") +
         read_unwatched("/proc/self/cgroup");  // Schedulers hand out GPUs by control group.
}

}  // namespace gpustack
