#include "doctor/cli/arguments.h"

#include "rules/pasted.h"

namespace gpustack {
namespace {

Strings options_of(Command command) {
  if (command == Command::Run)
    return {"--help", "--version", "--report", "--gpu", "--driver", "--driver-timeout"};
  if (command == Command::Build)
    return {"--help", "--version", "--report", "--gpu", "--driver", "--driver-timeout", "--allow"};
  if (command == Command::Matrix)
    return {"--help", "--version", "--json", "--github", "--gitlab", "--presets", "--pairs"};
  if (command == Command::Explain)
    return {"--help",   "--version",        "--json", "--log", "--gpu",
            "--driver", "--driver-timeout", "--root", "--env"};
  Strings options{"--help", "--version", "--json", "--gpu", "--driver", "--driver-timeout"};
  if (command == Command::Examine) append(options, {"--isolated", "--root", "--env", "--verbose"});
  options.emplace_back(command == Command::Advise ? "--cuda" : "--allow");
  options.emplace_back(command == Command::Advise ? "--framework" : "--strict");
  for (const LibraryKind* kind : advised_kinds()) {
    if (command == Command::Advise) options.push_back("--" + lower(kind->key));
  }
  return options;
}

bool runs_a_command(Command command) {
  return command == Command::Run || command == Command::Build;
}

std::string unknown_option(const std::string& name, Command command) {
  if (has(options_of(Command::Advise), name) && command == Command::Examine) {
    return name + " belongs to another command: gpustack-doctor advise " + name + " ...";
  }
  const std::string guess = closest(name, options_of(command));
  return "unknown option " + name + (guess.empty() ? "" : "; did you mean " + guess + "?");
}

/// What follows the option's `=`, or else the next word, which `index` then moves to.
std::string option_value(const Strings& words, size_t& index) {
  const size_t equals = words[index].find('=');
  if (equals != std::string::npos) return words[index].substr(equals + 1);
  if (index + 1 == words.size() || starts_with(words[index + 1], "--")) return {};
  return words[++index];
}

std::string unknown_framework(const std::string& word) {
  const std::string guess = closest(word, advised_framework_spellings());
  return "\"" + word + "\" is not a framework that advise knows; " +
         (guess.empty() ? "it knows " + join_words(advised_framework_names(), "and")
                        : "did you mean " + guess + "?");
}

void take_version(const std::string& name, const std::string& value, Arguments& arguments) {
  const Version version =
      read_version(value, name == "--cuda" ? Numbering::Cuda : Numbering::Library);
  if (name == "--cuda") arguments.versions.cuda = version;
  for (const LibraryKind* kind : advised_kinds()) {
    if (name == "--" + lower(kind->key)) arguments.versions.libraries.push_back({kind, version});
  }
  if (!version.known())
    arguments.misuse = "\"" + value + "\" after " + name + " is not a version such as " +
                       (name == "--cuda" ? "12.4" : "9.1");
}

void take_value(const std::string& name, const std::string& value, Arguments& arguments) {
  if (trim(value).empty()) {
    arguments.misuse = name + " needs a value";
  } else if (name == "--gpu") {
    arguments.gpus.push_back(value);
  } else if (name == "--driver") {
    arguments.drivers.push_back(value);
  } else if (name == "--driver-timeout") {
    arguments.driver_timeout = value;
  } else if (name == "--framework") {
    const FrameworkRow* framework = find_advised_framework(value);
    if (framework == nullptr) {
      arguments.misuse = unknown_framework(value);
    } else if (arguments.framework != nullptr && arguments.framework != framework) {
      arguments.misuse = "ask about one --framework at a time";
    }
    arguments.framework = framework;
  } else if (name == "--root") {
    if (!arguments.root.empty() && arguments.root != value)
      arguments.misuse = "name one --root at a time";
    arguments.root = value;
  } else if (name == "--env") {
    const size_t equals = value.find('=');
    if (equals == std::string::npos || equals == 0) {
      arguments.misuse =
          "--env takes NAME=VALUE, such as --env LD_LIBRARY_PATH=/opt/lib, not " + value;
    } else {
      arguments.variables[value.substr(0, equals)] = value.substr(equals + 1);
    }
  } else if (name == "--log") {
    arguments.log = value;
  } else if (name == "--report") {
    arguments.report = value;
  } else if (name == "--allow") {
    arguments.allow.push_back(value);
  } else {
    take_version(name, value, arguments);
  }
}

/// False if the option is not one of those that take no value.
bool take_switch(const std::string& name, Arguments& arguments) {
  const std::map<std::string, bool*> switches{{"--isolated", &arguments.isolated},
                                              {"--strict", &arguments.strict},
                                              {"--verbose", &arguments.verbose},
                                              {"--json", &arguments.json},
                                              {"--pairs", &arguments.pairs}};
  const std::map<std::string, PlanFormat> formats{{"--json", PlanFormat::Json},
                                                  {"--github", PlanFormat::Github},
                                                  {"--gitlab", PlanFormat::Gitlab},
                                                  {"--presets", PlanFormat::Presets}};
  if (switches.count(name) > 0) *switches.at(name) = true;
  if (formats.count(name) == 0) return switches.count(name) > 0;
  if (arguments.format != PlanFormat::Table && arguments.format != formats.at(name))
    arguments.misuse = "choose one of --json, --github, --gitlab and --presets";
  arguments.format = formats.at(name);
  return true;
}

void check_operands(Arguments& arguments) {
  if (arguments.command == Command::Advise && !arguments.operands.empty()) {
    const std::string words = join(arguments.operands, " ");
    arguments.misuse = std::string("advise takes only options; did you mean ") +
                       (find_advised_framework(words) == nullptr ? "--gpu " : "--framework ") +
                       shell_quote(words) + "?";
  } else if (arguments.framework != nullptr && !arguments.versions.libraries.empty()) {
    arguments.misuse = "--" + lower(arguments.versions.libraries[0].kind->key) +
                       " does not go with --framework, since each build names its own libraries";
  } else if (arguments.isolated && arguments.operands.empty()) {
    arguments.misuse = "--isolated needs a PATH to judge";
  } else if (arguments.command == Command::Matrix && arguments.operands.size() != 1) {
    arguments.misuse = "matrix takes one file: gpustack-doctor matrix cuda-matrix.json";
  } else if (runs_a_command(arguments.command)) {
    arguments.command_to_run.swap(arguments.operands);
    if (arguments.command_to_run.empty())
      arguments.misuse = arguments.command == Command::Run
                             ? "run needs a command: gpustack-doctor run -- python train.py"
                             : "build needs a command: gpustack-doctor build -- pip install dlib";
  } else if (arguments.command == Command::Explain && arguments.log.empty()) {
    if (arguments.operands.empty()) {
      arguments.misuse =
          "explain takes an error message in quotes, a finding's id, - for standard input, or "
          "--log FILE";
      return;
    }
    arguments.text = arguments.operands[0];
    arguments.operands.erase(arguments.operands.begin());
  }
}

}  // namespace

Arguments parse_arguments(const Strings& words, bool has_build_folder) {
  Arguments arguments;
  const std::string first = words.empty() ? "" : words[0];
  // Many a directory is called build, and only "--" tells the command from that PATH.
  const bool is_a_path = has_build_folder && !has(words, "--") && !has(words, "--help");
  if (first == "advise") arguments.command = Command::Advise;
  if (first == "explain") arguments.command = Command::Explain;
  if (first == "run") arguments.command = Command::Run;
  if (first == "build" && !is_a_path) arguments.command = Command::Build;
  if (first == "matrix") arguments.command = Command::Matrix;
  bool options_ended = false;
  for (size_t i = arguments.command == Command::Examine ? 0 : 1;
       i < words.size() && arguments.misuse.empty(); ++i) {
    const std::string& word = words[i];
    const std::string name = word == "-h" ? "--help" : word.substr(0, word.find('='));
    // A message may start with a dash, as CMake's do, but no option holds a blank.
    const bool is_text =
        arguments.command == Command::Explain && name.find_first_of(" \n") != std::string::npos;
    if (options_ended || is_text || word == "-" || !starts_with(word, "-")) {
      arguments.operands.push_back(word);
      if (runs_a_command(arguments.command)) options_ended = true;
    } else if (word == "--") {
      options_ended = true;
    } else if (!has(options_of(arguments.command), name)) {
      arguments.misuse = unknown_option(name, arguments.command);
    } else if (name == "--help" || name == "--version") {
      arguments.command = name == "--help" ? Command::Help : Command::Version;
      return arguments;
    } else if (!take_switch(name, arguments)) {
      take_value(name, option_value(words, i), arguments);
    }
  }
  if (arguments.misuse.empty()) check_operands(arguments);
  return arguments;
}

std::string usage() {
  Strings flags;
  for (const LibraryKind* kind : advised_kinds())
    flags.push_back("[--" + lower(kind->key) + " VERSION]");
  return R"(Says why a machine, a program or a Python environment will not run on the GPU.
It installs nothing. Only run and build start a command of yours, and only build tries compilers.

Usage:
  gpustack-doctor [--gpu NAME]... [--driver VERSION] [--allow ID]... [--strict] [--json]
                  [--root DIR] [--env NAME=VALUE]... [--isolated] [--verbose] [PATH...]
  gpustack-doctor advise [--gpu NAME]... [--driver VERSION] [--cuda VERSION]
                         )" +
         join(flags, " ") + R"( [--json]
  gpustack-doctor advise --framework NAME [--gpu NAME]... [--driver VERSION] [--cuda VERSION]
                         [--json]
  gpustack-doctor explain (TEXT | - | --log FILE) [--json] [PATH...]
  gpustack-doctor run [--report FILE] -- COMMAND...
  gpustack-doctor build [--gpu NAME]... [--driver VERSION] [--allow ID]... [--report FILE]
                        -- COMMAND...
  gpustack-doctor matrix FILE [--json | --github | --gitlab | --presets] [--pairs]

