#include "rules/gpu_spelling.h"

#include "model/architecture.h"
#include "model/architecture_table.h"
#include "model/gpu_aliases.h"
#include "rules/nvcc_flags.h"
#include "rules/pasted.h"

namespace gpustack {
namespace {

/// Whether the word is a number followed by one of `units`.
bool is_measure(const std::string& word, const Strings& units) {
  const size_t end = word.find_first_not_of("0123456789.");
  return end != 0 && end != std::string::npos && has(units, word.substr(end));
}

/// Words for a maker, an edition, a partition or an amount, which never change the chip.
bool is_trimming(const std::string& word) {
  static const Strings words = split(
      "corporation corp mig vgpu nvgpu developer kit devkit module industrial notebook desktop "
      "card graphics founders fe oc lhr lite hash rate "
      "asus msi evga gigabyte zotac pny palit tuf rog strix gaming ventus aorus dell hp lenovo ls "
      "n nvlink se v2 dgxs gddr5 gddr6 gddr6x vram ac collectors ...",
      " ");
  return has(words, word) || is_measure(word, {"g", "gb", "gib", "mb", "mib", "x", "w"}) ||
         (starts_with(word, "pg") && is_digits(word.substr(2))) ||
         (starts_with(word, "x") && is_digits(word.substr(1))) ||
         (contains(word, "g.") && is_digits(word.substr(0, 1)) && contains(word, "gb"));
}

bool is_family(const std::string& word, int sm) {
  return any_of(architecture_table(), [&](const ArchitectureRow& row) {
    return lower(row.family) == word && (sm == 0 || row.sm == sm);
  });
}

/// The words of a name, without what nvidia-smi numbers it by.
Strings words_in(std::string text) {
  text = text.substr(0, text.find("(uuid"));
  text = text.substr(0, text.find("(rev "));
  text = replace_all(replace_all(replace_all(text, "rev. a", ""), "rev. 2", ""), "lovelace", "ada");
  const size_t colon = text.rfind(':');
  // Slurm asks for gpu:a100:4.
  if (colon != std::string::npos)
    text = starts_with(text, "gpu:") ? split(text, ":")[1] : text.substr(colon + 1);
  // A count stands before or after the name: 8xH100, T4 x 2.
  if (!contains(text, "titan"))
    text = replace_all(text, " x ", is_digits(split(text, " ")[0]) ? "x " : " x");
  const size_t times = text.find('x');
  if (times != std::string::npos && is_digits(text.substr(0, times))) text.erase(0, times + 1);
  text = replace_all(text, "6000 pro", "pro 6000");
  Strings words;
  bool is_board_number = false;
  for (const std::string& word : split_list(text, " -_/()[]*")) {
    const bool is_unit = has({"gb", "gib", "mb", "mib", "g"}, word) && words.size() > 1 &&
                         leading_version(words.back()).known();
    if (is_unit) words.pop_back();
    if (!is_unit && !is_trimming(word) && !(is_board_number && is_digits(word)) &&
        (words.empty() || words.back() != word))
      words.push_back(word);
    is_board_number = starts_with(word, "pg");
  }
  return words;
}

/// A bare number after a name is its memory, unless it is more likely a capability in a list.
bool is_memory(const std::string& word, const Strings& before) {
  const int number = parse_int(word).value_or(0);
  const std::string name = join(before, "");
  if (number == 80)
    return contains(name, "a100") || contains(name, "h100") || contains(name, "800");
  return has({"1",  "2",  "3",  "4",  "5",  "6",  "7",  "8",   "10",  "11",  "12",  "16",  "20",
              "24", "32", "40", "48", "64", "94", "96", "141", "144", "180", "192", "288", "480"},
             word);
}

Gpus products_in(Strings words) {
  bool is_virtual = false;
  while (!words.empty()) {
    Gpus found = find_products(join(words, " "));
    if (found.empty() && words[0] == "grid" && !(words.size() > 1 && starts_with(words[1], "k"))) {
      // The virtual forms of the Turing Quadros have lost that word.
      words[0] = words.size() > 1 && starts_with(words[1], "rtx") ? "quadro" : "nvidia";
      continue;
    }
    if (!found.empty()) return found;
    std::string last = words.back();
    words.pop_back();
    const bool is_profile = is_measure(last, {"a", "b", "c", "q"}) && last.size() <= 4;
    if (is_profile || is_memory(last, words) || last == "dd" || last == "d" ||
        (last == "super" && contains(join(words, ""), "orin"))) {
      if (is_profile) is_virtual = true;
      continue;
    }
    // A virtual GPU adds letters for its board: A100DX, H100XM.
    if (!is_virtual || !contains("dxmlsp", last.substr(last.size() - 1)) || last.size() < 3) break;
    last.pop_back();
    words.push_back(last);
  }
  return {};
}

/// The capability that follows a name, as in "A100 (8.0)" or "with CUDA capability sm_80". It is
/// taken out of the text.
int take_stated_capability(std::string& text) {
  size_t at = text.find("capability");
  if (at == std::string::npos) at = text.rfind('(');
  const size_t digit = text.find_first_of("0123456789", at);
  if (at == std::string::npos || digit == std::string::npos || (text[at] == '(' && digit > at + 4))
    return 0;
  const Version version = leading_version(text.substr(digit));
  const int sm = version.parts == 2                 ? version.major * 10 + version.minor
                 : contains(text.substr(at), "sm_") ? version.major
                                                    : 0;
  if (find_architecture(sm) == nullptr) return 0;
  text = replace_all(replace_all(text.substr(0, at), "compute", ""), "cuda", "");
  return sm;
}

int chip_in(const std::string& text) {
  for (const std::string& word : split_list(lower(text), " []():")) {
    if (const int sm = capability_of_chip(word); sm != 0) return sm;
  }
  return 0;
}

bool is_from_lspci(const std::string& line) {
  return (contains(line, "[") || contains(lower(line), "corporation")) && chip_in(line) != 0;
}

/// The name in lspci's brackets, which it also puts around numbers.
std::string name_in_brackets(const std::string& line) {
  const Strings pieces = split(line, "[]");
  for (size_t i = 1; i < pieces.size(); i += 2) {
    if (!contains(pieces[i], ":") && !starts_with(pieces[i], "03") && !starts_with(pieces[i], "04"))
      return pieces[i];
  }
  return {};
}

bool is_a_full_name(const std::string& text) {
  return contains(text, " ") &&
         has({"nvidia", "tesla", "quadro", "geforce", "grid", "titan", "orin", "rtx", "gtx"},
             lower(split(text, " ")[0]));
}

/// The one product that a program's log line or a row of nvidia-smi's table names; else empty.
std::string name_in_log(const std::string& line) {
  if (line.find_first_of("=|:") == std::string::npos) return {};
  Strings names;
  for (std::string field : split_list(replace_all(line, "  ", "|"), "=|:,")) {
    if (is_digits(split(field, " ")[0])) field = line_after(field, " ");
    if (is_a_full_name(field)) add_unique(names, field);
  }
  return names.size() == 1 && !products_named(names[0]).empty() ? names[0] : "";
}

/// Of a line of nvidia-smi's CSV, only the name counts: a temperature would pass for a capability.
Strings fields_that_count(const Strings& fields) {
  Strings names;
  bool has_data = false;
  for (const std::string& field : fields) {
    const std::string text = lower(field);
    if (has({"name", "gpu_name", "compute_cap"}, text)) return {};
    const bool is_uuid = starts_with(text, "gpu-") || starts_with(text, "mig-");
    if (is_a_full_name(text)) {
      names.push_back(field);
    } else if (is_uuid || text == "0" || contains(text, "n/a") ||
               (is_digits(text.substr(0, 1)) && products_named(text).empty() &&
                find_architecture(parse_int(replace_all(text, ".", "")).value_or(0)) == nullptr &&
                !contains(text, "ptx") && !contains(text, "-") && !ends_with(text, "a") &&
                !ends_with(text, "f"))) {
      has_data = true;
    }
  }
  return has_data && names.size() == 1 ? names : fields;
}

}  // namespace

Gpus products_named(const std::string& text) {
  std::string name = lower(plain_text(text));
  Gpus found = contains(name, ".") || contains(name, " x ") ? Gpus() : find_products(name);
  if (!found.empty()) return found;
  if (is_from_lspci(name)) {
    const int sm = chip_in(name);
    for (const Gpu& product : products_in(words_in(name_in_brackets(name)))) {
      if (product.sm == sm) return {product};
    }
    return {{name_in_brackets(plain_text(text)), sm}};
  }
  if (contains(name, "[") && !name_in_brackets(name).empty()) name = name_in_brackets(name);
  if (const std::string product = product_of_instance(name); !product.empty())
    return find_products(product);
  const int stated = take_stated_capability(name);
  Strings words = words_in(replace_all(name, "tegra x", "jetson tx"));
  found = products_in(words);
  std::string family;
  for (size_t i = 0; found.empty() && i < words.size(); ++i) {
    const bool is_chip = capability_of_chip(words[i]) != 0;
    if (is_chip && words.size() == 1) return {{upper(words[0]), capability_of_chip(words[0])}};
    if (!is_chip && !is_family(words[i], 0)) continue;
    family = words[i];
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
    found = products_in(words);
  }
  const Gpus agreeing = filtered(found, [&](const Gpu& product) {
    const bool has_family =
        family.empty() || is_family(family, product.sm) || capability_of_chip(family) == product.sm;
    return has_family && (stated == 0 || stated == product.sm);
  });
  return found.empty() && stated != 0 ? Gpus{{"", stated}} : agreeing;
}

Strings pasted_items(const std::string& list) {
  std::string text = plain_text(list);
  if (contains(text, "code=") || contains(text, "-arch") || contains(text, "--gpu-")) {
    Strings entries = architectures_in_flags(text).entries;
    if (!entries.empty()) return entries;
  }
  // Python prints a capability as (8, 6), and a list in brackets.
  for (size_t at = text.find('('); at != std::string::npos; at = text.find('(', at + 1)) {
    const Strings pair = split_list(text.substr(at + 1, text.find(')', at) - at - 1), ",");
    if (pair.size() == 2 && is_digits(pair[0]) && is_digits(pair[1]) &&
        contains(text.substr(at), ")"))
      text.replace(at, text.find(')', at) - at + 1, pair[0] + "." + pair[1]);
  }
  if (starts_with(text, "[") && text.find(']') == text.size() - 1)
    text = text.substr(1, text.size() - 2);
  Strings items;
  for (const std::string& line : split_list(text, ";\n")) {
    // nvidia-smi -L lists a GPU's partitions below it.
    if (starts_with(line, "MIG ") && contains(line, "Device") && !items.empty()) continue;
    const std::string logged = is_from_lspci(line) ? line : name_in_log(line);
    append(items, logged.empty() ? fields_that_count(split_list(line, ",")) : Strings{logged});
  }
  return items;
}

}  // namespace gpustack
