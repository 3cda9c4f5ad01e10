// The graph (backend) API's description of a convolution. Making one needs no GPU.
#pragma once

#include <cudnn.h>

#include <cstdint>
#include <memory>

#include "reference.h"

/// Owns one descriptor of the backend API. A call that cuDNN refuses ends the program.
class Descriptor {
 public:
  explicit Descriptor(cudnnBackendDescriptorType_t type);

  cudnnBackendDescriptor_t get() const { return descriptor_.get(); }
  void set(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, std::int64_t count,
           void* values) const;
  void set(cudnnBackendAttributeName_t name, const Descriptor& value) const;
  void set(cudnnBackendAttributeName_t name, std::vector<std::int64_t> values) const;
  /// Reads at most `capacity` values, and returns how many cuDNN gave, or with 0 how many it has.
  std::int64_t read(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                    std::int64_t capacity, void* values) const;
  void finalize(const char* what) const;

 private:
  std::unique_ptr<void, decltype(&cudnnBackendDestroyDescriptor)> descriptor_;
};

enum class Precision {
  Fp32,  ///< NCHW, with no rounding to TF32.
  Fp16,  ///< NHWC, on tensor cores, which sum in FP32.
};

/// A forward convolution and its tensors, all finalized.
struct GraphDescriptors {
  GraphDescriptors(const Convolution& shape, Precision precision);

  Descriptor input;
  Descriptor filter;
  Descriptor output;
  Descriptor convolution;
  Descriptor operation;
};

/// Says where those tensors lie in a GPU's memory.
Descriptor variant_pack(void* input, void* filter, void* output, void* workspace);
