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
constexpr uint64_t kFlagsCompressed = 0x2000 | 0x8000;

/// nvcc writes an image even for a file with no kernel, and for its own link step.
bool holds_no_kernel(const Bytes& bytes, uint64_t at, const std::string& entry) {
  // Compressed images show only their size. These limits lie between nvcc's empty images and
  // its smallest kernels.
  constexpr uint64_t kLargestEmptyPtx = 64;
  constexpr uint64_t kLargestEmptyMachineCode = 2304;
  constexpr uint64_t kLargestSearched = 4096;
  const bool is_ptx = u16(entry, 0) == kKindPtx;
  if ((u64(entry, 40) & kFlagsCompressed) != 0) {
    const uint64_t size = u64(bytes.read(at + 56, 8), 0);
    return size != 0 && size <= (is_ptx ? kLargestEmptyPtx : kLargestEmptyMachineCode);
  }
  if (u64(entry, 8) > kLargestSearched) return false;
  const std::string image = bytes.read(at + u32(entry, 4), u64(entry, 8));
  return is_ptx ? contains(image, ".version") && !contains(image, ".entry") &&
                      !contains(image, ".func")
                : starts_with(image, "\177ELF") && !contains(image, ".text.");
}

class FatbinWalk {
 public:
  explicit FatbinWalk(const Bytes& bytes) : bytes_(bytes) {}

  void section(const Section& section) {
    if (!bytes_.holds(section.offset, section.size)) return fail(Fault::CodeCutShort);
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
        return fail(Fault::CodeContainerMalformed);
      }
      at = first + u64(header, 8);
      entries(first, at);
    }
  }

  [[nodiscard]] const Fatbin& result() const { return result_; }

 private:
  void entries(uint64_t at, uint64_t end) {
    std::vector<size_t> kinds;
    while (at < end && step()) {
      const std::string entry = bytes_.read(at, kEntryFieldsSize);
      const uint64_t header_size = u32(entry, 4);
      if (header_size < kEntryFieldsSize || header_size > end - at ||
          u64(entry, 8) > end - at - header_size) {
        return fail(Fault::CodeEntryMalformed);
      }
      // Other kinds, such as LTO and Tile IR, are not images that the driver picks from.
      if (u16(entry, 0) == kKindPtx || u16(entry, 0) == kKindMachineCode) {
        if (kinds.empty() && is_empty_container(at, end)) return;
        kinds.push_back(add(entry));
      }
      at += header_size + u64(entry, 8);
    }
    if (result_.problem == Fault::None && !kinds.empty()) add_group(kinds);
  }

  [[nodiscard]] bool is_empty_container(uint64_t at, uint64_t end) const {
    for (size_t count = 0; at < end && count < kMaxFatbinTargets; ++count) {
      const std::string entry = bytes_.read(at, kEntryFieldsSize);
      if (u64(entry, 8) > end - at || !holds_no_kernel(bytes_, at, entry)) return false;
      at += u32(entry, 4) + u64(entry, 8);
    }
    return at == end;
  }

  size_t add(const std::string& entry) {
    FatbinTarget target;
    target.sm = static_cast<int>(u16(entry, 28));
    if ((u64(entry, 40) & kFlagFamily) != 0) target.suffix = 'f';
    if ((u64(entry, 40) & kFlagArchitectureSpecific) != 0) target.suffix = 'a';
    target.is_ptx = u16(entry, 0) == kKindPtx;
    if (target.is_ptx) {
      target.ptx_isa = {static_cast<int>(u16(entry, 26)), static_cast<int>(u16(entry, 24))};
    }
    std::vector<FatbinTarget>& targets = result_.targets;
    for (size_t i = 0; i < targets.size(); ++i) {
      if (targets[i].sm == target.sm && targets[i].suffix == target.suffix &&
          targets[i].is_ptx == target.is_ptx && targets[i].ptx_isa == target.ptx_isa) {
        ++targets[i].entries;
        return i;
      }
    }
    targets.push_back(target);
    const size_t index = targets.size() - 1;
    if (targets.size() > kMaxFatbinTargets) fail(Fault::TooManyCodeKinds);
    return index;
  }

  void add_group(const std::vector<size_t>& kinds) {
    std::string members(kMaxFatbinTargets, '0');
    for (const size_t kind : kinds) members[kind] = '1';
    if (has(groups_, members)) return;
    if (groups_.size() == kMaxFatbinGroups) return fail(Fault::TooManyCodeLists);
    for (size_t kind = 0; kind < members.size(); ++kind) {
      if (members[kind] == '1') result_.targets[kind].groups.push_back(groups_.size());
    }
    groups_.push_back(members);
  }

  bool step() {
    if (++steps_ > kMaxFatbinEntries) fail(Fault::TooManyCodeEntries);
    return result_.problem == Fault::None;
  }

  void fail(Fault problem) {
    result_.problem = problem;
    result_.targets.clear();
  }

  const Bytes& bytes_;
  Fatbin result_;
  Strings groups_;  ///< For each, a mark for every kind of code that it has.
  size_t steps_ = 0;
};

}  // namespace

Fatbin read_fatbin(const Bytes& bytes, const Binary& binary) {
  FatbinWalk walk(bytes);
  if (const Section* code = binary.gpu_code()) walk.section(*code);
  return walk.result();
}

}  // namespace gpustack
