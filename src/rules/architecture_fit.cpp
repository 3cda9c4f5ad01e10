#include "rules/architecture_fit.h"

#include "rules/architecture_choice.h"

namespace gpustack {

std::optional<Architectures> fit_architectures(const Strings& entries,
                                               const SharedArchitectures& shared,
                                               const Toolkit& toolkit) {
  if (shared.list.empty()) return std::nullopt;
  Architectures own;
  bool can_be_built = !entries.empty();
  for (const std::string& entry : entries) {
    Verdict verdict;
    const Architectures list = read_architectures(entry, "", toolkit, {}, verdict);
    if (verdict.has_error()) can_be_built = false;
    if (!verdict.has_error()) append(own, list);
  }
  // Code for single GPUs, such as 90a, may not compile for any other. The project picks it at run
  // time.
  const bool is_special = all_of(own, [](const Architecture& entry) { return entry.suffix != 0; });
  if (can_be_built && (is_special || !shared.are_binding)) return std::nullopt;

  Architectures fitted;
  for (const Architecture& chosen : shared.list) {
    const Architecture* refined = first_of(own, [&](const Architecture& entry) {
      return entry.sm == chosen.sm && entry.suffix != 0 && entry.machine_code;
    });
    if (refined == nullptr || chosen.suffix != 0 || !chosen.machine_code) {
      fitted.push_back(chosen);
      continue;
    }
    fitted.push_back({chosen.sm, refined->suffix, true, false});
    if (chosen.ptx) fitted.push_back({chosen.sm, 0, false, true});
  }
  fitted = normalized(fitted);
  if (can_be_built && to_cmake(fitted) == to_cmake(normalized(own))) return std::nullopt;
  return fitted;
}

Strings gencode_flags(const Architectures& list) {
  Strings flags;
  for (const Architecture& entry : list) {
    const std::string name = target_name(entry.sm, entry.suffix);
    const std::string start = "-gencode=arch=compute_" + name + ",code=";
    if (entry.machine_code) flags.push_back(start + "sm_" += name);
    if (entry.ptx) flags.push_back(start + "compute_" += name);
  }
  return flags;
}

Strings torch_spelling(const Architectures& list) {
  return mapped(list, [](const Architecture& entry) {
    return capability_text(entry.sm) + std::string(entry.suffix == 0 ? 0 : 1, entry.suffix) +
           (entry.ptx ? "+PTX" : "");
  });
}

}  // namespace gpustack
