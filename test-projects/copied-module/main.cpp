#include <cstddef>
#include <cstdio>

// Declared here because cudnn.h would need a toolkit's headers, and the module needs no toolkit.
extern "C" std::size_t cudnnGetVersion();

int main() {
  const std::size_t found = std::size_t{FOUND_MAJOR} * (FOUND_MAJOR < 9 ? 10 : 100) + FOUND_MINOR;
  std::printf("cuDNN: loaded %zu, found %d.%d\n", cudnnGetVersion(), FOUND_MAJOR, FOUND_MINOR);
  return cudnnGetVersion() / 100 == found ? 0 : 1;
}
