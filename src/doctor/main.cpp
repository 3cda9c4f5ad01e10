#include "base/os.h"
#include "doctor/doctor.h"

int main(int argc, char** argv) {
  return gpustack::run_doctor(gpustack::os::arguments(argc, argv), "");
}
