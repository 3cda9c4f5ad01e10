#include "graph_execution.h"

#include <gpustack/config.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "device.h"

namespace {

struct Heuristic {
  const char* name;
  cudnnBackendHeurMode_t mode;
};

constexpr Heuristic kHeuristics[] = {
#if GPUSTACK_CUDNN_AT_LEAST(8, 9, 0)
    {"A", CUDNN_HEUR_MODE_A},
#else
    {"instant", CUDNN_HEUR_MODE_INSTANT},
#endif
#if GPUSTACK_CUDNN_AT_LEAST(8, 4, 0)
    {"B", CUDNN_HEUR_MODE_B},
    {"fallback", CUDNN_HEUR_MODE_FALLBACK},
#endif
};

/// What a heuristic proposes, best first.
struct Proposals {
  Descriptor query{CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR};
  std::vector<Descriptor> configs;
};

Proposals ask(Heuristic heuristic, const Descriptor& graph) {
  Proposals proposals;
  const Descriptor& query = proposals.query;
  query.set(CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, graph);
  query.set(CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, 1, &heuristic.mode);
  std::int64_t count = 0;
  cudnnStatus_t status = cudnnBackendFinalize(query.get());
  if (status == CUDNN_STATUS_SUCCESS) {
    status = cudnnBackendGetAttribute(query.get(), CUDNN_ATTR_ENGINEHEUR_RESULTS,
                                      CUDNN_TYPE_BACKEND_DESCRIPTOR, 0, &count, nullptr);
  }
  if (status != CUDNN_STATUS_SUCCESS) {
    std::printf("heuristic %s: %s\n", heuristic.name, explain(status).c_str());
    return proposals;
  }
  if (count > 0) {
    // cuDNN fills descriptors that its caller has made, and perhaps not all of them.
    std::vector<cudnnBackendDescriptor_t> raw(count);
    for (cudnnBackendDescriptor_t& config : raw) {
      proposals.configs.emplace_back(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);
      config = proposals.configs.back().get();
    }
    count =
        query.read(CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_TYPE_BACKEND_DESCRIPTOR, count, raw.data());
    proposals.configs.erase(proposals.configs.begin() + count, proposals.configs.end());
  }
  std::printf("heuristic %s proposes %zu engine configs\n", heuristic.name,
              proposals.configs.size());
  return proposals;
}

NumericalNotes notes_of(const Descriptor& config) {
  const Descriptor engine(CUDNN_BACKEND_ENGINE_DESCRIPTOR);
  cudnnBackendDescriptor_t raw = engine.get();
  config.read(CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &raw);
  NumericalNotes notes(CUDNN_NUMERICAL_NOTE_TYPE_COUNT, CUDNN_NUMERICAL_NOTE_TYPE_COUNT);
  notes.resize(engine.read(CUDNN_ATTR_ENGINE_NUMERICAL_NOTE, CUDNN_TYPE_NUMERICAL_NOTE,
                           CUDNN_NUMERICAL_NOTE_TYPE_COUNT, notes.data()));
  return notes;
}

/// False if cuDNN cannot plan this config, which a heuristic does not promise.
bool try_config(cudnnHandle_t handle, const Descriptor& config, void* input, void* filter,
                void* output) {
  const Descriptor plan(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
  plan.set(CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, 1, &handle);
  plan.set(CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, config);
  const cudnnStatus_t status = cudnnBackendFinalize(plan.get());
  if (status != CUDNN_STATUS_SUCCESS) {
    std::printf("  a plan was refused: %s\n", explain(status).c_str());
    return false;
  }
  std::int64_t workspace_size = 0;
  plan.read(CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64, 1, &workspace_size);
  const DeviceMemory workspace = allocate(workspace_size);
  const Descriptor pack = variant_pack(input, filter, output, workspace.get());
  check(cudnnBackendExecute(handle, plan.get(), pack.get()), "convolving");
  check(cudaDeviceSynchronize(), "waiting for the convolution");
  return true;
}

}  // namespace

bool engine_suits(const NumericalNotes& notes, Precision precision) {
  const auto has = [&](cudnnBackendNumericalNote_t note) {
    return std::find(notes.begin(), notes.end(), note) != notes.end();
  };
  if (precision == Precision::Fp16) return has(CUDNN_NUMERICAL_NOTE_TENSOR_CORE);
  // Tensor cores round floats to TF32.
  return !has(CUDNN_NUMERICAL_NOTE_TENSOR_CORE) && !has(CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS);
}

void execute_graph(cudnnHandle_t handle, const Convolution& shape, Precision precision, void* input,
                   void* filter, void* output) {
  const GraphDescriptors descriptors(shape, precision);
  const Descriptor graph(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
  graph.set(CUDNN_ATTR_OPERATIONGRAPH_OPS, descriptors.operation);
  graph.set(CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, 1, &handle);
  graph.finalize("making the graph");

  int unsuitable = 0;
  for (const Heuristic& heuristic : kHeuristics) {
    const Proposals proposals = ask(heuristic, graph);
    for (const Descriptor& config : proposals.configs) {
      if (!engine_suits(notes_of(config), precision)) {
        ++unsuitable;
      } else if (try_config(handle, config, input, filter, output)) {
        return;
      }
    }
  }
  std::fprintf(stderr, "no engine could be planned; %d were passed over, as they %s\n", unsuitable,
               precision == Precision::Fp16 ? "use no tensor cores" : "round their inputs");
  std::exit(EXIT_FAILURE);
}
