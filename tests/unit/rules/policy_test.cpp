#include "model/policy.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

constexpr Severity kNote = Severity::Note;
constexpr Severity kWarning = Severity::Warning;
constexpr Severity kError = Severity::Error;

/// `traits` are words: build, native, enabling, strict, and all to waive everything.
Policy policy_of(const std::string& traits) {
  Policy policy;
  policy.for_build = contains(traits, "build");
  policy.native = contains(traits, "native");
  policy.enabling_cuda = contains(traits, "enabling");
  policy.strict = contains(traits, "strict");
  if (contains(traits, "all")) policy.waivers.add_all();
  return policy;
}

Verdict verdict_with(Severity severity, Id id, Subject subject = Subject::Build,
                     Standing standing = Standing::InUse) {
  Verdict verdict;
  verdict.add(id, "message", "fix").as(severity).about(subject).standing = standing;
  return verdict;
}

TEST(Policy, AWaivedFindingStaysAsANote) {
  const struct {
    Severity severity;
    Id id;
    Policy policy;
    Expected expected;
  } rows[] = {
      {kError, Id::DriverTooOld, waiving(Id::DriverTooOld), "waived note driver-too-old"},
      {kWarning, Id::DriverTooOld, policy_of("all"), "waived note driver-too-old"},
      {kWarning, Id::DriverTooOld, policy_of("all strict"), "waived note driver-too-old"},
      {kError, Id::DriverTooOld, waiving(Id::DriverStub), "error driver-too-old"},
      {kNote, Id::ReleaseUnknown, policy_of("all"), "note release-unknown"},
      {kError, Id::LibraryNotFound, policy_of("all"), "error library-not-found"},
      {kError, Id::LibraryNotFound, waiving(Id::LibraryNotFound), "error library-not-found"},
  };
  for (const auto& row : rows) {
    const Verdict verdict = verdict_with(row.severity, row.id);
    expect(under(row.policy, verdict), row.expected);
    EXPECT_EQ(blocks(verdict, row.policy), starts_with(row.expected.patterns, "error"))
        << row.expected.line;
  }
}

TEST(Policy, ABuildAsksLittleOfTheMachineThatItIsMadeOn) {
  const struct {
    Subject subject;
    const char* traits;
    Severity heaviest;
  } rows[] = {
      {Subject::Build, "build", kError},
      {Subject::Compiler, "build", kNote},
      {Subject::Compiler, "build native", kNote},
      {Subject::Compiler, "build enabling", kError},
      {Subject::Loading, "build", kWarning},
      {Subject::Loading, "build native enabling", kWarning},
      {Subject::LocalGpu, "build enabling", kWarning},
      {Subject::LocalGpu, "build native", kError},
      {Subject::NoLocalGpu, "build enabling", kNote},
      {Subject::NoLocalGpu, "build native", kError},
      {Subject::Build, "", kError},
      {Subject::Compiler, "", kError},
      {Subject::Loading, "", kError},
      {Subject::LocalGpu, "", kError},
      {Subject::NoLocalGpu, "", kError},
  };
  for (const auto& row : rows) {
    SCOPED_TRACE(&row - rows);
    const Policy policy = policy_of(row.traits);
    for (const Severity severity : {kNote, kWarning, kError}) {
      const Verdict verdict = verdict_with(severity, Id::GpuUnsupported, row.subject);
      const Severity expected = std::min(severity, row.heaviest);
      EXPECT_EQ(weight(verdict.findings[0], policy), expected);
      EXPECT_EQ(blocks(verdict, policy), expected == kError);
      EXPECT_EQ(under(policy, verdict).findings.at(0).severity, expected);
    }
  }
}

