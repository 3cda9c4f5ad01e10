#pragma once

#include <string>
#include <vector>

#include "doctor/python/facts.h"
#include "program/workload_rules.h"

namespace gpustack {

/// The lines that mend an environment, for its own installer.
class Remedies : public PackageFixes {
 public:
  Remedies(const Environment& environment, const Machine& machine)
      : environment_(environment),
        packages_(environment.packages),
        installer_(environment.installer),
        machine_(machine) {}

  [[nodiscard]] Fix restore(const std::string& path) const override;
  [[nodiscard]] Fix provide(const Workload& workload,
                            const std::vector<UnmetNeed>& unmet) const override;
  [[nodiscard]] Fix other_build(const Workload& workload) const override;
  [[nodiscard]] std::string site_of(const Workload& workload) const override;
  [[nodiscard]] Fix replace_provider(const Workload& workload,
                                     const MissingSymbol& missing) const override;
  void mend_library(const Workload& workload, const LibraryUse& use,
                    Finding& finding) const override;
  void name_packages(const Workload& workload, const MissingSymbol& missing,
                     Finding& finding) const override;
  /// Installs a build of the extension for the framework that is there.
  [[nodiscard]] Fix fit_extension(const Workload& extension, const Workload& framework) const;

 private:
  void replace_library(const Workload& workload, const Library& library, Finding& finding) const;
  [[nodiscard]] bool is_taken(const std::string& folder, const Workload& workload) const;
  [[nodiscard]] Fix reinstall(const Package& package) const;
  [[nodiscard]] std::string requirement_for(const Workload& workload, const std::string& wheel,
                                            const std::string& soname) const;
  [[nodiscard]] const Package* objector_to(const std::string& wheel,
                                           const Workload& workload) const;
  [[nodiscard]] Fix from_wheels(const Workload& workload,
                                const std::vector<UnmetNeed>& needs) const;
  [[nodiscard]] Fix from_conda(const Workload& workload, const std::vector<UnmetNeed>& needs) const;
  [[nodiscard]] Fix in_own_environment(const Workload& workload) const;

  const Environment& environment_;
  const std::vector<Package>& packages_;
  const Installer& installer_;
  const Machine& machine_;
};

}  // namespace gpustack
