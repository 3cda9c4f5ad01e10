#include "model/gpu_aliases.h"

#include "model/table.h"

namespace gpustack {
namespace {

constexpr unsigned char kChips[] = {
#include "gpu_chips.inc"
};
constexpr unsigned char kInstances[] = {
#include "cloud_instances.inc"
};

template <const auto& Table>
std::string meaning_of(const std::string& name) {
  static const auto rows = read_table(Table, [](const Strings& cells) { return cells; });
  const Strings* row = first_of(
      rows, [&](const Strings& cells) { return starts_with_any(name, split(cells.at(2), " ")); });
  return row == nullptr ? "" : row->front();
}

}  // namespace

int capability_of_chip(const std::string& word) {
  return word.size() >= 5 && is_digits(word.substr(2, 3))
             ? parse_int(meaning_of<kChips>(word)).value_or(0)
             : 0;
}

std::string product_of_instance(const std::string& name) {
  Strings words = split_list(name, "._- ");
  while (!words.empty() &&
         has({"ml", "standard", "ecs", "bm", "vm", "aws", "gcp", "azure"}, words[0]))
    words.erase(words.begin());
  if (words.empty()) return {};
  const std::string series = words[0].substr(0, 2);
  if (has({"nc", "nd", "nv"}, series) && is_digits(words[0].substr(2, 1))) {
    // Azure's newer sizes name their GPU: NC24ads_A100_v4, ND128isr_NDR_GB200_v6.
    if (words.size() > 3 && has({"ndr", "xl", "xdr"}, words[1])) return words[2];
    if (words.size() > 2) return words[1];
    const size_t end = words[0].find_first_not_of("0123456789", 2);
    words[0] = series + (end == std::string::npos ? "" : words[0].substr(end));
  }
  // And so do Oracle's: BM.GPU.A10.4.
  if (words[0] == "gpu" && words.size() > 2 && name[2] == '.') return words[1];
  return meaning_of<kInstances>(join(words, ".") + ".");
}

}  // namespace gpustack
