#include "binary/symbols.h"

#include "binary/formats.h"

namespace gpustack {
namespace {

constexpr size_t kSymbolBytes = 24;
constexpr size_t kRelocationBytes = 24;
constexpr size_t kEntriesAtOnce = 4096;
constexpr uint32_t kVersionIndexMask = 0x7FFF;

uint32_t gnu_hash(std::string_view name) {
  uint32_t hash = 5381;
  for (const char c : name) hash = hash * 33 + static_cast<unsigned char>(c);
  return hash | 1U;  // The table uses the lowest bit to end its chains.
}

/// The dynamic symbols of one file, read a block at a time.
class SymbolTable {
 public:
  SymbolTable(const Bytes& bytes, const Binary& binary)
      : bytes_(bytes), symbols_(binary.section(".dynsym")), names_(binary.section(".dynstr")) {
    if (symbols_ == nullptr || names_ == nullptr ||
        !bytes.holds(symbols_->offset, symbols_->size) ||
        symbols_->size / kSymbolBytes > kMaxSymbols) {
      return;
    }
    count = symbols_->size / kSymbolBytes;
    first_hashed = count;
    if (const Section* table = binary.section(".gnu.version"))
      versions_ = bytes.read(table->offset, table->size);
    if (const Section* table = binary.section(".gnu.hash")) {
      const std::string header = bytes.read(table->offset, 16);
      const uint64_t start = 16 + uint64_t{u32(header, 8)} * 8 + uint64_t{u32(header, 0)} * 4;
      if (u32(header, 4) <= count && start + (count - u32(header, 4)) * 4 <= table->size) {
        first_hashed = u32(header, 4);
        hashes_offset = table->offset + start;
      }
    }
  }

  std::string_view symbol(size_t index) {
    if (block_.empty() || index / kEntriesAtOnce != block_number_) {
      block_number_ = index / kEntriesAtOnce;
      const size_t first = block_number_ * kEntriesAtOnce;
      const size_t entries = count - first < kEntriesAtOnce ? count - first : kEntriesAtOnce;
      block_ = bytes_.read(symbols_->offset + first * kSymbolBytes, entries * kSymbolBytes);
      block_.resize(entries * kSymbolBytes);
    }
    return std::string_view(block_).substr(index % kEntriesAtOnce * kSymbolBytes, kSymbolBytes);
  }
  [[nodiscard]] std::string name(std::string_view symbol) const {
    return bytes_.c_string(names_->offset + u32(symbol, 0));
  }
  [[nodiscard]] uint32_t version(size_t index) const {
    return u16(versions_, index * 2) & kVersionIndexMask;
  }

  size_t count = 0;
  size_t first_hashed = 0;  ///< The linker puts the undefined symbols before it.
  uint64_t hashes_offset = 0;

