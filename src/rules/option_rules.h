#pragma once

#include <string>

#include "base/version.h"
#include "model/build.h"
#include "model/policy.h"
#include "model/toolkit.h"

namespace gpustack {

/// Reads a list of finding ids, or "all". An unknown one is an error.
Waivers parse_waivers(const std::string& list, const std::string& option, Verdict& verdict);

/// Reads a GPUSTACK_REQUIRE_ option, and checks `found` against it if that is known.
void check_requirement(const std::string& requirement, const std::string& option,
                       const std::string& title, const Version& found, Verdict& verdict);

/// Reads GPUSTACK_REQUIRE_CAPABILITY; 0 if it is unset.
int parse_min_capability(const std::string& text, Verdict& verdict);

/// The 'a' or 'f' of a capability such as "9.0a" or "sm_100f"; 0 if it has none.
char capability_suffix(const std::string& text);

/// Seconds to wait for the driver; the usual time if `text` is empty.
int parse_driver_timeout(const std::string& text, const std::string& option, Verdict& verdict);

/// Reports a path that nvcc cannot pass on.
void check_toolkit_path(const std::string& path, Verdict& verdict);

/// Warns of each variable that is nearly one of GpuStack's options.
void check_option_names(const Strings& names, bool are_cached, Verdict& verdict);

/// Reports names that were asked for as components, and are none.
void report_unknown_components(const Strings& names, bool are_required, Verdict& verdict);

/// GPUSTACK_REQUIRE_COMPILER, for the compiler that has that `role` and is set by that `variable`.
void check_compiler_requirement(const std::string& requirement, const std::string& role,
                                const std::string& variable, const HostCompiler& found,
                                Verdict& verdict);

/// Reads GPUSTACK_REQUIRE_STANDARD; 0 if it is unset.
int parse_required_standard(const std::string& text, Verdict& verdict);

void check_standard_requirement(int wanted, const TargetGroup& targets, Verdict& verdict);

}  // namespace gpustack
