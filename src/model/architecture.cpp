#include "model/architecture.h"

#include <map>

#include "base/text.h"
#include "model/architecture_table.h"

namespace gpustack {

Architectures normalized(const Architectures& list) {
  std::map<std::pair<int, char>, Architecture> targets;
  for (const Architecture& entry : list) {
    Architecture& merged = targets.try_emplace({entry.sm, entry.suffix}, entry).first->second;
    merged.machine_code = merged.machine_code || entry.machine_code;
    merged.ptx = merged.ptx || entry.ptx;
  }
  Architectures sorted;
  for (const auto& target : targets) sorted.push_back(target.second);
  return sorted;
}

std::string target_name(int sm, char suffix) {
  return std::to_string(sm) + std::string(suffix == 0 ? 0 : 1, suffix);
}

std::string to_cmake(const Architectures& list) {
  Strings entries;
  for (const Architecture& entry : list) {
    const char* kind = !entry.ptx ? "-real" : !entry.machine_code ? "-virtual" : "";
    entries.push_back(target_name(entry.sm, entry.suffix) + kind);
  }
  return join(entries, ";");
}

std::string capability_text(int sm) { return Version(sm / 10, sm % 10).str(); }

Images images_of(const Architectures& list, const Version& ptx_isa) {
  Images images;
  for (const Architecture& entry : list) {
    if (entry.machine_code) images.push_back({entry.sm, entry.suffix, false, {}, false});
    if (entry.ptx) images.push_back({entry.sm, entry.suffix, true, ptx_isa, false});
  }
  return images;
}

Version newest_ptx(const Images& images) {
  Version newest;
  for (const Image& image : images) newest = std::max(newest, image.ptx_isa);
  return newest;
}

std::string image_names(const Images& images) {
  Strings names;
  for (const bool ptx : {false, true}) {
    Architectures list;
    for (const Image& image : images) {
      if (!image.stray && image.is_ptx == ptx) list.push_back({image.sm, image.suffix});
    }
    for (const Architecture& entry : normalized(list))
      names.push_back((ptx ? "compute_" : "sm_") + target_name(entry.sm, entry.suffix));
  }
  return join(names, " ");
}

Fit fit_of(const Image& image, int gpu_sm) {
  const Fit runs = image.is_ptx ? Fit::Ptx : Fit::MachineCode;
  if (current_name_of(image.sm) == current_name_of(gpu_sm)) return runs;
  if (image.suffix == 'a' || image.sm > gpu_sm) return Fit::None;
  if (image.is_ptx && image.suffix == 0) return Fit::Ptx;
  if (image.sm / 10 != gpu_sm / 10) return Fit::None;
  if (!is_tegra(image.sm) && !is_tegra(gpu_sm)) return runs;
  return image.suffix == 'f' ? Fit::None : Fit::Unpromised;
}

Coverage coverage_of(const Images& images, int gpu_sm) {
  Coverage best;
  for (const Image& image : images) {
    const Fit fit = image.stray ? Fit::None : fit_of(image, gpu_sm);
    if (fit > best.fit || (fit == Fit::Ptx && best.fit == fit && image.ptx_isa < best.ptx_isa)) {
      best = {fit, image.ptx_isa};
    }
  }
  return best;
}

Support toolkit_support(const Version& cuda, int gpu_sm) {
  Support support = Support::None;
  for (const int sm : targets_of_release(cuda)) {
    if (fit_of({sm, 0, false, {}}, gpu_sm) != Fit::MachineCode) continue;
    // For a GPU that is newer than the tables, its generation's code is all there is.
    if (current_name_of(sm) == current_name_of(gpu_sm) || find_architecture(gpu_sm) == nullptr)
      return Support::Own;
    support = Support::Generation;
  }
  return support;
}

}  // namespace gpustack
