#include "doctor/explain/wording.h"

#include "doctor/advise/build_rules.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"

namespace gpustack {
namespace {

/// The CUDA release whose library has that name; else the one that the text tells.
Version cuda_for(const std::string& library, const TextFacts& text_facts) {
  const Version named = cuda_of_library_name(library);
  if (named.known()) return named;
  const std::string stem = stem_of_file(library);
  std::vector<Version> majors;
  for (int major = 11; major <= newest_known_cuda().major; ++major) {
    if (toolkit_library_name(stem, Version(major), is_dll(library)) == library)
      majors.emplace_back(major);
  }
  if (majors.size() == 1) return majors[0];
  const Version number = number_in_name(library);
  return find_toolkit_library(stem) != nullptr && number.parts > 1 ? number : text_facts.cuda;
}

const LibraryKind* kind_behind(const std::string& library) {
  return first_of(library_kinds(), [&](const LibraryKind& kind) {
    return starts_with(stem_of_file(library), kind.stem) || &kind == kind_with_file(library);
  });
}

std::string provider_of(const std::string& library, const TextFacts& text_facts) {
  const Version number = number_in_name(library);
  if (const LibraryKind* kind = kind_behind(library))
    return kind->title + (number.known() ? " " + std::to_string(number.major) : "");
  const Version cuda = cuda_for(library, text_facts);
  return cuda.known() ? "the libraries of CUDA " + compatibility_level(cuda).str()
                      : "the CUDA release that has " + library;
}

std::string toolkits_for(const ArchitectureRow* row) {
  if (row == nullptr) return "another CUDA release";
  return "CUDA " + row->first_toolkit.str() +
         (row->last_toolkit.known() ? " to " + row->last_toolkit.str() : " or newer");
}

std::string architecture_fix(const ArchitectureRow* row) {
  constexpr const char* kLists =
      "CMAKE_CUDA_ARCHITECTURES, TORCH_CUDA_ARCH_LIST or the -gencode flags";
  if (row != nullptr && row->last_toolkit.known())
    return "take " + std::to_string(row->sm) + " out of " + kLists + "; for such a GPU, use " +
           toolkits_for(row);
  return "use " + toolkits_for(row) +
         " (check that its nvcc is the one on PATH, and that the framework is as new); or name an "
         "older architecture, with PTX, in " +
         kLists;
}

std::string build_for(const Values& values, const ScannedText& scanned, const Evidence& evidence) {
  Machine machine = evidence.machine;
  if (machine.gpus.empty() && architecture_in(values) != 0)
    machine.gpus = {{"", architecture_in(values)}};
  for (const std::string& framework : scanned.frameworks) {
    if (find_advised_framework(framework) != nullptr)
      return advised_build(framework, machine) + "; build an extension again for this GPU";
  }
  const std::string sm = machine.gpus.empty() ? "its number" : std::to_string(machine.gpus[0].sm);
  return "install a build for this GPU, or build it with " + sm +
         " in CMAKE_CUDA_ARCHITECTURES (PyTorch's extensions read TORCH_CUDA_ARCH_LIST)";
}

std::string derived(const std::string& name, const Values& values, const ScannedText& scanned,
                    const Evidence& evidence) {
  const std::string library = value_named(values, "library");
  const bool windows =
      library.empty() ? scanned.is_from_windows || evidence.machine.windows : is_dll(library);
  const ArchitectureRow* row = find_architecture(architecture_in(values));
  if (name == "search") return windows ? "PATH" : "LD_LIBRARY_PATH";
  if (name == "find") {
    return windows ? "where.exe /r C:\\ " + shell_quote(library)
                   : "find / -name " + shell_quote(library.substr(0, library.find(".so")) + ".so*");
  }
  if (name == "find_header")
    return "find / -path " + shell_quote("*/" + value_named(values, "name"));
  if (name == "provider") return provider_of(library, evidence.text_facts);
  if (name == "toolkits") return toolkits_for(row);
  if (name == "architecture_fix") return architecture_fix(row);
  if (name == "build") return build_for(values, scanned, evidence);
  if (!ends_with(name, "ptx_cuda")) return "that one";
  const CudaRelease* release = first_release_with_ptx(
      parse_version(value_named(values, name == "ptx_cuda" ? "version" : "other")));
  return release == nullptr ? "(unknown)" : release->cuda.str();
}

}  // namespace

std::string advised_build(const std::string& framework, const Machine& machine) {
  std::string command = "gpustack-doctor advise --framework " + framework;
  if (!machine.is_local && !machine.gpus.empty()) {
    command += " --gpu " + capability_text(machine.gpus[0].sm);
    if (!machine.driver.version.empty()) command += " --driver " + machine.driver.version;
  }
  return "install the build that this names: " + command;
}

int architecture_in(const Values& values) {
  const std::string text = value_named(values, "architecture");
  const Version number =
      leading_version(text.substr(std::min(text.find_first_of("0123456789"), text.size())));
  return number.parts > 1 ? number.major * 10 + number.minor : number.major;
}

std::string filled_in(const std::string& text, const Values& values, const ScannedText& scanned,
                      const Evidence& evidence, bool is_command) {
  const Strings pieces = split(text, "{}");
  std::string whole;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const auto value = values.find(pieces[i]);
    whole += i % 2 == 0              ? pieces[i]
             : value == values.end() ? derived(pieces[i], values, scanned, evidence)
             : is_command            ? shell_quote(value->second)
                                     : value->second;
  }
  return whole;
}

}  // namespace gpustack
