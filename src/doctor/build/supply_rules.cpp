#include "doctor/build/supply_rules.h"

#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "rules/architecture_fit.h"
#include "rules/driver_rules.h"
#include "rules/fixes.h"

namespace gpustack {
namespace {

constexpr int kFirstNvccOnPypi = 13;
constexpr int kFirstNvccInConda = 12;

/// Unknown if that package is not installed.
Version installed(const Supply& supply, const std::string& name) {
  const bool is_conda = supply.installer.tool == Tool::Conda;
  const std::string start = (is_conda ? name : replace_all(name, "-", "_")) + "-";
  for (const std::string& record : supply.records) {
    const Version version =
        starts_with(record, start) ? leading_version(record.substr(start.size())) : Version();
    if (version.known()) return version.release();
  }
  return {};
}

Strings wheels_lacking(const Supply& supply, const Version& cuda, const Strings& libraries) {
  const std::string pin = "==" + cuda.str() + ".*";
  Strings wheels;
  // nvidia-cuda-nvcc takes the newest of the others, which its own ptxas cannot read.
  for (const std::string name :
       {"nvidia-cuda-nvcc", "nvidia-nvvm", "nvidia-cuda-crt", "nvidia-cuda-runtime"}) {
    if (installed(supply, name) != cuda) wheels.push_back(name + pin);
  }
  // From 13.3, CCCL has numbers of its own.
  if (!installed(supply, "nvidia-cuda-cccl").known())
    wheels.push_back("nvidia-cuda-cccl" +
                     (cuda < Version(13, 3) ? pin : "==" + std::to_string(cuda.major) + ".*"));
  // So have these, and the toolkit's own package knows them.
  const Strings extras = filtered(libraries, [&](const std::string& stem) {
    return !installed(supply, "nvidia-" + find_toolkit_library(stem)->wheel).known();
  });
  if (!extras.empty()) wheels.push_back("cuda-toolkit[" + join(extras, ",") + "]" + pin);
  return wheels;
}

Strings conda_packages_lacking(const Supply& supply, const Version& cuda,
                               const Strings& libraries) {
  Strings names{"cuda-nvcc", "cuda-cudart-dev"};
  for (const std::string& stem : libraries)
    names.push_back(find_toolkit_library(stem)->conda + "-dev");
  const Version present = installed(supply, "cuda-version");
  erase_if(names, [&](const std::string& name) {
    return present == cuda && installed(supply, name).known();
  });
  // conda-forge gets a release some time after PyPI does.
  const std::string range = ">=" + std::to_string(cuda.major) + ",<=" + cuda.str();
  if (!names.empty())
    names.push_back("cuda-version" + (present.known() ? "=" + cuda.str() : range));
  return names;
}

/// One that the environment has begun with, PyTorch's, the driver's, or else the newest.
Version release_to_install(const Supply& supply, const Machine& machine, const Version& torchs) {
  std::vector<Version> fitting;
  for (const CudaRelease& row : cuda_table()) {
    const bool builds = all_of(machine.gpus, [&](const Gpu& gpu) {
      return toolkit_support(row.cuda, gpu.sm) != Support::None;
    });
    if (row.default_sm != 0 && builds && driver_runs(machine, row.cuda) &&
        (!torchs.known() || torchs.major == row.cuda.major))
      fitting.push_back(row.cuda);
  }
  for (const Version& wanted : {installed(supply, "nvidia-cuda-runtime"),
                                installed(supply, "cuda-version"), torchs, machine.driver.cuda}) {
    if (wanted.parts > 1 && has(fitting, wanted)) return wanted;
  }
  return fitting.empty() ? Version() : fitting.back();
}

/// Into a new directory, where there is no environment that can take it.
Fix install_apart(Supply supply, const Version& cuda, const Strings& libraries) {
  Installer& installer = supply.installer;
  const std::string folder = supply.home + "/cuda-" + cuda.str();
  const Fix name_it = set_variable("CUDAToolkit_ROOT", folder, installer.windows);
  supply.records.clear();
  if (cuda.major >= kFirstNvccOnPypi) {
    return in_turn(
        {installer.install(wheels_lacking(supply, cuda, libraries), {"--target", folder}),
         name_it});
  }
  if (cuda.major < kFirstNvccInConda || supply.conda.empty()) {
    return "install NVIDIA's CUDA toolkit " + cuda.str() + " (its package is cuda-toolkit-" +
           replace_all(cuda.str(), ".", "-") + "): PyPI has no nvcc before CUDA " +
           std::to_string(kFirstNvccOnPypi);
  }
  installer.conda = supply.conda;
  installer.prefix = folder;
  return in_turn(
      {installer.with_conda("create", conda_packages_lacking(supply, cuda, libraries)), name_it});
}

}  // namespace

const std::map<std::string, std::string>& torchs_headers() {
  static const std::map<std::string, std::string> headers{
      {"cublas_v2.h", "cublas"}, {"cusolverDn.h", "cusolver"}, {"cusparse.h", "cusparse"}};
  return headers;
}

Fix install_parts(const Supply& supply, const Version& cuda, const Strings& libraries) {
  const Installer& installer = supply.installer;
  const bool is_conda = installer.tool == Tool::Conda;
  if (installer.prefix.empty() || cuda.major < (is_conda ? kFirstNvccInConda : kFirstNvccOnPypi))
    return {};
  if (!is_conda) {
    const Strings wheels = wheels_lacking(supply, cuda, libraries);
    // A sync takes out what the project does not declare. Syncing now would start the very build.
    return in_turn({installer.project.manifest.empty()
                        ? Fix()
                        : installer.in_project("add", wheels, false, {"--frozen"}),
                    installer.install(wheels)});
  }
  const Strings packages = conda_packages_lacking(supply, cuda, libraries);
  return packages.empty() ? Fix() : installer.with_conda("install", packages);
}

Fix install_toolkit(const Supply& supply, const Machine& machine,
                    const std::optional<Torch>& torch) {
  const Version cuda = release_to_install(supply, machine, torch ? torch->cuda : Version());
  if (!cuda.known() && torch) {
    return "no CUDA " + std::to_string(torch->cuda.major) + ", which " + torch->label +
           " needs, fits the GPUs and the driver; for a PyTorch that does, run gpustack-doctor "
           "advise --framework torch";
  }
  if (!cuda.known()) return {};
  Strings libraries;
  for (const auto& [header, stem] : torchs_headers()) {
    if (torch) libraries.push_back(stem);
  }
  return install_parts(supply, cuda, libraries).or_else(install_apart(supply, cuda, libraries));
}

Fix install_host_compiler(const Supply& supply, const Toolkit& toolkit) {
  const int newest = toolkit.host_limits.max_gcc;
  if (supply.installer.tool != Tool::Conda || supply.installer.windows || newest == 0) return {};
  return supply.installer.with_conda("install", {"gxx<" + std::to_string(newest + 1)});
}

std::string torch_list(const Architectures& list, const Strings& known) {
  const auto is_known = [&](const Architecture& entry) {
    return known.empty() || has(known, torch_spelling({{entry.sm, entry.suffix}})[0]);
  };
  Architectures kept;
  for (Architecture entry : list) {
    if (entry.suffix == 'f' || !is_known(entry)) entry.suffix = 0;
    // The PTX of the nearest older one serves that GPU.
    for (; entry.sm > 0 && !is_known(entry); --entry.sm) entry.ptx = true;
    if (entry.sm > 0) kept.push_back(entry);
  }
  return join(torch_spelling(normalized(kept)), ";");
}

}  // namespace gpustack
