#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/version.h"

// Capabilities are held as CMake writes them: 86 is 8.6, and 120 is 12.0.
namespace gpustack {

constexpr int kOldestSupportedSm = 30;

/// One entry of CMAKE_CUDA_ARCHITECTURES.
struct Architecture {
  int sm = 0;
  char suffix = 0;  ///< 0, 'a' or 'f'.
  bool machine_code = true;
  bool ptx = false;
};

using Architectures = std::vector<Architecture>;

/// Ascending, with the entries for one target merged.
Architectures normalized(const Architectures& list);
/// "90a".
std::string target_name(int sm, char suffix);
/// "80-real;90".
std::string to_cmake(const Architectures& list);
/// "8.6".
std::string capability_text(int sm);

/// One kind of code in a program or library.
struct Image {
  int sm = 0;
  char suffix = 0;
  bool is_ptx = false;
  Version ptx_isa;
  bool stray = false;  ///< Too few of the file's kernels have it to make the file usable.
  /// The driver picks an image from each fatbin container. Those with the same kinds of code are a
  /// group, and these are the groups that have this kind.
  std::vector<size_t> groups{};
  bool is_zstd = false;  ///< Only a driver for CUDA 12.4 or newer can unpack it.
};

using Images = std::vector<Image>;

Images images_of(const Architectures& list, const Version& ptx_isa);
/// Unknown if there is no PTX.
Version newest_ptx(const Images& images);
/// The images that count, as in "sm_80 sm_90a compute_90": machine code first, each ascending.
std::string image_names(const Images& images);

/// How well code serves a GPU, worst first.
enum class Fit : uint8_t {
  None,
  Unpromised,  ///< Machine code that crosses between Tegra and other GPUs: it may load.
  Ptx,
  MachineCode,
};

Fit fit_of(const Image& image, int gpu_sm);

struct Coverage {
  Fit fit = Fit::None;
  Version ptx_isa;  ///< For Fit::Ptx, the oldest version that would serve.
};

Coverage coverage_of(const Images& images, int gpu_sm);

enum class Support : uint8_t {
  None,
  Generation,  ///< It is older than the GPU, but its machine code for that generation runs there.
  Own,
};

/// Whether that CUDA release builds machine code for the GPU.
Support toolkit_support(const Version& cuda, int gpu_sm);

}  // namespace gpustack
