#include "doctor/python/remedies.h"

#include "base/paths.h"
#include "doctor/advise/build_rules.h"
#include "doctor/advise/build_table.h"

namespace gpustack {

Fix Remedies::reinstall(const Package& package) const {
  if (package.version.empty()) return {};
  if (const CondaPackage* conda = environment_.conda_package_of(package.name))
    return installer_.install_again({conda->pinned()});
  if (package.is_from_conda)
    return installer_.install_again({package.name + "=" + package.version});
  const int tag = leading_version(line_after(package.version, "+cu")).major;
  const FrameworkRow* maker = first_of(framework_table(), [&](const FrameworkRow& row) {
    return tag > 0 && row.does(kTagsVersions) && starts_with(package.name, row.name);
  });
  return installer_.reinstall(
      {package.pinned()},
      index_option(maker == nullptr ? "" : maker->index_for({tag / 10, tag % 10})));
}

Fix Remedies::restore(const std::string& path) const {
  const auto is_it = [&](const std::string& lost) {
    return lost == path || file_name(lost) == path;
  };
  // A library of conda's is a chain of links, which may be in two packages.
  const auto is_behind_it = [&](const std::string& lost) {
    return is_it(lost) || starts_with(file_name(lost), path + ".");
  };
  Strings condas;
  for (const CondaPackage& package : environment_.conda_packages) {
    if (any_of(package.lost, is_behind_it) || has(package.libraries, path))
      condas.push_back(package.pinned());
  }
  if (!condas.empty()) return installer_.install_again(condas);
  for (const Package& package : packages_) {
    if (any_of(package.lost, is_it) || has(package.binaries, path)) return reinstall(package);
  }
  return {};
}

Fix Remedies::other_build(const Workload& workload) const {
  if (workload.framework == nullptr) return {};
  if (const CondaPackage* conda = environment_.conda_package_of(workload.package);
      conda != nullptr && !workload.uses_gpu) {
    // CUDA 12 is the one major that serves both old GPUs and the newest.
    return in_turn(
        {installer_.allow_cuda(12), installer_.with_conda("install", {conda->name + "=*=*cuda*"})});
  }
  Fix install = install_fitting_build(workload.framework->name, machine_, installer_);
  if (install.empty() || find_package(packages_, workload.package) == nullptr) return install;
  // The packages that are built with it go with it, and pip picks their releases for the new one.
  Strings old{workload.package};
  Strings together = install.steps[0].values;
  for (const std::string& name : split_list(workload.framework->companions, " ")) {
    if (find_package(packages_, name) == nullptr) continue;
    old.push_back(name);
    together.push_back(name);
  }
  const Strings options = index_option(index_of(install.steps[0]));
  // pip would keep a build of the same release, and two builds under different names share their
  // files.
  return in_turn({installer_.uninstall(old), installer_.install(together, options)});
}

Fix Remedies::fit_extension(const Workload& extension, const Workload& framework) const {
  const Package* own = find_package(packages_, extension.package);
  const Package* base = find_package(packages_, framework.package);
  if (own == nullptr || base == nullptr || own->version.empty()) return {};
  const std::string release = own->name + "==" + split(own->version, "+")[0];
  const Requirement* pin = own->requirement_on(base->name);
  const bool is_companion = has(split_list(framework.framework->companions, " "), own->name);
  const Strings index =
      index_option(is_companion ? framework.framework->index_for(framework.cuda) : "");
  // A companion that is numbered like its framework may not pin it, and pip would take the newest.
  const Version ours = leading_version(own->version);
  const Version theirs = leading_version(base->version);
  const Version fitting = extension_release_for(own->name, framework.framework->name, theirs);
  if (fitting.known() && fitting != ours.release())
    return installer_.install({own->name + "==" + fitting.str() + ".*"});
  const bool is_numbered_alike = is_companion && ours.major == theirs.major;
  const Version next(theirs.major, theirs.minor + 1);
  if ((pin != nullptr && !pin->admits(base->version)) || (is_numbered_alike && ours >= next))
    return installer_.install({own->name + "!=" + split(own->version, "+")[0] +
                                   (is_numbered_alike ? ",<" + next.str() : ""),
                               base->pinned()},
                              contains(base->version, "+cu") ? index : Strings());
  // A wheel with a file for each CUDA release gets further ones only in its later releases.
  if (own->cuda_builds().size() > 1)
    return installer_.install({own->name + ">" + split(own->version, "+")[0], base->pinned()});
  if (is_companion) return installer_.reinstall({release}, index);
  return installer_.reinstall({release},
                              {"--no-build-isolation", "--no-binary", own->name,
                               installer_.tool == Tool::Uv ? "--no-cache" : "--no-cache-dir"});
}

Fix Remedies::replace_provider(const Workload& workload, const MissingSymbol& missing) const {
  if (installer_.tool == Tool::Conda && starts_with(missing.provider.name, "libstdc++") &&
      is_within(missing.provider.path, installer_.prefix))
    return installer_.with_conda("update", {"libstdcxx-ng"});
  if (!missing.unlinked.empty()) return {};
  const Package* provider = owner_of(packages_, missing.provider.path);
  for (const Workload& framework : environment_.workloads) {
    const bool is_its =
        provider == nullptr ? missing.provider.path.empty() : provider->name == framework.package;
    if (is_its && has(workload.after, framework.package)) return fit_extension(workload, framework);
  }
  if (provider == nullptr || provider->version.empty()) return {};
  if (!provider->is_nvidias() || provider == owner_of(packages_, missing.needed_by))
    return provider->name == workload.package ? reinstall(*provider) : Fix();
  const std::string asked = requirement_for(workload, provider->name, missing.provider.name);
  const bool would_stay = parse_requirement(asked).admits(provider->version);
  return installer_.install(
      {!would_stay ? asked
                   : provider->name + ">" + provider->version + ",<" +
                         std::to_string(leading_version(provider->version).major + 1)});
}

void Remedies::name_packages(const Workload& workload, const MissingSymbol& missing,
                             Finding& finding) const {
  if (workload.package.empty()) return;
  const Package* provider = owner_of(packages_, missing.provider.path);
  const Workload* framework = environment_.workload_of(provider);
  if (framework == nullptr || !has(workload.after, framework->package)) {
    finding.message = workload.title +
                      (missing.is_certain ? " will not load: " : " will fail in some uses: ") +
                      finding.message;
    if (provider != nullptr) finding.with("package", provider->label());
    return;
  }
  finding.message =
      workload.title + " was built for " +
      (missing.has_other_string_abi ? "the other C++ string ABI than " : "another release than ") +
      framework->title + ": " + finding.message;
  finding.caused_by(workload.package + " does not fit");
  if (any_of(finding.fix.steps, [](const Step& step) { return has(step.words, "--no-binary"); }))
    finding.with("note",
                 "if it has no source archive, install the release that its manual names for " +
                     framework->title);
}

}  // namespace gpustack
