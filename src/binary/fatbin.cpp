// NVIDIA does not publish this layout; docs/architecture.md describes it.
#include "binary/fatbin.h"

namespace gpustack {
namespace {

constexpr uint32_t kContainerMagic = 0xBA55ED50;
constexpr size_t kContainerHeaderSize = 16;
constexpr size_t kEntryFieldsSize = 48;
constexpr uint32_t kKindPtx = 1;
constexpr uint32_t kKindMachineCode = 2;
constexpr uint64_t kFlagArchitectureSpecific = 0x100000;
constexpr uint64_t kFlagFamily = 0x200000;

class FatbinWalk {
 public:
  explicit FatbinWalk(const Bytes& bytes) : bytes_(bytes) {}

  void section(const Section& section) {
    if (!bytes_.holds(section.offset, section.size)) return fail("its GPU code is cut short");
    const uint64_t end = section.offset + section.size;
    for (uint64_t at = section.offset; at + kContainerHeaderSize <= end && step();) {
      const std::string header = bytes_.read(at, kContainerHeaderSize);
      if (u32(header, 0) == 0) {  // Padding between containers.
        at += 4;
        continue;
      }
      const uint64_t first = at + u16(header, 6);
      if (u32(header, 0) != kContainerMagic || first < at + kContainerHeaderSize || first > end ||
          u64(header, 8) > end - first) {
        return fail("its GPU code is in a malformed or unknown container");
      }
      at = first + u64(header, 8);
      entries(first, at);
    }
  }

  [[nodiscard]] const Fatbin& result() const { return result_; }

 private:
  void entries(uint64_t at, uint64_t end) {
    while (at < end && step()) {
      const std::string entry = bytes_.read(at, kEntryFieldsSize);
      const uint64_t header_size = u32(entry, 4);
      if (header_size < kEntryFieldsSize || header_size > end - at ||
          u64(entry, 8) > end - at - header_size) {
        return fail("its GPU code has a malformed entry");
      }
      at += header_size + u64(entry, 8);
      // Other kinds, such as LTO and Tile IR, are not images that the driver picks from.
      if (u16(entry, 0) == kKindPtx || u16(entry, 0) == kKindMachineCode) add(entry);
    }
  }

  void add(const std::string& entry) {
    FatbinTarget target;
    target.sm = static_cast<int>(u16(entry, 28));
    if ((u64(entry, 40) & kFlagFamily) != 0) target.suffix = 'f';
    if ((u64(entry, 40) & kFlagArchitectureSpecific) != 0) target.suffix = 'a';
    target.is_ptx = u16(entry, 0) == kKindPtx;
    if (target.is_ptx) {
      target.ptx_isa = {static_cast<int>(u16(entry, 26)), static_cast<int>(u16(entry, 24))};
    }
    for (FatbinTarget& seen : result_.targets) {
      if (seen.sm == target.sm && seen.suffix == target.suffix && seen.is_ptx == target.is_ptx &&
          seen.ptx_isa == target.ptx_isa) {
        ++seen.entries;
        return;
      }
    }
    result_.targets.push_back(target);
    if (result_.targets.size() > kMaxFatbinTargets) fail("it has more than 256 kinds of GPU code");
  }

  bool step() {
    if (++steps_ > kMaxFatbinEntries) fail("it has more than a million pieces of GPU code");
    return result_.problem.empty();
  }

  void fail(const char* problem) {
    result_.problem = problem;
    result_.targets.clear();
  }

  const Bytes& bytes_;
  Fatbin result_;
  size_t steps_ = 0;
};

}  // namespace

Fatbin read_fatbin(const Bytes& bytes, const Binary& binary) {
  FatbinWalk walk(bytes);
  if (const Section* code = binary.gpu_code()) walk.section(*code);
  return walk.result();
}

}  // namespace gpustack
