#include <gpustack/config.h>

#include <cstdio>

#include "hopper_sum.h"

int main() {
  constexpr int kCount = 128;
  int total = 0;
  bool is_from_gpu = false;
#ifdef HAVE_HOPPER_SUM
  is_from_gpu = hopper_sum(kCount, total);
#endif
  for (int i = 1; !is_from_gpu && i <= kCount; ++i) total += i;
  std::printf("%d, on the %s, in a build %s CUDA\n", total, is_from_gpu ? "GPU" : "CPU",
              GPUSTACK_HAVE_CUDA ? "with" : "without");
  return total == kCount * (kCount + 1) / 2 ? 0 : 1;
}
