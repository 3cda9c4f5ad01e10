// Every reader of other people's files: ELF, PE, symbols, fatbin and the loader cache.
#include <cstdlib>

#include "binary/binary.h"
#include "binary/fatbin.h"
#include "binary/formats.h"
#include "binary/loader_cache.h"
#include "binary/symbols.h"

namespace gpustack {
namespace {

void read_symbols(const Bytes& bytes, const Binary& binary) {
  const Exports exports(bytes, binary);
  std::vector<Import> imports = read_imports(bytes, binary);
  for (const Import& symbol : imports) {
    const bool is_defined =
        exports.has(symbol.name, symbol.version == nullptr ? "" : symbol.version->name);
    if (is_defined && !exports.has(symbol.name, "")) std::abort();
  }
  read_bindings(bytes, binary, imports);
  for (const Import& symbol : imports) {
    if (binary.binds_at_load && symbol.binding == Binding::FirstCall) std::abort();
  }
}

void read_all_of(const Bytes& bytes, const Binary& binary) {
  const Fatbin fatbin = read_fatbin(bytes, binary, true);
  if (binary.needed.size() > kMaxTableEntries || binary.delay_needed.size() > kMaxTableEntries ||
      fatbin.targets.size() > kMaxFatbinTargets)
    std::abort();
  if (binary.parsed && binary.damage.any()) std::abort();
  read_exported_u32(bytes, binary, "cudnn_", "_version");
  read_constant_function(bytes, binary, "getInferLibVersion");
  read_symbols(bytes, binary);
  for (const std::string& name : find_names(bytes, binary.constants(), {"libcu", "libnvrtc"})) {
    if (!starts_with(name, "libcu") && !starts_with(name, "libnvrtc")) std::abort();
  }
  find_text(bytes, binary.constants(), "nvinfer_builder_resource");
  find_version_text(bytes, binary.constants(), "NCCL version ");
  read_file_version(bytes, binary);
}

/// The smallest DLL whose one section is `content`, so that any input reaches the PE tables.
std::string as_dll(std::string_view content) {
  std::string file(512, '\0');
  const auto put = [&](size_t offset, size_t value) {
    for (size_t i = 0; i < 4; ++i) file[offset + i] = static_cast<char>(value >> (8 * i));
  };
  put(0, 0x5A4D);
  put(60, 64);
  put(64, 0x4550);
  put(68, 0x18664);
  put(84, 240);
  put(88, 0x20b);
  put(200, 64);   // Exports.
  put(208, 128);  // Imports.
  put(304, 192);  // Delay imports.
  file.replace(328, 5, ".rsrc");
  put(344, content.size());
  put(348, file.size());
  return file.append(content);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const Bytes bytes(Bytes::InMemory{input});
  read_all_of(bytes, read_binary(bytes));
  read_all_of(bytes, read_pe(bytes));

  const std::string dll = as_dll(input);
  const Bytes dll_bytes(Bytes::InMemory{dll});
  read_all_of(dll_bytes, read_binary(dll_bytes));

  Binary data_alone;
  data_alone.sections = {{".rodata", 0, 0, size}};
  read_all_of(bytes, data_alone);

  const std::string cache = "glibc-ld.so.cache1.1" + std::string(input);
  list_loader_cache(cache, "");
  look_up_in_loader_cache(cache, "libcudnn.so.9", "x86_64");
  return 0;
}

}  // namespace gpustack
