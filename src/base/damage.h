#pragma once

#include <cstdint>
#include <string>

namespace gpustack {

enum class Fault : uint8_t {
  None,
  Absent,
  DanglingLink,
  Directory,
  NotRegular,
  Unreadable,
  Empty,
  Text,
  UnknownFormat,
  CutShort,
  TooManyEntries,
  NamelessNeed,
  OtherCpu,
  OtherLibrary,
  StaticLibrary,
  Not64Bit,
  // Of the code that a file embeds for another processor.
  CodeCutShort,
  CodeContainerMalformed,
  CodeEntryMalformed,
  TooManyCodeKinds,
  TooManyCodeLists,
  TooManyCodeEntries,
};

/// Why a file cannot be used or read.
struct Damage {
  Fault fault = Fault::None;
  std::string found{};   ///< For OtherCpu and OtherLibrary: what the file is.
  std::string wanted{};  ///< For OtherCpu: what it should be.

  [[nodiscard]] bool any() const { return fault != Fault::None; }
};

/// Completes "the file ...".
std::string describe(const Damage& damage);

}  // namespace gpustack
