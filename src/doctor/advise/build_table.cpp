#include "doctor/advise/build_table.h"

namespace gpustack {
namespace {

constexpr unsigned char kBuilds[] = {
#include "framework_builds.inc"
};

constexpr unsigned char kExtensions[] = {
#include "extension_releases.inc"
};

FrameworkBuild read_build(const Strings& cells) {
  const std::vector<Version> releases = mapped(split(cells.at(1), "-"), parse_version);
  const std::vector<Version> cudnn = mapped(split(cells.at(3), "-"), parse_version);
  const Systems systems = cells.at(8) == "Linux"  ? Systems::Linux
                          : cells[8] == "Windows" ? Systems::Windows
                          : cells[8] == "Arm"     ? Systems::ArmLinux
                                                  : Systems::Both;
  return {cells[0],
          releases.front(),
          releases.back(),
          parse_version(cells[2]),
          cudnn.front(),
          cudnn.back(),
          cells[4],
          cells[5],
          cells[6],
          cells[7] == "own",
          systems,
          cells.at(9) == "wheels",
          cells.at(10) == "verified",
          cells.at(11)};
}

}  // namespace

const FrameworkRow* find_advised_framework(const std::string& word) {
  const std::string name = replace_all(lower(trim(word)), "_", "-");
  return first_of(framework_table(), [&](const FrameworkRow& row) {
    return has(advised_framework_names(), row.name) &&
           (name == row.name || name == lower(row.title) ||
            has(split_list(row.other_names, " "), name));
  });
}

Strings advised_framework_names() {
  Strings names;
  for (const FrameworkBuild& build : build_table()) add_unique(names, build.framework);
  return names;
}

Strings advised_framework_spellings() {
  Strings names;
  for (const std::string& name : advised_framework_names()) {
    const FrameworkRow& row = *find_framework(name);
    append(names, split_list(name + " " + row.other_names, " "));
  }
  return names;
}

const std::vector<FrameworkBuild>& build_table() {
  static const std::vector<FrameworkBuild> rows = read_table(kBuilds, read_build);
  return rows;
}

const std::vector<ExtensionReleases>& extension_table() {
  static const std::vector<ExtensionReleases> rows =
      read_table(kExtensions, [](const Strings& cells) {
        return ExtensionReleases{cells.at(0), cells.at(1), cells.at(2), cells.at(3)};
      });
  return rows;
}

Version extension_release_for(const std::string& package, const std::string& framework,
                              const Version& release) {
  const ExtensionReleases* row = first_of(extension_table(), [&](const ExtensionReleases& each) {
    return each.package == package && each.framework == framework;
  });
  return row == nullptr
             ? Version()
             : leading_version(line_after(" " + row->pairs, " " + release.release().str() + "="));
}

Images FrameworkBuild::images() const {
  Images result;
  for (const std::string& word : split_list(code, " ")) {
    Image image;
    image.sm = leading_version(word).major;
    if (ends_with(word, "a")) image.suffix = 'a';
    result.push_back(image);
    image.is_ptx = true;
    if (ends_with(word, "+PTX")) result.push_back(image);
  }
  return result;
}

std::string FrameworkBuild::requirement_on(bool windows) const {
  // Without the tag, pip would keep an installed build of that release for another CUDA.
  const bool has_tag = find_framework(framework)->does(kTagsVersions) && !index_on(windows).empty();
  return requirement + (has_tag ? "+cu" + replace_all(cuda.str(), ".", "") : "");
}

std::string FrameworkBuild::index_on(bool windows) const {
  const FrameworkRow& row = *find_framework(framework, windows);
  return is_on_own_index || row.does(kCpuOnlyOnPyPi) ? row.index_for(cuda) : "";
}

}  // namespace gpustack
