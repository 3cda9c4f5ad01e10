#include "rules/spelling.h"

#include <optional>

#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "rules/gpu_spelling.h"
#include "rules/pasted.h"

namespace gpustack {
namespace {

struct Keyword {
  const char* text;
  EntryKind kind;
};

constexpr Keyword kKeywords[] = {
    {"auto", EntryKind::Auto},
    {"native", EntryKind::Native},
    {"portable", EntryKind::Portable},
    {"all", EntryKind::All},
    {"all-major", EntryKind::AllMajor},
    {"off", EntryKind::Off},
    // CMake reads any false constant as OFF.
    {"false", EntryKind::Off},
    {"no", EntryKind::Off},
    {"0", EntryKind::Off},
};

bool take_prefix(std::string& text, std::string_view prefix) {
  if (!starts_with(text, prefix)) return false;
  text.erase(0, prefix.size());
  return true;
}

bool take_suffix(std::string& text, std::string_view suffix) {
  if (!ends_with(text, suffix)) return false;
  text = trim(text.substr(0, text.size() - suffix.size()));
  return true;
}

/// 86, 90a-real, 8.6, sm_86 or compute_86.
std::optional<Architecture> parse_target(std::string text) {
  const bool real = take_suffix(text, "-real");
  const bool only_ptx = (!real && take_suffix(text, "-virtual")) || take_prefix(text, "compute_");
  const bool sm_prefix = take_prefix(text, "sm_") || take_prefix(text, "sm-") ||
                         take_prefix(text, "sm ") || take_prefix(text, "sm");
  Architecture target;
  if (take_suffix(text, "a")) {
    target.suffix = 'a';
  } else if (take_suffix(text, "f")) {
    target.suffix = 'f';
  }
  const bool dotted = text.size() > 2 && text[text.size() - 2] == '.';
  if (dotted) text.erase(text.size() - 2, 1);
  target.sm = parse_int(text).value_or(0);
  if (target.sm < 10 || text.size() > 3 || text[0] == '0' || (real && only_ptx))
    return std::nullopt;
  target.machine_code = !only_ptx;
  target.ptx = only_ptx || !(real || dotted || sm_prefix);
  return target;
}

Architectures family_members(const std::string& name) {
  const std::string family = name == "lovelace" || name == "ada lovelace" ? "ada" : name;
  Architectures members;
  for (const ArchitectureRow& row : architecture_table()) {
    if (!row.tegra && lower(row.family) == family) members.push_back({row.sm, 0, true, false});
  }
  return members;
}

std::optional<Entry> parse_entry(const std::string& written) {
  std::string text = lower(written);
  for (const Keyword& keyword : kKeywords) {
    if (text == keyword.text) return Entry{written, keyword.kind, {}};
  }
  const bool plus_ptx = take_suffix(text, "ptx");
  if (plus_ptx && !take_suffix(text, "+")) return std::nullopt;

  Entry entry{written, EntryKind::Family, family_members(text)};
  if (const std::optional<Architecture> target = parse_target(text)) {
    entry = {written, EntryKind::Target, {*target}};
  } else if (entry.architectures.empty()) {
    const Gpus products = is_digits(text) ? Gpus() : products_named(text);
    if (products.size() != 1) return std::nullopt;
    entry = {written, EntryKind::Product, {{products[0].sm, 0, true, false}}};
  }
  if (plus_ptx) entry.architectures.back().ptx = true;
  return entry;
}

Gpus parse_gpu(const std::string& written) {
  const Gpus products = parse_version(written).parts > 1 ? Gpus() : products_named(written);
  if (!products.empty()) return products.size() == 1 ? products : Gpus();
  if (const int sm = parse_capability(written); sm != 0) {
    // A bare 999 is more likely a product that we do not know than capability 99.9.
    return is_digits(written) && sm >= 200 ? Gpus() : Gpus{{"", sm}};
  }
  Gpus members;
  for (const Architecture& member : family_members(lower(written)))
    members.push_back({"", member.sm});
  return members;
}

void report_invalid(const std::string& text, const std::string& source, bool gpus,
                    Verdict& verdict) {
  const std::string quoted = "\"" + text + "\" in " + source;
  const std::string name = trim(text.substr(0, text.find('+')));
  const Gpus products = products_named(name);
  if (products.size() > 1) {
    const Strings candidates = mapped(products, [](const Gpu& product) {
      return product.name + " (" + capability_text(product.sm) + ")";
    });
    verdict.add(Id::ArchitectureInvalid, quoted + " could be " + join_words(candidates, "or"),
                "write the full name, or the compute capability");
    return;
  }
  Strings known;
  for (const ArchitectureRow& row : architecture_table()) add_unique(known, row.family);
  if (!gpus) append(known, {"auto", "native", "portable", "all", "all-major"});
  append(known, product_names());
  const std::string guess = products.empty() ? closest(name, known) : products[0].name;
  const std::string forms =
      gpus ? "write a product (A100, RTX 2080 Ti) or a compute capability (8.6)"
           : "write auto, native, portable, a number (86, 8.6+PTX), a family (Ampere) or a "
             "product (RTX 4090)";
  verdict.add(
      Id::ArchitectureInvalid,
      quoted + (gpus ? " is not a GPU" : " is not an architecture") + " that GpuStack knows",
      guess.empty() || guess == name ? forms : "did you mean " + guess + "?");
}

/// A capability past the newest generation may be a GPU to come. One among the known ones is a
/// slip.
void warn_if_unknown(const Gpu& gpu, const std::string& text, const std::string& source,
                     Verdict& verdict) {
  const bool is_cuda = find_cuda_release({gpu.sm / 10, gpu.sm % 10}) != nullptr;
  if (!gpu.name.empty() || gpu.sm < kOldestSupportedSm || find_architecture(gpu.sm) != nullptr ||
      (!is_cuda && gpu.sm / 10 > architecture_table().back().sm / 10))
    return;
  verdict
      .add(Id::ReleaseUnknown,
           "no GPU of compute capability " + capability_text(gpu.sm) + " (\"" + text + "\" in " +
               source + ") is known" + (is_cuda ? "; that is a CUDA version" : ""),
           "name the GPU as this prints it: nvidia-smi --query-gpu=name,compute_cap --format=csv")
      .as(Severity::Warning);
}

/// Splits at `;` and `,`, and at blanks where each word is then understood.
Strings list_items(const std::string& list, const std::string& source,
                   bool (*understood)(const std::string&), Verdict& verdict) {
  if (list.size() > kMaxListLength) {
    verdict.add(Id::ArchitectureInvalid, source + " is longer than 4096 characters",
                "name each architecture once");
    return {};
  }
  Strings items;
  for (const std::string& piece : pasted_items(list)) {
    const Strings words = split_list(piece, " ");
    // "A100 40" and "Ampere A10" are each one GPU, though their words could be two.
    const bool is_a_list =
        !understood(join(words, " ")) &&
        all_of(words, [&](const std::string& word) { return word[0] != '(' && understood(word); });
    append(items, is_a_list ? words : Strings{join(words, " ")});
  }
  if (items.empty()) report_invalid(trim(list), source, false, verdict);
  return items;
}

}  // namespace

int parse_capability(const std::string& text) {
  std::string plain = lower(plain_text(text));
  for (const char* start : {">=", "compute capability", "capability", "cc", "v", ":"}) {
    if (take_prefix(plain, start)) plain = trim(plain);
  }
  take_suffix(plain, "+ptx");
  take_suffix(plain, "+");
  // No GPU that CUDA still knows is 1.x, so 10 to 19 are majors.
  const int number = parse_int(plain).value_or(0);
  const std::optional<Architecture> target =
      parse_target(number >= 10 && number < 20 ? plain + ".0" : plain);
  return target ? target->sm : 0;
}

std::vector<Entry> parse_architectures(const std::string& list, const std::string& source,
                                       Verdict& verdict) {
  const auto understood = [](const std::string& word) { return parse_entry(word).has_value(); };
  const Strings items = list_items(list, source, understood, verdict);
  std::vector<Entry> entries;
  for (const std::string& item : items) {
    const std::optional<Entry> entry = parse_entry(item);
    if (!entry) {
      report_invalid(item, source, false, verdict);
    } else if (entry->kind == EntryKind::Off && items.size() > 1) {
      verdict.add(Id::ArchitectureInvalid, "\"" + item + "\" in " + source + " must stand alone",
                  "remove it, or remove the other entries");
    } else {
      entries.push_back(*entry);
    }
  }
  return entries;
}

Gpus parse_gpus(const std::string& list, const std::string& source, Verdict& verdict) {
  const auto understood = [](const std::string& word) { return !parse_gpu(word).empty(); };
  Gpus gpus;
  for (const std::string& item : list_items(list, source, understood, verdict)) {
    const Gpus meant = parse_gpu(item);
    if (meant.empty()) report_invalid(item, source, true, verdict);
    for (const Gpu& gpu : meant) {
      const bool is_repeated =
          any_of(gpus, [&](const Gpu& known) { return (gpu.name.empty() && known.sm == gpu.sm); });
      if (!is_repeated) gpus.push_back(gpu);
      if (!is_repeated) warn_if_unknown(gpu, item, source, verdict);
    }
  }
  return gpus;
}

}  // namespace gpustack
