#include "report/doctor/doctor_report.h"
#include "report/report_json.h"

namespace gpustack {
namespace {

Json workload_json(const Workload& workload) {
  Json loads = Json::array();
  for (const LoadedFile& file : workload.files) {
    loads.push(Json::object()
                   .set("name", file.name)
                   .set("path", file.path)
                   .set("rule", describe(file.rule))
                   .set("needed_by", file.needed_by)
                   .set("gpu_code", images_json(file.images)));
  }
  return Json::object()
      .set("name", workload.title)
      .set("path", workload.path)
      .set("built_for_cuda", workload.cuda)
      .set("built_for_cudnn", workload.cudnn)
      .set("gpu_code", images_json(workload.images))
      .set("loads", loads);
}

Json versions_json(const std::vector<Version>& versions) {
  Strings texts;
  for (const Version& version : versions) texts.push_back(version.str());
  return Json::strings(texts);
}

}  // namespace

std::string examination_json(const Examination& examination) {
  Json toolkits = Json::array();
  Json examined = Json::array();
  for (const Toolkit& toolkit : examination.inventory.value_or(Inventory()).toolkits)
    toolkits.push(toolkit_json(toolkit));
  for (const Workload& program : examination.programs) examined.push(workload_json(program));
  for (const Environment& environment : examination.environments) {
    for (const Workload& framework : environment.frameworks)
      examined.push(workload_json(framework));
  }
  return report_json(examination.report)
             .set("toolkits", toolkits)
             .set("examined", examined)
             .set("target_options", Json::strings(target_options(examination.report.machine)))
             .str() +
         "\n";
}

std::string advice_json(const Advice& advice) {
  Json result = Json::object();
  result.set("schema", Json::number(kReportSchema))
      .set("gpus", gpus_json(advice.gpus))
      .set("cuda", versions_json(advice.cuda));
  for (const FittingReleases& each : advice.libraries)
    result.set(lower(each.kind->key), versions_json(each.releases));
  result.set("remarks", Json::strings(advice.remarks));
  add_verdict(advice.verdict, result);
  return result.str() + "\n";
}

}  // namespace gpustack
