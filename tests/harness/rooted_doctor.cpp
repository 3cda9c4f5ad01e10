// The doctor, looking for the system's folders below DOCTOR_TEST_ROOT.
#include "base/os.h"
#include "doctor/doctor.h"

int main(int argc, char** argv) {
  return gpustack::run_doctor(gpustack::os::arguments(argc, argv),
                              gpustack::os::get_env("DOCTOR_TEST_ROOT").value_or(""));
}
