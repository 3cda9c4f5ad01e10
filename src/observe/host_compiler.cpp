#include "observe/host_compiler.h"

#include "base/paths.h"
#include "binary/binary.h"
#include "system/process.h"

namespace gpustack {
namespace {

constexpr int kTrialTimeLimitSeconds = 60;

ProcessResult run_compiler(const System& system, Strings command, const Strings& arguments) {
  append(command, arguments);
  return system.run(command, kTrialTimeLimitSeconds);
}

bool is_cxx_compiler_name(const std::string& name) {
  const bool is_numbered =
      starts_with_any(name, {"g++-", "clang++-"}) && parse_version(line_after(name, "++-")).known();
  return is_numbered || has({"g++", "clang++"}, name) || ends_with(name, "-conda-linux-gnu-g++");
}

/// As CMake will call it. Debian keeps the device library apart from the rest.
Strings clang_arguments(const System& system, const Toolkit& toolkit) {
  const bool is_debian =
      !system.is_folder(toolkit.root + "/nvvm") && system.is_folder(toolkit.root + "/lib/cuda");
  Strings arguments{"--cuda-path=" + toolkit.root + (is_debian ? "/lib/cuda" : "")};
  if (!toolkit.targets.empty())
    arguments.push_back("--cuda-gpu-arch=sm_" + std::to_string(toolkit.targets.front()));
  return arguments;
}

TrialFault fault_in(const std::string& output) {
  struct Sign {
    const char* text;
    TrialFault fault;
  };
  constexpr Sign kSigns[] = {{"host_config.h", TrialFault::HostCompiler},
                             {"mathcalls", TrialFault::Glibc},
                             {"floatn", TrialFault::Glibc},
                             {"math-vector.h", TrialFault::Glibc},
                             {"__malloc__", TrialFault::Glibc},
                             {"cospi", TrialFault::Glibc},
                             {"rsqrt", TrialFault::Glibc},
                             {"nv/target", TrialFault::Cccl},
                             {" .version ", TrialFault::NvvmTooNew},
                             {"-lcudart", TrialFault::Runtime},
                             {"-lcudadevrt", TrialFault::Runtime},
                             {"cc1plus'", TrialFault::HostCompiler},
                             {"/c++/", TrialFault::HostCompiler},
                             {"cicc: ", TrialFault::Tool},
                             {"ptxas: ", TrialFault::Tool},
                             {"cudafe++: ", TrialFault::Tool},
                             {"fatbinary: ", TrialFault::Tool},
                             {"nvlink: ", TrialFault::Tool},
                             {"libdevice", TrialFault::Tool}};
  for (const Sign& sign : kSigns) {
    if (contains(output, sign.text)) return sign.fault;
  }
  return TrialFault::Unknown;
}

std::string first_error_in(const std::string& output) {
  const Strings lines = split_list(output, "\n");
  for (const std::string& line : lines) {
    const bool is_error =
        contains(lower(line), "error") || contains(line, "fatal") || contains(line, "ld: ");
    if (is_error) return trim(line.substr(0, line.find("The nvcc flag")));
  }
  return lines.empty() ? "it failed without a word" : lines[0];
}

bool ranks_before(const HostCompiler& a, const HostCompiler& b) {
  return a.kind != b.kind ? a.kind == CompilerKind::Gnu : a.version > b.version;
}

}  // namespace

HostCompiler observe_host_compiler(const System& system, const std::string& path,
                                   const std::string& origin) {
  HostCompiler host;
  host.origin = origin;
  host.path = system.find_program(
      system.is_folder(path) ? path + (system.is_windows() ? "/cl" : "/gcc") : path);
  if (host.path.empty()) {
    host.path = path;
    return host;
  }
  if (lower(file_name(host.path)) == "cl.exe") {
    host.kind = CompilerKind::Msvc;
    const std::string banner = run_compiler(system, {host.path}, {}).output;
    for (const std::string& word : split(banner.substr(0, banner.find('\n')), " ")) {
      if (parse_version(word).parts > 1) host.version = parse_version(word);
    }
    return host;
  }
  const std::string macros =
      run_compiler(system, {host.path}, {"-x", "c++", "-E", "-dM", "-include", "cstddef", "-"})
          .output;
  const auto number = [&](const std::string& macro) {
    return parse_int(line_after(macros, "#define " + macro + " ")).value_or(0);
  };
  if (number("__clang_major__") != 0) {
    host.kind = CompilerKind::Clang;
    host.version = {number("__clang_major__"), number("__clang_minor__"),
                    number("__clang_patchlevel__")};
  } else if (number("__GNUC__") != 0) {
    host.kind = CompilerKind::Gnu;
    host.version = {number("__GNUC__"), number("__GNUC_MINOR__"), number("__GNUC_PATCHLEVEL__")};
  }
  if (number("__GLIBC__") != 0) host.glibc = {number("__GLIBC__"), number("__GLIBC_MINOR__")};
  host.libstdcxx = number("_GLIBCXX_RELEASE");
  host.uses_libcxx = number("_LIBCPP_VERSION") != 0;
  return host;
}

std::string default_host_compiler(const System& system, const Toolkit& toolkit) {
  // Debian puts a wrapper that picks a fitting g++ on nvcc's own PATH.
  return system.first_file({toolkit.root + "/lib/nvidia-cuda-toolkit/bin/g++",
                            system.find_program(system.is_windows() ? "cl" : "g++")});
}

std::vector<HostCompiler> other_host_compilers(const System& system, const Strings& folders) {
  Strings searched = folders;
  append(searched, system.env_paths("PATH"));
  std::vector<HostCompiler> found;
  Strings seen;
  for (const std::string& folder : searched) {
    for (const std::string& path : system.entries_starting(folder, "")) {
      if (!is_cxx_compiler_name(file_name(path)) || has(seen, system.real_path(path))) continue;
      seen.push_back(system.real_path(path));
      const HostCompiler host = observe_host_compiler(system, path, "the newest that fits");
      if (host.kind != CompilerKind::Unknown) found.push_back(host);
    }
  }
  std::stable_sort(found.begin(), found.end(), ranks_before);
  return found;
}

Trial try_cuda_compile(const System& system, const Toolkit& toolkit, const std::string& host,
                       const Strings& flags, const std::string& scratch) {
  Strings arguments = flags;
  append(arguments, {"-c"});
  return try_cuda_link(system, toolkit, host, arguments, scratch);
}

Trial try_cuda_link(const System& system, const Toolkit& toolkit, const std::string& host,
                    const Strings& flags, const std::string& scratch) {
  const std::string source = scratch + "/trial.cu";
  write_text(
      source,
      "#include <cmath>\n#include <functional>\n__global__ void trial() {}\nint main() {}\n");
  Strings arguments = flags;
  append(arguments, toolkit.compiler_is_clang ? clang_arguments(system, toolkit)
                    : host.empty()            ? Strings()
                                              : Strings{"-ccbin", host});
  append(arguments, {source, "-o", scratch + "/trial.out"});
  if (toolkit.compiler_is_clang && !has(flags, "-c"))
    append(arguments, {"-L" + toolkit.library_dir, "-lcudart_static", "-ldl", "-lrt", "-pthread"});
  const ProcessResult result = run_compiler(system, {toolkit.compiler}, arguments);
  if (result.succeeded()) return {};
  prepend(arguments, toolkit.compiler);
  return {fault_in(result.output), first_error_in(result.output),
          join(mapped(arguments, shell_quote), " ")};
}

Strings runtime_symbol_versions(const System& system, const Strings& compiler, bool with_cxx) {
  Strings versions;
  for (const char* library : {"libc.so.6", "libm.so.6", "libstdc++.so"}) {
    if (!with_cxx && contains(library, "++")) continue;
    const std::string path =
        trim(run_compiler(system, compiler, {std::string("-print-file-name=") + library}).output);
    if (is_absolute(path)) append(versions, system.binary(path).defined_versions);
  }
  return versions;
}

bool try_link(const System& system, const Strings& compiler, const std::string& library,
              const std::string& scratch) {
  const std::string source = scratch + "/trial.c";
  write_text(source, "int main(void) { return 0; }\n");
  // Its other needs are found beside it, as they are through the RUNPATH of a real program.
  return run_compiler(system, compiler,
                      {source, "-o", scratch + "/trial", "-Wl,--no-as-needed", library, "-Xlinker",
                       "-rpath", "-Xlinker", parent_path(library)})
      .succeeded();
}

}  // namespace gpustack
