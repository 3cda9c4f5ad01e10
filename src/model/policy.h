#pragma once

#include <cstdint>

#include "model/finding.h"

// What the user is doing and has waived. Rules know nothing of it; report/policy.h applies it.
namespace gpustack {

class Waivers {
 public:
  void add(Id id) { bits_ |= uint64_t{1} << static_cast<unsigned>(id); }
  void add_all() { bits_ = ~uint64_t{0}; }
  [[nodiscard]] bool covers(const Finding& finding) const;

 private:
  uint64_t bits_ = 0;
};

struct Policy {
  Waivers waivers;
  std::vector<Waivers> target_waivers;  ///< For each group of targets.
  /// Rules answer "will it run here?". A build asks less of the machine that it is made on.
  bool for_build = false;
  bool native = false;         ///< The build is for this machine's GPUs.
  bool enabling_cuda = false;  ///< gpustack_enable_cuda() is waiting for the answer.
  bool strict = false;

  [[nodiscard]] bool waives(const Finding& finding) const {
    return waivers.covers(finding) ||
           (finding.targets != 0 && target_waivers[finding.targets - 1].covers(finding));
  }
};

/// The finding's severity, given the waivers and what the user is doing.
Severity weight(const Finding& finding, const Policy& policy);

/// Whether it rules out the thing that it is about. Strictness never does: it only stops the run.
bool blocks(const Finding& finding, const Policy& policy);
bool blocks(const Verdict& verdict, const Policy& policy);

}  // namespace gpustack