TEST(Policy, StrictnessSparesNotesAndTheBuildersOwnGpu) {
  const struct {
    Severity severity;
    Subject subject;
    Expected expected;
  } rows[] = {
      {kWarning, Subject::Build, "error gpu-ptx-only: *// strict *GPUSTACK_STRICT"},
      {kWarning, Subject::Loading, "error gpu-ptx-only"},
      {kError, Subject::Loading, "error gpu-ptx-only: *// strict"},
      {kWarning, Subject::LocalGpu, "warning gpu-ptx-only"},
      {kError, Subject::LocalGpu, "warning gpu-ptx-only"},
      {kError, Subject::NoLocalGpu, "note gpu-ptx-only"},
      {kError, Subject::Compiler, "note gpu-ptx-only"},
      {kNote, Subject::Build, "note gpu-ptx-only"},
      {kError, Subject::Build, "error gpu-ptx-only: *// about"},
  };
  const Policy strict = policy_of("build strict");
  for (const auto& row : rows) {
    const Verdict verdict = verdict_with(row.severity, Id::GpuPtxOnly, row.subject);
    expect(under(strict, verdict), row.expected);
    EXPECT_EQ(blocks(verdict, strict), blocks(verdict, policy_of("build"))) << row.expected.line;
  }
}

TEST(Policy, ACopyThatWasPassedOverIsOnlyANote) {
  const Verdict verdict =
      verdict_with(kError, Id::LibraryDamaged, Subject::Build, Standing::PassedOver);
  for (const char* traits : {"", "build", "build strict", "build all"}) {
    expect(under(policy_of(traits), verdict),
           "note library-damaged: a copy was passed over: message => none is needed");
    EXPECT_FALSE(blocks(verdict, policy_of(traits))) << traits;
  }
}

TEST(Policy, AnOptionalLibraryIsANoteIfAbsentAndAWarningIfBroken) {
  const struct {
    Id id;
    Subject subject;
    const char* traits;
    Expected expected;
  } rows[] = {
      {Id::LibraryNotFound, Subject::Build, "build", "note library-not-found: *goes on without"},
      {Id::LibraryNotFound, Subject::Build, "build strict", "note library-not-found: *goes on"},
      {Id::VersionUnsatisfied, Subject::Build, "build strict",
       "note version-unsatisfied: *goes on"},
      {Id::LibraryDamaged, Subject::Build, "build", "warning library-damaged: *goes on without"},
      {Id::LibraryDamaged, Subject::Build, "build strict",
       "error library-damaged: *// optional without GPUSTACK_STRICT*; strict"},
      {Id::LibraryDamaged, Subject::Build, "build all", "waived note library-damaged: *// about"},
      {Id::GpuUnsupported, Subject::LocalGpu, "build native strict",
       "warning gpu-unsupported: *goes on without"},
      {Id::GpuUnsupported, Subject::LocalGpu, "build", "warning gpu-unsupported: *// about"},
      {Id::OptionInvalid, Subject::Build, "build", "error option-invalid: *// about"},
  };
  for (const auto& row : rows) {
    const Verdict verdict = verdict_with(kError, row.id, row.subject, Standing::LeftOut);
    expect(under(policy_of(row.traits), verdict), row.expected);
    EXPECT_FALSE(blocks(verdict, policy_of(row.traits))) << row.expected.line;
  }
}

TEST(Policy, AnyOneFindingBlocksAVerdict) {
  EXPECT_FALSE(blocks(Verdict(), {}));
  Verdict verdict = verdict_with(kError, Id::LibraryDamaged);
  verdict.add(Id::CudaVersionMismatch, "message", "fix");
  EXPECT_TRUE(blocks(verdict, waiving(Id::LibraryDamaged)));
  EXPECT_TRUE(blocks(verdict, waiving(Id::CudaVersionMismatch)));
  EXPECT_FALSE(blocks(verdict, policy_of("all")));
}

