#include "base/ranges.h"
#include "doctor/explain/bearing_rules.h"
#include "doctor/explain/name_rules.h"
#include "doctor/explain/wording.h"
#include "rules/driver_rules.h"

namespace gpustack {
namespace {

constexpr size_t kMostMeanings = 3;

using Messages = std::vector<const FoundMessage*>;

/// What the evidence says of a meaning's first guess.
struct Proof {
  Detail fact;  ///< With no text if it says nothing.
  bool holds = false;
};

Proof proof_of(const FoundMessage& message, const Evidence& evidence) {
  const Strings& proof = message.meaning->proof;
  if (proof == Strings{"stated"})
    return {{"proof", "the program's own check found it, where it ran"}, true};
  if (proof.size() == 2) {
    const auto known = evidence.releases.find(proof[0]);
    if (known == evidence.releases.end()) return {};
    const KnownRelease& release = known->second;
    return {{release.origin, proof[0] + " is " + release.version.str()},
            release.version >= parse_version(proof[1])};
  }
  const int named = architecture_in(message.values);
  const int* listed = first_of(evidence.architectures, [&](int sm) {
    return proof == Strings{"listed"} ? sm == named
                                      : proof == Strings{"lower-listed"} && sm < named;
  });
  if (listed == nullptr) return {};
  return {{"here", "the build tree's list of architectures holds " + std::to_string(*listed)},
          true};
}

/// A finding that bears on a message.
struct Suspect {
  Finding finding;
  Bearing bearing = Bearing::None;
  bool is_of_the_text = false;  ///< It holds for the machine that the text is from.

  [[nodiscard]] bool confirms() const { return is_of_the_text && bearing >= Bearing::Same; }
};

/// The answer's order.
enum class Rank : uint8_t { Confirmed, Likely, Guess, Unlikely, Survived, Unrelated };

class Explainer {
 public:
  Explainer(const ScannedText& scanned, const Evidence& evidence)
      : scanned_text_(scanned), evidence_(evidence), stated_(check_text_facts(evidence)) {}

  Verdict run() {
    const Messages chosen = chosen_messages();
    const bool ends_otherwise = chosen.empty() || is_survived(*chosen[0]);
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
    for (const FoundMessage* echo : with_role(Role::Echo)) add_unique(folded, echo->words);
    erase_if(folded, [&](const std::string& words) { return words == chosen[0]->words; });
    folded.resize(std::min(folded.size(), kMostMeanings));
    add_other_errors(ends_otherwise ? nullptr : chosen[0]);
    if (ends_otherwise) explain_the_end(chosen.empty());

    std::stable_sort(answers_.begin(), answers_.end(),
                     [](const Answer& a, const Answer& b) { return a.rank < b.rank; });
    Verdict verdict;
    for (const Answer& answer : answers_) verdict.add(answer.finding);
    Finding* leading = first_of(verdict.findings, [](const Finding& each) {
      return !each.details.empty() && each.details[0].label == "explains";
    });
    for (const std::string& words : leading == nullptr ? Strings() : folded)
      leading->with("then", words);
    return verdict;
  }

 private:
  struct Answer {
    Rank rank;
    Finding finding;
  };

  [[nodiscard]] Messages with_role(Role role) const {
    Messages messages;
    for (const FoundMessage& each : scanned_text_.messages) {
      if (each.meaning->role == role) messages.push_back(&each);
    }
    return messages;
  }

  [[nodiscard]] bool is_survived(const FoundMessage& message) const {
    return was_survived(message, scanned_text_);
  }

  [[nodiscard]] bool ends_with_a_known_error() const {
    return any_of(scanned_text_.messages, [&](const FoundMessage& each) {
      return each.meaning->role != Role::Fact && each.meaning->role != Role::Noise &&
             each.last_line_start >= scanned_text_.traceback.chain_start;
    });
  }

  /// A program that tries several files prints an error for each, and most of them do not matter.
  [[nodiscard]] Messages confirmed_first(Messages messages) const {
    std::stable_partition(messages.begin(), messages.end(), [&](const FoundMessage* each) {
      return !is_survived(*each) &&
             any_of(suspects_for(*each), [](const Suspect& one) { return one.confirms(); });
    });
    return messages;
  }

