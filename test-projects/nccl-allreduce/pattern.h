#pragma once

#ifdef __CUDACC__
#define PATTERN_FUNCTION __host__ __device__ inline
#else
#define PATTERN_FUNCTION inline
#endif

/// What a rank contributes. Small whole numbers add up exactly in any order.
PATTERN_FUNCTION float contribution(int rank, int index) {
  return static_cast<float>((rank + 1) * (index % 7 + 1) + index % 5);
}

/// What a rank multiplies its contribution by in the weighted sum. Never 1.
inline float weight(int rank) { return static_cast<float>(rank + 2); }

inline float expected_sum(int ranks, int index, bool weighted) {
  float sum = 0;
  for (int rank = 0; rank < ranks; ++rank)
    sum += contribution(rank, index) * (weighted ? weight(rank) : 1);
  return sum;
}
