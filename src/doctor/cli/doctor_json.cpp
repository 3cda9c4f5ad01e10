#include "doctor/cli/doctor_report.h"
#include "doctor/program/reach.h"
#include "report/report_json.h"

namespace gpustack {
namespace {

Json loaded_file_json(const LoadedFile& file) {
  return Json::object()
      .set("name", file.name)
      .set("path", file.path)
      .set("rule", describe(file.rule))
      .set("needed_by", file.needed_by)
      .set("gpu_code", images_json(file.images));
}

Json workload_json(const Workload& workload) {
  return Json::object()
      .set("name", workload.title)
      .set("path", workload.path)
      .set("built_for_cuda", workload.cuda)
      .set("built_for_cudnn", workload.cudnn)
      .set("gpu_code", images_json(workload.images))
      .set("runs_on", Json::strings(covered_capabilities(workload)))
      .set("oldest_driver", oldest_driver(workload))
      .set("loads", Json::array(workload.files, loaded_file_json));
}

}  // namespace

std::string examination_json(const Examination& examination) {
  std::vector<Workload> examined = examination.programs;
  for (const Environment& environment : examination.environments) {
    append(examined, environment.workloads);
    append(examined, environment.programs);
  }
  for (const Audit& audit : examination.audits) append(examined, audit.workloads);
  return report_json(examination.report)
             .set("toolkits",
                  Json::array(examination.inventory.value_or(Inventory()).toolkits, toolkit_json))
             .set("examined", Json::array(examined, workload_json))
             .set("target_options", Json::strings(target_options(examination.report.machine)))
             .str() +
         "\n";
}

}  // namespace gpustack
