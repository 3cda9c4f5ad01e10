#pragma once

#include "doctor/explain/facts.h"

#include "facts.h"

// How the tests of `explain` give it a text.
namespace gpustack::facts {

inline ScannedText read(const std::string& text) {
  Scanner scanner;
  for (size_t at = 0; at < text.size(); at += 1000)
    scanner.feed(std::string_view(text).substr(at, 1000));
  return scanner.finish();
}

inline Verdict explained(const std::string& text, Evidence evidence = {}) {
  const ScannedText scanned = read(text);
  evidence.text_facts = facts_in(scanned);
  for (const auto& [key, release] : releases_in(evidence.text_facts))
    evidence.releases[key] = release;
  if (evidence.machine.driver.state == DriverState::NotConsulted && evidence.machine.gpus.empty()) {
    evidence.machine = machine("", evidence.text_facts.driver);
    evidence.machine.gpus = evidence.text_facts.gpus;
  }
  return explain(scanned, evidence);
}

/// The ids in order, each with "!" if it is confirmed.
inline std::string outline(const std::string& text, const Evidence& evidence = {}) {
  return join(
      mapped(explained(text, evidence).findings,
             [](const Finding& each) {
               return row_of(each.id).name +
                      std::string(each.confirmed && each.id != Id::NotRecognised ? "!" : "");
             }),
      " ");
}

/// All that a reader is shown.
inline std::string shown(const Verdict& verdict) {
  std::string text;
  for (const Finding& finding : verdict.findings) {
    text += finding.message + "\n" + finding.fix.text() + "\n";
    for (const Detail& detail : finding.details) text += detail.label + " " + detail.text + "\n";
  }
  return text;
}

}  // namespace gpustack::facts
