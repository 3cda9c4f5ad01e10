#include "doctor/matrix/plan.h"

#include <map>
#include <set>

#include "doctor/matrix/stack_rules.h"

namespace gpustack {
namespace {

/// False after the last.
bool advance(const Matrix& matrix, Combination& values) {
  for (size_t i = values.size(); i-- > 0;) {
    if (++values[i] < matrix.axes[i].multiplied) return true;
    values[i] = 0;
  }
  return false;
}

bool is_excluded(const Matrix& matrix, const Combination& values) {
  return any_of(matrix.exclusions, [&](const Exclusion& exclusion) {
    for (size_t i = 0; i < values.size(); ++i) {
      if (!exclusion[i].empty() && !exclusion[i][values[i]]) return false;
    }
    return true;
  });
}

/// It is fit to name a directory, a preset or a job.
std::string name_of(const Matrix& matrix, const Combination& values) {
  constexpr size_t kLongest = 120;
  std::string name;
  for (size_t i = 0; i < values.size(); ++i) {
    const Axis& axis = matrix.axes[i];
    const AxisValue& value = axis.values[values[i]];
    name += i == 0 ? "" : "-";
    if (axis.kind == AxisKind::Standard) {
      name += "cxx" + value.meaning;
    } else if (axis.kind == AxisKind::Compiler) {
      name += (value.compiler == CompilerKind::Gnu ? "gcc" : "clang") + value.version.str();
    } else if (axis.kind != AxisKind::Own) {
      name += axis.name + (value.version.known() ? "" : "_") + value.meaning;
    } else {
      const bool says_little = value.is_bare || has({"on", "off", ""}, lower(value.text));
      name += (says_little ? axis.name + "_" : "") + value.text;
    }
  }
  for (char& c : name) {
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '.' && c != '-') c = '_';
  }
  return name.substr(0, kLongest);
}

void name_cells(Plan& plan) {
  std::map<std::string, int> uses;
  for (Cell& cell : plan.cells) {
    const std::string name = name_of(plan.matrix, cell.values);
    cell.name = name;
    while (uses[lower(cell.name)]++ > 0)
      cell.name = name + "-" + std::to_string(++uses[lower(name) + "#"] + 1);
  }
}

void warn_of_unused_values(Plan& plan) {
  const auto warn = [&](const std::string& value, const std::string& axis, const std::string& why) {
    plan.verdict
        .add(Id::MatrixValueUnused, "\"" + value + "\" in \"" + axis + "\" is left in no cell",
             "add a value that goes with it to another axis, or take it out")
        .with("because", why);
  };
  for (size_t i = 0; i < plan.matrix.axes.size(); ++i) {
    const Axis& axis = plan.matrix.axes[i];
    Strings reasons(axis.values.size(), "\"exclude\" takes out all of its combinations");
    for (const Cell& cell : plan.dropped)
      reasons[cell.values[i]] = plan.stacks[cell.stack].obstacle->message;
    for (const Cell& cell : plan.cells) reasons[cell.values[i]].clear();
    for (size_t value = 0; value < axis.multiplied; ++value) {
      if (!reasons[value].empty()) warn(axis.values[value].text, axis.name, reasons[value]);
    }
  }
  std::set<int> built;
  for (const Cell& cell : plan.cells) {
    for (const Gpu& gpu : plan.stacks[cell.stack].gpus) built.insert(gpu.sm);
  }
  for (const Gpu& gpu : plan.matrix.gpus) {
    if (built.count(gpu.sm) == 0)
      warn(gpu.label(), "gpus", join(plan.stacks[plan.cells.back().stack].notes, "; "));
  }
}

/// Someone asked for just this cell, and only the table and the JSON list the dropped ones.
void warn_of_dropped_inclusions(Plan& plan) {
  for (const Cell& cell : plan.dropped) {
    if (!cell.is_included) continue;
    plan.verdict
        .add(Id::MatrixValueUnused,
             "the cell " + name_of(plan.matrix, cell.values) + " in \"include\" is dropped",
             "change one of its values, or take it out")
        .with("because", plan.stacks[cell.stack].obstacle->message);
  }
}

}  // namespace

Plan make_plan(const Matrix& matrix) {
  Plan plan;
  plan.matrix = matrix;
  const auto known = std::count_if(matrix.axes.begin(), matrix.axes.end(),
                                   [](const Axis& axis) { return axis.kind != AxisKind::Own; });
  Combination judged;
  const auto add = [&](const Combination& values, bool is_included) {
    if (judged.empty() || !std::equal(judged.begin(), judged.end(), values.begin())) {
      judged.assign(values.begin(), values.begin() + known);
      plan.stacks.push_back(judge_stack(matrix, judged));
    }
    (plan.stacks.back().obstacle ? plan.dropped : plan.cells)
        .push_back({values, plan.stacks.size() - 1, is_included});
  };
  std::set<Combination> to_include(matrix.inclusions.begin(), matrix.inclusions.end());
  Combination values(matrix.axes.size());
  do {
    const bool is_included = to_include.erase(values) > 0;
    if (!is_included && is_excluded(matrix, values)) {
      ++plan.excluded;
    } else {
      add(values, is_included);
    }
  } while (advance(matrix, values));
  for (const Combination& included : matrix.inclusions) {
    if (to_include.count(included) > 0) add(included, true);
  }
  plan.possible = plan.cells.size();
  name_cells(plan);
  if (plan.cells.empty()) {
    plan.verdict
        .add(Id::MatrixUnusable, "the plan is empty: no combination is left",
             "add a value that fits the others; gpustack-doctor advise --cuda VERSION lists them")
        .with("because", plan.dropped.empty() ? "\"exclude\" takes them all out"
                                              : plan.stacks.back().obstacle->message);
  } else {
    warn_of_unused_values(plan);
    warn_of_dropped_inclusions(plan);
  }
  return plan;
}

}  // namespace gpustack
