#include "check.h"

#include <gpustack/config.h>

#include <array>
#include <cstdio>
#include <cstdlib>

std::string explain(cudnnStatus_t status) {
  std::string text = cudnnGetErrorString(status);
#if GPUSTACK_CUDNN_AT_LEAST(9, 0, 0)
  std::array<char, 1024> reason{};
  cudnnGetLastErrorString(reason.data(), reason.size());
  if (reason[0] != '\0') text += std::string("; cuDNN's last error: ") + reason.data();
#endif
  return text;
}

void check(cudnnStatus_t status, const char* what) {
  if (status == CUDNN_STATUS_SUCCESS) return;
  std::fprintf(stderr, "%s: %s\n", what, explain(status).c_str());
  std::exit(EXIT_FAILURE);
}

void check(cudaError_t status, const char* what) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}
