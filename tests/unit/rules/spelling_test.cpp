#include "rules/spelling.h"

#include "facts.h"

namespace gpustack::facts {
namespace {

TEST(Spelling, CapabilitiesHaveTwoOrThreeDigits) {
  const struct {
    const char* text;
    int sm;
  } rows[] = {{"6.1", 61}, {"61", 61}, {" SM_61 ", 61}, {"sm61", 61},          {"12.0", 120},
              {"10", 100}, {"9", 0},   {"999", 999},    {"1000", 0},           {"086", 0},
              {"8.60", 0}, {"six", 0}, {"", 0},         {"compute_86-real", 0}};
  for (const auto& row : rows) EXPECT_EQ(parse_capability(row.text), row.sm) << row.text;
}

TEST(Spelling, WhatIsNoArchitectureIsAnErrorWithASuggestion) {
  const struct {
    const char* list;
    Expected expected;
  } rows[] = {
      {"Amper", "error architecture-invalid: \"Amper\" in LIST*=> did you mean Ampere?"},
      {"natve", "error architecture-invalid: *=> did you mean native?"},
      {"86;whatever", "error architecture-invalid: \"whatever\"*not an architecture*=> write auto"},
      {"8.6PTX", "error architecture-invalid: \"8.6PTX\""},
      {"native+PTX", "error architecture-invalid: *=> write auto"},
      {"1080", "error architecture-invalid: *=> did you mean GTX 1080?"},
      {"RTX 6000", "error architecture-invalid: *could be*(7.5)*(8.9)*=> write the full name"},
      {" ; ", "error architecture-invalid"},
      {"OFF", ""},
      {"OFF;86", "error architecture-invalid: \"OFF\"*must stand alone"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    parse_architectures(row.list, "LIST", verdict);
    expect(verdict, row.expected);
  }
}

TEST(Spelling, AListHasAtMost4096Characters) {
  const std::string longest = "86" + std::string(4094, ' ');
  Verdict verdict;
  EXPECT_EQ(parse_architectures(longest, "LIST", verdict).size(), 1U);
  expect(verdict, "");
  EXPECT_TRUE(parse_architectures(longest + " ", "LIST", verdict).empty());
  expect(verdict, "error architecture-invalid: *longer than 4096*=> name each architecture once");
}

TEST(Spelling, GpusAreProductsCapabilitiesOrFamilies) {
  const struct {
    const char *list, *capabilities;
    Expected expected;
  } rows[] = {
      {"Tesla V100-SXM2-16GB", "70", ""},
      {"NVIDIA A100 80GB PCIe", "80", ""},
      {"NVIDIA H100 80GB HBM3", "90", ""},
      {"NVIDIA GeForce RTX 3060 Laptop GPU", "86", ""},
      {"NVIDIA RTX 6000 Ada Generation", "89", ""},
      {"1080;61", "61", ""},
      {"T4 A100,8.6", "75 80 86", ""},
      {"Ampere", "80 86", ""},
      {"199;20.0", "199 200", ""},
      {"200", "", "error architecture-invalid: \"200\" in GPUS is not a GPU"},
      {"native", "", "error architecture-invalid: *not a GPU*=> write a product"},
      {"T4;RTX 6000", "75", "error architecture-invalid: \"RTX 6000\"*could be"},
  };
  for (const auto& row : rows) {
    Verdict verdict;
    Strings capabilities;
    for (const Gpu& gpu : parse_gpus(row.list, "GPUS", verdict))
      capabilities.push_back(std::to_string(gpu.sm));
    EXPECT_EQ(join(capabilities, " "), row.capabilities) << row.list;
    expect(verdict, row.expected);
  }
}

}  // namespace
}  // namespace gpustack::facts
