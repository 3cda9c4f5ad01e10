#pragma once

#include <map>
#include <set>
#include <string>

#include "doctor/python/package.h"
#include "doctor/python/source.h"
#include "system/system.h"

namespace gpustack {

/// Where a package's own code leads once it is imported. The code is read, and never run.
struct ImportTrace {
  std::map<std::string, Certainty> files;    ///< Its binaries that an import statement names.
  std::map<std::string, Certainty> names;    ///< Strings by which it may load one, with wildcards.
  std::map<std::string, Certainty> modules;  ///< The top-level modules that it imports.
  std::set<std::string> sources;             ///< Its Python files that may run.
  bool has_code = false;
  bool has_say = false;  ///< Its code imports modules of its own, or loads files.
};

/// Follows the imports and the calls that start in the package's __init__.py.
ImportTrace trace_import(const System& system, const Package& package, const Version& python);

bool is_python_module(const System& system, const std::string& path);

/// Whether that string of the code can mean the file.
bool is_named_by(const std::string& path, const std::string& name);

/// How surely one of the modules that the trace did not reach imports the file, once it runs.
Certainty import_by_other_modules(const System& system, const Package& package,
                                  const ImportTrace& trace, const std::string& path);

}  // namespace gpustack