TEST(Policy, TheHeaviestFindingOfACauseStandsForTheRest) {
  const struct {
    Severity first;
    const char *first_cause, *second_cause;
    Standing second;
    Policy policy;
    Expected expected;
  } rows[] = {
      {kError, "x", "x", Standing::InUse, {}, "error driver-too-old: A => a // also B; about"},
      {kWarning, "x", "x", Standing::InUse, {}, "error ptx-too-new: B => b // also A; about"},
      {kWarning, "x", "x", Standing::InUse, policy_of("strict"),
       "error ptx-too-new: B => b // also A; about"},
      {kError, "x", "y", Standing::InUse, {}, "error driver-too-old\nerror ptx-too-new"},
      {kError, "", "", Standing::InUse, {}, "error driver-too-old\nerror ptx-too-new"},
      {kError, "x", "x", Standing::PassedOver, {}, "error driver-too-old\nnote ptx-too-new"},
      {kError, "x", "x", Standing::LeftOut, {}, "error driver-too-old\nwarning ptx-too-new"},
      {kError, "x", "x", Standing::InUse, waiving(Id::DriverTooOld),
       "waived note driver-too-old\nerror ptx-too-new: B => b // about"},
      {kError, "x", "x", Standing::InUse, waiving(Id::PtxTooNew),
       "error driver-too-old: A => a // about\nwaived note ptx-too-new"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    verdict.add(Id::DriverTooOld, "A", "a").as(row.first).caused_by(row.first_cause);
    verdict.add(Id::PtxTooNew, "B", "b").caused_by(row.second_cause).standing = row.second;
    expect(under(row.policy, verdict), row.expected);
  }
}

TEST(Policy, FoldingLosesNoMessage) {
  Verdict verdict;
  verdict.add(Id::GpuPtxOnly, "A", "a").caused_by("x").with("code", "compute_80");
  verdict.add(Id::GpuPtxOnly, "B", "b").caused_by("x");
  verdict.add(Id::PtxTooNew, "C", "c").caused_by("x");
  expect(under({}, verdict), "error ptx-too-new: C => c // also A; also B; about");
}

TEST(Blame, AnErrorTakesTheBlameForItsEffectsButNotForNotes) {
  const struct {
    Severity severity;
    Id cause;
    bool for_all;
    Expected expected;
  } rows[] = {
      {kError, Id::LibraryShadowed, true,
       "error library-shadowed: *// also B; also C; about\nnote release-unknown"},
      {kError, Id::LibraryShadowed, false,
       "error library-shadowed: *// also C; about\nerror library-damaged\nnote release-unknown"},
      {kWarning, Id::LibraryShadowed, true,
       "warning library-shadowed\nerror library-damaged\nwarning gpu-ptx-only\nnote "
       "release-unknown"},
      {kError, Id::DriverStub, true,
       "error library-shadowed\nerror library-damaged\nwarning gpu-ptx-only\nnote release-unknown"},
  };
  for (const auto& row : rows) {
    Verdict verdict = verdict_with(row.severity, Id::LibraryShadowed);
    verdict.add(Id::LibraryDamaged, "B", "b");
    verdict.add(Id::GpuPtxOnly, "C", "c");
    verdict.add(Id::ReleaseUnknown, "D", "d");
    if (row.for_all) {
      verdict.blame(row.cause);
    } else {
      verdict.blame(row.cause, {Id::GpuPtxOnly, Id::ReleaseUnknown});
    }
    expect(under({}, verdict), row.expected);
  }
}

TEST(Blame, TheEffectsOfAnEffectGoToTheFirstCause) {
  Verdict verdict = verdict_with(kError, Id::LibraryPartsMixed);
  verdict.add(Id::CudaVersionMismatch, "B", "b");
  verdict.add(Id::GpuUnsupported, "C", "c");
  verdict.blame(Id::LibraryPartsMixed, {Id::CudaVersionMismatch});
  verdict.blame(Id::CudaVersionMismatch, {Id::GpuUnsupported});
  expect(under({}, verdict), "error library-parts-mixed: *// also B; also C; about");
  expect(under(waiving(Id::LibraryPartsMixed), verdict),
         "waived note library-parts-mixed\nerror cuda-version-mismatch: *// also C; about");
}

}  // namespace
}  // namespace gpustack::facts
