#include "doctor/python/package_rules.h"

#include <map>
#include "base/paths.h"

namespace gpustack {
namespace {

bool is_for_gpu(const Environment& environment, const Package& package) {
  const Workload* workload = environment.workload_of(&package);
  return !ends_with(package.name, "-cpu") &&
         (package.is_gpu_build() || (workload != nullptr && workload->uses_gpu));
}

bool has_own_check(const Environment& environment, const Package& package) {
  return any_of(environment.wheels, [&](const Wheel& wheel) {
    return first_with(wheel.records, &WheelRecord::name, package.name) != nullptr;
  });
}

void check_lost_files(const Environment& environment, Strings& spoiled, Verdict& verdict) {
  const Installer& installer = environment.installer;
  for (const Package& package : environment.packages) {
    if (package.is_nvidias() || has(spoiled, package.name) || !is_for_gpu(environment, package))
      continue;
    const Workload* workload = environment.workload_of(&package);
    for (const std::string& path : package.lost) {
      if (file_name(path) != "__init__.py" && workload != nullptr && !workload->files.empty())
        continue;
      verdict
          .add(Id::LibraryNotFound,
               "pip lists " + package.label() + ", but some of its files are gone",
               installer.reinstall({package.pinned()}))
          .with("such as", path)
          .with("usually", "another package shared the directory, and was uninstalled");
      spoiled.push_back(package.name);
      break;
    }
  }
}

/// What a fix leaves of each package that it touches: a requirement, or nothing if it is removed.
std::map<std::string, std::optional<Requirement>> outcome_of(const Fix& fix,
                                                             const std::string& prefix) {
  std::map<std::string, std::optional<Requirement>> outcome;
  for (const Step& step : fix.steps) {
    for (const std::string& value : step.target == prefix ? step.values : Strings()) {
      const Requirement wanted = parse_requirement(value);
      outcome[wanted.name] =
          step.kind == Step::Kind::Uninstall ? std::nullopt : std::make_optional(wanted);
    }
  }
  return outcome;
}

/// NVIDIA's libraries serve whatever was built for an earlier release of their major.
bool is_later_minor(const Package& installed, const Requirement& wanted) {
  const int next = leading_version(installed.version).major + 1;
  return installed.is_nvidias() &&
         wanted.overlaps(
             {"", ">=" + split(installed.version, "+")[0] + ",<" + std::to_string(next), ""});
}

void check_steps(const Environment& environment, Finding& finding) {
  const auto outcome = outcome_of(finding.fix, environment.installer.prefix);
  for (const auto& [name, wanted] : outcome) {
    const Package* installed = find_package(environment.packages, name);
    for (const Workload& workload : environment.workloads) {
      const Package* other = find_package(environment.packages, workload.package);
      if (installed == nullptr || other == nullptr || outcome.count(other->name) != 0) continue;
      const Requirement* pin = other->requirement_on(name);
      if (pin == nullptr || !pin->extra.empty() || pin->is_conditional ||
          !pin->admits(installed->version) ||
          (wanted && (pin->overlaps(*wanted) || is_later_minor(*installed, *wanted))))
        continue;
      finding.with("conflict", other->label() + " requires " + pin->str() +
                                   ", which this would break: " + finding.fix.text());
      finding.fix = "use a release of " + other->name + " that " +
                    (wanted ? "allows " + wanted->str() : "does without " + name) + ", or give " +
                    other->name + " an environment of its own";
      return;
    }
  }
}

}  // namespace

void check_package_steps(const Environment& environment, Verdict& verdict) {
  for (Finding& finding : verdict.findings) check_steps(environment, finding);
}

Strings check_overlaps(const Environment& environment, Verdict& verdict) {
  Strings spoiled;
  const Installer& installer = environment.installer;
  for (const Overlap& overlap : environment.overlaps) {
    const Package& first = environment.packages[overlap.first];
    const Package& second = environment.packages[overlap.second];
    if (has_own_check(environment, first) ||
        (!is_for_gpu(environment, first) && !is_for_gpu(environment, second)))
      continue;
    // A name that says GPU counts for more than files that may be the other's.
    const auto claim = [&](const Package& package, bool is_whole) {
      return (package.is_gpu_build()             ? 4
              : is_for_gpu(environment, package) ? 2
                                                 : 0) +
             (is_whole ? 1 : 0);
    };
    const bool keeps_first =
        claim(first, overlap.has_firsts_files) >= claim(second, overlap.has_seconds_files);
    const Package& kept = keeps_first ? first : second;
    const Package& other = keeps_first ? second : first;
    const bool is_whole = keeps_first ? overlap.has_firsts_files : overlap.has_seconds_files;
    const bool is_known = overlap.has_firsts_files != overlap.has_seconds_files;
    verdict
        .add(Id::PackageConflict,
             !is_whole ? other.label() + " has overwritten the files of " + kept.label()
                       : kept.label() + " and " + other.label() + " install the same files" +
                             (is_known ? ", which are now those of " + kept.name : ""),
             in_turn({installer.uninstall({other.name, kept.name}),
                      installer.install({kept.pinned()})}))
        .error_if(!is_whole && !kept.is_nvidias())
        .with("such as", overlap.file)
        .with("note", "uninstalling only one of them removes files that the other needs");
    if (!is_whole && !kept.is_nvidias()) append(spoiled, {kept.name, other.name});
  }
  check_lost_files(environment, spoiled, verdict);
  return spoiled;
}

void check_plug_ins(const Environment& environment, const Workload& framework, Verdict& verdict) {
  const std::string name = framework.framework->name;
  const Package* library = find_package(environment.packages, name + "lib");
  if (library == nullptr) return;
  const auto numbers = [](const Package& package) {
    return split_list(package.version.substr(0, package.version.find_first_not_of(".0123456789")),
                      ".");
  };
  Strings others;
  Strings fitting;
  for (const Package& package : environment.packages) {
    if (!starts_with(package.name, name + "-cuda") || package.version.empty() ||
        numbers(package) == numbers(*library))
      continue;
    others.push_back(package.label());
    fitting.push_back(package.name + "==" + join(numbers(*library), "."));
  }
  if (others.empty()) return;
  // From this release it refuses them.
  verdict
      .add(Id::PackageConflict,
           framework.title + " has " + library->label() + ", but " + join_words(others, "and"),
           environment.installer.install(fitting))
      .error_if(leading_version(library->version) >= Version(0, 6));
}

void check_requirements(const Environment& environment, const Workload& workload,
                        Verdict& verdict) {
  const Package* package = find_package(environment.packages, workload.package);
  if (package == nullptr) return;
  Strings asked;
  Strings present;
  for (const Requirement& requirement : package->requirements) {
    const Package* installed = find_package(environment.packages, requirement.name);
    if (installed == nullptr || !requirement.extra.empty() || requirement.is_conditional ||
        requirement.admits(installed->version))
      continue;
    if (!installed->is_nvidias() && environment.workload_of(installed) == nullptr) continue;
    add_unique(asked, requirement.str());
    add_unique(present, installed->label());
  }
  if (asked.empty()) return;
  const std::string conflict = package->label() + " requires " + join_words(asked, "and") +
                               ", but the environment has " + join_words(present, "and");
  for (Finding& finding : verdict.findings) {
    if (finding.weight() != Severity::Error) continue;
    finding.with("records", conflict);
    return;
  }
  verdict.add(Id::PackageConflict, conflict, environment.installer.install(asked))
      .as(Severity::Warning)
      .with("note", "no missing symbol was found, so it may work as it is");
}

}  // namespace gpustack