  PATH      a program, a library, a Python or conda environment, a project that has one, an
            installation or a wheel; with none, this machine and the environment at hand
  advise    the releases of CUDA and its libraries that fit; with no option, this machine's GPUs
  explain   the cause and fix of an error message or a log, or of a finding's id; PATH is what
            failed, and may be a build tree too
  run       run the command, and explain its output if it fails
  build     check that this machine can compile CUDA, and run pip, uv, CMake, make or setup.py with
            the toolkit, compiler, libraries and architectures that fit
  matrix    plan the cells of a CI matrix, from a file such as
            {"cuda": ["12.9", "13.0"], "compiler": ["gcc-12", "gcc-15"], "cudnn": ["9"]}

Options:
  --gpu NAME        judge for this GPU, not the local ones: A100, "RTX 2080 Ti", 8.6
  --driver VERSION  judge for this driver, not the local one: 535.104.05, 535
  --framework NAME  advise on the builds of this framework, and print the line that installs one:
                    )" +
         join_words(advised_framework_names(), "or") + R"(
  --allow ID        waive a finding, or "all"
  --driver-timeout SECONDS
                    wait this long for the local driver, not 8 seconds
  --root DIR        examine the system that is unpacked or mounted at DIR, such as a container
                    image; each PATH is as that system sees it
  --env NAME=VALUE  a variable of the examined system; with --root, none is inherited
  --isolated        judge as on a machine with only the driver and the operating system
  --strict          exit with 1 also on a warning, or on a PATH with nothing to examine
  --verbose         also list every file that is loaded, and all that was not checked
  --json            print a report for programs to read
  --github, --gitlab, --presets
                    print the plan for GitHub Actions, for GitLab CI, or as CMakePresets.json
  --pairs           keep only enough cells to cover each pair of values
  --help, --version

Exit status: 0 if there is no error, 1 if there is one, 2 for misuse.
)";
}

}  // namespace gpustack
