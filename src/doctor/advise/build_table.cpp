#include "doctor/advise/build_table.h"

namespace gpustack {
namespace {

constexpr Index kPyPi = Index::PyPi;
constexpr Index kTorch = Index::Own;
constexpr Index kPaddle = Index::Own;
constexpr Systems kBoth = Systems::Both;
constexpr Systems kLinuxOnly = Systems::Linux;
constexpr Systems kWindowsOnly = Systems::Windows;
constexpr Systems kArm = Systems::ArmLinux;
constexpr Supply kWheels = Supply::Wheels;
constexpr Supply kSystem = Supply::System;
constexpr Certainty kVerified = Certainty::Verified;
constexpr Certainty kUnverified = Certainty::Unverified;

// clang-format off
// The rows for Arm were read from the wheels for Python 3.12 alone.
constexpr FrameworkBuild kBuilds[] = {
  // framework, releases, CUDA, cuDNN, GPU code
  //   Python, requirement
  //   index, systems, libraries, certainty, sources
  {"torch", {2, 12}, {2, 16}, {13, 2}, {9, 28}, {9, 28}, "75 80 86 90 100 120",
     "3.11 to 3.15", "torch==2.16.0",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS TORCHCI"},
  {"torch", {2, 16}, {2, 16}, {13, 2}, {9, 28}, {9, 28}, "80 90 100 110 120",
     "3.12", "torch==2.16.0",
     kPyPi, kArm, kWheels, kVerified, "WHEELS"},
  {"torch", {2, 9}, {2, 14}, {13, 0}, {9, 24}, {9, 24}, "75 80 86 90 100 120",
     "3.10 to 3.14", "torch==2.14.1",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS TORCHCI TORCHRFC"},
  {"torch", {2, 6}, {2, 14}, {12, 6}, {9, 10}, {9, 10}, "50 60 70 75 80 86 90",
     "3.10 to 3.14", "torch==2.14.1",
     kTorch, kBoth, kWheels, kVerified, "TORCH TORCHCI TORCHRFC"},
  {"torch", {2, 11}, {2, 11}, {12, 8}, {9, 19}, {9, 19}, "75 80 86 90 100 120",
     "3.10 to 3.14", "torch==2.11.0",
     kTorch, kBoth, kWheels, kVerified, "TORCHCI TORCHRFC"},
  {"torch", {2, 8}, {2, 10}, {12, 8}, {9, 10}, {9, 10}, "70 75 80 86 90 100 120",
     "3.10 to 3.14", "torch==2.10.0",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS TORCH TORCHRFC"},
  // Its GPU code was read only up to 2.5.
  {"torch", {2, 4}, {2, 7}, {11, 8}, {9, 1}, {9, 1}, "37 50 60 70 75 80 86 90",
     "3.9 to 3.13", "torch==2.7.1",
     kTorch, kBoth, kWheels, kUnverified, "TORCH TORCHCI"},
  {"torch", {2, 4}, {2, 6}, {12, 4}, {9, 1}, {9, 1}, "50 60 70 75 80 86 90",
     "3.9 to 3.13", "torch==2.6.0",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS TORCHCI"},
  {"torch", {2, 1}, {2, 5}, {12, 1}, {9, 1}, {9, 1}, "50 60 70 75 80 86 90",
     "3.9 to 3.12", "torch==2.5.1",
     kTorch, kBoth, kWheels, kVerified, "TORCH TORCHCI"},
  {"torch", {2, 0}, {2, 3}, {11, 8}, {8, 7}, {8, 7}, "37 50 60 70 75 80 86 90",
     "3.8 to 3.12", "torch==2.3.1",
     kTorch, kBoth, kWheels, kVerified, "TORCH TORCHCI"},
  {"torch", {1, 13}, {2, 0}, {11, 7}, {8, 5}, {8, 5}, "37 50 60 70 75 80 86",
     "3.8 to 3.11", "torch==2.0.1",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS TORCH"},

  {"tensorflow", {2, 18}, {2, 22}, {12, 5}, {9, 10}, Version(9), "60 70 80 89 90+PTX",
     "3.10 to 3.14", "tensorflow[and-cuda]==2.22.1",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS"},
  {"tensorflow", {2, 17}, {2, 17}, {12, 3}, {8, 9}, {8, 9}, "60 70 80 89 90+PTX",
     "3.9 to 3.12", "tensorflow[and-cuda]==2.17.1",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS"},
  {"tensorflow", {2, 16}, {2, 16}, {12, 3}, {8, 9}, {8, 9}, "50 60 70 80 90+PTX",
     "3.9 to 3.12", "tensorflow[and-cuda]==2.16.2",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS"},
  {"tensorflow", {2, 15}, {2, 15}, {12, 2}, {8, 9}, {8, 9}, "50 60 70 75 80+PTX",
     "3.9 to 3.11", "tensorflow[and-cuda]==2.15.1",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS"},
  // Its TensorRT has no wheel for Python 3.11.
  {"tensorflow", {2, 14}, {2, 14}, {11, 8}, {8, 7}, {8, 7}, "35 50 60 70 75 80+PTX",
     "3.9 to 3.10", "tensorflow[and-cuda]==2.14.1",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS"},

  {"paddle", {3, 3}, {3, 3}, {13, 0}, {9, 12}, Version(9), "75 80 86 90 100 120",
     "3.9 to 3.13", "paddlepaddle-gpu==3.3.1",
     kPaddle, kLinuxOnly, kWheels, kUnverified, "PADDLEPKG"},
  {"paddle", {3, 2}, {3, 3}, {12, 9}, {9, 7}, Version(9), "75 80 86 90 100 120",
     "3.9 to 3.13", "paddlepaddle-gpu==3.3.1",
     kPaddle, kBoth, kWheels, kUnverified, "PADDLEPKG"},
  {"paddle", {3, 0}, {3, 3}, {12, 6}, {9, 5}, {9, 5}, "70 75 80 86 90",
     "3.9 to 3.13", "paddlepaddle-gpu==3.3.1",
     kPaddle, kBoth, kWheels, kUnverified, "PADDLEPKG"},
  {"paddle", {3, 0}, {3, 3}, {11, 8}, {8, 9}, {8, 9}, "61 70 75 80 86",
     "3.9 to 3.13", "paddlepaddle-gpu==3.3.1",
     kPaddle, kBoth, kWheels, kUnverified, "PADDLEPKG"},
  {"paddle", {2, 6}, {2, 6}, {11, 8}, {8, 6}, Version(8), "61 70 75 80 86",
     "3.8 to 3.12", "paddlepaddle-gpu==2.6.2",
     kPyPi, kBoth, kSystem, kVerified, "WHEELS"},

  {"jax", {0, 7}, {0, 12}, Version(13), {9, 12}, Version(9), "75 80 90 100 120+PTX",
     "3.11 to 3.15", "jax[cuda13]>=0.7.2,<0.13",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS JAX"},
  {"jax", {0, 12}, {0, 12}, Version(13), {9, 12}, Version(9), "75 80 90 100 110 120+PTX",
     "3.12", "jax[cuda13]>=0.12,<0.13",
     kPyPi, kArm, kWheels, kVerified, "WHEELS"},
  {"jax", {0, 12}, {0, 12}, Version(12), {9, 10}, Version(9), "60 70 80 90 100 120+PTX",
     "3.12", "jax[cuda12]>=0.12,<0.13",
     kPyPi, kArm, kWheels, kVerified, "WHEELS"},
  // Its build has code for 5.0 too, but its manual asks for 5.2.
  {"jax", {0, 6}, {0, 12}, Version(12), {9, 10}, Version(9), "52 60 70 80 90 100 120+PTX",
     "3.10 to 3.15", "jax[cuda12]>=0.6,<0.13",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS JAX"},

  {"onnxruntime", {1, 30}, {1, 32}, {13, 0}, {9, 0}, Version(9), "75 80 86 89 90a 120a",
     "3.11 to 3.14", "onnxruntime-gpu[cuda,cudnn]==1.32.0",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS ORT"},
  {"onnxruntime", {1, 30}, {1, 32}, {13, 0}, {9, 0}, Version(9), "75 80 86 89 120a",
     "3.11 to 3.14", "onnxruntime-gpu[cuda,cudnn]==1.32.0",
     kPyPi, kWindowsOnly, kWheels, kVerified, "ORT"},
  {"onnxruntime", {1, 32}, {1, 32}, {13, 0}, {9, 0}, Version(9), "89 90a 100 120",
     "3.12", "onnxruntime-gpu[cuda,cudnn]==1.32.0",
     kPyPi, kArm, kWheels, kVerified, "WHEELS"},
  // 1.27 is left out: its extras name NVIDIA's empty placeholder packages.
  {"onnxruntime", {1, 28}, {1, 28}, {13, 0}, {9, 0}, Version(9), "75 80 86 89 90a 100a 120+PTX",
     "3.11 to 3.14", "onnxruntime-gpu[cuda,cudnn]==1.28.0",
     kPyPi, kBoth, kWheels, kUnverified, "WHEELS ORT"},
  {"onnxruntime", {1, 24}, {1, 26}, {12, 8}, {9, 0}, Version(9), "60 70 75 80 86 90+PTX",
     "3.11 to 3.14", "onnxruntime-gpu[cuda,cudnn]==1.26.0",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS ORT"},
  {"onnxruntime", {1, 24}, {1, 26}, {12, 8}, {9, 0}, Version(9), "52 61 75 86 89 90+PTX",
     "3.11 to 3.14", "onnxruntime-gpu[cuda,cudnn]==1.26.0",
     kPyPi, kWindowsOnly, kWheels, kVerified, "ORT"},
  {"onnxruntime", {1, 23}, {1, 23}, {12, 2}, {9, 0}, Version(9), "60 70 75 80 86 90a",
     "3.10 to 3.13", "onnxruntime-gpu[cuda,cudnn]==1.23.2",
     kPyPi, kLinuxOnly, kWheels, kVerified, "WHEELS ORT"},
  {"onnxruntime", {1, 18}, {1, 18}, {11, 8}, {8, 9}, Version(8), "52 60 61 70 75 80+PTX",
     "3.8 to 3.12", "onnxruntime-gpu==1.18.1",
     kPyPi, kBoth, kSystem, kUnverified, "ORT"},

  {"cupy", {14, 0}, {14, 3}, Version(13), {}, {}, "75 80 86 89 90 100 120+PTX",
     "3.10 to 3.15", "cupy-cuda13x[ctk]>=14,<14.4",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS CUPY"},
  {"cupy", {14, 3}, {14, 3}, Version(13), {}, {}, "75 80 86 89 90 100 110 120+PTX",
     "3.12", "cupy-cuda13x[ctk]>=14.3,<14.4",
     kPyPi, kArm, kWheels, kVerified, "WHEELS"},
  {"cupy", {14, 0}, {14, 3}, Version(12), {}, {}, "50 60 70 75 80 86 89 90 100+PTX 120",
     "3.10 to 3.15", "cupy-cuda12x[ctk]>=14,<14.4",
     kPyPi, kBoth, kWheels, kVerified, "WHEELS CUPY"},
  {"cupy", {14, 3}, {14, 3}, Version(12), {}, {}, "80 90 100+PTX 120",
     "3.12", "cupy-cuda12x[ctk]>=14.3,<14.4",
     kPyPi, kArm, kWheels, kUnverified, "WHEELS"},
  {"cupy", {13, 6}, {13, 6}, Version(11), {}, {}, "35 37 50 60 70 75 80 86 89 90+PTX",
     "3.9 to 3.13", "cupy-cuda11x==13.6.0",
     kPyPi, kBoth, kSystem, kVerified, "CUPY"},
};
// clang-format on

}  // namespace

const FrameworkRow* find_advised_framework(const std::string& word) {
  const std::string name = replace_all(lower(trim(word)), "_", "-");
  return first_of(framework_table(), [&](const FrameworkRow& row) {
    return has(advised_framework_names(), row.name) &&
           (name == row.name || name == lower(row.title) ||
            has(split_list(row.other_names, " "), name));
  });
}

Strings advised_framework_names() {
  Strings names;
  for (const FrameworkBuild& build : build_table()) add_unique(names, build.framework);
  return names;
}

Strings advised_framework_spellings() {
  Strings names;
  for (const std::string& name : advised_framework_names()) {
    const FrameworkRow& row = *find_framework(name);
    append(names, split_list(name + " " + row.other_names, " "));
  }
  return names;
}

Table<FrameworkBuild> build_table() { return Table<FrameworkBuild>(kBuilds); }

Images FrameworkBuild::images() const {
  Images result;
  for (const std::string& word : split_list(code, " ")) {
    Image image;
    image.sm = leading_version(word).major;
    if (ends_with(word, "a")) image.suffix = 'a';
    result.push_back(image);
    image.is_ptx = true;
    if (ends_with(word, "+PTX")) result.push_back(image);
  }
  return result;
}

std::string FrameworkBuild::requirement_on(bool windows) const {
  // Without the tag, pip would keep an installed build of that release for another CUDA.
  const bool has_tag = find_framework(framework)->does(kTagsVersions) && !index_on(windows).empty();
  return requirement + (has_tag ? "+cu" + replace_all(cuda.str(), ".", "") : "");
}

std::string FrameworkBuild::index_on(bool windows) const {
  const FrameworkRow& row = *find_framework(framework, windows);
  return index == Index::Own || row.does(kCpuOnlyOnPyPi) ? row.index_for(cuda) : "";
}

}  // namespace gpustack
