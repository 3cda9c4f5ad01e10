#include <shapes.h>

int main() { return tensor_bytes(CUDNN_DATA_FLOAT, 2, 3, 4, 5) == 480 ? 0 : 1; }
