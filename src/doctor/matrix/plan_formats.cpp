#include "doctor/matrix/plan_formats.h"

#include <map>

#include "doctor/matrix/provision.h"
#include "report/report_json.h"
#include "report/report_text.h"

namespace gpustack {
namespace {

// Source: CIDOCS.
constexpr size_t kMostGithubJobs = 256;
constexpr size_t kMostGitlabJobs = 200;
constexpr size_t kLongestGitlabName = 255;
constexpr size_t kRoomForJobName = 32;

Strings texts_of(const Plan& plan, const Cell& cell) {
  Strings texts;
  for (size_t i = 0; i < cell.values.size(); ++i)
    texts.push_back(plan.matrix.axes[i].values[cell.values[i]].text);
  return texts;
}

Strings names_of(const Gpus& gpus) {
  return mapped(
      gpus, [](const Gpu& gpu) { return gpu.name.empty() ? capability_text(gpu.sm) : gpu.name; });
}

Json values_json(const Plan& plan, const Cell& cell, Json object) {
  for (size_t i = 0; i < cell.values.size(); ++i) {
    const Axis& axis = plan.matrix.axes[i];
    const AxisValue& value = axis.values[cell.values[i]];
    object.set(axis.name, value.is_bare ? Json::word(value.text) : Json::string(value.text));
  }
  return object;
}

Strings notes_of(const Stack& stack) {
  Strings notes = stack.notes;
  if (const std::string obstacle = conda_obstacle(stack); !obstacle.empty())
    notes.push_back(obstacle);
  return notes;
}

Json cells_json(const Plan& plan) {
  Json cells = Json::array();
  for (const Cell& cell : plan.cells) {
    const Stack& stack = plan.stacks[cell.stack];
    Strings arguments;
    for (const Detail& setting : cmake_settings(plan, cell))
      arguments.push_back("-D" + setting.label + "=" + setting.text);
    cells.push(values_json(plan, cell, Json::object().set("name", cell.name))
                   .set("cmake_arguments", Json::strings(arguments))
                   .set("conda", Json::strings(conda_packages(stack)))
                   .set("pip", Json::strings(pip_packages(stack)))
                   .set("gpus", Json::strings(names_of(stack.gpus)))
                   .set("gpus_left_out", Json::strings(names_of(stack.gpus_left_out)))
                   .set("notes", Json::strings(notes_of(stack)))
                   .set("not_checked", Json::strings(stack.not_checked)));
  }
  return cells;
}

std::string plan_json(const Plan& plan) {
  Json dropped = Json::array();
  for (const Cell& cell : plan.dropped) {
    const Finding& obstacle = *plan.stacks[cell.stack].obstacle;
    dropped.push(values_json(plan, cell, Json::object())
                     .set("id", std::string(row_of(obstacle.id).name))
                     .set("reason", obstacle.message));
  }
  Json result = Json::object();
  result.set("schema", Json::number(kReportSchema))
      .set("cells", cells_json(plan))
      .set("dropped", dropped);
  add_verdict(plan.verdict, result);
  return result.str() + "\n";
}

std::string github_line(const Plan& plan) {
  std::string line;
  for (const std::string& piece :
       split(Json::object().set("include", cells_json(plan)).str(), "\n"))
    line += trim(piece);
  return line + "\n";
}

/// A job's name holds its values, so there is no room for the packages.
std::string gitlab_yaml(const Plan& plan) {
  std::string text = ".gpustack-matrix:\n  parallel:\n    matrix:\n";
  for (const Cell& cell : plan.cells) {
    text += "      - name: " + Json::string(cell.name).str() + "\n";
    const Strings texts = texts_of(plan, cell);
    for (size_t i = 0; i < texts.size(); ++i) {
      // In quotes, since YAML reads a key such as "on" as true.
      text += "        \"" + replace_all(plan.matrix.axes[i].name, "-", "_") +
              "\": " + Json::string(replace_all(texts[i], "$", "$$")).str() + "\n";
    }
  }
  return text;
}

/// Version 2 is the one that CMake 3.20 reads, and it must name a generator.
std::string presets_json(const Plan& plan) {
  Json configure = Json::array();
  Json build = Json::array();
  Json test = Json::array();
  for (const Cell& cell : plan.cells) {
    Json variables = Json::object();
    for (const Detail& setting : cmake_settings(plan, cell))
      variables.set(setting.label, Json::string(replace_all(setting.text, "$", "${dollar}")));
    configure.push(Json::object()
                       .set("name", cell.name)
                       .set("generator", std::string("Unix Makefiles"))
                       .set("binaryDir", "${sourceDir}/build/" + cell.name)
                       .set("cacheVariables", variables));
    Json later = Json::object().set("name", cell.name).set("configurePreset", cell.name);
    build.push(later);
    test.push(later.set("output", Json::object().set("outputOnFailure", Json::boolean(true))));
  }
  return Json::object()
             .set("version", Json::number(2))
             .set("configurePresets", configure)
             .set("buildPresets", build)
             .set("testPresets", test)
             .str() +
         "\n";
}

std::string plan_table(const Plan& plan) {
  Strings headings;
  for (const Axis& axis : plan.matrix.axes) headings.push_back(axis.name);
  std::vector<Strings> rows{headings};
  append(rows[0], {plan.matrix.gpus.empty() ? "" : "GPUs", "packages"});
  std::map<std::string, size_t> remarks;
  for (const Cell& cell : plan.cells) {
    const Stack& stack = plan.stacks[cell.stack];
    Strings sources;
    if (!conda_packages(stack).empty()) sources.emplace_back("conda");
    if (!pip_packages(stack).empty()) sources.emplace_back("pip");
    append(rows.emplace_back(texts_of(plan, cell)),
           {join(names_of(stack.gpus), ", "), sources.empty() ? "none" : join(sources, ", "),
            stack.not_checked.empty() ? "" : "not checked"});
    for (const std::string& note : notes_of(stack)) ++remarks[note];
    for (const std::string& gap : stack.not_checked) ++remarks["Not checked: " + gap];
  }
  std::string text = counted(plan.cells.size(), "cell");
  if (plan.possible > plan.cells.size())
    text += ", with each pair of values of the " + std::to_string(plan.possible) + " possible ones";
  text += "; " + std::to_string(plan.dropped.size()) + " dropped" +
          (plan.excluded == 0 ? "" : "; " + std::to_string(plan.excluded) + " excluded") + ".\n";
  if (!plan.cells.empty()) text += "\n  " + join(aligned(rows), "\n  ") + "\n";
  if (!remarks.empty()) text += "\n";
  for (const auto& [remark, cells] : remarks)
    text += printable(remark) + " (" + counted(cells, "cell") + ").\n";
  std::map<std::string, size_t> reasons;
  for (const Cell& cell : plan.dropped) {
    const Finding& obstacle = *plan.stacks[cell.stack].obstacle;
    ++reasons[std::string("[") + row_of(obstacle.id).name + "]: " + obstacle.message];
  }
  if (!reasons.empty()) text += "\n";
  for (const auto& [reason, cells] : reasons)
    text += "dropped" + printable(reason) + " (" + counted(cells, "cell") + ")\n";
  return text;
}

}  // namespace

void check_limits(Plan& plan, PlanFormat format) {
  const bool is_github = format == PlanFormat::Github;
  if (!is_github && format != PlanFormat::Gitlab) return;
  const size_t most = is_github ? kMostGithubJobs : kMostGitlabJobs;
  if (plan.cells.size() > most) {
    plan.verdict.add(Id::MatrixUnusable,
                     "the plan has " + counted(plan.cells.size(), "cell") + ", and " +
                         (is_github ? "GitHub" : "GitLab") + " takes " + std::to_string(most),
                     plan.possible > plan.cells.size() ? "take values out, or split the matrix"
                                                       : "add --pairs, or take values out");
    return;
  }
  for (const Cell& cell : plan.cells) {
    const std::string values = ": [" + cell.name + ", " + join(texts_of(plan, cell), ", ") + "]";
    if (is_github || values.size() + kRoomForJobName <= kLongestGitlabName) continue;
    plan.verdict.add(Id::MatrixUnusable,
                     "the values of " + cell.name +
                         " are too long for a job's name, for which GitLab takes 255 characters",
                     "use shorter values, or fewer axes");
    return;
  }
}

std::string plan_text(const Plan& plan, PlanFormat format) {
  switch (format) {
    case PlanFormat::Json: return plan_json(plan);
    case PlanFormat::Github: return github_line(plan);
    case PlanFormat::Gitlab: return gitlab_yaml(plan);
    case PlanFormat::Presets: return presets_json(plan);
    case PlanFormat::Table: break;
  }
  return plan_table(plan);
}

}  // namespace gpustack
