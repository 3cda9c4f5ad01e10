#include "base/ranges.h"
#include "doctor/advise/build_table.h"
#include "doctor/explain/wording.h"
#include "model/architecture_table.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"

namespace gpustack {
namespace {

constexpr size_t kMostMeanings = 3;

/// What the rules make of the versions that the text itself gives.
Verdict judge_text_facts(const ScannedText& scanned, const Evidence& evidence) {
  const TextFacts& text_facts = evidence.text_facts;
  Verdict verdict;
  if (!text_facts.driver.empty())
    check_driver_age(evidence.machine, text_facts.cuda, "CUDA " + text_facts.cuda.str(), verdict);
  const Version release = text_facts.framework_release.release();
  const FrameworkBuild* build = nullptr;
  for (const FrameworkBuild& row : build_table()) {
    if (find_framework(row.framework) == text_facts.framework && row.is_for(false, false) &&
        row.is_verified && row.cuda == text_facts.cuda && release >= row.first &&
        release <= row.last)
      build = &row;
  }
  for (const Gpu& gpu : text_facts.gpus) {
    check_driver_drives(evidence.machine, gpu, verdict);
    if (build == nullptr) continue;
    check_coverage(build->images(),
                   text_facts.framework->title + (" " + text_facts.framework_release.str()) +
                       " for CUDA " + text_facts.cuda.str(),
                   gpu, evidence.machine, filled_in("{build}", {}, scanned, evidence, true),
                   verdict);
  }
  return verdict;
}

bool is_about(const Finding& finding, const Values& values) {
  std::string text = finding.message;
  for (const Detail& detail : finding.details) text += " " + detail.text;
  const bool is_on_a_file = finding.id == Id::LibraryNotLoadable ||
                            finding.id == Id::LibraryPartMissing ||
                            finding.id == Id::LibraryDamaged || finding.id == Id::SearchPathMistake;
  const auto library = values.find("library");
  // A module that fails to load is named in place of the library that it lacks.
  return !is_on_a_file || library == values.end() ||
         contains(lower(text), lower(library->second)) ||
         (is_dll(library->second) && !is_nvidia_library(library->second)) ||
         contains(library->second, "providers_");
}

/// Those are notes only while it is unknown whether anything is compiled at run time.
bool is_about_compiling(Id id) {
  return id == Id::PtxTooNew || id == Id::HeaderNotFound || id == Id::LibraryNotLinkable;
}

/// The fact that makes the meaning's first guess certain, in words; empty if there is none.
std::string proof_of(const FoundMessage& message, const Evidence& evidence) {
  const Strings& proof = message.meaning->proof;
  if (proof == Strings{"stated"}) return "the program's own check found it, where it ran";
  if (proof.size() == 2) {
    const auto release = evidence.releases.find(proof[0]);
    const bool holds =
        release != evidence.releases.end() && release->second >= parse_version(proof[1]);
    return holds ? proof[0] + " is " + release->second.str() : "";
  }
  const int named = architecture_in(message.values);
  const int* listed = first_of(evidence.architectures, [&](int sm) {
    return proof.size() == 1 && (proof[0] == "listed" ? sm == named : sm < named);
  });
  return listed == nullptr
             ? ""
             : "the build tree's list of architectures holds " + std::to_string(*listed);
}

class Explainer {
 public:
  Explainer(const ScannedText& scanned, const Evidence& evidence)
      : scanned_text_(scanned), evidence_(evidence), found_(evidence.found) {
    found_.merge(judge_text_facts(scanned, evidence));
  }

  Verdict run() {
    std::vector<const FoundMessage*> chosen = with_role(Role::Cause);
    const std::vector<const FoundMessage*> echoes = with_role(Role::Echo);
    if (chosen.empty() && !echoes.empty()) chosen = {echoes[0]};
    const std::vector<const FoundMessage*> endings = with_role(Role::Ending);
    if (chosen.empty()) chosen = closest_family(endings.empty() ? 0 : endings.back()->line_start);
    if (chosen.empty() && !endings.empty()) chosen = {endings.back()};
    std::vector<const Meaning*> explained;
    Strings folded;
    for (const FoundMessage* message : chosen) {
      const bool is_repeat = has(explained, message->meaning);
      if (!is_repeat && explained.size() < kMostMeanings) {
        explain_one(*message, explained.empty());
        explained.push_back(message->meaning);
      } else if (!is_repeat || !confirm(*message)) {
        add_unique(folded, message->words);
      }
    }
    for (const FoundMessage* echo : echoes) {
      if (echo != chosen[0]) add_unique(folded, echo->words);
    }
    if (verdict_.findings.empty()) not_recognised();
    if (!endings.empty() && endings.back()->line_start > chosen.back()->line_start)
      doubt_all(*endings.back());
    std::stable_partition(verdict_.findings.begin(), verdict_.findings.end(),
                          [](const Finding& each) { return each.confirmed; });
    erase_if(folded, [&](const std::string& words) { return words == chosen[0]->words; });
    folded.resize(std::min(folded.size(), kMostMeanings));
    for (const std::string& words : folded) verdict_.findings[0].with("then", words);
    return verdict_;
  }

