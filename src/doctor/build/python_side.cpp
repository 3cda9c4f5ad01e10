#include "doctor/build/python_side.h"

#include "base/paths.h"
#include "doctor/python/interpreter.h"
#include "observe/layouts.h"
#include "observe/library.h"
#include "observe/python.h"

namespace gpustack {
namespace {

Strings capabilities_known_to(const System& system, const std::string& torch) {
  const std::string code = system.read_text(torch + "/utils/cpp_extension.py");
  const size_t start = code.find("supported_arches = [");
  if (start == std::string::npos) return {};
  const std::string list = code.substr(start, code.find(']', start) - start);
  return filtered(split_list(list, "'\""),
                  [](const std::string& word) { return leading_version(word).known(); });
}

Supply supply_at(const System& system, const std::string& prefix) {
  Supply supply;
  supply.installer.windows = system.is_windows();
  supply.installer.python = system.is_windows() ? "python" : "python3";
  if (!prefix.empty()) {
    supply.installer = observe_installer(system, prefix);
    Strings folders = site_packages_of(system, prefix);
    if (supply.installer.tool == Tool::Conda) folders = {prefix + "/conda-meta"};
    for (const std::string& folder : folders) append(supply.records, system.list(folder));
  }
  for (const char* name : {"conda", "mamba", "micromamba"}) {
    if (supply.conda.empty() && !system.find_program(name).empty()) supply.conda = name;
  }
  supply.home = system.env_path(system.is_windows() ? "USERPROFILE" : "HOME");
  return supply;
}

}  // namespace

std::optional<Torch> observe_torch(const System& system) {
  const std::vector<ActiveEnvironment> active = active_environments(system);
  if (active.empty()) return std::nullopt;
  const std::string& path = active[0].python.empty() ? active[0].prefix : active[0].python;
  const LibraryKind& kind = *first_with(component_kinds(), &LibraryKind::key, "Torch");
  for (const std::string& site :
       observe_python(system, path, observe_installer(system, path), true).folders) {
    Torch torch;
    torch.folder = site + "/torch";
    if (!system.is_folder(torch.folder + "/lib")) continue;
    torch.library = system.first_file(
        {torch.folder + "/lib/libtorch_cuda.so", torch.folder + "/lib/torch_cuda.dll"});
    if (torch.library.empty()) break;
    torch.label = trim(kind.title + " " +
                       observe_header_version(system, kind, torch.folder + "/include").str());
    // Only this file has the minor: cuda = '12.4', with or without a type between.
    const std::string line = line_after(system.read_text(torch.folder + "/version.py"), "\ncuda");
    torch.cuda = leading_version(line_after(line, "'")).release();
    if (!torch.cuda.known()) torch.cuda = observe_built_for(system.binary(torch.library), {});
    torch.capabilities = capabilities_known_to(system, torch.folder);
    return torch;
  }
  return std::nullopt;
}

Supply observe_supply(const System& system) {
  const std::vector<ActiveEnvironment> active = active_environments(system);
  const bool has_one = !active.empty() && is_isolated_python(system, active[0].prefix);
  return supply_at(system, has_one ? active[0].prefix : "");
}

std::optional<Supply> observe_supply_of(const System& system, const Toolkit& toolkit) {
  if (system.is_folder(toolkit.root + "/conda-meta")) return supply_at(system, toolkit.root);
  const std::string site = site_packages_around(toolkit.root);
  if (site.empty()) return std::nullopt;
  Supply supply = supply_at(system, site);
  // Wheels are mended by wheels, also in a conda environment.
  if (supply.installer.tool == Tool::Conda) supply.installer.tool = Tool::Pip;
  supply.records = system.list(site);
  return supply;
}

}  // namespace gpustack
