#include "rules/driver_rules.h"

#include "base/paths.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/fixes.h"
#include "rules/pasted.h"
#include "rules/spelling.h"

namespace gpustack {
namespace {

constexpr const char* kPassGpuIn =
    "start the container with the GPUs passed in: docker run --gpus all ...";

bool is_compat_library(const Driver& driver) {
  return contains(parent_path(driver.path), "compat");
}

Fix stop_loading_advice(const Driver& driver) {
  if (!driver.search_entry.empty()) return drop_entry("LD_LIBRARY_PATH", driver.search_entry);
  // Any other directory may be one that the whole system needs.
  const std::string folder = parent_path(driver.path);
  if (!is_compat_library(driver) && file_name(folder) != "stubs")
    return "remove the file " + shell_quote(driver.path) + ", and reinstall the NVIDIA driver";
  return "remove " + folder + " from /etc/ld.so.conf.d, then run: sudo ldconfig";
}

Version number_of(const Driver& driver) {
  const CudaRelease* release = find_cuda_release(driver.cuda);
  return !driver.version.empty() ? parse_version(driver.version)
                                 : Version(release == nullptr ? 999 : release->driver_branch);
}

/// A comma parts two drivers, but also stands within a line that names one.
Strings listed_drivers(const std::string& text) {
  Strings drivers;
  for (const std::string& line : split_list(plain_text(text), ";\n")) {
    const Strings pieces = split_list(line, ", ");
    const bool is_a_list =
        all_of(pieces, [](const std::string& piece) { return read_driver(piece).has_value(); });
    append(drivers, is_a_list ? pieces : Strings{line});
  }
  return drivers;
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
  Fix fix = "check that nvidia-smi lists one; if not, load the kernel module: sudo modprobe nvidia";
  if (machine.lacks_kernel_module) {
    message += ": this machine has one, but the driver's kernel module is not loaded";
    fix = "load it: sudo modprobe nvidia; if that fails, reinstall the driver for this kernel";
  } else if (machine.visible_devices) {
    message += ", and " + machine.visible_devices_text();
    fix = unset_variable("CUDA_VISIBLE_DEVICES", machine.windows);
  } else if (machine.wsl && !starts_with(machine.driver.path, "/usr/lib/wsl/")) {
    message += ": a Linux driver inside WSL hides the one that Windows provides";
    fix = "remove the Linux driver's packages from this distribution";
  } else if (machine.container && !machine.has_device_files) {
    message += ": none was passed in to this container";
    fix = kPassGpuIn;
  } else if (machine.container && !machine.driver.kernel_version.empty()) {
    message +=
        ": this container has lost its GPUs, as happens when systemd reloads on the host and "
        "resets its control group";
    fix = "restart the container; to keep them, pass each /dev/nvidia* with --device, or use CDI";
  } else if (machine.windows || machine.wsl) {
    fix = "check that Windows' Device Manager shows the GPU enabled, and that nvidia-smi lists it";
  }
  verdict.add(Id::NoGpuVisible, message, fix).about(Subject::NoLocalGpu);
}

void report_mismatch(const Machine& machine, Verdict& verdict) {
  const Driver& driver = machine.driver;
  const std::string code = " (error " + std::to_string(driver.code) + ")";
  const std::string reboot = std::string(machine.container ? "reboot the host" : "reboot") +
                             ", so that the upgraded kernel module is loaded";
  const char* differ = "the driver's library and its kernel module are of different versions";
  // Only its path tells a cuda-compat library, and a message or check.h has none.
  if (driver.path.empty() && driver.code == kCudaCompatNotSupported) {
    verdict.add(Id::DriverMismatch,
                "the driver's library is newer than its kernel module, as after an upgrade or with "
                "cuda-compat in a container, and this GPU does not allow that" +
                    code,
                "update the driver on the host and reboot, or use an image for an older CUDA, or "
                "remove /usr/local/cuda/compat from the image");
    return;
  }
  if (driver.path.empty()) {
    verdict.add(Id::DriverMismatch, differ + code,
                reboot + "; if a cuda-compat directory is on LD_LIBRARY_PATH, take it off");
    return;
  }
  const bool compat = is_compat_library(driver) ||
                      (driver.code == kCudaCompatNotSupported && !driver.hidden_path.empty());
  // A library that is newer than the kernel module is taken for a compat one, and gives 804 too.
  const std::string message =
      !compat ? differ
      : driver.code == kCudaCompatNotSupported
          ? "a forward-compatibility (cuda-compat) driver library is loaded, and this GPU does not "
            "allow one"
          : "a cuda-compat driver library hides the host's own, and does not fit its kernel module";
  verdict.add(Id::DriverMismatch, message + code, compat ? stop_loading_advice(driver) : reboot)
      .with("kernel", driver.kernel_version)
      .with("hidden", driver.hidden_path);
}

struct InitError {
  int code;
  const char* name;
  const char* cause;
  const char* fix;
  bool is_for_the_host = false;  ///< A container cannot do it.
};

constexpr const char* kAskTheSystem =
    "run nvidia-smi and read the kernel's log (dmesg), which may say more";

// Source: ERRORS.
constexpr InitError kInitErrors[] = {
    {2, "out of memory",
     "a limit on virtual memory, or AddressSanitizer, keeps the driver from reserving addresses",
     "lift the limit (ulimit -v unlimited); under AddressSanitizer, set "
     "ASAN_OPTIONS=protect_shadow_gap=0"},
    {3, "initialization error", "", kAskTheSystem},
    {46, "device unavailable", "the GPU is in exclusive or prohibited compute mode",
     "stop the process that holds it, or run: nvidia-smi -c DEFAULT", true},
    {101, "invalid device ordinal",
     "CUDA_VISIBLE_DEVICES names a GPU twice, or one that is not there",
     "correct or unset CUDA_VISIBLE_DEVICES"},
    {304, "OS call failed",
     "a sandbox, such as a seccomp filter, Snap or a service's restrictions, denies a system call "
     "or /dev/nvidia*",
     "run it outside the sandbox, or allow the sandbox the GPU"},
    {500, "named symbol not found", "", "reinstall the NVIDIA driver", true},
    {801, "operation not supported", "", kAskTheSystem},
    {802, "system not yet initialized",
     "Fabric Manager is missing, stopped, or of another version than the driver",
     "install the driver's own version of it, then: sudo systemctl restart nvidia-fabricmanager",
     true},
    {805, "MPS connection failed",
     "the MPS control daemon cannot be reached, or belongs to another user",
     "start it (nvidia-cuda-mps-control -d), or stop it and unset CUDA_MPS_PIPE_DIRECTORY"},
    {999, "unknown error",
     "the nvidia_uvm kernel module is not loaded, or is stuck after a suspend",
     "sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm  # or reboot", true},
};

void report_init_failure(const Machine& machine, Verdict& verdict) {
  constexpr int kSymbolNotFound = 500;
  constexpr int kUnknown = 999;
  InitError error{machine.driver.code, "", "", kAskTheSystem};
  for (const InitError& known : kInitErrors) {
    if (known.code == error.code) error = known;
  }
  if (error.code == kSymbolNotFound && machine.wsl && machine.container) {
    error.is_for_the_host = false;
    error.cause = "the container was not given all the libraries of a newer Windows driver";
    error.fix =
        "update the NVIDIA Container Toolkit to 1.14.4 or newer, or Docker Desktop to 4.31 or "
        "newer";
  } else if ((machine.windows || machine.wsl) && (error.code == kUnknown || *error.cause == 0)) {
    error.is_for_the_host = false;
    error.cause =
        "Windows replaced or updated the driver without a restart, the GPU is disabled or powered "
        "down on a laptop, or a Remote Desktop login hides it";
    error.fix =
        "restart Windows; if that fails, reinstall the NVIDIA driver with \"clean installation\"";
  }
  const std::string meaning = *error.name == 0 ? "" : ", \"" + std::string(error.name) + "\"";
  verdict
      .add(Id::DriverInitFailed,
           "the driver failed to start (error " + std::to_string(error.code) + meaning + ")",
           (error.is_for_the_host && machine.container ? "on the host, not in this container: "
                                                       : "") +
               std::string(error.fix))
      .with("usually", error.cause);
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
  for (const std::string& text : listed_drivers(driver)) {
    const std::optional<PastedDriver> pasted = read_driver(text);
    if (!pasted) {
      verdict.add(Id::OptionInvalid,
                  "\"" + text + "\" in " + driver_option + " is not a driver version",
                  "give the \"Driver Version\" that nvidia-smi shows, such as 535.104.05 or 535, "
                  "not its \"CUDA Version\"");
      return machine;
    }
    machine.windows = machine.windows || pasted->is_for_windows;
    Driver declared;
    declared.state = DriverState::Declared;
    declared.version = pasted->version;
    declared.cuda = pasted->version.empty()
                        ? pasted->cuda
                        : cuda_of_driver(parse_version(pasted->version), machine.windows);
    // The oldest must be new enough, and the newest must still know the GPUs.
    if (machine.driver.state != DriverState::Declared ||
        number_of(declared) < number_of(machine.driver))
      machine.driver = declared;
    if (machine.newest_driver.state != DriverState::Declared ||
        number_of(declared) > number_of(machine.newest_driver))
      machine.newest_driver = declared;
  }
  return machine;
}

void check_driver_health(const Machine& machine, Verdict& verdict) {
  const Driver& driver = machine.driver;
  const char* check_it =
      "check that nvidia-smi answers; if it does not, reboot or reinstall the driver";
  const int code = driver.state == DriverState::Failed ? driver.code : 0;
  Verdict found;
  if (driver.state == DriverState::Missing) {
    report_missing(machine, found);
  } else if (code == kCudaNoDevice) {
    report_no_device(machine, found);
  } else if (code == kCudaStubLibrary) {
    found.add(Id::DriverStub, "the toolkit's link-time stub is loaded in place of the driver",
              stop_loading_advice(driver));
  } else if (code == kCudaDriverMismatch || code == kCudaCompatNotSupported) {
    report_mismatch(machine, found);
  } else if (driver.state == DriverState::Failed) {
    report_init_failure(machine, found);
  } else if (driver.state == DriverState::Unloadable) {
    found
        .add(Id::DriverInitFailed, "the driver's library cannot be loaded",
             "reinstall the NVIDIA driver")
        .with("loader", driver.error);
  } else if (driver.state == DriverState::Crashed) {
    found.add(Id::DriverUnresponsive, "the driver crashed when asked for its GPUs", check_it);
  } else if (driver.state == DriverState::Hung) {
    found
        .add(Id::DriverUnresponsive, "the driver did not answer in time",
             std::string("wait longer, with -DGPUSTACK_DRIVER_TIMEOUT=60 or the doctor's "
                         "--driver-timeout 60; ") +
                 check_it)
        .with("usually",
              "a GPU has stopped responding, or many start slowly without nvidia-persistenced");
  }
  for (Finding& finding : found.findings) {
    finding.with("driver", driver.path);
    if (finding.subject == Subject::Build) finding.about(Subject::LocalGpu);
  }
  verdict.merge(found);
}

Finding driver_error(int code, Machine machine) {
  machine.driver = {};
  machine.driver.state = DriverState::Failed;
  machine.driver.code = code;
  Verdict verdict;
  check_driver_health(machine, verdict);
  return verdict.findings[0];
}

std::vector<int> known_driver_errors() {
  std::vector<int> codes{kCudaDriverMismatch, kCudaCompatNotSupported};
  for (const InitError& error : kInitErrors) codes.push_back(error.code);
  return codes;
}

bool driver_runs(const Machine& machine, const Version& cuda) {
  const Driver& driver = machine.driver;
  const CudaRelease* release = find_cuda_release(cuda);
  if (driver.state == DriverState::Declared && !driver.version.empty() && release != nullptr) {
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
  const std::string older_cuda = "use CUDA " + fitting.str() + " or older";
  const bool would_lose_a_gpu = any_of(machine.gpus, [&](const Gpu& gpu) {
    const ArchitectureRow* row = find_architecture(gpu.sm);
    return row != nullptr && row->last_driver_branch != 0 &&
           row->last_driver_branch < parse_version(oldest).major;
  });
  verdict
      .add(Id::DriverTooOld,
           machine.driver.label() + " is too old for " + subject +
               (oldest.empty() ? "" : ", which needs driver " + oldest),
           would_lose_a_gpu
               ? (fitting.known() ? older_cuda : "use an older CUDA") +
                     ": that driver no longer supports this GPU"
               : "update the driver" + (oldest.empty() ? "" : " to " + oldest + " or newer") +
                     (fitting.known() ? ", or " + older_cuda : ""))
      .about(subject_of(machine))
      .caused_by("driver older than " + compatibility_level(cuda).str());
  return false;
}

}  // namespace gpustack
