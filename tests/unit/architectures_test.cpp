#include <gtest/gtest.h>

#include "choosing.h"
#include "rules/spelling.h"

namespace gpustack {
namespace {

TEST(Architectures, EverySpelling) {
  const std::vector<Strings> rows{
      {"86", "86"},
      {"90a-real;100f;80-virtual", "80-virtual;90a-real;100f"},
      {"8.6,9.0a", "86-real;90a-real"},
      {"7.5 8.6+PTX", "75-real;86"},
      {" SM_86 ; compute_90 ;", "86-real;90-virtual"},
      {"sm_86;compute_86", "86"},
      {"120;75;100", "75;100;120"},
      {"Ampere", "80-real;86-real"},
      {"hopper+ptx", "90"},
      {"RTX 4090;t4;2080ti", "75-real;89-real"},
      {"\"7.5\xC2\xA0"
       "8.0\"\r\n",
       "75-real;80-real"},
      {"portable", "75-real;80-real;90-real;100-real;120"},
      {"all-major", "75-real;80-real;90-real;100-real;110-real;120"},
      {"OFF", "OFF"},
  };
  for (const Strings& row : rows) EXPECT_EQ(chosen(row[0], {13, 0}), row[1]) << row[0];
}

TEST(Architectures, PortableStartsAtTheToolkitsOldest) {
  EXPECT_EQ(chosen("portable", {8, 0}), "30-real;50-real;60");
  EXPECT_EQ(chosen("portable", {10, 2}), "30-real;50-real;60-real;70");
  EXPECT_EQ(chosen("portable", {11, 8}), "35-real;50-real;60-real;70-real;80-real;90");
}

TEST(Architectures, WhatCannotBeBuiltNamesTheToolkitThatCan) {
  EXPECT_EQ(chosen("35", {12, 0}),
            "architecture-unsupported: remove it, or use CUDA 11.8, the last toolkit for it");
  EXPECT_EQ(chosen("100f", {12, 8}),
            "architecture-unsupported: remove it, or use CUDA 12.9 or newer");
  EXPECT_EQ(chosen("100;100f", {13, 0}),
            "architecture-unsupported: keep 100f, which runs on the same GPUs");
}

TEST(Architectures, AnAbsurdListIsRefused) {
  EXPECT_EQ(chosen(std::string(kMaxListLength + 1, '8'), {13, 0}),
            "architecture-invalid: name each architecture once");
}

TEST(Architectures, SupportedCombinationsAreQuiet) {
  EXPECT_EQ(chosen("120", {13, 0}, "12.1"), "120");
  EXPECT_EQ(chosen("100f", {13, 0}, "10.3"), "100f");
  EXPECT_EQ(chosen("80-real", {12, 9}, "A100", "535"), "80-real");
  EXPECT_EQ(chosen("", {12, 8}, "10.3"), "100-real");
}

TEST(Architectures, CodeThatDoesNotRunIsNamed) {
  EXPECT_EQ(chosen("80", {13, 0}, "T4"), "gpu-not-covered: add 75 to the architectures");
  EXPECT_EQ(chosen("100a", {13, 0}, "10.3"), "gpu-not-covered: add 103 to the architectures");
  EXPECT_EQ(chosen("100f", {13, 0}, "12.0"), "gpu-not-covered: add 120 to the architectures");
}

TEST(Gpus, AreKnownAsNvidiaSmiNamesThem) {
  const std::vector<Gpu> gpus{{"Tesla V100-SXM2-16GB", 70},
                              {"NVIDIA A100 80GB PCIe", 80},
                              {"NVIDIA H100 80GB HBM3", 90},
                              {"NVIDIA GeForce RTX 3060 Laptop GPU", 86},
                              {"NVIDIA RTX 6000 Ada Generation", 89},
                              {"1080", 61},
                              {"61", 61}};
  for (const Gpu& gpu : gpus) {
    Verdict verdict;
    const Gpus parsed = parse_gpus(gpu.name, "GPUS", verdict);
    ASSERT_EQ(parsed.size(), 1U) << gpu.name;
    EXPECT_EQ(parsed[0].sm, gpu.sm) << gpu.name;
  }
}

}  // namespace
}  // namespace gpustack
