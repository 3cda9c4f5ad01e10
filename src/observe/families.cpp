#include "observe/families.h"

#include "base/paths.h"
#include "model/toolkit_library_table.h"
#include "system/system.h"

namespace gpustack {
namespace {

/// The stem of the library that this one ships with; empty if there is none.
std::string leader_of(const std::string& stem) {
  if (const ToolkitLibrary* row = find_toolkit_library(stem))
    return stem == row->stem ? row->ships_with : row->stem;
  for (const LibraryKind& kind : library_kinds()) {
    if (has(kind.component_stems, stem)) return kind.stem;
  }
  return {};
}

LibraryFile member(const System& system, const LoadedObject& object) {
  LibraryFile file = object.as_file(system);
  file.version = release_of(system, file.real_path, stem_of_file(file.name));
  return file;
}

bool are_of_two_releases(const System& system, const MixedFamily& pair) {
  const LibraryFile& leader = pair.leader;
  const LibraryFile& other = pair.other;
  // Two majors have different names, and each finds its own partner.
  if (leader.version.major != other.version.major) return false;
  if (leader.version.parts > 1 && other.version.parts > 1)
    return compare_known(leader.version, other.version) != 0;
  return !pair.beside_leader.empty() && system.size(pair.beside_leader) != system.size(other.path);
}

}  // namespace

Version release_of(const System& system, const std::string& real, const std::string& stem) {
  const Version named = leading_version(line_after(file_name(real), ".so."));
  const ToolkitLibrary* row = find_toolkit_library(stem);
  const std::string site = site_packages_around(real);
  if (named.parts > 1 || row == nullptr || !is_within(real, site + "/nvidia")) return named;
  for (const std::string& record :
       system.entries_starting(site, "nvidia_" + replace_all(row->wheel, "-", "_"))) {
    const Version listed = leading_version(line_after(file_name(record), "-"));
    if (listed.major == named.major) return listed;
  }
  return named;
}

std::vector<MixedFamily> mixed_families(const Loader& loader, size_t first) {
  const System& system = loader.system();
  const std::vector<LoadedObject>& objects = loader.objects();
  std::vector<MixedFamily> all;
  for (size_t i = 0; i < objects.size(); ++i) {
    const std::string leader = leader_of(stem_of_file(objects[i].binary->soname));
    for (size_t j = 0; !leader.empty() && j < objects.size(); ++j) {
      const std::string& name = objects[j].binary->soname;
      if ((i < first && j < first) || !starts_with(name, "lib" + leader + ".so") ||
          contains(objects[i].binary->soname, "-"))
        continue;
      MixedFamily pair{member(system, objects[j]), member(system, objects[i])};
      pair.beside_leader =
          system.first_file({parent_path(pair.leader.real_path) + "/" + pair.other.name});
      pair.beside_other = system.first_file({parent_path(pair.other.real_path) + "/" + name});
      if (!are_of_two_releases(system, pair)) continue;
      const Loader unaided = loader.without_library_path();
      const std::string own_leader = unaided.find(name, 0).path;
      pair.is_whole_by_default =
          !own_leader.empty() &&
          parent_path(system.real_path(own_leader)) ==
              parent_path(system.real_path(unaided.find(pair.other.name, 0).path));
      all.push_back(pair);
    }
  }
  return all;
}

}  // namespace gpustack
