#pragma once

#include "model/architecture_table.h"
#include "rules/architecture_choice.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"

namespace gpustack {

inline Toolkit toolkit_of_release(const Version& cuda) {
  Toolkit toolkit;
  toolkit.header_version = cuda;
  toolkit.targets = targets_of_release(cuda);
  return toolkit;
}

/// The chosen list, or else the first finding as "id: fix".
inline std::string chosen(const std::string& list, const Version& cuda,
                          const std::string& gpus = "", const std::string& driver = "") {
  Verdict verdict;
  ArchitectureOptions options;
  options.gpustack = list;
  const Toolkit toolkit = toolkit_of_release(cuda);
  const Machine machine = declared_machine(gpus, "GPUS", driver, "DRIVER", false, verdict);
  const ArchitectureChoice choice = choose_architectures(options, toolkit, machine, verdict);
  check_driver_age(machine, cuda, toolkit.label(), verdict);
  check_gpus(choice, toolkit, machine, 0, verdict);
  return verdict.findings.empty() ? choice.str()
                                  : verdict.findings[0].id + ": " + verdict.findings[0].fix;
}

}  // namespace gpustack
