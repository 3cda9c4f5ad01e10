#pragma once

#include "program/facts.h"
#include "rules/library_rules.h"

namespace gpustack {

/// The fixes that only the package manager which installed a workload can give. Each is empty where
/// no line is known, as all of these are, for a program that belongs to no environment.
class PackageFixes {
 public:
  virtual ~PackageFixes() = default;
  /// Writes again the files of the package that holds, or held, this one.
  [[nodiscard]] virtual Fix restore(const std::string& /*path*/) const { return {}; }
  /// Installs the libraries that are nowhere on the machine, and brings them within reach.
  [[nodiscard]] virtual Fix provide(const Workload& /*workload*/,
                                    const std::vector<UnmetNeed>& /*unmet*/) const {
    return {};
  }
  /// Installs a build of the framework that fits the machine.
  [[nodiscard]] virtual Fix other_build(const Workload& /*workload*/) const { return {}; }
  /// Where the environment keeps the workload.
  [[nodiscard]] virtual std::string site_of(const Workload& /*workload*/) const { return {}; }
  [[nodiscard]] virtual Fix replace_provider(const Workload& /*workload*/,
                                             const MissingSymbol& /*missing*/) const {
    return {};
  }
  /// Gives a finding about that library a line as its fix.
  virtual void mend_library(const Workload& /*workload*/, const LibraryUse& /*use*/,
                            Finding& /*finding*/) const {}
  /// Says in a finding about a symbol which packages do not fit.
  virtual void name_packages(const Workload& /*workload*/, const MissingSymbol& /*missing*/,
                             Finding& /*finding*/) const {}
};

/// The release in rmm-cu12 or spconv-cu126; unknown if the name has none.
Version cuda_of_package_name(const std::string& name);

/// What has to be installed for these needs, in words.
std::string wanted_in_words(const Workload& workload, const std::vector<UnmetNeed>& unmet);
/// The CUDA release that the workload needs the library of this name from.
Version cuda_for(const Workload& workload, const std::string& name);
/// Null if it does not load the shared CUDA runtime.
const LoadedFile* shared_runtime_of(const Workload& workload);
/// The `cause` of a finding that another wheel has overwritten that library's.
std::string overwritten_cause(const LibraryKind& kind);

/// Whether the library, as it is loaded, runs on the machine's GPUs.
void check_use(const LibraryUse& use, const WantedCuda& cuda, const Machine& machine,
               Verdict& verdict);

/// Whether everything that the workload needs will load. `settled` are the keys of the libraries
/// whose installation already has a finding.
void check_loading(const Workload& workload, const Strings& settled, const Machine& machine,
                   const PackageFixes& remedies, Verdict& verdict);

/// Whether the driver and the GPUs can run the workload's own code.
void check_running(const Workload& workload, const Machine& machine, const PackageFixes& remedies,
                   Verdict& verdict);

/// Both, for a program that belongs to no environment.
void check_workload(const Workload& workload, const Machine& machine, Verdict& verdict);

}  // namespace gpustack
