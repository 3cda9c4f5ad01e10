#include "model/architecture_table.h"

namespace gpustack {
namespace {

// clang-format off
constexpr ArchitectureRow kArchitectures[] = {
  // sm  family       Tegra  first    last     driver
  { 20, "Fermi",      false, { 3, 0}, { 8, 0}, 390, "PTX JL DCM2"},
  { 21, "Fermi",      false, { 3, 2}, { 8, 0}, 390, "SPACK JL DCM2"},
  { 30, "Kepler",     false, { 4, 2}, {10, 2}, 470, "PTX JL DCM2"},
  { 32, "Kepler",     true,  { 6, 0}, {10, 2},   0, "PTX JL"},
  { 35, "Kepler",     false, { 5, 0}, {11, 8}, 470, "PTX DCM"},
  { 37, "Kepler",     false, { 6, 5}, {11, 8}, 470, "PTX DCM"},
  { 50, "Maxwell",    false, { 6, 0}, {12, 9}, 580, "PTX DCM"},
  { 52, "Maxwell",    false, { 6, 5}, {12, 9}, 580, "PTX DCM"},
  { 53, "Maxwell",    true,  { 7, 0}, {12, 9},   0, "PTX JL"},
  { 60, "Pascal",     false, { 8, 0}, {12, 9}, 580, "PTX DCM"},
  { 61, "Pascal",     false, { 8, 0}, {12, 9}, 580, "PTX DCM"},
  { 62, "Pascal",     true,  { 8, 0}, {12, 9},   0, "PTX JL"},
  { 70, "Volta",      false, { 9, 0}, {12, 9}, 580, "PTX DCM"},
  { 72, "Volta",      true,  { 9, 1}, {12, 9},   0, "PTX JL"},
  { 75, "Turing",     false, {10, 0}, {},        0, "PTX DCM FILES"},
  { 80, "Ampere",     false, {11, 0}, {},        0, "PTX DCM FILES"},
  { 86, "Ampere",     false, {11, 1}, {},        0, "PTX JL"},
  { 87, "Ampere",     true,  {11, 4}, {},        0, "PTX JL"},
  { 88, "Ampere",     true,  {13, 0}, {},        0, "PTX FILES NIXPKGS"},
  { 89, "Ada",        false, {11, 8}, {},        0, "PTX DCM"},
  { 90, "Hopper",     false, {11, 8}, {},        0, "PTX DCM"},
  {100, "Blackwell",  false, {12, 8}, {},        0, "PTX DCM"},
  {101, "Blackwell",  true,  {12, 8}, {12, 9},   0, "PTX JL"},
  {103, "Blackwell",  false, {12, 9}, {},        0, "PTX FILES"},
  {107, "Rubin",      false, {13, 4}, {},        0, "PTX JL FILES"},
  {110, "Blackwell",  true,  {13, 0}, {},        0, "PTX FILES"},
  {120, "Blackwell",  false, {12, 8}, {},        0, "PTX DCM"},
  {121, "Blackwell",  false, {12, 9}, {},        0, "PTX FILES"},
};
// clang-format on

}  // namespace

Table<ArchitectureRow> architecture_table() { return Table<ArchitectureRow>(kArchitectures); }

const ArchitectureRow* find_architecture(int sm) {
  for (const ArchitectureRow& row : kArchitectures) {
    if (row.sm == sm) return &row;
  }
  return nullptr;
}

bool is_tegra(int sm) {
  const ArchitectureRow* row = find_architecture(sm);
  return row != nullptr && row->tegra;
}

int current_name_of(int sm) { return sm == 101 ? 110 : sm; }

std::vector<int> targets_of_release(const Version& cuda) {
  std::vector<int> targets;
  for (const ArchitectureRow& row : kArchitectures) {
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