  /// Of vaguer messages, one is enough.
  [[nodiscard]] Messages best_of(Messages messages) const {
    messages = confirmed_first(messages);
    messages.resize(std::min<size_t>(messages.size(), 1));
    return messages;
  }

  /// Those that the program did not survive come first.
  [[nodiscard]] Messages chosen_messages() const {
    // The narrower families stand first in messages.txt.
    Messages families = with_role(Role::Family);
    std::stable_sort(
        families.begin(), families.end(),
        [](const FoundMessage* a, const FoundMessage* b) { return a->rank < b->rank; });
    Messages endings = with_role(Role::Ending);
    std::reverse(endings.begin(), endings.end());
    const auto fatal = [&](const Messages& messages) {
      return filtered(messages, [&](const FoundMessage* each) { return !is_survived(*each); });
    };
    const auto survived = [&](const Messages& messages) {
      return filtered(messages, [&](const FoundMessage* each) { return is_survived(*each); });
    };
    Messages chosen = confirmed_first(fatal(with_role(Role::Cause)));
    for (const Messages& vaguer : {with_role(Role::Echo), families, endings}) {
      if (chosen.empty()) chosen = best_of(fatal(vaguer));
    }
    append(chosen, survived(with_role(Role::Cause)));
    return chosen.empty() ? best_of(with_role(Role::Echo)) : chosen;
  }

  /// The closest first, and among equals in the order in which the message seeks them.
  [[nodiscard]] std::vector<Suspect> suspects_for(const FoundMessage& message) const {
    // No PATH names the host of a container.
    const bool is_from_here = message.is_about_a_host ? evidence_.origin == Origin::Seen
                                                      : evidence_.origin != Origin::Unknown;
    std::vector<Suspect> suspects;
    for (const Verdict* verdict : {&stated_, &evidence_.found}) {
      for (const Finding& finding : verdict->findings) {
        const Bearing bearing = bearing_of(finding, message, scanned_text_, evidence_);
        if (bearing != Bearing::None)
          suspects.push_back(
              {finding, bearing, verdict == &stated_ || (is_from_here && finding.confirmed)});
      }
    }
    const std::vector<Id>& sought = message.meaning->sought;
    const auto order = [&](const Suspect& each) {
      return std::make_tuple(!each.confirms(), each.finding.severity != Severity::Error,
                             each.bearing != Bearing::SamePackage,
                             std::find(sought.begin(), sought.end(), each.finding.id));
    };
    std::stable_sort(suspects.begin(), suspects.end(),
                     [&](const Suspect& a, const Suspect& b) { return order(a) < order(b); });
    return suspects;
  }

  [[nodiscard]] bool is_answered(const Finding& finding) const {
    return any_of(answers_,
                  [&](const Answer& each) { return each.finding.message == finding.message; });
  }

  /// `stops_the_gpu`: the examination alone calls it an error.
  void add(Finding finding, const FoundMessage& message, Rank rank, bool stops_the_gpu = false) {
    if (is_answered(finding)) return;
    finding.details.insert(finding.details.begin(), {"explains", message.words});
    if (is_survived(message)) {
      const std::string& exception = scanned_text_.traceback.exception;
      // A program that finds itself on the CPU says so with one of these, in its own words.
      const bool may_be_a_check = has({"AssertionError", "RuntimeError"}, exception);
      rank = stops_the_gpu && may_be_a_check ? Rank::Likely : Rank::Survived;
      finding.with("but", "the program went on, and ended with another error" +
                              (exception.empty() ? "" : ": " + exception));
    }
    finding.confirmed = rank == Rank::Confirmed;
    answers_.push_back({rank, finding});
  }

  /// A directory that holds the library may be on the wrong variable.
  [[nodiscard]] Finding with_its_mistakes(Finding finding) const {
    for (const Finding& mistake : evidence_.found.findings) {
      const bool is_related =
          mistake.id == Id::SearchPathMistake && finding.id != mistake.id &&
          any_of(mistake.fix.steps, [&](const Step& step) { return has(finding.fix.steps, step); });
      if (is_related) finding.with("also", mistake.message);
    }
    return finding;
  }

