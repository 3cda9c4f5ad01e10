#include "observe/library.h"

#include "base/paths.h"
#include "binary/fatbin.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "observe/layouts.h"
#include "observe/loader.h"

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

Damage damage_of(const Binary& binary, const std::string& stem, const std::string& cpu) {
  if (binary.damage.any()) return binary.damage;
  if (!cpu.empty() && !binary.cpu.empty() && binary.cpu != cpu)
    return {Fault::OtherCpu, binary.cpu, cpu};
  if (!binary.soname.empty() && lower(stem_of_file(binary.soname)) != lower(stem))
    return {Fault::OtherLibrary, binary.soname};
  return {};
}

/// The version that a function returns as one number, whose major has either place.
Version returned_version(const Bytes& bytes, const Binary& binary, const LibraryKind& kind) {
  if (kind.version_function.empty()) return {};
  const auto code =
      static_cast<int>(read_constant_function(bytes, binary, kind.version_function).value_or(0));
  const int per_major = code >= 100000 ? 10000 : 1000;
  return code <= 0 ? Version() : Version(code / per_major, code % per_major / 100, code % 100);
}

void read_versions(const System& system, const Binary& binary, const LibraryKind& kind,
                   LibraryFile& file) {
  const Bytes bytes = system.bytes(file.path);
  const bool name_tells = binary.format != Format::Pe || !kind.dll_names_cuda;
  const Version major =
      name_tells ? version_in_name(binary.soname.empty() ? file.name : binary.soname) : Version();
  file.version = major;
  for (const Version& claimed :
       {name_tells ? version_in_name(file_name(file.real_path)) : Version(),
        read_file_version(bytes, binary), returned_version(bytes, binary, kind)}) {
    if (claimed.parts > file.version.parts && compare_known(claimed, major) == 0)
      file.version = claimed;
  }
  if (kind.version_symbol.size() == 2) {
    const uint32_t code =
        read_exported_u32(bytes, binary, kind.version_symbol[0], kind.version_symbol[1])
            .value_or(0);
    const Version own(static_cast<int>(code >> 16U), static_cast<int>(code >> 8U & 0xFFU),
                      static_cast<int>(code & 0xFFU));
    if (code != 0 && compare_known(own, major) == 0) file.version = own;
  }
  if (!kind.version_text.empty()) {
    const std::string text = find_version_text(bytes, binary.constants(), kind.version_text + " ");
    if (!text.empty()) file.version = leading_version(text);
    if (contains(text, "+cuda")) file.cuda = leading_version(line_after(text, "+cuda"));
  }
}

LibraryFile read_library_file(const System& system, const std::string& name,
                              const std::string& path, const Binary& binary, const Damage& damage,
                              Library& library) {
  LibraryFile file;
  file.name = name;
  file.path = path;
  file.real_path = system.real_path(path);
  file.damage = damage;
  if (damage.any()) return file;
  file.images = observe_images(system, path, binary, library.unread);
  file.ptx_isa = newest_ptx(file.images);
  file.cuda = observe_built_for(binary, file.images);
  read_versions(system, binary, *library.kind, file);
  return file;
}

/// The parts that a file opens by name, as its own strings show.
Strings parts_named_in(const System& system, const LibraryFile& file, const Library& library) {
  Strings parts;
  if (file.path.empty() || file.damage.any()) return parts;
  const LibraryKind& kind = *library.kind;
  const std::string start = kind.stem + "_";
  for (const std::string& name :
       system.names_in(file.path, {library.windows ? start : "lib" + start})) {
    if (kind_of_part(name) == &kind && name.find_first_of("% /") == std::string::npos)
      parts.push_back(kind.part_file(line_after(stem_of_file(name), start),
                                     library.file.version.major, library.windows));
  }
  return parts;
}

void note_unlisted_parts(const System& system, Library& library) {
  const std::string wheel = wheel_record_of(system, *library.kind, library.file.real_path);
  const std::string record = wheel.empty() ? "" : system.read_text(wheel + "/RECORD");
  for (const LibraryFile& part : library.parts) {
    if (part.path.empty() && !record.empty() && !contains(record, "/" + part.name + ","))
      library.unlisted_parts.push_back(part.name);
  }
}

void observe_parts(const System& system, const std::string& cpu, Library& library) {
  const int major = library.file.version.major;
  const std::string folder = parent_path(library.file.path);
  const auto add = [&](const std::string& name) {
    if (first_with(library.parts, &LibraryFile::name, name) != nullptr) return;
    std::string path;
    for (const std::string& base : {folder, parent_path(library.file.real_path)}) {
      if (path.empty() && system.kind(base + "/" += name) != os::FileKind::Absent)
        path = base + "/" += name;
    }
    library.parts.push_back(observe_part(system, name, path, cpu, library));
  };
  // Only once the first parts are read is the release known, and with it the later ones.
  for (const bool only_required : {true, false}) {
    for (const std::string& name :
         library.kind->part_files(library.version(), library.windows, only_required))
      add(name);
  }
  if (library.parts.empty()) return;
  // Whatever else lies there is a part that a later release added.
  const std::string pattern = library.kind->part_file("*", major, library.windows);
  for (const std::string& path :
       system.entries_starting(folder, pattern.substr(0, pattern.find('*')))) {
    if (ends_with(path, line_after(pattern, "*"))) add(file_name(path));
  }
  Strings named = parts_named_in(system, library.file, library);
  for (const LibraryFile& part : library.parts)
    append(named, parts_named_in(system, part, library));
  for (const std::string& name : named) add(name);
  note_unlisted_parts(system, library);
}

