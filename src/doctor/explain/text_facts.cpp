#include "base/ranges.h"
#include "doctor/explain/facts.h"
#include "rules/gpu_spelling.h"
#include "rules/pasted.h"

namespace gpustack {
namespace {

std::string squeezed(const std::string& name) {
  std::string plain = lower(name);
  for (const char* word : {"nvidia", "geforce", "tesla", " "}) plain = replace_all(plain, word, "");
  return plain;
}

/// nvidia-smi cuts a long name short.
Gpus completions_of(const std::string& start) {
  Gpus gpus;
  for (const std::string& name : product_names()) {
    if (!starts_with(squeezed(name), squeezed(start))) continue;
    for (const Gpu& gpu : find_products(name)) gpus.push_back({trim(start) + "...", gpu.sm});
  }
  return distinct_gpus(gpus);
}

/// `text` starts with a GPU's name, or with none.
Gpus gpus_named_in(const std::string& text) {
  if (contains(text, "...")) return completions_of(text.substr(0, text.find("...")));
  Strings words = split_list(text.substr(0, text.find_first_of("|,;(")), " ");
  for (; words.size() > 1; words.pop_back()) {
    Gpus gpus = products_named(join(words, " "));
    if (!gpus.empty()) return gpus;
  }
  return {};
}

void note(const std::string& name, const std::string& value, TextFacts& text_facts) {
  const Version number = leading_version(value);
  if (name == "driver" && number.major >= 300 && read_driver(value)) text_facts.driver = value;
  if (name == "cudnn" && number.parts > 1) text_facts.cudnn = number;
  if (name == "cuda" && number.major >= 7 && number.major < 30 && !text_facts.cuda.known())
    text_facts.cuda = number.release();
  if (find_framework(name) != nullptr && number.parts > 1) {
    text_facts.framework = find_framework(name);
    text_facts.framework_release = number;
    if (contains(value, "+cu"))
      text_facts.cuda = read_version(line_after(value, "+"), Numbering::Cuda);
  }
  const Gpus gpus = name == "gpu" ? gpus_named_in(value) : Gpus();
  if (gpus.size() == 1) text_facts.gpus.push_back(gpus[0]);
}

}  // namespace

TextFacts facts_in(const ScannedText& scanned) {
  TextFacts text_facts;
  for (const FoundMessage& message : scanned.messages) {
    for (const auto& [name, value] :
         message.meaning->role == Role::Fact ? message.values : Values()) {
      note(name, value, text_facts);
    }
  }
  text_facts.gpus = distinct_gpus(text_facts.gpus);
  return text_facts;
}

}  // namespace gpustack