  bool confirm(const FoundMessage& message) {
    const std::vector<Suspect> suspects = suspects_for(message);
    if (suspects.empty() || !suspects[0].confirms()) return false;
    // The text shows that what was only possible has happened.
    Finding finding = with_its_mistakes(suspects[0].finding);
    const bool stops_the_gpu = finding.weight() == Severity::Error &&
                               !starts_with(finding.message, kUnknownProgram) &&
                               !ends_with_a_known_error();
    finding.is_only_possible = false;
    add(finding.waived ? finding : finding.as(Severity::Error), message, Rank::Confirmed,
        stops_the_gpu);
    return true;
  }

  /// The closest finding that does not confirm.
  void offer_suspect(const FoundMessage& message) {
    const std::vector<Suspect> suspects = suspects_for(message);
    if (suspects.empty()) return;
    const Suspect& first = suspects[0];
    Finding finding = first.finding;
    finding.with(
        "to tell",
        first.is_of_the_text ? "mend it and try again; the text does not show that it is the cause"
        : message.is_about_a_host ? "this holds if this machine is the container's host"
                                  : "this holds if the text is from this machine, and from what it "
                                    "examined; name what failed as a PATH");
    const bool is_likely = first.is_of_the_text ? finding.severity == Severity::Error
                                                : first.bearing == Bearing::SamePackage ||
                                                      (first.bearing == Bearing::Same &&
                                                       message.values.count("library") != 0 &&
                                                       finding.subject != Subject::NoLocalGpu);
    add(finding, message, is_likely ? Rank::Likely : Rank::Unlikely);
  }

  [[nodiscard]] std::vector<Finding> guesses_for(const FoundMessage& message) const {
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
    for (const Guess& guess : meaning.guesses) {
      const bool needs_evidence = guess.id == Id::NotTheStack;
      const std::string evidence = !needs_evidence ? "" : evidence_of_no_fault(message);
      // Such a meaning has one guess for each case.
      if (meaning.proof == Strings{"unrelated"} &&
          needs_evidence == evidence_of_no_fault(message).empty())
        continue;
      guesses.add(guess.id, text(guess.message, false), text(guess.fix, true))
          .with(kEvidenceLabel, evidence)
          .with("to tell", text(guess.to_tell, true));
    }
    return guesses.findings;
  }

  /// Why the stack is not at fault; empty if that is only a guess.
  [[nodiscard]] std::string evidence_of_no_fault(const FoundMessage& message) const {
    const Meaning& meaning = *message.meaning;
    if (meaning.proof == Strings{"unrelated"})
      return scanned_text_.speaks_of_gpu || !scanned_text_.frameworks.empty()
                 ? ""
                 : "nothing in the text is about CUDA";
    return meaning.role == Role::Cause && meaning.guesses.size() == 1
               ? "the message itself names the cause"
               : "";
  }

  /// Returns the facts that ruled any out.
  Strings drop_ruled_out(std::vector<Finding>& guesses, const FoundMessage& message) const {
    Strings facts;
    std::vector<Finding> kept;
    std::vector<Finding> doubted;
    for (Finding& guess : guesses) {
      const Objection objection = objection_to(guess.id, message, evidence_);
      if (objection.is_decisive) {
        add_unique(facts, objection.fact);
      } else {
        (objection.fact.empty() ? kept : doubted).push_back(guess.with("but", objection.fact));
      }
    }
    guesses = kept.empty() ? doubted : kept;
    return facts;
  }

  void explain_one(const FoundMessage& message, bool is_first) {
    const std::optional<Finding> dated = check_name(message, evidence_.releases);
    if (dated) add(*dated, message, dated->confirmed ? Rank::Confirmed : Rank::Guess);
    if ((dated && (dated->id == Id::ApiRemoved || dated->confirmed)) || confirm(message)) return;
    std::vector<Finding> guesses = guesses_for(message);
    const Proof proof = proof_of(message, evidence_);
    if (proof.holds) {
      guesses[0].details = {proof.fact};
      add(guesses[0], message, Rank::Confirmed);
      return;
    }
    if (!proof.fact.text.empty()) guesses.erase(guesses.begin());
    Strings facts = drop_ruled_out(guesses, message);
    if (!proof.fact.text.empty()) facts.push_back(proof.fact.text);
    if (!is_first && !guesses.empty()) guesses.resize(1);
    offer_suspect(message);
    for (const Finding& guess : guesses) add(guess, message, Rank::Guess);
    if (!guesses.empty()) return;
    Finding rest{Id::NotRecognised, Severity::Error,
                 "the message is known, but the facts rule out its usual cause",
                 "check that the PATH, the shell and the container are those in which it failed"};
    add(rest.with("ruled out", join(facts, "; ")), message, Rank::Unlikely);
  }

