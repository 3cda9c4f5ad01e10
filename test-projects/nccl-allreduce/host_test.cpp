// Needs no GPU: the real NCCL loads and is the one that was configured.
#include <gpustack/config.h>

#include <cstdio>

#include "collectives.h"
#include "pattern.h"

int main() {
  const int configured = NCCL_VERSION(GPUSTACK_NCCL_VERSION_MAJOR, GPUSTACK_NCCL_VERSION_MINOR,
                                      GPUSTACK_NCCL_VERSION_PATCH);
  int loaded = 0;
  check(ncclGetVersion(&loaded), "asking NCCL for its version");
  std::printf("NCCL: loaded %d, configured %d; built for %s\n", loaded, configured,
              GPUSTACK_CUDA_ARCHITECTURES);
  const bool versions_match = loaded == configured && NCCL_VERSION_CODE == configured;

  // At index 8, three ranks contribute 5, 7 and 9, with weights 2, 3 and 4.
  const bool reference_is_right =
      contribution(1, 8) == 7 && expected_sum(3, 8, false) == 21 && expected_sum(3, 8, true) == 67;
  std::printf("the CPU reference is %s\n", reference_is_right ? "right" : "WRONG");
  return versions_match && reference_is_right ? 0 : 1;
}
