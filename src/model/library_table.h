#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/text.h"
#include "base/version.h"
#include "model/table.h"

namespace gpustack {

enum class Component : uint8_t { Cudnn, Nccl, TensorRt };

struct ComponentNames {
  Component component;
  const char* key;    ///< As in find_package(): "CUDNN".
  const char* title;  ///< As in prose: "cuDNN".
  const char* stem;   ///< As in file names: "cudnn".
  const char* require_option;
  const char* wheel;  ///< Its wheel, with `#` for the CUDA major.
  Version newest_known;
};

Table<ComponentNames> component_table();
const ComponentNames& names_of(Component component);
/// The component whose main library has this file name, such as libcudnn.so.9 or cudnn64_9.dll.
std::optional<Component> component_of_file(const std::string& name);

/// Whether a file name is that of one of NVIDIA's libraries.
bool is_nvidia_library(const std::string& name);

/// A run of releases, from `first` to `last` within one major, that share their requirements.
struct LibraryRelease {
  Component component;
  Version first;
  Version last;
  const char* built_for;  ///< Compatibility levels: "10.1 10.2 11".
  int min_sm;             ///< 0: unknown.
  int max_sm;             ///< The newest generation that it has machine code for; 0: the newest.
  bool min_sm_verified;   ///< If not, it may cause no more than a warning.
  int needs_cudnn;        ///< The cuDNN major that it cannot run without, or 0.
  const char* source;

  [[nodiscard]] bool includes(const Version& version) const;
  [[nodiscard]] bool serves(const Version& cuda) const;
};

Table<LibraryRelease> library_table();

/// The sub-libraries that this cuDNN major always has.
Strings cudnn_parts(int major);
/// Those that later releases added.
Strings cudnn_late_parts(const Version& version);
/// All that the reduced cudnn-jit package has.
Strings cudnn_jit_parts();
/// libcudnn_ops.so.9 or cudnn_ops64_9.dll.
std::string cudnn_part_file(const std::string& part, int major, bool windows);

/// A library that cuDNN opens by name once it is in use, outside its list of needed libraries.
struct LateNeed {
  std::string name;
  bool required = false;
};

std::vector<LateNeed> cudnn_late_needs(int cudnn_major, int cuda_major, bool windows);

}  // namespace gpustack
