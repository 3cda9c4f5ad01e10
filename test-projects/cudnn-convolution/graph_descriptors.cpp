#include "graph_descriptors.h"

#include <array>
#include <string>

#include "check.h"

namespace {

constexpr std::int64_t kInputId = 1;
constexpr std::int64_t kFilterId = 2;
constexpr std::int64_t kOutputId = 3;

cudnnBackendDescriptor_t create(cudnnBackendDescriptorType_t type) {
  cudnnBackendDescriptor_t descriptor = nullptr;
  check(cudnnBackendCreateDescriptor(type, &descriptor), "creating a descriptor");
  return descriptor;
}

Descriptor describe_tensor(std::int64_t id, Precision precision, std::int64_t n, std::int64_t c,
                           std::int64_t h, std::int64_t w) {
  Descriptor tensor(CUDNN_BACKEND_TENSOR_DESCRIPTOR);
  cudnnDataType_t type = precision == Precision::Fp16 ? CUDNN_DATA_HALF : CUDNN_DATA_FLOAT;
  tensor.set(CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, 1, &type);
  // The dimensions are always in NCHW order. Only the strides tell the layout.
  tensor.set(CUDNN_ATTR_TENSOR_DIMENSIONS, {n, c, h, w});
  if (precision == Precision::Fp16) {
    tensor.set(CUDNN_ATTR_TENSOR_STRIDES, {h * w * c, 1, w * c, c});
  } else {
    tensor.set(CUDNN_ATTR_TENSOR_STRIDES, {c * h * w, h * w, w, 1});
  }
  tensor.set(CUDNN_ATTR_TENSOR_UNIQUE_ID, {id});
  tensor.set(CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, {16});
  tensor.finalize("describing a tensor");
  return tensor;
}

Descriptor describe_convolution(const Convolution& shape) {
  Descriptor convolution(CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR);
  cudnnDataType_t sum_type = CUDNN_DATA_FLOAT;
  cudnnConvolutionMode_t mode = CUDNN_CROSS_CORRELATION;
  convolution.set(CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, 1, &sum_type);
  convolution.set(CUDNN_ATTR_CONVOLUTION_CONV_MODE, CUDNN_TYPE_CONVOLUTION_MODE, 1, &mode);
  convolution.set(CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, {2});
  convolution.set(CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, {shape.pad_height, shape.pad_width});
  convolution.set(CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, {shape.pad_height, shape.pad_width});
  convolution.set(CUDNN_ATTR_CONVOLUTION_DILATIONS, {1, 1});
  convolution.set(CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, {shape.stride_height, shape.stride_width});
  convolution.finalize("describing the convolution");
  return convolution;
}

}  // namespace

Descriptor::Descriptor(cudnnBackendDescriptorType_t type)
    : descriptor_(create(type), cudnnBackendDestroyDescriptor) {}

void Descriptor::set(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                     std::int64_t count, void* values) const {
  check(cudnnBackendSetAttribute(get(), name, type, count, values),
        ("setting attribute " + std::to_string(name)).c_str());
}

void Descriptor::set(cudnnBackendAttributeName_t name, const Descriptor& value) const {
  cudnnBackendDescriptor_t raw = value.get();
  set(name, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &raw);
}

void Descriptor::set(cudnnBackendAttributeName_t name, std::vector<std::int64_t> values) const {
  set(name, CUDNN_TYPE_INT64, static_cast<std::int64_t>(values.size()), values.data());
}

std::int64_t Descriptor::read(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                              std::int64_t capacity, void* values) const {
  std::int64_t count = 0;
  check(cudnnBackendGetAttribute(get(), name, type, capacity, &count, values),
        ("reading attribute " + std::to_string(name)).c_str());
  return capacity > 0 && count > capacity ? capacity : count;
}

void Descriptor::finalize(const char* what) const { check(cudnnBackendFinalize(get()), what); }

GraphDescriptors::GraphDescriptors(const Convolution& shape, Precision precision)
    : input(describe_tensor(kInputId, precision, shape.images, shape.channels, shape.height,
                            shape.width)),
      filter(describe_tensor(kFilterId, precision, shape.filters, shape.channels,
                             shape.filter_height, shape.filter_width)),
      output(describe_tensor(kOutputId, precision, shape.images, shape.filters, shape.out_height(),
                             shape.out_width())),
      convolution(describe_convolution(shape)),
      operation(CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR) {
  float alpha = 1;
  float beta = 0;
  operation.set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X, input);
  operation.set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W, filter);
  operation.set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y, output);
  operation.set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC, convolution);
  operation.set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA, CUDNN_TYPE_FLOAT, 1, &alpha);
  operation.set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA, CUDNN_TYPE_FLOAT, 1, &beta);
  operation.finalize("describing the operation");
}

Descriptor variant_pack(void* input, void* filter, void* output, void* workspace) {
  Descriptor pack(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR);
  std::array<void*, 3> tensors{input, filter, output};
  pack.set(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, tensors.size(),
           tensors.data());
  pack.set(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, {kInputId, kFilterId, kOutputId});
  pack.set(CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, 1, &workspace);
  pack.finalize("saying where the tensors lie");
  return pack;
}
