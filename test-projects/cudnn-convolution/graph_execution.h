// Finds an engine for a convolution, and runs it.
#pragma once

#include "graph_descriptors.h"

using NumericalNotes = std::vector<cudnnBackendNumericalNote_t>;

/// Whether an engine with these notes computes in the way that `precision` names.
bool engine_suits(const NumericalNotes& notes, Precision precision);

/// Runs the first suitable engine that cuDNN can plan, on tensors in the GPU's memory. If there is
/// none, it ends the program, having said why each was refused.
void execute_graph(cudnnHandle_t handle, const Convolution& shape, Precision precision, void* input,
                   void* filter, void* output);
