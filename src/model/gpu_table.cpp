#include "model/gpu_table.h"

#include "model/architecture.h"
#include "model/table.h"

namespace gpustack {
namespace {

constexpr unsigned char kProducts[] = {
#include "gpus.inc"
};

/// Words that name a vendor, a form or a memory size, and never change the chip.
bool is_decoration(const std::string& word) {
  static const Strings decorations = split(
      "nvidia geforce tesla gpu laptop mobile embedded generation with max q maxq design pcie nvl "
      "sff hgx dgxs fhhl server workstation edition refresh active oem gb",
      " ");
  const bool is_size = ends_with(word, "gb") && is_digits(word.substr(0, word.size() - 2));
  return is_size || starts_with(word, "sxm") || starts_with(word, "hbm") || has(decorations, word);
}

Strings words_of(const std::string& name) {
  Strings words;
  for (const std::string& word : split_list(lower(name), " \t-_/()")) {
    if (word == "gb" && words.size() > 1 && is_digits(words.back())) words.pop_back();
    if (!is_decoration(word)) words.push_back(word);
  }
  // "RTX PRO 6000 Blackwell" and "RTX 6000 Blackwell" are both the PRO card.
  if (words.size() > 1 && words.back() == "blackwell") {
    words.pop_back();
    if (!has(words, "pro") && words[0] == "rtx") words.insert(words.begin() + 1, "pro");
  }
  return words;
}

/// The name without its series: what is left when people say "1080" or "Orin".
std::string short_key(std::string key) {
  for (const char* series : {"quadro", "jetson", "agx", "gtx", "rtx", "gt", "pro"}) {
    if (starts_with(key, series)) key.erase(0, std::string_view(series).size());
  }
  return key;
}

/// The name without its generation too, under which four cards are all "RTX 6000".
std::string loose_key(const std::string& key) {
  const std::string plain = starts_with(key, "rtxa") ? key.substr(4) : short_key(key);
  return replace_all(replace_all(plain, "ada", ""), "pascal", "");
}

struct KeyedProduct {
  Gpu gpu;
  std::string key;
  std::string short_key;
  std::string loose_key;
};

std::vector<KeyedProduct> key_products() {
  std::vector<KeyedProduct> products;
  for (const Strings& row : read_table(kProducts, [](const Strings& cells) { return cells; })) {
    for (const std::string& name : split_list(row.at(2), ",")) {
      const std::string key = replace_all(replace_all(lower(name), " ", ""), "-", "");
      products.push_back({{name, number_in_cell(row[0])}, key, short_key(key), loose_key(key)});
    }
  }
  return products;
}

const std::vector<KeyedProduct>& keyed_products() {
  static const std::vector<KeyedProduct> products = key_products();
  return products;
}

void add_product(Gpus& products, const Gpu& product) {
  if (first_with(products, &Gpu::sm, product.sm) == nullptr) products.push_back(product);
}

}  // namespace

std::string Gpu::label() const {
  const std::string capability = "compute capability " + capability_text(sm);
  return name.empty() ? "a GPU of " + capability : name + " (" + capability + ")";
}

Gpus find_products(const std::string& name) {
  const std::string wanted = join(words_of(name), "");
  const std::string wanted_short = short_key(wanted);
  Gpus exact;
  Gpus similar;
  if (wanted_short.empty()) return exact;
  for (const KeyedProduct& product : keyed_products()) {
    if (product.key == wanted) add_product(exact, product.gpu);
    if (product.short_key == wanted_short || product.loose_key == wanted_short)
      add_product(similar, product.gpu);
  }
  return exact.empty() ? similar : exact;
}

Strings product_names() {
  return mapped(keyed_products(), [](const KeyedProduct& product) { return product.gpu.name; });
}

}  // namespace gpustack
