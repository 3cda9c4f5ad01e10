#pragma once

#include "doctor/explain/facts.h"

// Whether what was found has to do with what the text says.
namespace gpustack {

enum class Bearing : uint8_t {
  None,
  Possible,     ///< It could cause the message, but is not shown to be about the same thing.
  Same,         ///< It is about the same file, symbol or GPU.
  SamePackage,  ///< Likewise, and about a package that the text names.
};

Bearing bearing_of(const Finding& finding, const FoundMessage& message, const ScannedText& scanned,
                   const Evidence& evidence);

/// Whether the finding is about a package that the text names.
bool shares_a_package(const Finding& finding, const ScannedText& scanned, const Evidence& evidence);

/// Whether the finding would keep the library of this name from loading.
bool is_about_library(const Finding& finding, const std::string& library);

/// Whether the program went on after the message, and then failed for another reason.
bool was_survived(const FoundMessage& message, const ScannedText& scanned);

/// A fact that speaks against a guess.
struct Objection {
  std::string fact;          ///< Empty if there is none.
  bool is_decisive = false;  ///< Otherwise what failed may be something that was not examined.
};

Objection objection_to(Id guess, const FoundMessage& message, const Evidence& evidence);

}  // namespace gpustack
