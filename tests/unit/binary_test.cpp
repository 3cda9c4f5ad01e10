#include "binary/binary.h"

#include <gtest/gtest.h>

#include "base/files.h"
#include "binary/fatbin.h"

namespace gpustack {
namespace {

void put(std::string& data, size_t offset, size_t width, uint64_t value) {
  for (size_t i = 0; i < width; ++i) data[offset + i] = static_cast<char>(value >> (8 * i));
}

std::string fatbin_entry(uint64_t kind, uint64_t sm, uint64_t flags = 0) {
  std::string entry(64, '\0');
  put(entry, 0, 2, kind);
  put(entry, 4, 4, entry.size());
  put(entry, 24, 4, 0x80007);
  put(entry, 28, 4, sm);
  put(entry, 40, 8, flags);
  return entry;
}

std::string fatbin_container(const std::string& entries) {
  std::string header(16, '\0');
  put(header, 0, 8, 0x00100001BA55ED50);
  put(header, 8, 8, entries.size());
  return header + entries;
}

Fatbin walk(const std::string& section) {
  Binary binary;
  binary.sections = {{".nv_fatbin", 0, 0, section.size()}};
  return read_fatbin(Bytes(Bytes::InMemory{section}), binary);
}

std::string damage(std::string_view file) {
  return read_binary(Bytes(Bytes::InMemory{file})).damage;
}

TEST(Fatbin, ReadsKindsSuffixesAndThePtxVersion) {
  const Fatbin fatbin =
      walk(fatbin_container(fatbin_entry(2, 90, 0x100000) + fatbin_entry(2, 100, 0x200000)) +
           std::string(8, '\0') + fatbin_container(fatbin_entry(1, 120) + fatbin_entry(8, 75)));
  ASSERT_EQ(fatbin.targets.size(), 3U);
  EXPECT_EQ(fatbin.targets[0].suffix, 'a');
  EXPECT_EQ(fatbin.targets[1].suffix, 'f');
  EXPECT_TRUE(fatbin.targets[2].is_ptx);
  EXPECT_EQ(fatbin.targets[2].ptx_isa.str(), "8.7");
}

TEST(Fatbin, RefusesSizesThatLeaveTheSection) {
  std::string container = fatbin_container(fatbin_entry(2, 80));
  put(container, 16 + 8, 8, UINT64_MAX - 63);
  EXPECT_EQ(walk(container).problem, Fault::CodeEntryMalformed);
  put(container, 8, 8, UINT64_MAX);
  EXPECT_EQ(walk(container).problem, Fault::CodeContainerMalformed);
}

TEST(Fatbin, RefusesAbsurdCounts) {
  std::string entries;
  for (size_t sm = 0; sm <= kMaxFatbinTargets; ++sm) entries += fatbin_entry(2, sm);
  EXPECT_EQ(walk(fatbin_container(entries)).problem, Fault::TooManyCodeKinds);
  EXPECT_EQ(walk(std::string(kMaxFatbinEntries * 5, '\0')).problem, Fault::TooManyCodeEntries);
}

TEST(Binary, SaysWhatAFileIsInstead) {
  EXPECT_EQ(damage(""), "is empty");
  EXPECT_EQ(damage("version 1\noid sha256\n"), "holds text, not a program or library");
  EXPECT_EQ(damage("PK\3\4"), "is neither an ELF nor a PE file");
  EXPECT_EQ(damage(std::string("MZ\0\0", 4)), "is cut short");
  EXPECT_EQ(read_binary("/dev/zero").damage, "is not a regular file");
}

TEST(Binary, ARealProgramIsRefusedWhereverItIsCut) {
  const std::string whole = read_text("/bin/sh");
  ASSERT_EQ(damage(whole), "");
  for (size_t size = 4; size < whole.size(); size += 61) {
    ASSERT_EQ(damage(std::string_view(whole).substr(0, size)), "is cut short") << size;
  }
}

TEST(Binary, RefusesAbsurdCounts) {
  std::string file = read_text("/bin/sh");
  put(file, 60, 2, 65535);
  EXPECT_EQ(damage(file), "is malformed: a table has more than 4096 entries");
}

}  // namespace
}  // namespace gpustack
