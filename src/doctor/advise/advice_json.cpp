#include "doctor/advise/advice_report.h"
#include "model/cuda_table.h"
#include "report/report_json.h"

namespace gpustack {
namespace {

Json versions_json(const std::vector<Version>& versions) {
  return Json::array(versions, [](const Version& version) { return Json::string(version.str()); });
}

Json compilers_json(const Version& cuda) {
  const CudaRelease& row = *find_cuda_release(cuda);
  return Json::object()
      .set("cuda", cuda)
      .set("gcc", Version(row.max_gcc))
      .set("clang", Version(row.max_clang))
      .set("msvc", msvc_version(row.max_msvc));
}

Json build_json(const FittingBuild& fitting) {
  const FrameworkBuild& build = *fitting.build;
  return Json::object()
      .set("first", build.first)
      .set("last", build.last)
      .set("cuda", build.cuda)
      .set("gpu_code", images_json(build.images()))
      .set("needs_ptx", Json::boolean(fitting.needs_ptx))
      .set("python", build.python)
      .set("requirements", Json::strings(fitting.requirements))
      .set("index", fitting.index)
      .set("install", fitting.command.text())
      .set("verified", Json::boolean(build.is_verified))
      .set("sources", Json::strings(split_list(build.source, " ")));
}

}  // namespace

std::string advice_json(const Advice& advice) {
  Json result = Json::object();
  result.set("schema", Json::number(kReportSchema))
      .set("gpus", gpus_json(advice.gpus))
      .set("cuda", versions_json(advice.cuda))
      .set("host_compilers", Json::array(advice.cuda, compilers_json));
  for (const FittingReleases& each : advice.libraries)
    result.set(lower(each.kind->key), versions_json(each.releases));
  if (advice.framework != nullptr) {
    result.set("framework", std::string(advice.framework->name))
        .set("table_date", std::string(kBuildTableDate))
        .set("install", advice.builds.empty() ? "" : advice.builds.front().command.text())
        .set("builds", Json::array(advice.builds, build_json));
  }
  result.set("remarks", Json::strings(advice.remarks));
  add_verdict(advice.verdict, result);
  return result.str() + "\n";
}

}  // namespace gpustack
