#include "rules/option_rules.h"

#include "model/library_table.h"
#include "rules/gpu_spelling.h"
#include "rules/pasted.h"
#include "rules/spelling.h"

namespace gpustack {

Waivers parse_waivers(const std::string& list, const std::string& option, Verdict& verdict) {
  Waivers waivers;
  for (const std::string& name :
       split_list(replace_all(lower(plain_text(list)), "_", "-"), ";, \n[]")) {
    if (name == "all") {
      waivers.add_all();
    } else if (const std::optional<Id> id = id_named(name)) {
      waivers.add(*id);
    } else {
      const std::string guess = closest(name, finding_names());
      verdict.add(Id::OptionInvalid, "\"" + name + "\" in " + option + " is not a finding's id",
                  guess.empty() ? "write the id that stands in brackets in the message"
                                : "did you mean " + guess + "?");
    }
  }
  return waivers;
}

int parse_min_capability(const std::string& text, Verdict& verdict) {
  const std::string value = plain_text(text);
  const Strings items = pasted_items(value);
  const std::string item = items.size() == 1 ? items[0] : "";
  int sm = parse_capability(is_digits(item) && item.size() == 1 ? item + ".0" : item);
  if (sm == 0 && products_named(item).size() == 1) sm = products_named(item)[0].sm;
  if (sm == 0 && !value.empty()) {
    verdict.add(Id::OptionInvalid,
                "\"" + value + "\" in GPUSTACK_REQUIRE_CAPABILITY is not a compute capability",
                "write one such as 6.1");
  }
  return sm;
}

char capability_suffix(const std::string& text) {
  const Strings items = pasted_items(lower(plain_text(text)));
  // A product's name may end in these letters too.
  if (items.size() != 1 || parse_capability(items[0]) == 0) return 0;
  const std::string end = items[0].substr(items[0].find_last_of("0123456789") + 1);
  return starts_with(end, "a") || starts_with(end, "f") ? end[0] : '\0';
}

int parse_driver_timeout(const std::string& text, const std::string& option, Verdict& verdict) {
  constexpr int kUsualSeconds = 8;
  const int seconds = read_seconds(text);
  if (seconds == 0 && !trim(text).empty())
    verdict.add(Id::OptionInvalid, "\"" + text + "\" in " + option + " is not a time to wait",
                "give whole seconds, from 1 to 3600");
  return seconds == 0 ? kUsualSeconds : seconds;
}

void check_toolkit_path(const std::string& path, Verdict& verdict) {
  // A Windows path has a colon after its drive.
  const size_t at = path.find_first_of(",:", 2);
  if (at == std::string::npos) return;
  verdict
      .add(Id::OptionInvalid,
           std::string("the path of the toolkit has a ") +
               (path[at] == ',' ? "comma, at which nvcc and the linker split their options"
                                : "colon, at which the loader splits a run path"),
           "move it to a path without one")
      .with("path", path)
      .about(Subject::Compiler);
}

void report_unknown_components(const Strings& names, bool are_required, Verdict& verdict) {
  Strings known;
  for (const LibraryKind& kind : component_kinds()) known.push_back(kind.key);
  Strings spellings = known;
  for (const std::string& key : known) spellings.push_back(key + "_HEADERS");
  for (const std::string& name : names) {
    const std::string guess = closest(name, spellings);
    verdict
        .add(Id::OptionInvalid, "\"" + name + "\" is not a component of GpuStack",
             !guess.empty() ? "did you mean " + guess + "?"
                            : "ask for " + join_words(known, "or") +
                                  "; the toolkit is always looked for, and "
                                  "find_package(CUDAToolkit) gives its other libraries")
        .error_if(are_required);
  }
}

void check_requirement(const std::string& requirement, const std::string& option,
                       const std::string& title, const Version& found, Verdict& verdict) {
  for (const std::string& text : split(requirement, "&")) {
    if (plain_text(text).empty()) continue;
    const std::optional<VersionRange> range = read_version_range(
        text, option == "GPUSTACK_REQUIRE_CUDA" ? Numbering::Cuda : Numbering::Library);
    if (!range) {
      verdict.add(Id::OptionInvalid,
                  "\"" + text + "\" in " + option + " is not a version or a range",
                  option == "GPUSTACK_REQUIRE_CUDA"
                      ? "write a minimum such as 12.4, or a range such as 12.4...<13"
                      : "write a minimum such as 8.9, or a range such as 8.9...<10");
    } else if (found.known() && !range->contains(found)) {
      verdict.add(Id::VersionUnsatisfied,
                  title + " is " + found.str() + ", but " + option + " asks for " + range->str(),
                  "install a " + title + " in that range");
    }
  }
}

void check_compiler_requirement(const std::string& requirement, const std::string& role,
                                const std::string& variable, const HostCompiler& found,
                                Verdict& verdict) {
  const HostCompiler wanted = read_compiler(requirement);
  const std::string name = wanted.kind == CompilerKind::Gnu ? "g++" : "clang++";
  if (wanted.kind == CompilerKind::Unknown) {
    verdict.add(Id::OptionInvalid,
                "\"" + requirement + "\" in GPUSTACK_REQUIRE_COMPILER is not a compiler",
                "write one such as gcc-12 or clang-16");
  } else if (found.kind != wanted.kind || compare_known(found.version, wanted.version) != 0) {
    verdict.add(
        Id::VersionUnsatisfied,
        role + " is " + found.label() + ", but GPUSTACK_REQUIRE_COMPILER asks for " + requirement,
        "in a fresh build directory, name that compiler: -D" + variable + "=" + name +
            (wanted.version.known() ? "-" + std::to_string(wanted.version.major) : ""));
  }
}

int parse_required_standard(const std::string& text, Verdict& verdict) {
  const std::string value = replace_all(lower(plain_text(text)), "c++", "");
  if (has({"11", "14", "17", "20", "23", "26"}, value)) return parse_int(value).value_or(0);
  if (!trim(text).empty()) {
    verdict.add(Id::OptionInvalid,
                "\"" + text + "\" in GPUSTACK_REQUIRE_STANDARD is not a C++ standard",
                "write one such as 17 or 20");
  }
  return 0;
}

void check_standard_requirement(int wanted, const TargetGroup& targets, Verdict& verdict) {
  if (wanted == 0) return;
  const std::string number = std::to_string(wanted);
  for (const std::string& standard : targets.standards) {
    const std::string found = line_after(standard, "=");
    if (found == number) continue;
    const std::string language = split(standard, "=")[0];
    verdict.add(Id::VersionUnsatisfied,
                std::string(language == "CUDA" ? "the CUDA" : "the C++") + " standard of " +
                    targets.label() + " is C++" + found +
                    ", but GPUSTACK_REQUIRE_STANDARD asks for C++" + number,
                "let -DCMAKE_" + language + "_STANDARD=" + number +
                    " decide: in the project, give only a minimum, with target_compile_features(), "
                    "and none above C++" +
                    number);
    return;
  }
}

void check_option_names(const Strings& names, bool are_cached, Verdict& verdict) {
  Strings options;
  for (const std::string& option :
       split("ARCHITECTURES DEFAULT_ARCHITECTURES TARGET_GPUS "
             "TARGET_DRIVER DRIVER_TIMEOUT DETECT ALLOW STRICT PROBE "
             "PROBE_COMPILER REFRESH REQUIRE_CUDA REQUIRE_CAPABILITY "
             "REQUIRE_COMPILER REQUIRE_STANDARD VERIFY CHAINLOAD_TOOLCHAIN_FILE",
             " ")) {
    options.push_back("GPUSTACK_" + option);
  }
  for (const LibraryKind& kind : component_kinds()) options.push_back(kind.require_option());
  constexpr size_t kShortestAbbreviation = 13;  // GPUSTACK_ARCH
  for (const std::string& name : names) {
    // The last is the environment variable of the device tests.
    if (has(options, name) || name == "GPUSTACK_REQUIRE_GPU") continue;
    std::string guess = closest(name, options);
    for (const std::string& option : options) {
      const std::string stem =
          replace_all(replace_all(lower(name), "_cuda_", "_"), "_archs", "_arch");
      if (guess.empty() && stem.size() >= kShortestAbbreviation && starts_with(lower(option), stem))
        guess = option;
    }
    if (guess.empty()) continue;
    verdict
        .add(Id::OptionInvalid, name + " is not an option of GpuStack, so it has no effect",
             are_cached ? "write -D" + guess + ", and remove this one with -U" + name
                        : "write set(" + guess + " ...) in its place")
        .as(Severity::Warning);
  }
}

}  // namespace gpustack
