#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/installer.h"
#include "model/report.h"

// What `gpustack-doctor build` knows before it starts the command.
namespace gpustack {

/// What the words of a build command tell.
struct BuildCommand {
  bool is_cmake = false;
  bool is_native = false;   ///< CMake, make or a compiler: it need have nothing to do with Python.
  std::string cmake;        ///< The CMake that it is likely to run; empty if there is none.
  std::string environment;  ///< Its own Python or conda environment; empty if it shows none.
  std::string tree;         ///< The CMake build tree that it works in, if that exists already.
  std::string toolchain;    ///< The toolchain file that it names, or that its tree has.
  /// Its -DNAME=VALUE and NAME=VALUE that bear on the stack, and those that its tree keeps.
  std::map<std::string, std::string> settings;
};

/// A PyTorch for CUDA.
struct Torch {
  std::string folder;
  std::string library;
  std::string label;
  Version cuda;
  Strings capabilities;  ///< What it takes in TORCH_CUDA_ARCH_LIST; empty if that is unknown.
};

/// Where a toolkit, or a part of one, can be installed.
struct Supply {
  Installer installer;  ///< Its prefix is empty if there is no environment.
  Strings records;      ///< What it has: nvidia_nvvm-13.0.88.dist-info, cuda-nvcc-12.9.86-0.json.
  std::string conda;    ///< conda, mamba or micromamba, if one is on PATH.
  std::string home;
};

struct BuildStack {
  Report report;
  std::optional<Torch> torch;
  Strings library_roots;         ///< Those that another shell's search might not come to.
  bool has_default_host = true;  ///< nvcc takes that compiler without being told.
  bool has_default_cxx = true;   ///< It is the C++ compiler too.
};

}  // namespace gpustack
