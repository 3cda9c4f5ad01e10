#include "model/architecture_table.h"

namespace gpustack {
namespace {

constexpr unsigned char kArchitectures[] = {
#include "architectures.inc"
};

}  // namespace

const std::vector<ArchitectureRow>& architecture_table() {
  static const auto rows = read_table(kArchitectures, [](const Strings& cells) {
    return ArchitectureRow{number_in_cell(cells.at(0)),
                           cells.at(1),
                           cells.at(2) == "tegra",
                           parse_version(cells.at(3)),
                           parse_version(cells.at(4)),
                           number_in_cell(cells.at(5)),
                           cells.at(6)};
  });
  return rows;
}

const ArchitectureRow* find_architecture(int sm) {
  return first_with(architecture_table(), &ArchitectureRow::sm, sm);
}

bool is_tegra(int sm) {
  const ArchitectureRow* row = find_architecture(sm);
  return row != nullptr && row->tegra;
}

int current_name_of(int sm) { return sm == 101 ? 110 : sm; }

std::vector<int> targets_of_release(const Version& cuda) {
  std::vector<int> targets;
  for (const ArchitectureRow& row : architecture_table()) {
    const bool dropped = row.last_toolkit.known() && cuda.release() > row.last_toolkit;
    if (cuda >= row.first_toolkit && !dropped) targets.push_back(row.sm);
  }
  return targets;
}

Version first_toolkit_with_suffix(int sm, char suffix) {  // Source: PTX.
  if (suffix == 'a' && sm >= 90) return {12, 0};
  if (suffix == 'f' && sm >= 100) return {12, 9};
  return {};
}

}  // namespace gpustack
