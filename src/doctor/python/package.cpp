#include "doctor/python/package.h"

#include <set>

#include "base/paths.h"
#include "model/framework_table.h"
#include "model/library_table.h"

namespace gpustack {

const Requirement* Package::requirement_on(const std::string& package) const {
  const Requirement* found = nullptr;
  for (const Requirement& requirement : requirements) {
    if (requirement.name == package && (found == nullptr || !found->extra.empty()))
      found = &requirement;
  }
  return found;
}

bool Package::is_gpu_build() const {
  for (const std::string& word : split(name + "-" + line_after(version, "+"), "-")) {
    if (word == "gpu" || starts_with(word, "cuda") ||
        (starts_with(word, "cu") && is_digits(word.substr(2))))
      return true;
  }
  return any_of(requirements, [](const Requirement& requirement) {
    return requirement.extra.empty() && starts_with(requirement.name, "nvidia-");
  });
}

bool Package::always_requires(const std::string& package) const {
  const Requirement* requirement = requirement_on(package);
  return requirement != nullptr && requirement->extra.empty();
}

bool Package::is_companion() const {
  return any_of(framework_table(), [&](const FrameworkRow& row) {
    return has(split_list(row.companions, " "), name);
  });
}

Version cuda_in_name(const std::string& path) {
  const int number = leading_version(line_after(file_name(path), "cuda")).major;
  return number < 100 || number > 999 ? Version() : Version(number / 10, number % 10);
}

std::vector<Version> Package::cuda_builds() const {
  std::set<Version> releases;
  for (const std::string& path : binaries) {
    if (cuda_in_name(path).known()) releases.insert(cuda_in_name(path));
  }
  return {releases.begin(), releases.end()};
}

bool Package::is_nvidias() const {
  const auto is_library = [](const std::string& path) {
    return is_nvidia_library(file_name(path));
  };
  const auto is_module = [](const std::string& path) {
    return contains(path, ".cpython-") || contains(path, ".abi3.") || ends_with(path, ".pyd");
  };
  if (has(top_level, "nvidia")) return !any_of(binaries, is_module);
  return !binaries.empty() && all_of(binaries, is_library);
}

const Package* find_package(const std::vector<Package>& packages, const std::string& name) {
  return first_with(packages, &Package::name, name);
}

const Package* owner_of(const std::vector<Package>& packages, const std::string& path) {
  return first_of(packages, [&](const Package& package) { return has(package.binaries, path); });
}

std::vector<const Package*> with_requirements(const std::vector<Package>& packages,
                                              const Package& package) {
  std::vector<const Package*> all{&package};
  for (size_t i = 0; i < all.size(); ++i) {
    for (const Requirement& requirement : all[i]->requirements) {
      const Package* found = find_package(packages, requirement.name);
      // An extra's Python packages may be there for another reason, and are not imported by
      // default.
      const bool is_wanted =
          found != nullptr &&
          (requirement.extra.empty() || found->is_gpu_build() || found->is_nvidias()) &&
          (requirement.extra.empty() || contains(requirement.name + requirement.extra, "cu"));
      if (is_wanted && !has(all, found)) all.push_back(found);
    }
  }
  return all;
}

}  // namespace gpustack
