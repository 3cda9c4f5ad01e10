#include "doctor/python/brought.h"

#include "base/paths.h"

namespace gpustack {
namespace {

bool is_used_by(const System& system, const Package& package, const ImportPlan& user) {
  const auto is_imported = [&](const std::string& top) {
    const auto module = user.modules.find(top);
    return module != user.modules.end() && module->second >= Certainty::Tried;
  };
  const Strings names = mapped(package.binaries, file_name);
  return any_of(package.top_level, is_imported) ||
         any_of(user.package->binaries, [&](const std::string& path) {
           return any_of(system.binary(path).needed,
                         [&](const std::string& name) { return has(names, name); });
         });
}

}  // namespace

void doubt_brought_packages(const System& system, const std::vector<Package>& packages,
                            std::vector<ImportPlan>& plans) {
  for (ImportPlan& plan : plans) {
    const Package* package = plan.package;
    if (plan.workload.framework != nullptr || plan.workload.use != FileUse::Certain ||
        package->is_nvidias() || package->is_companion())
      continue;
    const auto requires_it = [&](const Package& other) {
      return other.always_requires(package->name);
    };
    const auto others = [&](const auto& test) {
      return any_of(plans, [&](const ImportPlan& other) {
        return &other != &plan && other.package != nullptr && test(other);
      });
    };
    if (!plan.can_be_imported && any_of(packages, requires_it)) {
      // Whoever loads its libraries is judged with them.
      append(plan.later, plan.files);
      plan.files.clear();
      plan.workload.use = FileUse::Possible;
    } else if (others([&](const ImportPlan& other) { return requires_it(*other.package); }) &&
               !others(
                   [&](const ImportPlan& other) { return is_used_by(system, *package, other); })) {
      plan.workload.use = FileUse::Possible;
    }
  }
}

}  // namespace gpustack
