/* A stand-in for the driver's library. It only answers questions, and can run nothing.
   CUDA, GPUS, INIT, FAULT and LOG are defined when it is compiled. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int capabilities[] = {0, GPUS};

int cuDriverGetVersion(int* version) {
  *version = CUDA;
  return (INIT) == 34 ? 34 : 0;
}

int cuInit(unsigned flags) {
  FILE* log = fopen(LOG, "a");
  if (log != NULL) {
    fprintf(log, "cuInit(%u)\n", flags);
    fclose(log);
  }
  if (strcmp(FAULT, "crash") == 0) abort();
  if (strcmp(FAULT, "hang") == 0) sleep(600);
  if (strcmp(FAULT, "slow") == 0) sleep(2);
  return INIT;
}

int cuDeviceGetCount(int* count) {
  const char* visible = getenv("CUDA_VISIBLE_DEVICES");
  *count = visible != NULL && strcmp(visible, "-1") == 0
               ? 0
               : (int)(sizeof capabilities / sizeof(int)) - 1;
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = ordinal + 1;
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  *value = attribute == 75 ? capabilities[device] / 10 : capabilities[device] % 10;
  return 0;
}

int cuDeviceGetName(char* name, int size, int device) {
  snprintf(name, (size_t)size, "Stand-in %d", capabilities[device]);
  return 0;
}
