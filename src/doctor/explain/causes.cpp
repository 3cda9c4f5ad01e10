#include "base/ranges.h"
#include "doctor/advise/build_table.h"
#include "doctor/explain/wording.h"
#include "model/architecture_table.h"
#include "rules/driver_rules.h"
#include "rules/gpu_rules.h"

namespace gpustack {
namespace {

constexpr size_t kMostSymptoms = 3;

/// What the rules make of the versions that the text itself gives.
Verdict judge_told(const Reading& reading, const Evidence& evidence) {
  const Told& told = evidence.told;
  Verdict verdict;
  if (!told.driver.empty())
    check_driver_age(evidence.machine, told.cuda, "CUDA " + told.cuda.str(), verdict);
  for (const Gpu& gpu : told.gpus) {
    check_driver_drives(evidence.machine, gpu, verdict);
    const FrameworkBuild* build = nullptr;
    for (const FrameworkBuild& row : build_table()) {
      if (std::string_view(row.framework) == "torch" && row.is_for(false, false) &&
          row.certainty == Certainty::Verified && row.cuda == told.cuda &&
          told.torch.release() >= row.first && told.torch.release() <= row.last)
        build = &row;
    }
    if (build != nullptr)
      check_coverage(build->images(),
                     "PyTorch " + told.torch.str() + " for CUDA " + told.cuda.str(), gpu,
                     evidence.machine, filled_in("{build}", {}, reading, evidence, true), verdict);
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

/// The fact that makes the symptom's first guess certain, in words; empty if there is none.
std::string proof_of(const Sighting& sighting, const Evidence& evidence) {
  const Strings& proof = sighting.symptom->proof;
  if (proof == Strings{"stated"}) return "the program's own check found it, where it ran";
  if (proof.size() == 2) {
    const auto release = evidence.releases.find(proof[0]);
    const bool holds =
        release != evidence.releases.end() && release->second >= parse_version(proof[1]);
    return holds ? proof[0] + " is " + release->second.str() : "";
  }
  const int named = architecture_in(sighting.values);
  const int* listed = first_of(evidence.architectures, [&](int sm) {
    return proof.size() == 1 && (proof[0] == "listed" ? sm == named : sm < named);
  });
  return listed == nullptr
             ? ""
             : "the build tree's list of architectures holds " + std::to_string(*listed);
}

class Explainer {
 public:
  Explainer(const Reading& reading, const Evidence& evidence)
      : reading_(reading), evidence_(evidence), found_(evidence.found) {
    found_.merge(judge_told(reading, evidence));
  }

  Verdict run() {
    std::vector<const Sighting*> chosen = with_role(Role::Cause);
    const std::vector<const Sighting*> echoes = with_role(Role::Echo);
    if (chosen.empty() && !echoes.empty()) chosen = {echoes[0]};
    const std::vector<const Sighting*> endings = with_role(Role::Ending);
    if (chosen.empty()) chosen = closest_family(endings.empty() ? 0 : endings.back()->line_start);
    if (chosen.empty() && !endings.empty()) chosen = {endings.back()};
    std::vector<const Symptom*> explained;
    Strings folded;
    for (const Sighting* sighting : chosen) {
      const bool is_repeat =
          any_of(explained, [&](const Symptom* each) { return each == sighting->symptom; });
      if (!is_repeat && explained.size() < kMostSymptoms) {
        explain_one(*sighting, explained.empty());
        explained.push_back(sighting->symptom);
      } else if (!is_repeat || !confirm(*sighting)) {
        add_unique(folded, sighting->words);
      }
    }
    for (const Sighting* echo : echoes) {
      if (echo != chosen[0]) add_unique(folded, echo->words);
    }
    if (verdict_.findings.empty()) not_recognised();
    if (!endings.empty() && endings.back()->line_start > chosen.back()->line_start)
      doubt_all(*endings.back());
    std::stable_partition(verdict_.findings.begin(), verdict_.findings.end(),
                          [](const Finding& each) { return each.confirmed; });
    erase_if(folded, [&](const std::string& words) { return words == chosen[0]->words; });
    folded.resize(std::min(folded.size(), kMostSymptoms));
    for (const std::string& words : folded) verdict_.findings[0].with("then", words);
    return verdict_;
  }

 private:
  [[nodiscard]] std::vector<const Sighting*> with_role(Role role) const {
    std::vector<const Sighting*> sightings;
    for (const Sighting& each : reading_.sightings) {
      if (each.symptom->role == role) sightings.push_back(&each);
    }
    return sightings;
  }

  /// At most one. The narrower families stand first in messages.txt.
  [[nodiscard]] std::vector<const Sighting*> closest_family(size_t from) const {
    std::vector<const Sighting*> best;
    for (const Sighting* each : with_role(Role::Family)) {
      if (each->line_start >= from && (best.empty() || each->rank < best[0]->rank)) best = {each};
    }
    return best;
  }

  void add(Finding finding, const Sighting& sighting) {
    if (any_of(verdict_.findings,
               [&](const Finding& each) { return each.message == finding.message; }))
      return;
    finding.details.insert(finding.details.begin(), {"explains", sighting.words});
    verdict_.add(finding);
  }

  /// A directory that holds the library may be on the wrong variable.
  [[nodiscard]] Finding with_its_mistakes(Finding finding) const {
    for (const Finding& mistake : found_.findings) {
      const bool is_related =
          mistake.id == Id::SearchPathMistake && finding.id != mistake.id &&
          any_of(mistake.fix.steps, [&](const Step& step) {
            return any_of(finding.fix.steps, [&](const Step& own) { return own == step; });
          });
      if (is_related) finding.with("also", mistake.message);
    }
    return finding;
  }

  /// Null if the examination found nothing that would cause the message.
  [[nodiscard]] const Finding* found_for(const Sighting& sighting) const {
    for (const Id id : sighting.symptom->sought) {
      const Finding* finding = first_of(found_.findings, [&](const Finding& each) {
        return each.id == id && (each.severity != Severity::Note || is_about_compiling(id)) &&
               is_about(each, sighting.values);
      });
      if (finding != nullptr) return finding;
    }
    return nullptr;
  }

  bool confirm(const Sighting& sighting) {
    const Finding* finding = found_for(sighting);
    if (finding == nullptr || !finding->confirmed) return false;
    add(with_its_mistakes(*finding), sighting);
    return true;
  }

  void explain_one(const Sighting& sighting, bool is_first) {
    if (confirm(sighting)) return;
    const Symptom& symptom = *sighting.symptom;
    Verdict guesses;
    if (symptom.driver_code != 0) {
      Machine failed = evidence_.machine;
      failed.windows = failed.windows || reading_.is_from_windows;
      failed.driver = {};
      failed.driver.state = DriverState::Failed;
      failed.driver.code = symptom.driver_code;
      check_driver_health(failed, guesses);
      guesses.findings[0].with("to tell", "gpustack-doctor, on that machine, asks the driver");
    }
    const auto text = [&](const std::string& words, bool is_command) {
      return filled_in(words, sighting.values, reading_, evidence_, is_command);
    };
    for (const Guess& guess : symptom.guesses)
      guesses.add(guess.id, text(guess.message, false), text(guess.fix, true))
          .with("to tell", text(guess.to_tell, true));
    const std::string proof = proof_of(sighting, evidence_);
    if (!is_first || !proof.empty()) guesses.findings.resize(1);
    for (Finding& finding : guesses.findings) {
      finding.confirmed = !proof.empty();
      if (finding.confirmed)
        finding.details = {{symptom.proof[0] == "stated" ? "proof" : "here", proof}};
      add(finding, sighting);
    }
    const Finding* doubted = found_for(sighting);
    if (is_first && proof.empty() && doubted != nullptr) add(*doubted, sighting);
  }

  void doubt_all(const Sighting& ending) {
    for (Finding& finding : verdict_.findings) finding.confirmed = false;
    verdict_.findings[0].with("but",
                              "the program went on, and ended with another error: " + ending.words);
  }

  void not_recognised() {
    const std::vector<const Sighting*> noise = with_role(Role::Noise);
    Finding& finding =
        verdict_.add(Id::NotRecognised,
                     noise.empty() ? "no message in this text is one that GpuStack knows"
                                   : "the only messages here that GpuStack knows are harmless, and "
                                     "are printed when all is well too",
                     "give it the whole output, from the first error on; or examine what failed: "
                     "gpustack-doctor PATH");
    if (!noise.empty()) finding.with("harmless", noise[0]->words);
  }

  const Reading& reading_;
  const Evidence& evidence_;
  Verdict found_;
  Verdict verdict_;
};

}  // namespace

Verdict explain(const Reading& reading, const Evidence& evidence) {
  return Explainer(reading, evidence).run();
}

}  // namespace gpustack
