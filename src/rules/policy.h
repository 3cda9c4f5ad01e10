#pragma once

#include <string>

#include "base/version.h"
#include "model/finding.h"

// How much a finding weighs, given what the user is doing and has waived.
namespace gpustack {

/// Reads a list of finding ids, or "all". An unknown one is an error.
Strings parse_waivers(const std::string& list, const std::string& option, Verdict& verdict);

/// Turns the waived findings into notes.
void apply_waivers(const Strings& waivers, Verdict& verdict);

struct ConfigurePolicy {
  Strings waivers;

  bool native = false;         ///< The build is for this machine's GPUs.
  bool enabling_cuda = false;  ///< gpustack_enable_cuda() is waiting for the answer.
};

/// Rules answer "will it run here?". A build asks less of the machine that it is made on.
void apply_configure_policy(const ConfigurePolicy& policy, Verdict& verdict);

/// Turns the warnings into errors, but for those about this machine's own GPU and driver.
void apply_strictness(Verdict& verdict);

/// Reads a GPUSTACK_REQUIRE_ option, and checks `found` against it if that is known.
void check_requirement(const std::string& requirement, const std::string& option,
                       const std::string& title, const Version& found, Verdict& verdict);

/// Warns of each name that is nearly one of GpuStack's options.
void check_option_names(const Strings& names, Verdict& verdict);

}  // namespace gpustack
