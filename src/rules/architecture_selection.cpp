#include "rules/architecture_selection.h"

#include <tuple>

#include "base/ranges.h"
#include "model/architecture_table.h"

namespace gpustack {
namespace {

Fit fit_of_list(const Architectures& list, int sm) {
  return coverage_of(images_of(list, {}), sm).fit;
}

/// Machine code comes before PTX, then the newer target, then the one with more instructions.
std::tuple<Fit, int, int> rank_on_gpu(const Architecture& entry, int sm) {
  const int instructions = entry.suffix == 'a' ? 2 : entry.suffix == 'f' ? 1 : 0;
  return {fit_of_list({entry}, sm), entry.sm, instructions};
}

/// Those of the table, those that only the lists know, and one that is newer than them all.
std::vector<int> gpus_to_serve(const Architectures& entries, const Architectures& tree) {
  std::vector<int> gpus = mapped(architecture_table(), [](const auto& row) { return row.sm; });
  for (const Architectures& list : {entries, tree})
    append(gpus, mapped(list, [](const Architecture& entry) { return entry.sm; }));
  gpus.push_back(*std::max_element(gpus.begin(), gpus.end()) + 10);
  return filtered(gpus, [&](int sm) { return fit_of_list(tree, sm) >= Fit::Ptx; });
}

}  // namespace

Architectures best_for_each_gpu(const Architectures& entries, const Architectures& tree) {
  Architectures best;
  for (const int sm : gpus_to_serve(entries, tree)) {
    if (fit_of_list(entries, sm) < Fit::Ptx) continue;
    best.push_back(*std::max_element(entries.begin(), entries.end(), [&](auto& a, auto& b) {
      return rank_on_gpu(a, sm) < rank_on_gpu(b, sm);
    }));
  }
  // nvcc refuses machine code for both 100 and 100f. Here the first is wanted only for its PTX.
  for (Architecture& plain : best) {
    const auto is_its_family = [&](const Architecture& other) {
      return other.sm == plain.sm && other.suffix == 'f' && other.machine_code;
    };
    if (plain.suffix == 0 && any_of(best, is_its_family)) plain.machine_code = false;
  }
  return normalized(best);
}

Architectures device_link_additions(const Architectures& selection, const Architectures& tree) {
  Architectures more;
  for (const Architecture& entry : selection) {
    // A link takes older and `f` code too, and fails for a GPU that the other objects do not serve.
    const bool is_linked = any_of(tree, [&](const Architecture& own) {
      return own.sm == entry.sm && own.machine_code && (entry.suffix != 'a' || own.suffix == 'a');
    });
    if (entry.machine_code && !is_linked && fit_of_list(tree, entry.sm) >= Fit::Ptx)
      more.push_back({entry.sm, entry.suffix == 'a' ? 'a' : '\0', true, false});
  }
  return normalized(more);
}

}  // namespace gpustack
