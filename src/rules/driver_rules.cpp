#include "rules/driver_rules.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "rules/advice.h"
#include "rules/spelling.h"

namespace gpustack {
namespace {

constexpr const char* kPassGpuIn =
    "start the container with the GPUs passed in: docker run --gpus all ...";

bool is_compat_library(const Driver& driver) {
  return contains(parent_path(driver.path), "compat");
}

std::string stop_loading_advice(const Driver& driver) {
  if (!driver.search_entry.empty())
    return drop_entry_command("LD_LIBRARY_PATH", driver.search_entry);
  return "remove " + parent_path(driver.path) + " from /etc/ld.so.conf.d, then run: sudo ldconfig";
}

void report_missing(const Machine& machine, Verdict& verdict) {
  const std::string fix =
      machine.container ? kPassGpuIn
      : machine.wsl
          ? "install the NVIDIA driver in Windows, not inside WSL; it appears in /usr/lib/wsl/lib"
          : "to run GPU code here, install the NVIDIA driver; building needs none";
  verdict
      .add(Id::DriverMissing,
           machine.container ? "this container has no NVIDIA driver"
                             : "no NVIDIA driver is installed",
           fix)
      .about(Subject::NoLocalGpu);
}

void report_no_device(const Machine& machine, Verdict& verdict) {
  std::string message = "the driver sees no GPU";
  std::string fix =
      "check that nvidia-smi lists one; if not, load the kernel module: sudo modprobe nvidia";
  if (machine.visible_devices) {
    message += ", and " + machine.visible_devices_text();
    fix = machine.windows ? "set CUDA_VISIBLE_DEVICES=" : "unset CUDA_VISIBLE_DEVICES";
  } else if (machine.wsl && !starts_with(machine.driver.path, "/usr/lib/wsl/")) {
    message += ": a Linux driver inside WSL hides the one that Windows provides";
    fix = "remove the Linux driver's packages from this distribution";
  } else if (machine.container && !machine.has_device_files) {
    message += ": none was passed in to this container";
    fix = kPassGpuIn;
  } else if (machine.windows || machine.wsl) {
    fix = "check that Windows' Device Manager shows the GPU enabled, and that nvidia-smi lists it";
  }
  verdict.add(Id::NoGpuVisible, message, fix).about(Subject::NoLocalGpu);
}

void report_mismatch(const Driver& driver, Verdict& verdict) {
  const std::string code = " (error " + std::to_string(driver.code) + ")";
  const bool compat = driver.code == kCudaCompatNotSupported || is_compat_library(driver);
  const std::string message =
      driver.code == kCudaCompatNotSupported ? "a forward-compatibility (cuda-compat) driver "
                                               "library is loaded, and this GPU does not allow one"
      : compat
          ? "a cuda-compat driver library hides the host's own, and does not fit its kernel module"
          : "the driver's library and its kernel module are of different versions";
  verdict
      .add(Id::DriverMismatch, message + code,
           compat ? stop_loading_advice(driver)
                  : "reboot, so that the upgraded kernel module is loaded")
      .with("kernel", driver.kernel_version)
      .with("hidden", driver.hidden_path);
}

void report_init_failure(const Machine& machine, Verdict& verdict) {
  constexpr int kSystemNotReady = 802;
  constexpr int kInvalidDevice = 101;
  constexpr int kDeviceUnavailable = 46;
  constexpr int kUnknown = 999;
  const int code = machine.driver.code;
  std::string meaning = code == kUnknown ? ", \"unknown error\"" : "";
  std::string cause = "the nvidia_uvm kernel module is not loaded, or is stuck after a suspend";
  std::string fix = "sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm  (or reboot)";
  if (code == kSystemNotReady) {
    meaning = ", \"system not yet initialized\"";
    cause = "Fabric Manager is missing, stopped, or of another version than the driver";
    fix =
        "install the driver's own version of it, then: sudo systemctl restart nvidia-fabricmanager";
  } else if (code == kInvalidDevice) {
    cause = "CUDA_VISIBLE_DEVICES names a GPU twice, or one that is not there";
    fix = "correct or unset CUDA_VISIBLE_DEVICES";
  } else if (code == kDeviceUnavailable) {
    cause = "the GPU is in exclusive or prohibited compute mode";
    fix = "stop the process that holds it, or run: nvidia-smi -c DEFAULT";
  } else if (machine.windows || machine.wsl) {
    cause =
        "Windows replaced or updated the driver without a restart, the GPU is disabled or "
        "powered down on a laptop, or a Remote Desktop login hides it";
    fix = "restart Windows; if that fails, reinstall the NVIDIA driver with \"clean installation\"";
  }
  verdict
      .add(Id::DriverInitFailed,
           "the driver failed to start (error " + std::to_string(code) + meaning + ")", fix)
      .with("usually", cause);
}

void report_failure(const Machine& machine, Verdict& verdict) {
  const Driver& driver = machine.driver;
  if (driver.code == kCudaNoDevice) {
    report_no_device(machine, verdict);
  } else if (driver.code == kCudaStubLibrary) {
    verdict.add(Id::DriverStub, "the toolkit's link-time stub is loaded in place of the driver",
                stop_loading_advice(driver));
  } else if (driver.code == kCudaDriverMismatch || driver.code == kCudaCompatNotSupported) {
    report_mismatch(driver, verdict);
  } else {
    report_init_failure(machine, verdict);
  }
}

}  // namespace

Subject subject_of(const Machine& machine) {
  return machine.is_local ? Subject::LocalGpu : Subject::Build;
}

Machine declared_machine(const std::string& gpus, const std::string& gpus_option,
                         const std::string& driver, const std::string& driver_option, bool windows,
                         Verdict& verdict) {
  Machine machine;
  machine.windows = windows;
  if (!trim(gpus).empty()) machine.gpus = parse_gpus(gpus, gpus_option, verdict);
  std::string text = lower(trim(driver));
  if (text.empty()) return machine;
  if (starts_with(text, "r")) text.erase(0, 1);
  const Version version = parse_version(text);
  if (version.major < 100) {
    verdict.add(Id::OptionInvalid,
                "\"" + driver + "\" in " + driver_option + " is not a driver version",
                "give the \"Driver Version\" that nvidia-smi shows, such as 535.104.05 or 535, "
                "not its \"CUDA Version\"");
    return machine;
  }
  machine.driver.state = DriverState::Declared;
  machine.driver.version = text;
  machine.driver.cuda = cuda_of_driver(version, windows);
  return machine;
}

void check_driver_health(const Machine& machine, Verdict& verdict) {
  const Driver& driver = machine.driver;
  const char* check_it =
      "check that nvidia-smi answers; if it does not, reboot or reinstall the driver";
  Verdict found;
  if (driver.state == DriverState::Missing) {
    report_missing(machine, found);
  } else if (driver.state == DriverState::Failed) {
    report_failure(machine, found);
  } else if (driver.state == DriverState::Unloadable) {
    found
        .add(Id::DriverInitFailed, "the driver's library cannot be loaded",
             "reinstall the NVIDIA driver")
        .with("loader", driver.error);
  } else if (driver.state == DriverState::Crashed) {
    found.add(Id::DriverUnresponsive, "the driver crashed when asked for its GPUs", check_it);
  } else if (driver.state == DriverState::Hung) {
    found.add(Id::DriverUnresponsive, "the driver did not answer in time", check_it)
        .with("usually",
              "a GPU has stopped responding, or many start slowly without nvidia-persistenced");
  }
  for (Finding& finding : found.findings) {
    finding.with("driver", driver.path);
    if (finding.subject == Subject::Build) finding.about(Subject::LocalGpu);
  }
  verdict.merge(found);
}

bool driver_runs(const Machine& machine, const Version& cuda) {
  const Driver& driver = machine.driver;
  const CudaRelease* release = find_cuda_release(cuda);
  if (driver.state == DriverState::Declared && release != nullptr) {
    const Version oldest = parse_version(release->oldest_driver(machine.windows));
    return compare_known(parse_version(driver.version), oldest) >= 0;
  }
  return !driver.cuda.known() || compare_known(driver.cuda, compatibility_level(cuda)) >= 0;
}

Version newest_toolkit_for_driver(const Machine& machine) {
  Version newest;
  for (const CudaRelease& row : cuda_table()) {
    if (row.default_sm != 0 && driver_runs(machine, row.cuda)) newest = row.cuda;
  }
  return newest;
}

bool check_driver_age(const Machine& machine, const Version& cuda, const std::string& subject,
                      Verdict& verdict) {
  if (!cuda.known() || driver_runs(machine, cuda)) return true;
  const CudaRelease* release = find_cuda_release(cuda);
  const std::string oldest = release == nullptr ? "" : release->oldest_driver(machine.windows);
  const Version fitting = newest_toolkit_for_driver(machine);
  verdict
      .add(Id::DriverTooOld,
           machine.driver.label() + " is too old for " + subject +
               (oldest.empty() ? "" : ", which needs driver " + oldest),
           "update the driver" + (oldest.empty() ? "" : " to " + oldest + " or newer") +
               (fitting.known() ? ", or use CUDA " + fitting.str() + " or older" : ""))
      .about(subject_of(machine))
      .caused_by("driver older than " + compatibility_level(cuda).str());
  return false;
}

}  // namespace gpustack
