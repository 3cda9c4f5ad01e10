#include "shapes.h"

std::size_t tensor_bytes(cudnnDataType_t type, int n, int c, int h, int w) {
  cudnnTensorDescriptor_t tensor = nullptr;
  if (cudnnCreateTensorDescriptor(&tensor) != CUDNN_STATUS_SUCCESS) return 0;
  std::size_t bytes = 0;
  if (cudnnSetTensor4dDescriptor(tensor, CUDNN_TENSOR_NCHW, type, n, c, h, w) ==
      CUDNN_STATUS_SUCCESS) {
    cudnnGetTensorSizeInBytes(tensor, &bytes);
  }
  cudnnDestroyTensorDescriptor(tensor);
  return bytes;
}
