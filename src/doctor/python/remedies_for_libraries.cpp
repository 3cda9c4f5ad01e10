// The lines that mend or replace a library which is there, but is broken or does not fit.
#include "doctor/python/remedies.h"
#include "rules/fixes.h"

namespace gpustack {

Fix Remedies::in_own_environment(const Workload& workload) const {
  const Package* own = find_package(packages_, workload.package);
  Installer apart = installer_;
  apart.project = {};
  apart.prefix += "-" + workload.package;
  apart.python = apart.prefix + (apart.windows ? "/Scripts/python.exe" : "/bin/python");
  const std::string python = installer_.python.empty() ? "python3" : installer_.python;
  return in_turn({run_command(installer_.tool == Tool::Uv
                                  ? Strings{"uv", "venv", "--python", python, apart.prefix}
                                  : Strings{python, "-m", "venv", apart.prefix}),
                  apart.install({!workload.with_libraries.empty() ? workload.with_libraries
                                 : own != nullptr                 ? own->pinned()
                                                                  : workload.package})});
}

void Remedies::mend_library(const Workload& workload, const LibraryUse& use,
                            Finding& finding) const {
  const Library& library = use.loaded;
  const bool is_unfit = finding.id == Id::CudaVersionMismatch ||
                        finding.id == Id::HeaderLibraryMismatch || finding.id == Id::GpuUnsupported;
  if (workload.package.empty() || finding.mends_in_place) return;
  if (finding.id == Id::LibraryPartMissing && use.is_front_alone && !library.parts.empty()) {
    UnmetNeed part;
    part.name = library.parts[0].name;
    finding.fix = provide(workload, {part}).or_else(finding.fix);
    return;
  }
  const Package* holder = owner_of(packages_, library.file.path);
  const bool is_broken = finding.id == Id::LibraryDamaged || finding.id == Id::LibraryPartMissing;
  if (is_broken && holder != nullptr && !holder->version.empty()) finding.fix = reinstall(*holder);
  if (is_unfit) replace_library(workload, library, finding);
}

void Remedies::replace_library(const Workload& workload, const Library& library,
                               Finding& finding) const {
  const Package* holder = owner_of(packages_, library.file.path);
  const std::string wheel = library.kind->wheel_for(workload.cuda.major);
  const Version major =
      library.kind == &cudnn_kind() && workload.cudnn.known() ? workload.cudnn : library.version();
  const std::string soname = "lib" + library.kind->stem + ".so." + std::to_string(major.major);
  std::string wanted = requirement_for(workload, wheel, soname);
  const bool would_stay = holder != nullptr && holder->name == wheel &&
                          parse_requirement(wanted).admits(holder->version);
  if (finding.id == Id::GpuUnsupported && (would_stay || holder == nullptr)) {
    if (!other_build(workload).empty()) finding.fix = other_build(workload);
    return;
  }
  if (would_stay && major.parts > 1)
    wanted = wheel + ">=" + major.release().str() + ",<" + std::to_string(major.major + 1);
  if (workload.cuda.major < 11 || (holder == nullptr && workload.with_libraries.empty())) return;
  finding.fix =
      in_turn({holder != nullptr && holder->name != wheel && !holder->version.empty()
                   ? installer_.uninstall({holder->name})
                   : Fix(),
               installer_.install({holder == nullptr ? workload.with_libraries : wanted})});
  const Package* objector = holder == nullptr ? nullptr : objector_to(holder->name, workload);
  if (objector == nullptr) return;
  finding.message += ", which " + objector->label() + " asks for";
  finding.with(objector->name, "requires " + objector->requirement_on(holder->name)->str())
      .with(workload.package, "needs " + wanted);
  // A newer minor serves both, though it breaks the other's pin.
  if (holder->name != wheel || major.major != library.version().major || major < library.version())
    finding.fix = in_own_environment(workload);
}

}  // namespace gpustack
