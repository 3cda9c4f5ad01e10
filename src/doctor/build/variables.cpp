#include "doctor/build/variables.h"

#include "base/paths.h"
#include "doctor/build/supply_rules.h"
#include "rules/flag_rules.h"

namespace gpustack {
namespace {

class Exporter {
 public:
  explicit Exporter(const System& system) : system_(system) {}

  /// Unless the user has.
  void set(const std::string& name, const std::string& value) {
    if (!value.empty() && trim(system_.env(name)).empty()) variables[name] = value;
  }

  /// After the user's own, which therefore win.
  void add(const std::string& name, Strings entries, const std::string& separator) {
    if (entries.empty()) return;
    if (!system_.env(name).empty()) prepend(entries, system_.env(name));
    variables[name] = join(entries, separator);
  }

  Variables variables;

 private:
  const System& system_;
};

void export_host_compiler(const System& system, const BuildStack& stack, Exporter& exports) {
  if (!stack.report.host_compiler) return;
  const std::string& host = stack.report.host_compiler->path;
  // PyTorch refuses a CXX that is too new for the toolkit, whichever compiler nvcc takes.
  if (stack.torch && !stack.has_default_cxx) exports.set("CXX", host);
  if (stack.has_default_host) return;
  exports.set("CUDAHOSTCXX", host);
  // For a Makefile that calls nvcc by its own path. That variable cannot quote.
  if (shell_quote(host) == host && system.env("NVCC_CCBIN").empty() &&
      !contains(system.env("NVCC_PREPEND_FLAGS") + system.env("NVCC_APPEND_FLAGS"), "-ccbin"))
    exports.add("NVCC_PREPEND_FLAGS", {"-ccbin", host}, " ");
}

void export_linking(const BuildCommand& command, const Prefix& prefix, Exporter& exports) {
  exports.add("LIBRARY_PATH", {prefix.path + "/lib", prefix.path + "/lib/stubs"}, ":");
  exports.add("LD_RUN_PATH", prefix.run_paths, ":");
  // The linker ignores that beside an -rpath, which many a Python adds. setuptools adds LDFLAGS to
  // its own flags, but a Makefile may take it in place of its own.
  if (!command.is_native) exports.add("LDFLAGS", run_path_flags(prefix.run_paths), " ");
}

}  // namespace

Variables build_variables(const System& system, const BuildCommand& command,
                          const BuildStack& stack, const Prefix& prefix, bool is_steered) {
  const Report& report = stack.report;
  const Toolkit toolkit = report.toolkit.value_or(Toolkit());
  const std::string separator = system.is_windows() ? ";" : ":";
  const bool has_links = !prefix.path.empty();
  Exporter exports(system);
  exports.set("CUDACXX", toolkit.compiler);
  // Not CUDA_ROOT, at which CMake warns the projects with old policies.
  for (const char* name :
       {"CUDA_HOME", "CUDA_PATH", "CUDAPATH", "CUDA_DIR", "CUDADIR", "CUDA_INSTALL_PATH"})
    exports.set(name, prefix.toolkit_root);
  const std::string programs = has_links ? prefix.path + "/bin" : parent_path(toolkit.compiler);
  exports.variables["PATH"] =
      programs + (system.env("PATH").empty() ? "" : separator + system.env("PATH"));
  export_host_compiler(system, stack, exports);
  exports.set(
      "TORCH_CUDA_ARCH_LIST",
      torch_list(report.architectures.list, stack.torch ? stack.torch->capabilities : Strings()));

  // Without the toolchain file, CMake gets what it reads by itself.
  if (!is_steered) exports.set("CUDAARCHS", to_cmake(report.architectures.list));
  if (command.settings.count("CMAKE_PREFIX_PATH") == 0)
    exports.add("CMAKE_PREFIX_PATH",
                has_links && !is_steered ? Strings{prefix.path} : stack.library_roots, separator);
  const bool is_only_cmake = is_steered && (command.is_cmake || !command.tree.empty());
  if (has_links && !is_only_cmake) export_linking(command, prefix, exports);
  return exports.variables;
}

void blame_the_projects_paths(const System& system, const Prefix& prefix, Verdict& verdict) {
  for (Finding& finding : verdict.findings) {
    const Detail* quoted = first_with(finding.details, &Detail::label, std::string("explains"));
    if (finding.confirmed || quoted == nullptr) continue;
    const std::string name = split(quoted->text, ":")[0];
    const bool was_given = finding.id == Id::CompilerNotFound
                               ? file_name(name) == "nvcc"
                               : finding.id == Id::HeaderNotFound &&
                                     system.is_file(prefix.toolkit_root + "/include/" + name);
    if (!was_given) continue;
    finding.message = name + " is in the stack, but the project looks for it in a place of its own";
    finding.details = {*quoted};
    finding.fix =
        "find the variable for CUDA's directory in its Makefile or manual, and set it to " +
        prefix.toolkit_root;
  }
}

SharedStack shared_stack(const System& system, const BuildStack& stack, const std::string& self) {
  const Report& report = stack.report;
  SharedStack shared;
  shared.toolkit = report.toolkit.value_or(Toolkit());
  shared.program = self;
  shared.serves_makefiles = true;
  for (const Library& library : report.libraries)
    shared.libraries.push_back({library.kind, library.include_dir, library.file.path});
  const ArchitectureChoice& choice = report.architectures;
  const bool are_guessed = choice.asked == "=auto" && !choice.is_local;
  // An extension is compiled for the user's own list, which must reach nvcc as it is.
  shared.rules.architectures = {choice.list,
                                !are_guessed && system.env("TORCH_CUDA_ARCH_LIST").empty()};
  if (report.host_compiler) {
    shared.rules.host_compiler = report.host_compiler->path;
    shared.rules.needs_cxx14 = breaks_old_standards(*report.host_compiler);
  }
  return shared;
}

}  // namespace gpustack
