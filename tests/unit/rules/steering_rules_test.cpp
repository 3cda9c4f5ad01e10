#include "rules/steering_rules.h"

#include "facts.h"
#include "rules/architecture_choice.h"

namespace gpustack::facts {
namespace {

enum Circumstance : uint8_t { kFree = 0, kBound = 1, kPerSource = 2, kAmongOthers = 4, kCxx14 = 8 };

/// Such as "80-real launcher", for a tree whose list is 80-real.
std::string fitted_for_a100(const std::string& architectures, const std::string& flags, int how) {
  TargetGroup target;
  target.architectures = architectures;
  target.flags = flags;
  target.has_source_flags = (how & kPerSource) != 0;
  const TargetFit fit = fit_target(target, {{{80, 0, true, false}}, (how & kBound) != 0},
                                   toolkit("13.0"), (how & kCxx14) != 0, (how & kAmongOthers) != 0);
  return trim(fit.architectures + (fit.needs_launcher ? " launcher " : " ") + fit.old_standard);
}

TEST(Steering, ATargetKeepsWhatFits) {
  const struct {
    const char *architectures, *flags;
    int how;
    const char* expected;
  } rows[] = {{"75;86", "", kFree, ""},
              {"75;86", "", kBound, "80-real"},
              {"35;86", "", kFree, "80-real"},
              {"OFF", "", kFree, "80-real"},
              {"OFF", "$<$<BOOL:1>:-arch=sm_86>", kBound, ""},
              {"$<IF:1,86,90>", "", kBound, ""},
              {"80-real", "-arch=sm_86", kFree, "OFF"},
              {"80-real", "-arch=sm_86", kBound, "80-real launcher"},
              {"80-real", "-arch=sm_35", kFree, "80-real launcher"},
              {"80-real", "-gencode arch=compute_90a,code=sm_90a", kBound, ""},
              {"OFF", "-arch=sm_89", kBound | kPerSource, ""},
              {"OFF", "-arch=sm_35", kBound | kPerSource, "80-real launcher"},
              {"90", "", kBound | kAmongOthers, ""},
              {"75;90", "", kBound | kAmongOthers, "80-real"},
              {"80-real", "-Xcompiler -flto", kFree, "launcher"},
              {"80-real", "-std=c++14", kFree, "launcher"},
              {"80-real", "-std=c++17", kCxx14, ""},
              {"80-real", "-std=c++11", kCxx14, "launcher C++11"}};
  for (const auto& row : rows) {
    EXPECT_EQ(fitted_for_a100(row.architectures, row.flags, row.how), row.expected)
        << row.architectures << " " << row.flags << " " << row.how;
  }
}

TEST(Steering, EachReplacedSettingIsNotedOnce) {
  Verdict verdict;
  report_replaced({{"X", "a", "b"}, {"X", "a", "b"}}, verdict);
  expect(verdict, "note setting-replaced: the project sets X to a, and the build takes b");
}

TEST(Steering, OnlyAFailedCheckOfThatThingIsItsCause) {
  const std::string log =
      "  nvcc fatal   : Unsupported gpu architecture 'sm_50'\n  a.c:1: error: no pthread_create\n"
      "  /usr/bin/ld: cannot find -lnccl\n  /usr/local/cuda/bin/nvcc -c a.cu\n"
      "  /home/me/cuda-work/nccl-tests/b.c:1: error: no strlcpy\n";
  EXPECT_EQ(complaint_in_log(log, "CUDA"), "nvcc fatal   : Unsupported gpu architecture 'sm_50'");
  EXPECT_EQ(complaint_in_log(log, "NCCL"), "/usr/bin/ld: cannot find -lnccl");
  EXPECT_EQ(complaint_in_log(log, "CUDNN"), "");
}

TEST(Steering, WhatIsLeftOutGetsTheBestFixThatIsKnown) {
  Verdict verdict;
  verdict.add(Id::NoGpuVisible, "no GPU", "buy one").about(Subject::NoLocalGpu);
  verdict.add(Id::DriverTooOld, "old", "update").about(Subject::LocalGpu);
  verdict.add(Id::LibraryShadowed, "shadowed", "unset").about(Subject::Loading);
  verdict.add(Id::LibraryDamaged, "damaged", "mend").standing = Standing::PassedOver;
  Verdict with_cause = verdict;
  report_built_without("NCCL", {"NCCL", {"USE_NCCL"}, ""}, verdict);
  expect(verdict, "warning built-without: *NCCL*=> configure with -DUSE_NCCL=ON");
  report_built_without("NCCL", {"NCCL", {"USE_NCCL"}, "cannot find"}, verdict);
  expect(verdict, "warning built-without: *=> read what");
  with_cause.add(Id::LibraryNotFound, "none", "install it");
  report_built_without("NCCL", {"NCCL", {"USE_NCCL"}, ""}, with_cause);
  expect(with_cause, "warning built-without: *=> install it");
}

}  // namespace
}  // namespace gpustack::facts
