#pragma once

#include <cstdint>
#include <string>

#include "base/text.h"
#include "model/library.h"
#include "system/system.h"

namespace gpustack {

std::string prefix_of_interpreter(const std::string& python);

/// Whether it is a venv or a conda environment, in which the user may install freely.
bool is_isolated_python(const System& system, const std::string& prefix);

/// The site-packages folders of a Python or conda environment, or `prefix` itself if it is one.
Strings site_packages_of(const System& system, const std::string& prefix);

/// If the library is a wheel's, fills in a package beside it that requires that wheel.
void observe_requirer(const System& system, Library& library);

enum class Activation : uint8_t {
  Variable,      ///< VIRTUAL_ENV or CONDA_PREFIX names it.
  Path,          ///< It holds the first Python on PATH.
  SystemPython,  ///< That Python is the system's own, and pip installs here for it.
};

struct ActiveEnvironment {
  std::string origin;
  std::string prefix;
  Activation activation;
  std::string python{};  ///< Set if it is the system's.
};

/// Read from files: no interpreter is run. cmake/modules has the same rule for the libraries.
std::vector<ActiveEnvironment> active_environments(const System& system);

}  // namespace gpustack
