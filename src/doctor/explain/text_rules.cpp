#include "doctor/advise/build_table.h"
#include "doctor/explain/wording.h"
#include "model/cuda_table.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

void check_named_build(const Evidence& evidence, Verdict& verdict) {
  const TextFacts& text_facts = evidence.text_facts;
  const Version release = text_facts.framework_release.release();
  const FrameworkBuild* build = first_of(build_table(), [&](const FrameworkBuild& row) {
    return find_framework(row.framework) == text_facts.framework && row.is_for(false, false) &&
           row.is_verified && row.cuda == text_facts.cuda && release >= row.first &&
           release <= row.last;
  });
  for (const Gpu& gpu : build == nullptr ? Gpus() : text_facts.gpus) {
    check_coverage(build->images(),
                   text_facts.framework->title + (" " + text_facts.framework_release.str()) +
                       " for CUDA " + text_facts.cuda.str(),
                   gpu, evidence.machine,
                   advised_build(text_facts.framework->name, evidence.machine), verdict);
  }
}

void check_named_compiler(const TextFacts& text_facts, Verdict& verdict) {
  const CudaRelease* release = find_cuda_release(text_facts.toolkit);
  const HostCompiler& compiler = text_facts.compiler;
  if (release == nullptr || text_facts.toolkit.parts < 2 || !compiler.version.known()) return;
  constexpr int kOldestMsvc = 1910;
  Toolkit toolkit;
  toolkit.compiler_version = text_facts.toolkit;
  toolkit.host_limits = {release->max_gcc, release->max_clang, kOldestMsvc, release->max_msvc};
  const std::string doubt = host_compiler_doubt(toolkit, compiler);
  if (doubt.empty()) return;
  verdict.add(Id::HostCompilerUnsupported,
              "the text shows " + toolkit.label() + " with " + compiler.label() + ", and " + doubt,
              host_compiler_advice(toolkit, compiler) +
                  "; name the compiler in CUDAHOSTCXX and configure in a fresh directory, or give "
                  "it to nvcc with -ccbin");
}

}  // namespace

Verdict check_text_facts(const Evidence& evidence) {
  const TextFacts& text_facts = evidence.text_facts;
  Verdict verdict;
  check_named_compiler(text_facts, verdict);
  // The files that were examined know better what they were built for.
  if (evidence.has_subject && evidence.origin != Origin::Unknown) return verdict;
  if (!text_facts.driver.empty())
    check_driver_age(evidence.machine, text_facts.cuda, "CUDA " + text_facts.cuda.str(), verdict);
  for (const Gpu& gpu : text_facts.gpus) check_driver_drives(evidence.machine, gpu, verdict);
  check_named_build(evidence, verdict);
  return verdict;
}

}  // namespace gpustack