 private:
  const Bytes& bytes_;
  const Section* symbols_;
  const Section* names_;
  std::string versions_;
  std::string block_;
  size_t block_number_ = 0;
};

bool is_undefined(std::string_view symbol) { return u16(symbol, 6) == 0; }
uint32_t binding_of(std::string_view symbol) { return u16(symbol, 4) >> 4U & 0xFU; }

/// Calls `visit` with the type and the symbol's index of each relocation in that section.
template <typename Visit>
void for_each_relocation(const Bytes& bytes, const Section* table, Visit visit) {
  if (table == nullptr || !bytes.holds(table->offset, table->size)) return;
  constexpr uint64_t kBlock = kEntriesAtOnce * kRelocationBytes;
  for (uint64_t done = 0; done < table->size; done += kBlock) {
    const std::string block =
        bytes.read(table->offset + done, table->size - done < kBlock ? table->size - done : kBlock);
    for (size_t at = 0; at < block.size(); at += kRelocationBytes)
      visit(u32(block, at + 8), u32(block, at + 12));
  }
}

/// A mark for each of `count` symbols: whether the loader copies that variable into the program.
std::string copied_symbols(const Bytes& bytes, const Binary& binary, size_t count) {
  std::string copied(count, '0');
  if (!binary.is_program) return copied;
  const uint32_t copy = binary.cpu == "aarch64"   ? 1024
                        : binary.cpu == "ppc64le" ? 19
                                                  : 5;  // R_*_COPY
  for_each_relocation(bytes, binary.section(".rela.dyn"), [&](uint32_t type, uint32_t index) {
    if (type == copy && index < count) copied[index] = '1';
  });
  return copied;
}

}  // namespace

Exports::Exports(const Bytes& bytes, const Binary& binary) : versions_(binary.defined_versions) {
  if (binary.format == Format::Pe) {
    const Strings names = read_pe_exports(bytes, binary);
    slots_.resize(names.size() * 2);
    for (const std::string& name : names) insert(gnu_hash(name), 0);
    return;
  }
  SymbolTable table(bytes, binary);
  if (table.count == 0) return;
  slots_ = std::vector<uint64_t>(table.count * 3 / 2 + 1);
  for (size_t i = 1; i < table.first_hashed; ++i) {
    const std::string_view symbol = table.symbol(i);
    if (!is_undefined(symbol) && binding_of(symbol) != 0)
      insert(gnu_hash(table.name(symbol)), table.version(i));
  }
  const std::string hashes =
      bytes.read(table.hashes_offset, (table.count - table.first_hashed) * 4);
  for (size_t i = table.first_hashed; i < table.count; ++i) {
    if (!binary.is_program || !is_undefined(table.symbol(i)))
      insert(u32(hashes, (i - table.first_hashed) * 4) | 1U, table.version(i));
  }
}

void Exports::insert(uint32_t hash, uint32_t version_index) {
  const uint64_t entry = uint64_t{hash} << 16U | version_index;
  size_t at = hash % slots_.size();
  while (slots_[at] != 0 && slots_[at] != entry) at = (at + 1) % slots_.size();
  slots_[at] = entry;
}

bool Exports::has(std::string_view name, std::string_view version) const {
  if (!are_known()) return true;
  const uint32_t hash = gnu_hash(name);
  for (size_t at = hash % slots_.size(); slots_[at] != 0; at = (at + 1) % slots_.size()) {
    if (slots_[at] >> 16U != hash) continue;
    // Index 1 is the file itself: a symbol with no version, which serves for any.
    const size_t index = slots_[at] & kVersionIndexMask;
    if (version.empty() || index < 2 || index > versions_.size() || versions_[index - 1] == version)
      return true;
  }
  return false;
}

std::vector<Import> read_imports(const Bytes& bytes, const Binary& binary) {
  constexpr uint32_t kGlobal = 1;
  SymbolTable table(bytes, binary);
  const std::string copied = copied_symbols(bytes, binary, table.count);
  std::vector<Import> imports;
  // A program also hashes those, and the functions whose address it takes.
  for (size_t i = 1; i < (binary.is_program ? table.count : table.first_hashed); ++i) {
    const std::string_view symbol = table.symbol(i);
    const bool is_copied = copied[i] == '1';
    if ((!is_undefined(symbol) && !is_copied) || binding_of(symbol) != kGlobal) continue;
    imports.push_back({table.name(symbol), nullptr, static_cast<uint32_t>(i), is_copied});
    for (const VersionNeed& need : binary.version_needs) {
      if (need.index == table.version(i)) imports.back().version = &need;
    }
  }
  return imports;
}

void read_bindings(const Bytes& bytes, const Binary& binary, std::vector<Import>& imports) {
  for (const Binding binding : {Binding::FirstCall, Binding::AtLoad}) {
    const Section* table =
        binary.section(binding == Binding::FirstCall ? ".rela.plt" : ".rela.dyn");
    for_each_relocation(bytes, table, [&](uint32_t /*type*/, uint32_t index) {
      for (size_t i = 0; index != 0 && i < imports.size(); ++i) {
        if (imports[i].index == index)
          imports[i].binding = binary.binds_at_load ? Binding::AtLoad : binding;
      }
    });
  }
}

}  // namespace gpustack
