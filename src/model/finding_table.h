#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/text.h"

// docs/findings.md explains each row. One that cannot be waived leaves nothing to go on with.
// clang-format off
#define GPUSTACK_FINDINGS(ROW)                                                \
  /*  enum                     id                           severity waivable */ \
  ROW(ProbeUnavailable,        "probe-unavailable",         Error,   false)   \
  ROW(OptionInvalid,           "option-invalid",            Error,   false)   \
  ROW(ToolkitNotFound,         "toolkit-not-found",         Error,   false)   \
  ROW(CompilerNotFound,        "compiler-not-found",        Error,   false)   \
  ROW(LibraryNotFound,         "library-not-found",         Error,   false)   \
  ROW(ArchitectureInvalid,     "architecture-invalid",      Error,   false)   \
  ROW(PermissionDenied,        "permission-denied",         Error,   true)    \
  ROW(ToolkitMixed,            "toolkit-mixed",             Error,   true)    \
  ROW(ToolkitBroken,           "toolkit-broken",            Error,   true)    \
  ROW(HostCompilerUnsupported, "host-compiler-unsupported", Error,   true)    \
  ROW(VersionUnsatisfied,      "version-unsatisfied",       Error,   true)    \
  ROW(LibraryDamaged,          "library-damaged",           Error,   true)    \
  ROW(HeaderLibraryMismatch,   "header-library-mismatch",   Error,   true)    \
  ROW(CudaVersionMismatch,     "cuda-version-mismatch",     Error,   true)    \
  ROW(LibraryPartMissing,      "library-part-missing",      Error,   true)    \
  ROW(LibraryPartsMixed,       "library-parts-mixed",       Error,   true)    \
  ROW(LibraryMixed,            "library-mixed",             Error,   true)    \
  ROW(LibraryNotLinkable,      "library-not-linkable",      Error,   true)    \
  ROW(LibraryNotLoadable,      "library-not-loadable",      Error,   true)    \
  ROW(LibraryShadowed,         "library-shadowed",          Error,   true)    \
  ROW(SymbolMissing,           "symbol-missing",            Error,   true)    \
  ROW(PackageConflict,         "package-conflict",          Error,   true)    \
  ROW(SearchPathMistake,       "search-path-mistake",       Warning, true)    \
  ROW(ArchitectureUnsupported, "architecture-unsupported",  Error,   true)    \
  ROW(ArchitectureOverridden,  "architecture-overridden",   Warning, true)    \
  ROW(GpuUnsupported,          "gpu-unsupported",           Error,   true)    \
  ROW(GpuNotCovered,           "gpu-not-covered",           Error,   true)    \
  ROW(GpuPtxOnly,              "gpu-ptx-only",              Warning, true)    \
  ROW(DriverMissing,           "driver-missing",            Error,   true)    \
  ROW(DriverStub,              "driver-stub",               Error,   true)    \
  ROW(DriverTooOld,            "driver-too-old",            Error,   true)    \
  ROW(PtxTooNew,               "ptx-too-new",               Error,   true)    \
  ROW(DriverMismatch,          "driver-mismatch",           Error,   true)    \
  ROW(DriverInitFailed,        "driver-init-failed",        Error,   true)    \
  ROW(DriverUnresponsive,      "driver-unresponsive",       Error,   true)    \
  ROW(NoGpuVisible,            "no-gpu-visible",            Error,   true)    \
  ROW(ArchitectureNotPortable, "architecture-not-portable", Warning, true)    \
  ROW(RuntimeMixed,            "runtime-mixed",             Warning, true)    \
  ROW(ChoiceKept,              "choice-kept",               Note,    true)    \
  ROW(ChoiceChanged,           "choice-changed",            Warning, true)    \
  ROW(SettingReplaced,         "setting-replaced",          Note,    true)    \
  ROW(BuiltWithout,            "built-without",             Warning, true)    \
  ROW(ApiRemoved,              "api-removed",               Error,   true)    \
  ROW(HeaderNotFound,          "header-not-found",          Error,   true)    \
  ROW(BuildSettingUnsupported, "build-setting-unsupported", Error,   true)    \
  ROW(EngineMismatch,          "engine-mismatch",           Error,   true)    \
  ROW(CommunicationFailed,     "communication-failed",      Error,   true)    \
  ROW(ContainerMisconfigured,  "container-misconfigured",   Error,   true)    \
  ROW(NotTheStack,             "not-the-stack",             Error,   true)    \
  ROW(NotRecognised,           "not-recognised",            Error,   true)    \
  ROW(MatrixValueUnused,       "matrix-value-unused",       Warning, true)    \
  ROW(MatrixUnusable,          "matrix-unusable",           Error,   false)   \
  ROW(ReleaseUnknown,          "release-unknown",           Note,    true)
// clang-format on

namespace gpustack {

enum class Severity : uint8_t { Note, Warning, Error };

const char* severity_name(Severity severity);

#define GPUSTACK_ENUMERATOR(name, id, severity, waivable) name,
enum class Id : uint8_t { GPUSTACK_FINDINGS(GPUSTACK_ENUMERATOR) };
#undef GPUSTACK_ENUMERATOR

struct FindingRow {
  const char* name;
  Severity severity;  ///< Unless the rule says otherwise.
  bool can_be_waived;
};

const FindingRow& row_of(Id id);
std::optional<Id> id_named(const std::string& name);
Strings finding_names();

}  // namespace gpustack