 private:
  [[nodiscard]] std::vector<const FoundMessage*> with_role(Role role) const {
    std::vector<const FoundMessage*> messages;
    for (const FoundMessage& each : scanned_text_.messages) {
      if (each.meaning->role == role) messages.push_back(&each);
    }
    return messages;
  }

  /// At most one. The narrower families stand first in messages.txt.
  [[nodiscard]] std::vector<const FoundMessage*> closest_family(size_t from) const {
    std::vector<const FoundMessage*> best;
    for (const FoundMessage* each : with_role(Role::Family)) {
      if (each->line_start >= from && (best.empty() || each->rank < best[0]->rank)) best = {each};
    }
    return best;
  }

  void add(Finding finding, const FoundMessage& message) {
    if (first_with(verdict_.findings, &Finding::message, finding.message) != nullptr) return;
    finding.details.insert(finding.details.begin(), {"explains", message.words});
    verdict_.add(finding);
  }

  /// A directory that holds the library may be on the wrong variable.
  [[nodiscard]] Finding with_its_mistakes(Finding finding) const {
    for (const Finding& mistake : found_.findings) {
      const bool is_related =
          mistake.id == Id::SearchPathMistake && finding.id != mistake.id &&
          any_of(mistake.fix.steps, [&](const Step& step) { return has(finding.fix.steps, step); });
      if (is_related) finding.with("also", mistake.message);
    }
    return finding;
  }

  /// Null if the examination found nothing that would cause the message.
  [[nodiscard]] const Finding* found_for(const FoundMessage& message) const {
    for (const Id id : message.meaning->sought) {
      const Finding* finding = first_of(found_.findings, [&](const Finding& each) {
        return each.id == id && (each.severity != Severity::Note || is_about_compiling(id)) &&
               is_about(each, message.values);
      });
      if (finding != nullptr) return finding;
    }
    return nullptr;
  }

  bool confirm(const FoundMessage& message) {
    const Finding* finding = found_for(message);
    if (finding == nullptr || !finding->confirmed) return false;
    add(with_its_mistakes(*finding), message);
    return true;
  }

  void explain_one(const FoundMessage& message, bool is_first) {
    if (confirm(message)) return;
    const Meaning& meaning = *message.meaning;
    Verdict guesses;
    if (meaning.driver_code != 0) {
      Machine failed = evidence_.machine;
      failed.windows = failed.windows || scanned_text_.is_from_windows;
      guesses.add(driver_error(meaning.driver_code, failed))
          .with("to tell", "gpustack-doctor, on that machine, asks the driver");
    }
    const auto text = [&](const std::string& words, bool is_command) {
      return filled_in(words, message.values, scanned_text_, evidence_, is_command);
    };
    for (const Guess& guess : meaning.guesses)
      guesses.add(guess.id, text(guess.message, false), text(guess.fix, true))
          .with("to tell", text(guess.to_tell, true));
    const std::string proof = proof_of(message, evidence_);
    if (!is_first || !proof.empty()) guesses.findings.resize(1);
    for (Finding& finding : guesses.findings) {
      finding.confirmed = !proof.empty();
      if (finding.confirmed)
        finding.details = {{meaning.proof[0] == "stated" ? "proof" : "here", proof}};
      add(finding, message);
    }
    const Finding* doubted = found_for(message);
    if (is_first && proof.empty() && doubted != nullptr) add(*doubted, message);
  }

  void doubt_all(const FoundMessage& ending) {
    for (Finding& finding : verdict_.findings) finding.confirmed = false;
    verdict_.findings[0].with("but",
                              "the program went on, and ended with another error: " + ending.words);
  }

  void not_recognised() {
    const std::vector<const FoundMessage*> noise = with_role(Role::Noise);
    Finding& finding =
        verdict_.add(Id::NotRecognised,
                     noise.empty() ? "no message in this text is one that GpuStack knows"
                                   : "the only messages here that GpuStack knows are harmless, and "
                                     "are printed when all is well too",
                     "give it the whole output, from the first error on; or examine what failed: "
                     "gpustack-doctor PATH");
    if (!noise.empty()) finding.with("harmless", noise[0]->words);
  }

  const ScannedText& scanned_text_;
  const Evidence& evidence_;
  Verdict found_;
  Verdict verdict_;
};

}  // namespace

Verdict explain(const ScannedText& scanned, const Evidence& evidence) {
  return Explainer(scanned, evidence).run();
}

}  // namespace gpustack
