#include "base/ranges.h"
#include "doctor/explain/wording.h"
#include "model/architecture_table.h"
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

/// The release that all agree on, as exactly as any gives it; unknown if they differ.
Version agreed(const std::vector<Version>& releases) {
  Version best;
  for (const Version& release : releases) {
    if (compare_known(release.release(), best.release()) != 0) return {};
    if (release.parts > best.parts) best = release;
  }
  return best;
}

/// Each version that the text gives for something, by its name in messages.txt.
using Stated = std::map<std::string, std::vector<Version>>;

void note(const std::string& name, const std::string& value, TextFacts& text_facts,
          Stated& stated) {
  const Version number = leading_version(value);
  if (name == "driver" && number.major >= 300 && read_driver(value)) text_facts.driver = value;
  if (has({"cuda", "toolkit", "toolkit_path"}, name)) {
    if (number.major >= 7 && number.major < 30) stated[name].push_back(number.release());
  } else if (number.parts > 1 || (number.known() && name == "gcc")) {
    stated[name].push_back(number);
  }
  if (find_framework(name) != nullptr && number.parts > 1) {
    text_facts.framework = find_framework(name);
    if (contains(value, "+cu"))
      stated["cuda"].push_back(
          read_version(split(line_after(value, "+"), "-")[0], Numbering::Cuda));
  }
  const Gpus gpus = name == "gpu" ? gpus_named_in(value) : Gpus();
  if (gpus.size() == 1) text_facts.gpus.push_back(gpus[0]);
}

HostCompiler compiler_in(Stated& stated) {
  HostCompiler compiler;
  // Visual Studio's toolset 14.40 has the compiler 19.40.
  for (const Version& toolset : stated["toolset"]) stated["msvc"].emplace_back(19, toolset.minor);
  // clang uses GCC's headers, so their path counts only if no other compiler is named.
  for (const auto& [name, kind] : {std::pair{"gcc", CompilerKind::Gnu},
                                   {"clang", CompilerKind::Clang},
                                   {"msvc", CompilerKind::Msvc}}) {
    if (stated[name].empty()) continue;
    compiler.kind = kind;
    compiler.version = agreed(stated[name]);
  }
  if (compiler.kind == CompilerKind::Gnu) compiler.libstdcxx = compiler.version.major;
  return compiler;
}

/// A message that says a package has no code for some capability names the GPU by that.
void note_capability(const FoundMessage& message, Gpus& gpus) {
  const int sm = architecture_in(message.values);
  if (gpus.empty() && has(message.meaning->sought, Id::GpuNotCovered) &&
      find_architecture(sm) != nullptr)
    gpus.push_back({"", sm});
}

}  // namespace

Releases releases_in(const TextFacts& text_facts) {
  constexpr const char* kOrigin = "in the text";
  Releases releases;
  if (text_facts.toolkit.known()) releases["CUDA"] = {text_facts.toolkit, kOrigin};
  if (text_facts.cudnn.known()) releases["CUDNN"] = {text_facts.cudnn, kOrigin};
  return releases;
}

TextFacts facts_in(const ScannedText& scanned) {
  TextFacts text_facts;
  Stated stated;
  for (const FoundMessage& message : scanned.messages) {
    for (const auto& [name, value] :
         message.meaning->role == Role::Fact ? message.values : Values()) {
      note(name, value, text_facts, stated);
    }
  }
  for (const FoundMessage& message : scanned.messages) note_capability(message, text_facts.gpus);
  text_facts.gpus = distinct_gpus(text_facts.gpus);
  // CMake says what it took, and a path may only be listed in some variable.
  text_facts.toolkit = agreed(stated[stated["toolkit"].empty() ? "toolkit_path" : "toolkit"]);
  text_facts.names_a_toolkit = !stated["toolkit"].empty() || !stated["toolkit_path"].empty();
  text_facts.cuda = agreed(stated[stated["cuda"].empty() ? "toolkit" : "cuda"]);
  text_facts.cudnn = agreed(stated["cudnn"]);
  text_facts.compiler = compiler_in(stated);
  if (text_facts.framework == nullptr) return text_facts;
  // A log of an upgrade names both releases.
  text_facts.framework_release = agreed(stated[text_facts.framework->name]);
  if (!text_facts.framework_release.known()) text_facts.cuda = {};
  return text_facts;
}

}  // namespace gpustack
