#include "share/nvcc_command.h"

#include <cstdio>

#include "base/paths.h"
#include "base/record.h"
#include "rules/architecture_choice.h"
#include "rules/flag_rules.h"
#include "rules/nvcc_flags.h"

namespace gpustack {
namespace {

/// Moves each of these options, with its value, out of the command.
Strings take_options(Strings& command, const Strings& names) {
  Strings taken;
  Strings rest;
  for (size_t i = 0; i < command.size(); ++i) {
    const bool is_one = has(names, split(command[i], "=")[0]);
    (is_one ? taken : rest).push_back(command[i]);
    if (is_one && !contains(command[i], "=") && i + 1 < command.size())
      taken.push_back(command[++i]);
  }
  command = rest;
  return taken;
}

bool has_option(const Strings& command, const Strings& names) {
  return any_of(command, [&](const std::string& word) { return has(names, split(word, "=")[0]); });
}

void mend_architectures(Strings& command, const NvccRules& rules, const Toolkit& toolkit,
                        Strings& notes) {
  Strings rest = command;
  const Strings own = take_options(
      rest, {"-gencode", "--generate-code", "-arch", "--gpu-architecture", "-code", "--gpu-code"});
  const Strings entries = architectures_in_flags(join(own, " ")).entries;
  // These make code for one architecture, which the program loads itself.
  const bool is_single = has_option(command, {"-ptx", "--ptx", "-cubin", "--cubin", "-optix-ir",
                                              "--optix-ir", "-E", "--preprocess"});
  // Link-time optimisation has targets of its own.
  const bool is_lto =
      contains(join(own, " "), "lto_") || has_option(command, {"-dlto", "--dlink-time-opt"});
  SharedArchitectures shared = rules.architectures;
  shared.are_binding = shared.are_binding && !is_single;
  const std::optional<Architectures> fitted = fit_architectures(entries, shared, toolkit);
  if (!fitted || is_lto || (entries.empty() && !own.empty())) return;
  command = rest;
  const Architecture& first = fitted->front();
  append(command, is_single ? Strings{"-arch=sm_" + target_name(first.sm, first.suffix)}
                            : gencode_flags(*fitted));
  if (!entries.empty())
    notes.push_back("compiling for " + to_cmake(*fitted) + " in place of " + join(entries, " "));
}

void raise_standard(Strings& command, const std::string& standard) {
  take_options(command, {"-std", "--std"});
  for (std::string& word : command) {
    for (const char* old : {"++03", "++11", "++14"}) {
      if (contains(word, "std=")) word = replace_all(word, old, "++" + standard);
    }
  }
  command.push_back("-std=c++" + standard);
}

/// Only the headers can tell: a file that does not use Thrust or CUB keeps the project's standard.
bool asks_for_cxx17(const System& system, Strings command) {
  constexpr int kTimeLimitSeconds = 120;
  take_options(command, {"-o", "--output-file", "-MF", "-MT", "-gencode", "--generate-code"});
  erase_if(command, [](const std::string& word) {
    return has({"-c", "--compile", "-dc", "-M", "-MD", "-MMD", "-ptx", "-cubin", "-fatbin"}, word);
  });
  command[0] = system.find_program(command[0]);
  append(command, {"-M", "-o", "/dev/null"});
  return contains(system.run(command, kTimeLimitSeconds).output, "requires at least C++");
}

}  // namespace

std::string write_nvcc_rules(const NvccRules& rules, const Toolkit& toolkit) {
  Record record;
  record.add("version", toolkit.version().str());
  for (const int sm : toolkit.targets) record.add("target", std::to_string(sm));
  record.add("architectures", to_cmake(rules.architectures.list));
  record.add("are_binding", rules.architectures.are_binding ? "1" : "0");
  record.add("host_compiler", rules.host_compiler);
  record.add("needs_cxx14", rules.needs_cxx14 ? "1" : "0");
  record.add("library_dir", rules.library_dir);
  return record.str();
}

Strings mended_nvcc_command(const Strings& command, const NvccRules& rules, const Toolkit& toolkit,
                            Strings& notes) {
  if (has_option(command, {"--version", "-V", "--help", "-h", "--list-gpu-code", "-code-ls",
                           "--list-gpu-arch", "-arch-ls"}) ||
      command.size() == 1 ||
      !any_of(command, [](const std::string& word) { return file_name(word) == "nvcc"; }))
    return command;
  Strings mended = command;
  mend_architectures(mended, rules, toolkit, notes);
  if (!rules.host_compiler.empty() && !has_option(mended, {"-ccbin", "--compiler-bindir"}))
    append(mended, {"-ccbin", rules.host_compiler});
  // FindCUDA passes the C++ flags on, and two objects with GPU code cannot be linked after -flto.
  if (has(words_of_flags(join(mended, " ")), "-flto")) append(mended, {"-Xcompiler", "-fno-lto"});
  if (rules.needs_cxx14 && is_old_standard(standard_in_flags(join(mended, " ")))) {
    raise_standard(mended, "14");
    notes.emplace_back(
        "compiling C++14, since nvcc cannot compile an older standard with this host compiler");
  }
  if (!rules.library_dir.empty()) mended.push_back("-L" + rules.library_dir);
  return mended;
}

std::optional<int> run_nvcc(const System& system, const Strings& arguments) {
  if (arguments.size() < 4 || arguments[1] != kNvccFlag) return std::nullopt;
  const Record record(system.read_text(arguments[2]));
  Toolkit toolkit;
  toolkit.compiler_version = parse_version(record.get("version"));
  for (const std::string& sm : record.all("target"))
    toolkit.targets.push_back(parse_int(sm).value_or(0));
  Verdict judged_before;
  NvccRules rules{{read_architectures(record.get("architectures"), "", toolkit, {}, judged_before),
                   record.flag("are_binding")},
                  record.get("host_compiler"),
                  record.flag("needs_cxx14"),
                  record.get("library_dir")};
  if (contains(system.env("NVCC_PREPEND_FLAGS") + system.env("NVCC_APPEND_FLAGS"), "-ccbin") ||
      !system.env("NVCC_CCBIN").empty())
    rules.host_compiler.clear();
  Strings notes;
  Strings given(arguments.begin() + 3, arguments.end());
  if (given.size() > 1 && given[0] == kOwnArchitecturesFlag) {
    given.erase(given.begin());
    rules.architectures = {};
  }
  Strings without_host = given;
  const Strings host = take_options(without_host, {"-ccbin", "--compiler-bindir"});
  const std::string named = host.empty() ? "" : split(host.back(), "=").back();
  if (!named.empty() && !system.is_folder(named) && system.find_program(named).empty() &&
      !rules.host_compiler.empty()) {
    given = without_host;
    notes.push_back("there is no " + named + ", so the host compiler is " + rules.host_compiler);
  }
  Strings command = mended_nvcc_command(given, rules, toolkit, notes);
  if (is_too_old_for_cccl(standard_in_flags(join(command, " ")), toolkit) &&
      asks_for_cxx17(system, command)) {
    raise_standard(command, "17");
    notes.emplace_back("compiling C++17, which this toolkit's Thrust, CUB and libcu++ need");
  }
  // Only where a file is compiled: tools read what nvcc prints for their other calls.
  for (const std::string& note :
       has_option(command, {"-c", "-dc", "--compile"}) ? notes : Strings())
    std::fprintf(stderr, "GpuStack: note: %s\n", note.c_str());
  std::fprintf(stderr, "GpuStack cannot run %s: %s\n", command[0].c_str(),
               become_process(command).c_str());
  return 127;
}

}  // namespace gpustack