  /// The errors that no message has claimed. `cause` is the first message; null if there is none.
  void add_other_errors(const FoundMessage* cause) {
    const bool is_vague = cause == nullptr || cause->meaning->role > Role::Echo;
    for (Finding finding :
         evidence_.has_subject ? evidence_.found.findings : std::vector<Finding>()) {
      const bool is_close = shares_a_package(finding, scanned_text_, evidence_);
      const bool has_no_gpu = finding.subject == Subject::NoLocalGpu;
      const bool counts = finding.severity == Severity::Error ||
                          (finding.severity == Severity::Warning && is_close && cause == nullptr);
      // Much fails on a machine with no GPU for other reasons.
      if (!counts || is_answered(finding) || starts_with(finding.message, kUnknownProgram) ||
          (has_no_gpu && !is_vague))
        continue;
      finding.confirmed = false;
      finding.with("to tell", "mend it and try again; the text does not show that it is the cause");
      const bool is_likely = is_vague && !has_no_gpu && finding.severity == Severity::Error &&
                             evidence_.origin != Origin::Unknown;
      answers_.insert(is_close ? answers_.begin() : answers_.end(),
                      {is_likely ? Rank::Likely : Rank::Unrelated, finding});
    }
  }

  /// For a text whose last error is no message that is known.
  void explain_the_end(bool has_no_message) {
    const Traceback& traceback = scanned_text_.traceback;
    const bool is_in_gpu_code =
        traceback.speaks_of_gpu || any_of(evidence_.packages, [&](const ExaminedPackage& each) {
          return has(each.folders, traceback.raised_in);
        });
    const bool has_likely_cause =
        any_of(answers_, [](const Answer& each) { return each.rank == Rank::Likely; });
    if (has_likely_cause || (!has_no_message && (traceback.exception.empty() || is_in_gpu_code)))
      return;
    const bool was_examined = evidence_.has_subject && evidence_.origin != Origin::Unknown;
    const bool is_sound =
        was_examined && evidence_.found.unexamined.empty() &&
        !any_of(answers_, [](const Answer& each) {
          return each.rank == Rank::Unrelated && each.finding.subject != Subject::NoLocalGpu;
        });
    Finding finding = not_recognised(has_no_message, was_examined);
    if (!traceback.exception.empty() && !is_in_gpu_code && is_sound && traceback.has_frames) {
      finding = {Id::NotTheStack, Severity::Error,
                 "the program ended with " + traceback.exception + ", an ordinary Python error",
                 "read the last lines of the traceback, and correct the code or its input"};
      finding.with(
          kEvidenceLabel,
          "it was raised outside the GPU packages, and no fault that was found explains it");
      finding.confirmed = false;
    }
    answers_.push_back({Rank::Guess, finding});
  }

  [[nodiscard]] Finding not_recognised(bool has_no_message, bool was_examined) const {
    const Messages noise = with_role(Role::Noise);
    const std::string& exception = scanned_text_.traceback.exception;
    Finding finding{
        Id::NotRecognised, Severity::Error,
        !exception.empty()
            ? "the program ended with " + exception + ", in words that GpuStack does not know"
        : noise.empty()
            ? "no message in this text is one that GpuStack knows"
            : "the only messages here that GpuStack knows are harmless, and are printed "
              "when all is well too",
        evidence_.origin == Origin::Seen || !has_no_message
            ? "read the program's own last error; gpustack-doctor PATH examines what failed"
        : was_examined ? "give it the whole output, from the first error on"
                       : "give it the whole output, from the first error on, and name what failed: "
                         "gpustack-doctor explain TEXT PATH"};
    if (!noise.empty()) finding.with("harmless", noise[0]->words);
    return finding;
  }

  const ScannedText& scanned_text_;
  const Evidence& evidence_;
  const Verdict stated_;
  std::vector<Answer> answers_;
};

}  // namespace

Verdict explain(const ScannedText& scanned, const Evidence& evidence) {
  return Explainer(scanned, evidence).run();
}

}  // namespace gpustack
