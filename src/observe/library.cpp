#include "observe/library.h"

#include <map>

#include "base/files.h"
#include "base/paths.h"
#include "binary/fatbin.h"
#include "model/cuda_table.h"

namespace gpustack {
namespace {

/// libcudnn.so.9.10.2 gives 9.10.2, and cudnn64_9.dll gives 9.
Version version_in_name(const std::string& name) {
  if (contains(name, ".so.")) return leading_version(line_after(name, ".so."));
  const size_t underscore = name.rfind('_');
  return underscore == std::string::npos ? Version() : leading_version(name.substr(underscore + 1));
}

Version cuda_in_needs(const Binary& binary) {
  for (const std::string& name : binary.needed) {
    const Version cuda = cuda_of_library_name(name);
    if (cuda.known()) return cuda;
  }
  return {};
}

bool is_file_of(const std::string& soname, const std::string& stem) {
  const std::string name = lower(soname);
  return starts_with(name, "lib" + stem + ".") || starts_with(name, "lib" + stem + "-") ||
         (starts_with(name, stem) &&
          name.find_first_not_of("0123456789_", stem.size()) == name.size() - 4);
}

std::string damage_of(const Binary& binary, const std::string& stem, const std::string& cpu) {
  if (!binary.damage.empty()) return binary.damage;
  if (!cpu.empty() && !binary.cpu.empty() && binary.cpu != cpu)
    return "is built for " + binary.cpu + ", not " + cpu;
  if (!binary.soname.empty() && !is_file_of(binary.soname, stem))
    return "is another library, " + binary.soname;
  return {};
}

void read_versions(const Binary& binary, Component component, LibraryFile& file) {
  const Bytes bytes(file.path);
  const Version major = version_in_name(binary.soname.empty() ? file.name : binary.soname);
  file.version = major;
  for (const Version& claimed :
       {version_in_name(file_name(file.real_path)), read_file_version(bytes, binary)}) {
    if (claimed.parts > file.version.parts && compare_known(claimed, major) == 0)
      file.version = claimed;
  }
  if (component == Component::Cudnn) {
    const uint32_t code = read_exported_u32(bytes, binary, "cudnn_", "_version").value_or(0);
    const Version own(static_cast<int>(code >> 16U), static_cast<int>(code >> 8U & 0xFFU),
                      static_cast<int>(code & 0xFFU));
    if (code != 0 && compare_known(own, major) == 0) file.version = own;
  } else if (component == Component::Nccl) {
    const std::string text = find_version_text(bytes, binary.constants(), "NCCL version ");
    if (!text.empty()) file.version = leading_version(text);
    if (contains(text, "+cuda")) file.cuda = leading_version(line_after(text, "+cuda"));
  }
}

LibraryFile read_library_file(const std::string& name, const std::string& path,
                              const Binary& binary, const std::string& damage, Library& library) {
  LibraryFile file;
  file.name = name;
  file.path = path;
  file.real_path = real_path(path);
  file.damage = damage;
  if (!damage.empty()) return file;
  std::string problem;
  file.images = observe_images(path, binary, problem);
  if (!problem.empty()) library.unread.push_back("the GPU code in " + path + ": " + problem);
  file.ptx_isa = newest_ptx(file.images);
  file.cuda = observe_built_for(binary, file.images);
  read_versions(binary, library.component, file);
  return file;
}

void observe_parts(const std::string& cpu, Library& library) {
  const int major = library.file.version.major;
  const std::string folder = parent_path(library.file.path);
  const auto add = [&](const std::string& name) {
    for (const LibraryFile& part : library.parts) {
      if (part.name == name) return;
    }
    std::string path;
    for (const std::string& base : {folder, parent_path(library.file.real_path)}) {
      if (path.empty() && file_kind(base + "/" += name) != os::FileKind::Absent)
        path = base + "/" += name;
    }
    library.parts.push_back(observe_part(name, path, cpu, library));
  };
  for (const std::string& part : cudnn_parts(major))
    add(cudnn_part_file(part, major, library.windows));
  for (const std::string& part : cudnn_late_parts(library.version()))
    add(cudnn_part_file(part, major, library.windows));
  // Whatever else lies there is a part that a later release added.
  const std::string pattern = cudnn_part_file("*", major, library.windows);
  for (const std::string& path : entries_starting(folder, pattern.substr(0, pattern.find('*')))) {
    if (major >= 8 && ends_with(path, line_after(pattern, "*"))) add(file_name(path));
  }
}

}  // namespace

Images observe_images(const std::string& path, const Binary& binary, std::string& problem) {
  // Checking the loader's choice reads the same large files a second time.
  static std::map<std::string, Fatbin> known;
  const std::string key = real_path(path);
  if (known.count(key) == 0) known[key] = read_fatbin(Bytes(path), binary);
  const Fatbin& fatbin = known[key];
  problem = fatbin.problem;

  constexpr size_t kStrayRatio = 50;
  size_t most = 0;
  for (const FatbinTarget& target : fatbin.targets)
    most = target.entries > most ? target.entries : most;
  Images images;
  for (const FatbinTarget& target : fatbin.targets) {
    images.push_back({target.sm, target.suffix, target.is_ptx, target.ptx_isa,
                      target.entries * kStrayRatio < most, target.groups});
  }
  return images;
}

Version observe_built_for(const Binary& binary, const Images& images) {
  const Version ptx_isa = newest_ptx(images);
  return ptx_isa.known() ? cuda_of_ptx(ptx_isa) : cuda_in_needs(binary);
}

LibraryFile observe_part(const std::string& name, const std::string& path, const std::string& cpu,
                         Library& library) {
  if (path.empty()) {
    LibraryFile absent;
    absent.name = name;
    return absent;
  }
  const Binary binary = read_binary(path);
  const std::string stem =
      library.windows ? name.substr(0, name.rfind("64_")) : name.substr(3, name.find(".so") - 3);
  return read_library_file(name, path, binary, damage_of(binary, stem, cpu), library);
}

Library observe_library(Component component, const std::string& path, const std::string& cpu) {
  Library library;
  library.component = component;
  const Binary binary = read_binary(path);
  const std::string name =
      binary.soname.empty() || binary.format == Format::Pe ? file_name(path) : binary.soname;
  library.windows = binary.format == Format::Pe || ends_with(path, ".lib");
  library.is_static =
      binary.format == Format::Archive && (contains(name, "_static") || ends_with(name, ".a"));
  library.file = read_library_file(name, path, binary,
                                   damage_of(binary, names_of(component).stem, cpu), library);
  if (!library.file.damage.empty()) return library;
  if (!binary.parsed) {
    library.file.version = {};
    library.unread.push_back("the contents of " + path + ": only 64-bit shared libraries are read");
    return library;
  }
  library.needed_versions = binary.needed_versions;
  for (const std::string& needed : binary.needed) {
    if (contains(lower(needed), "cudart")) library.needs_shared_runtime = true;
  }
  library.lacks_soname_link = !is_file(parent_path(path) + "/" + name) &&
                              !is_file(parent_path(library.file.real_path) + "/" + name);
  if (component == Component::Cudnn) observe_parts(cpu, library);
  return library;
}

Strings part_search_names(const Library& library, const std::string& name) {
  const Version version = library.version();
  if (library.windows || version.major < 9 || version.parts < 3) return {name};
  const std::string base = name.substr(0, name.rfind('.') + 1);
  return {base + version.str(), base + version.release().str(), name};
}

}  // namespace gpustack
