// Field offsets are those of the System V ABI's 64-bit structures.
#include "binary/formats.h"

namespace gpustack {
namespace {

constexpr size_t kElfHeaderSize = 64;
constexpr size_t kSegmentHeaderSize = 56;
constexpr size_t kSectionHeaderSize = 64;
constexpr size_t kDynamicEntrySize = 16;
constexpr size_t kSymbolSize = 24;
constexpr size_t kLongestName = 1024;

enum DynamicTag : uint32_t {
  kTagEnd = 0,
  kTagNeeded = 1,
  kTagStrings = 5,
  kTagSoname = 14,
  kTagRpath = 15,
  kTagBindNow = 24,
  kTagRunpath = 29,
  kTagFlags = 30,
  kTagFlags1 = 0x6ffffffb,
  kTagVersionsDefined = 0x6ffffffc,
  kTagVersionsNeeded = 0x6ffffffe,
};

std::string elf_cpu(uint32_t machine) {
  switch (machine) {
    case 3: return "x86";
    case 21: return "ppc64le";
    case 40: return "arm";
    case 62: return "x86_64";
    case 183: return "aarch64";
    default: return "CPU type " + std::to_string(machine);
  }
}

std::string elf_name(const Bytes& bytes, uint64_t offset) {
  return bytes.c_string(offset).substr(0, kLongestName);
}

void read_needed_versions(const Bytes& bytes, uint64_t at, uint64_t strings, Binary& binary) {
  std::vector<VersionNeed>& names = binary.version_needs;
  for (size_t files = 0; files < kMaxTableEntries; ++files) {
    const std::string file = bytes.read(at, 16);
    const std::string provider = elf_name(bytes, strings + u32(file, 4));
    uint64_t version_at = at + u32(file, 8);
    for (uint32_t i = 0; i < u16(file, 2) && names.size() < kMaxTableEntries; ++i) {
      const std::string version = bytes.read(version_at, 16);
      names.push_back({provider, elf_name(bytes, strings + u32(version, 8)), u16(version, 6),
                       (u16(version, 4) & 2U) != 0});
      version_at += u32(version, 12);
    }
    if (u32(file, 12) == 0) return;
    at += u32(file, 12);
  }
}

void read_defined_versions(const Bytes& bytes, uint64_t at, uint64_t strings, Binary& binary) {
  while (binary.defined_versions.size() < kMaxTableEntries) {
    const std::string version = bytes.read(at, 20);
    const std::string name = bytes.read(at + u32(version, 12), 8);
    binary.defined_versions.push_back(elf_name(bytes, strings + u32(name, 0)));
    if (u32(version, 16) == 0) return;
    at += u32(version, 16);
  }
}

bool asks_to_bind_at_load(uint64_t tag, uint64_t value) {
  return tag == kTagBindNow || (tag == kTagFlags && (value & 8U) != 0) ||
         (tag == kTagFlags1 && (value & 1U) != 0);
}

void read_dynamic(const Bytes& bytes, const std::string& table, Binary& binary) {
  constexpr uint64_t kNoDefaultFolders = 0x800;
  size_t end = 0;
  uint64_t strings = UINT64_MAX / 2;
  for (; end < table.size() && u64(table, end) != kTagEnd; end += kDynamicEntrySize) {
    if (u64(table, end) == kTagStrings) strings = binary.offset_of(u64(table, end + 8));
  }
  if (end / kDynamicEntrySize > kMaxTableEntries) {
    binary.damage = {Fault::TooManyEntries};
    return;
  }
  for (size_t at = 0; at < end; at += kDynamicEntrySize) {
    const uint64_t tag = u64(table, at);
    const uint64_t value = u64(table, at + 8);
    binary.binds_at_load = binary.binds_at_load || asks_to_bind_at_load(tag, value);
    if (tag == kTagNeeded) {
      binary.needed.push_back(elf_name(bytes, strings + value));
    } else if (tag == kTagSoname) {
      binary.soname = elf_name(bytes, strings + value);
    } else if (tag == kTagRpath && binary.rpath.empty()) {
      binary.rpath = split(bytes.c_string(strings + value), ":");
    } else if (tag == kTagRunpath && !binary.has_runpath) {
      binary.runpath = split(bytes.c_string(strings + value), ":");
      binary.has_runpath = true;
    } else if (tag == kTagFlags1) {
      binary.no_default_folders = (value & kNoDefaultFolders) != 0;
    } else if (tag == kTagVersionsNeeded && binary.version_needs.empty()) {
      read_needed_versions(bytes, binary.offset_of(value), strings, binary);
    } else if (tag == kTagVersionsDefined) {
      read_defined_versions(bytes, binary.offset_of(value), strings, binary);
    }
  }
  if (has(binary.needed, "")) binary.damage = {Fault::NamelessNeed};
}

void read_segments(const Bytes& bytes, const std::string& header, Binary& binary) {
  constexpr uint32_t kLoad = 1;
  constexpr uint32_t kDynamic = 2;
  constexpr uint32_t kInterpreter = 3;
  constexpr uint32_t kStack = 0x6474e551;
  const size_t count = u16(header, 56);
  const std::string table = bytes.read(u64(header, 32), count * kSegmentHeaderSize);
  if (count > 0 && table.empty()) binary.damage = {Fault::CutShort};
  Section dynamic;
  binary.is_program = u16(header, 16) == 2;
  for (size_t at = 0; at < table.size(); at += kSegmentHeaderSize) {
    const Section segment{"", u64(table, at + 16), u64(table, at + 8), u64(table, at + 32)};
    if (u32(table, at) == kDynamic) dynamic = segment;
    if (u32(table, at) == kInterpreter) binary.is_program = true;
    if (u32(table, at) == kStack) binary.has_executable_stack = (u32(table, at + 4) & 1U) != 0;
    if (u32(table, at) != kLoad) continue;
    binary.segments.push_back(segment);
    if (segment.size > 0 && !bytes.holds(segment.offset, segment.size))
      binary.damage = {Fault::CutShort};
  }
  if (!binary.damage.any()) read_dynamic(bytes, bytes.read(dynamic.offset, dynamic.size), binary);
}

void read_sections(const Bytes& bytes, const std::string& header, Binary& binary) {
  constexpr uint32_t kNotInFile = 8;
  const size_t count = u16(header, 60);
  const std::string table = bytes.read(u64(header, 40), count * kSectionHeaderSize);
  if (count > 0 && table.empty()) binary.damage = {Fault::CutShort};
  const size_t names_at = u16(header, 62) * kSectionHeaderSize;
  const std::string names = bytes.read(u64(table, names_at + 24), u64(table, names_at + 32));
  for (size_t at = 0; at < table.size(); at += kSectionHeaderSize) {
    if (u32(table, at + 4) == kNotInFile) continue;
    binary.sections.push_back(
        {std::string(string_at(names, u32(table, at)).substr(0, kLongestName)), u64(table, at + 16),
         u64(table, at + 24), u64(table, at + 32)});
  }
}

}  // namespace

Binary read_elf(const Bytes& bytes) {
  Binary binary;
  binary.format = Format::Elf;
  const std::string header = bytes.read(0, kElfHeaderSize);
  if (header.empty()) {
    binary.damage = {Fault::CutShort};
    return binary;
  }
  binary.cpu = elf_cpu(u16(header, 18));
  const bool is_64_bit_little_endian = header[4] == 2 && header[5] == 1;
  if (!is_64_bit_little_endian) return binary;
  if (u16(header, 56) > kMaxTableEntries || u16(header, 60) > kMaxTableEntries) {
    binary.damage = {Fault::TooManyEntries};
    return binary;
  }
  read_segments(bytes, header, binary);
  if (!binary.damage.any()) read_sections(bytes, header, binary);
  binary.parsed = !binary.damage.any();
  return binary;
}

uint64_t find_elf_export(const Bytes& bytes, const Binary& binary, std::string_view prefix,
                         std::string_view suffix, bool is_function) {
  const Section* symbol_section = binary.section(".dynsym");
  const Section* name_section = binary.section(".dynstr");
  if (symbol_section == nullptr || name_section == nullptr) return 0;
  const std::string symbols = bytes.read(symbol_section->offset, symbol_section->size);
  size_t seen = 0;
  for (size_t at = 0; at < symbols.size() && seen < kMaxTableEntries; at += kSymbolSize) {
    const bool is_defined = u16(symbols, at + 6) != 0;
    const uint32_t type = u16(symbols, at + 4) & 0xFU;
    const uint64_t size = u64(symbols, at + 16);
    if (!is_defined || (is_function ? type != 2 || size > 16 : type != 1 || size != 4)) continue;
    ++seen;
    const std::string name = bytes.c_string(name_section->offset + u32(symbols, at));
    if (starts_with(name, prefix) && ends_with(name, suffix)) return u64(symbols, at + 8);
  }
  return 0;
}

}  // namespace gpustack
