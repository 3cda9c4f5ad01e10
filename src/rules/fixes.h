#pragma once

#include <string>

#include "model/fix.h"
#include "model/library.h"

// Fixes that several rules give.
namespace gpustack {

Fix run_command(const Strings& words);
Fix make_link(const std::string& link, const std::string& target, const char* flags = "-s");
Fix unset_variable(const std::string& variable, bool windows);
Fix set_variable(const std::string& variable, const std::string& value, bool windows);
Fix drop_entry(const std::string& variable, const std::string& entry, bool windows = false);
/// Puts them first on LD_LIBRARY_PATH, or on Windows' PATH.
Fix add_folders(const Strings& folders, bool windows);
Fix preload(const Strings& files);
/// Makes each start of the Python that owns `site` call os.add_dll_directory().
Fix add_dll_folders(const Strings& folders, const std::string& site);
Fix allow_reading(const std::string& path);
/// Its text is `lead` and then the option. Its step is for the build directory.
Fix configure_with(const std::string& lead, const std::string& variable, const std::string& value);

bool is_in_wheel(const std::string& path);
/// How to get a sound copy of this library for that CUDA release, which may be unknown.
Fix reinstall_advice(const Library& library, const Version& cuda);

/// Replaces it by a later release of its major: `oldest` or newer, if that is known.
Fix upgrade_advice(const Library& library, const Version& oldest);

}  // namespace gpustack
