#pragma once

#include "model/doctor/examination.h"

namespace gpustack {

/// Versions that the user already has. Unknown ones constrain nothing.
struct Constraints {
  Version cuda;
  Version cudnn;
  Version tensorrt;
};

/// Every release in the tables that can be part of a stack which fits the machine and `given`.
Advice advise(const Machine& machine, const Constraints& given);

}  // namespace gpustack
