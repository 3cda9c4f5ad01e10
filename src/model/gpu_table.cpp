#include "model/gpu_table.h"

#include "model/architecture.h"

namespace gpustack {
namespace {

struct ProductRow {
  int sm;
  const char* names;
  const char* source;
};

// A name that was sold with several chips stands in several rows.
// clang-format off
constexpr ProductRow kProducts[] = {
  {21, "GT 630,GT 640,GT 710,GT 730", "PCI"},
  {30, "K10,K8,GRID K1,GRID K2,GRID K340,GRID K520,NVS 510", "GPUS PCI"},
  {30, "GT 630,GT 640,GT 640M,GT 650M,GT 720,GT 730,GT 740,GT 740M,GT 750M,GT 755M,GTX 645,GTX 650,"
       "GTX 650 Ti,GTX 660,GTX 660 Ti,GTX 660M,GTX 670,GTX 680,GTX 680M,GTX 690,GTX 760,GTX 760M,"
       "GTX 765M,GTX 770,GTX 770M,GTX 780M,GTX 860M,GTX 870M,GTX 880M", "GPUS PCI"},
  {30, "Quadro 410,Quadro K420,Quadro K600,Quadro K2000,Quadro K2000D,Quadro K4000,Quadro K4200,"
       "Quadro K5000,Quadro K1000M,Quadro K1100M,Quadro K2000M,Quadro K2100M", "GPUS PCI"},
  {32, "Jetson TK1", "GPUS"},
  {35, "K20,K20X,K20Xm,K20c,K20m,K40,K40c,K40m,Quadro K5200,Quadro K6000", "GPUS PCI"},
  {35, "920M,GT 630,GT 635,GT 640,GT 710,GT 720,GT 730,GT 740M,GTX 780,GTX 780 Ti,GTX TITAN,"
       "GTX TITAN Black,GTX TITAN Z", "GPUS PCI"},
  {37, "K80", "GPUS"},
  {50, "M10,830M,840M,920MX,930M,930MX,940M,940MX,GTX 745,GTX 750,GTX 750 Ti,GTX 850M,GTX 860M,"
       "GTX 950M,GTX 960M,MX110,MX130", "GPUS PCI"},
  {50, "NVS 810,Quadro K620,Quadro K1200,Quadro K2200,Quadro M500M,Quadro M520,Quadro M600M,"
       "Quadro M1000M,Quadro M1200,Quadro M2000M", "GPUS"},
  {52, "M4,M6,M40,M60,GTX 950,GTX 960,GTX 965M,GTX 970,GTX 970M,GTX 980,GTX 980 Ti,GTX 980M,"
       "GTX TITAN X,Quadro M3000M,Quadro M2000,Quadro M2200,Quadro M4000,Quadro M5000,Quadro M6000", "GPUS PCI"},
  {53, "Jetson Nano,Jetson TX1", "GPUS"},
  {60, "P100,Quadro GP100", "GPUS"},
  {61, "P4,P6,P10,P40,GT 1010,GT 1030,GTX 1050,GTX 1050 Ti,GTX 1060,GTX 1070,GTX 1070 Ti,GTX 1080,"
       "GTX 1080 Ti,MX150,MX230,MX250,MX330,MX350,TITAN X Pascal,TITAN Xp,P102-100,P104-100,"
       "P106-100", "GPUS PCI"},
  {61, "Quadro P400,Quadro P500,Quadro P520,Quadro P600,Quadro P620,Quadro P1000,Quadro P2000,"
       "Quadro P2200,Quadro P3000,Quadro P3200,Quadro P4000,Quadro P4200,Quadro P5000,Quadro P5200,"
       "Quadro P6000", "GPUS"},
  {62, "Jetson TX2", "GPUS"},
  {70, "V100,V100S,TITAN V,Quadro GV100", "GPUS PCI"},
  {72, "Jetson AGX Xavier,Jetson Xavier NX", "GPUS"},
  {75, "T4,T4G,T10,T40,GTX 1630,GTX 1650,GTX 1650 SUPER,GTX 1650 Ti,GTX 1660,GTX 1660 SUPER,"
       "GTX 1660 Ti,MX450,MX550,RTX 2060,RTX 2060 SUPER,RTX 2070,RTX 2070 SUPER,RTX 2080,"
       "RTX 2080 SUPER,RTX 2080 Ti,TITAN RTX,CMP 30HX,CMP 40HX,CMP 50HX", "GPUS PCI"},
  {75, "Quadro RTX 3000,Quadro RTX 4000,Quadro RTX 5000,Quadro RTX 6000,Quadro RTX 8000,T400,T500,"
       "T550,T600,T1000,T1200,T2000", "GPUS PCI"},
  {80, "A100,A100X,A30,A30X,A800,AX800,CMP 170HX", "GPUS PCI"},
  {86, "A2,A10,A10G,A10M,A16,A40,MX570,RTX 2050,RTX 3050,RTX 3050 Ti,RTX 3060,RTX 3060 Ti,RTX 3070,"
       "RTX 3070 Ti,RTX 3080,RTX 3080 Ti,RTX 3090,RTX 3090 Ti,CMP 70HX,CMP 90HX", "GPUS PCI"},
  {86, "RTX A400,RTX A500,RTX A1000,RTX A2000,RTX A3000,RTX A4000,RTX A4500,RTX A5000,RTX A5500,"
       "RTX A6000", "GPUS PCI"},
  {87, "Jetson AGX Orin,Jetson Orin NX,Jetson Orin Nano", "GPUS"},
  {89, "L2,L4,L20,L40,L40G,L40S,RTX 3050 A,RTX 4050,RTX 4060,RTX 4060 Ti,RTX 4070,RTX 4070 SUPER,"
       "RTX 4070 Ti,RTX 4070 Ti SUPER,RTX 4080,RTX 4080 SUPER,RTX 4090,RTX 4090 D", "GPUS PCI"},
  {89, "RTX 500 Ada,RTX 1000 Ada,RTX 2000 Ada,RTX 2000E Ada,RTX 3000 Ada,RTX 3500 Ada,RTX 4000 Ada,"
       "RTX 4500 Ada,RTX 5000 Ada,RTX 5880 Ada,RTX 6000 Ada", "GPUS PCI"},
  {90, "H100,H100L,H200,H20,H20-3e,H800,GH200", "GPUS PCI"},
  {100, "B100,B200,GB200", "GPUS PCI"},
  {103, "B300,GB300", "GPUS"},
  {110, "Jetson AGX Thor,Jetson T4000,Jetson T5000", "GPUS"},
  {120, "RTX 5050,RTX 5060,RTX 5060 Ti,RTX 5070,RTX 5070 Ti,RTX 5080,RTX 5090,RTX 5090 D", "GPUS PCI"},
  {120, "RTX PRO 500,RTX PRO 1000,RTX PRO 2000,RTX PRO 3000,RTX PRO 4000,RTX PRO 4500,RTX PRO 5000,"
        "RTX PRO 6000,RTX PRO 6000D,RTX 6000D", "GPUS PCI"},
  {121, "GB10,DGX Spark", "GPUS"},
};
// clang-format on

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
  for (const ProductRow& row : kProducts) {
    for (const std::string& name : split(row.names, ",")) {
      const std::string key = replace_all(replace_all(lower(name), " ", ""), "-", "");
      products.push_back({{name, row.sm}, key, short_key(key), loose_key(key)});
    }
  }
  return products;
}

const std::vector<KeyedProduct>& keyed_products() {
  static const std::vector<KeyedProduct> products = key_products();
  return products;
}

void add_product(Gpus& products, const Gpu& product) {
  for (const Gpu& listed : products) {
    if (listed.sm == product.sm) return;
  }
  products.push_back(product);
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
  Strings names;
  for (const KeyedProduct& product : keyed_products()) names.push_back(product.gpu.name);
  return names;
}

}  // namespace gpustack
