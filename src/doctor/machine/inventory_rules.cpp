#include "base/ranges.h"
#include "doctor/machine/facts.h"
#include "model/cuda_table.h"
#include "program/workload_rules.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"
#include "rules/loading_rules.h"

namespace gpustack {
namespace {

void check_copy(const Copy& copy, const Machine& machine, Verdict& verdict) {
  const Library& library = copy.use.meant;
  Verdict own;
  std::vector<UnmetNeed> unmet = copy.unmet;
  for (UnmetNeed& need : unmet) need.needed_by = library.label();
  if (copy.is_taken) {
    check_use(copy.use, {}, machine, own);
  } else if (copy.unreached && !copy.is_private) {
    check_library(library, {}, own);
    unmet = {*copy.unreached};
    unmet[0].needed_by = "a program that uses " + library.label();
  }
  check_needs(unmet, {library.windows}, own);
  own.blame(Id::LibraryDamaged, {Id::LibraryNotLoadable});
  // Nobody named that program, and a real one may well have a run path to this copy.
  for (Finding& finding : own.findings) {
    if (!copy.is_taken && finding.id == Id::LibraryNotLoadable) finding.as(Severity::Note);
  }
  verdict.merge(own);
}

Verdict faults_of(const Inventory& inventory, const Machine& machine) {
  Verdict verdict;
  // That the toolkit has dropped a GPU says the same of the libraries for it.
  Machine supported = machine;
  if (inventory.has_chosen_toolkit) {
    const Toolkit& toolkit = inventory.toolkits.front();
    check_driver_age(machine, toolkit.version(), toolkit.label(), verdict);
    supported.gpus = check_gpus({}, toolkit, machine, 0, verdict);
  }
  Strings unreached;
  for (const Copy& copy : inventory.copies) {
    // On the loader's path, it could take the place of a package's own.
    if (copy.unreached && inventory.is_beside_packages) continue;
    // One copy within reach is all that a name needs, so only the first is offered.
    if (copy.unreached && has(unreached, copy.unreached->name)) continue;
    if (copy.unreached && !copy.is_private) unreached.push_back(copy.unreached->name);
    const Library& library = copy.use.loaded;
    const bool is_for_toolkit = inventory.has_chosen_toolkit &&
                                library.cuda().major == inventory.toolkits[0].version().major;
    check_copy(copy, is_for_toolkit ? supported : machine, verdict);

    const bool has_toolkit =
        !inventory.has_chosen_toolkit || !copy.is_taken || copy.is_private ||
        any_of(inventory.toolkits, [&](const Toolkit& toolkit) {
          return compare_known(compatibility_level(library.cuda()), toolkit.version()) == 0;
        });
    if (has_toolkit) continue;
    const Toolkit& toolkit = inventory.toolkits.front();
    Verdict fit;
    check_library(library, {toolkit.version().release(), "the toolkit is " + toolkit.label()}, fit);
    erase_if(fit.findings,
             [](const Finding& finding) { return finding.id != Id::CudaVersionMismatch; });
    verdict.merge_as_possible(
        fit);  // Programs that bring their own CUDA libraries can still use it.
  }
  return verdict;
}

}  // namespace

void check_inventory(const Inventory& inventory, const Machine& machine, Verdict& verdict) {
  Verdict faults = faults_of(inventory, machine);
  if (!inventory.is_beside_packages) {
    verdict.merge(faults);
    return;
  }
  erase_if(faults.findings, [&](const Finding& fault) {
    return first_with(verdict.findings, &Finding::message, fault.message) != nullptr;
  });
  verdict.merge_as_possible(faults);
}

}  // namespace gpustack
