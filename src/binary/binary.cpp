#include "binary/binary.h"

#include <algorithm>

#include "binary/formats.h"

namespace gpustack {
namespace {

bool looks_like_text(std::string_view head) {
  return all_of(head,
                [](unsigned char c) { return c >= ' ' || c == '\n' || c == '\r' || c == '\t'; });
}

/// The rest of the first string that has `marker`, and a digit after it if that is wanted.
std::optional<std::string> search_text(const Bytes& bytes, const Section* section,
                                       std::string_view marker, bool wants_digit) {
  constexpr uint64_t kLimit = uint64_t{8} << 20U;
  constexpr uint64_t kStep = uint64_t{64} << 10U;
  constexpr uint64_t kOverlap = 1024;
  for (uint64_t done = 0; section != nullptr && done < section->size && done < kLimit;
       done += kStep) {
    const std::string block = bytes.read_up_to(section->offset + done, kStep + kOverlap);
    for (size_t at = block.find(marker); at < kStep; at = block.find(marker, at + 1)) {
      const std::string_view text = string_at(block, at + marker.size());
      if (!wants_digit || is_digits(text.substr(0, 1))) return std::string(text);
    }
  }
  return std::nullopt;
}

/// The first bytes of the export whose name has this prefix and suffix; empty if there is none.
std::string exported_bytes(const Bytes& bytes, const Binary& binary, std::string_view prefix,
                           std::string_view suffix, bool is_function) {
  if (!binary.parsed) return {};
  const uint64_t address = binary.format == Format::Elf
                               ? find_elf_export(bytes, binary, prefix, suffix, is_function)
                               : find_pe_export(bytes, binary, prefix, suffix);
  return address == 0 ? "" : bytes.read_up_to(binary.offset_of(address), 16);
}

std::optional<uint32_t> x86_constant(std::string_view code) {
  if (starts_with(code, "\xF3\x0F\x1E\xFA")) code.remove_prefix(4);  // endbr64
  const bool is_move_and_return = code.size() > 5 && code[0] == '\xB8' && code[5] == '\xC3';
  return is_move_and_return ? std::optional<uint32_t>(u32(code, 1)) : std::nullopt;
}

std::optional<uint32_t> arm_constant(std::string_view code) {
  uint32_t value = 0;
  for (size_t at = 0; at < code.size(); at += 4) {
    const uint32_t instruction = u32(code, at);
    const uint32_t operation = instruction & 0xFFE0001FU;
    if (instruction == 0xD65F03C0) return value;               // ret
    if (operation == 0x52800000 || operation == 0x72A00000) {  // mov w0, then movk w0, lsl 16
      value |= (instruction >> 5U & 0xFFFFU) << (operation == 0x52800000 ? 0U : 16U);
    } else if (instruction != 0xD503245F) {  // bti c
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

const Section* Binary::section(std::string_view name) const {
  return first_with(sections, &Section::name, name);
}

uint64_t Binary::offset_of(uint64_t address) const {
  for (const Section& segment : segments) {
    if (address >= segment.address && address - segment.address < segment.size) {
      return segment.offset + (address - segment.address);
    }
  }
  return UINT64_MAX / 2;
}

Binary read_binary(const Bytes& bytes) {
  const std::string head = bytes.read_up_to(0, 64);
  if (starts_with(head, "\177ELF")) return read_elf(bytes);
  if (starts_with(head, "MZ") && !looks_like_text(head)) return read_pe(bytes);
  Binary binary;
  if (starts_with(head, "!<arch>\n") || starts_with(head, "!<thin>\n")) {
    binary.format = Format::Archive;
  } else if (head.empty()) {
    binary.damage = {Fault::Empty};
  } else {
    binary.damage = {looks_like_text(head) ? Fault::Text : Fault::UnknownFormat};
  }
  return binary;
}

std::optional<uint32_t> read_exported_u32(const Bytes& bytes, const Binary& binary,
                                          std::string_view prefix, std::string_view suffix) {
  const std::string value = exported_bytes(bytes, binary, prefix, suffix, false);
  return value.size() < 4 ? std::nullopt : std::optional(u32(value, 0));
}

std::optional<uint32_t> read_constant_function(const Bytes& bytes, const Binary& binary,
                                               std::string_view name) {
  const std::string code = exported_bytes(bytes, binary, name, name, true);
  return binary.cpu == "aarch64" ? arm_constant(code) : x86_constant(code);
}

std::optional<std::string> find_text(const Bytes& bytes, const Section* section,
                                     std::string_view marker) {
  return search_text(bytes, section, marker, false);
}

Strings find_names(const Bytes& bytes, const Section* section, const Strings& starts) {
  constexpr size_t kMostNames = 256;
  constexpr size_t kLongestName = 64;
  constexpr uint64_t kBlock = uint64_t{128} << 10U;
  const uint64_t size =
      section == nullptr ? 0 : std::min<uint64_t>(section->size, uint64_t{8} << 20U);
  Strings names;
  for (uint64_t done = 0; done < size; done += kBlock) {
    const std::string data =
        bytes.read_up_to(section->offset + done, std::min(size - done, kBlock + kLongestName));
    for (const std::string& start : starts) {
      for (size_t at = data.find(start); at < kBlock && names.size() < kMostNames;
           at = data.find(start, at + 1))
        add_unique(names,
                   std::string(string_at(std::string_view(data).substr(at, kLongestName), 0)));
    }
  }
  return names;
}

std::string find_version_text(const Bytes& bytes, const Section* section, std::string_view marker) {
  return search_text(bytes, section, marker, true).value_or("");
}

Version read_file_version(const Bytes& bytes, const Binary& binary) {
  const Section* resources = binary.section(".rsrc");
  if (resources == nullptr) return {};
  const std::string data = bytes.read(resources->offset, resources->size);
  const size_t at = data.find("\xBD\x04\xEF\xFE");  // The signature of VS_FIXEDFILEINFO.
  if (at == std::string::npos) return {};
  return {static_cast<int>(u16(data, at + 10)), static_cast<int>(u16(data, at + 8)),
          static_cast<int>(u16(data, at + 14))};
}

}  // namespace gpustack
