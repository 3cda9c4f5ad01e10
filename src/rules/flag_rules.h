#pragma once

#include "model/build.h"
#include "model/report.h"

namespace gpustack {

/// Whether it is C++11 or older.
bool is_old_standard(const std::string& standard);

/// From CUDA 13, Thrust, CUB and libcu++ need C++17.
bool is_too_old_for_cccl(const std::string& standard, const Toolkit& toolkit);

/// The last one that they ask for, such as "11"; empty if none.
std::string standard_in_flags(const std::string& flags);

/// `newest` is 0 if the project has no C++ compiler.
void check_torchs_standard(int needed, int newest, Verdict& verdict);

void check_link_time_optimisation(const TargetGroup& targets, Verdict& verdict);

/// From 14.3, libstdc++ uses C++14 in C++11 mode, which nvcc 12 refuses.
bool breaks_old_standards(const HostCompiler& host);

/// The standard that the flags ask for, such as "11", if a trial compile with it is worth its time.
std::string doubtful_standard(const std::string& flags, const Toolkit& toolkit,
                              const HostCompiler& host);

/// `trial` failed with that standard, and passed without it.
void report_standard(const TargetGroup& targets, const std::string& standard, const Trial& trial,
                     const Report& report, Verdict& verdict);

}  // namespace gpustack