/// Those that lie beside it for its release. If there are none, the one that it will ask for.
void observe_resources(const System& system, const Binary& binary, Library& library) {
  const LibraryKind& kind = *library.kind;
  if (kind.resource.empty() || library.is_runtime()) return;
  const std::string start = (library.windows ? "" : "lib") + kind.resource;
  for (const std::string& path :
       system.entries_starting(parent_path(library.file.real_path), start)) {
    const Version version = version_in_name(file_name(path));
    if (compare_known(version, library.version()) != 0 || (!library.windows && version.parts < 3))
      continue;
    library.resources.push_back(file_name(path));
    if (version.parts > library.file.version.parts) library.file.version = version;
  }
  const Version version = library.version();
  if (!library.resources.empty() || version.parts < 3 || version < kind.resource_from) return;
  const Bytes bytes = system.bytes(library.file.path);
  // A file's name alone is too little to go on.
  if (!returned_version(bytes, binary, kind).known() &&
      !find_text(bytes, binary.constants(), kind.resource))
    return;
  const std::string dll_number =
      contains(library.file.name, "_") ? "_" + std::to_string(version.major) : "";
  library.resources.push_back(start +
                              (library.windows ? dll_number + ".dll" : ".so." + version.str()));
}

/// Searching all of a file's data is worth its time only where the file has to do with CUDA. One
/// whose own section is full of code keeps none elsewhere.
bool may_hide_code(const Binary& binary) {
  constexpr uint64_t kFullSection = uint64_t{1} << 20U;
  if (binary.gpu_code() != nullptr)
    return binary.gpu_code()->size < kFullSection || binary.section(".ldata") != nullptr;
  return any_of(binary.needed, [](const std::string& name) {
    return is_driver_library(name) || stem_of_file(name) == "cudart";
  });
}

}  // namespace

Images observe_images(const System& system, const std::string& path, const Binary& binary,
                      Gaps& unread) {
  const Fatbin& fatbin = system.fatbin(path, may_hide_code(binary));
  if (fatbin.problem != Fault::None) unread.push_back({Gap::Kind::GpuCode, path, {fatbin.problem}});

  constexpr size_t kStrayRatio = 50;
  size_t most = 0;
  for (const FatbinTarget& target : fatbin.targets) most = std::max(most, target.entries);
  Images images;
  for (const FatbinTarget& target : fatbin.targets) {
    size_t entries = 0;
    for (const FatbinTarget& same : fatbin.targets) {
      if (same.sm == target.sm && same.suffix == target.suffix && same.is_ptx == target.is_ptx)
        entries += same.entries;
    }
    images.push_back({target.sm, target.suffix, target.is_ptx, target.ptx_isa,
                      entries * kStrayRatio < most, target.groups, target.is_zstd});
  }
  return images;
}

Version observe_built_for(const Binary& binary, const Images& images) {
  const Version ptx_isa = newest_ptx(images);
  return ptx_isa.known() ? cuda_of_ptx(ptx_isa) : cuda_in_needs(binary);
}

LibraryFile observe_part(const System& system, const std::string& name, const std::string& path,
                         const std::string& cpu, Library& library) {
  if (path.empty()) {
    LibraryFile absent;
    absent.name = name;
    return absent;
  }
  const Binary& binary = system.binary(path);
  return read_library_file(system, name, path, binary, damage_of(binary, stem_of_file(name), cpu),
                           library);
}

Library observe_library(const System& system, const LibraryKind& kind, const std::string& path,
                        const std::string& cpu) {
  Library library;
  library.kind = &kind;
  const Binary& binary = system.binary(path);
  const std::string name =
      binary.soname.empty() || binary.format == Format::Pe ? file_name(path) : binary.soname;
  library.windows = binary.format == Format::Pe || ends_with(path, ".lib");
  library.is_static =
      binary.format == Format::Archive && (contains(name, "_static") || ends_with(name, ".a"));
  const std::string named_stem = stem_of_file(file_name(path));
  const std::string stem = has(kind.runtime_stems, named_stem) ? named_stem : kind.stem;
  library.file =
      read_library_file(system, name, path, binary, damage_of(binary, stem, cpu), library);
  if (library.file.damage.any()) return library;
  if (!binary.parsed) {
    library.file.version = {};
    library.unread.push_back({Gap::Kind::Contents, path});
    return library;
  }
  for (const VersionNeed& need : binary.version_needs) library.needed_versions.push_back(need.name);
  for (const std::string& needed : binary.needed) {
    if (contains(lower(needed), "cudart")) library.needs_shared_runtime = true;
  }
  library.lacks_soname_link = !system.is_file(parent_path(path) + "/" + name) &&
                              !system.is_file(parent_path(library.file.real_path) + "/" + name);
  observe_parts(system, cpu, library);
  observe_resources(system, binary, library);
  if (library.version().parts < 2) {
    const std::string record = wheel_record_of(system, kind, library.file.real_path);
    const Version listed = leading_version(line_after(file_name(record), "-"));
    if (listed.known() && compare_known(listed, library.version()) == 0)
      library.file.version = listed;
  }
  return library;
}

Strings part_search_names(const Library& library, const std::string& name) {
  const Version version = library.version();
  const Version from = library.kind->versioned_parts_from;
  if (library.windows || !from.known() || version < from || version.parts < 3) return {name};
  const std::string base = name.substr(0, name.rfind('.') + 1);
  return {base + version.str(), base + version.release().str(), name};
}

}  // namespace gpustack
