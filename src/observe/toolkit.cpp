#include "observe/toolkit.h"

#include "base/paths.h"
#include "binary/binary.h"
#include "model/architecture_table.h"
#include "observe/python.h"
#include "system/process.h"
#include "system/watch.h"

namespace gpustack {
namespace {

constexpr const char* kRuntimeHeader = "/cuda_runtime_api.h";
constexpr int kCompilerTimeLimitSeconds = 20;

/// The root itself comes last: in a cross toolkit it holds the host's files.
Strings target_folders(const std::string& root, const Platform& platform) {
  Strings folders{root + "/targets/" + platform.cpu + "-linux"};
  if (platform.cpu == "aarch64") folders.push_back(root + "/targets/sbsa-linux");
  folders.push_back(root);
  return folders;
}

bool find_runtime_in(const System& system, const std::string& folder, const std::string& root,
                     const Platform& platform, Toolkit& toolkit) {
  std::string shared =
      system.first_file({folder + (platform.windows ? "/cudart.lib" : "/libcudart.so")});
  const std::string archive = system.first_file(
      {folder + (platform.windows ? "/cudart_static.lib" : "/libcudart_static.a")});
  if (shared.empty() && !platform.windows)
    shared = system.first_file(system.entries_starting(folder, "libcudart.so."));
  if (shared.empty() && archive.empty()) return false;
  if (platform.windows) {
    Strings runtimes;
    for (const std::string& dlls : dll_folders_of(root, platform.cpu))
      append(runtimes, system.entries_starting(dlls, "cudart64_"));
    toolkit.runtime_file = system.first_file(runtimes);
    toolkit.runtime_name = file_name(toolkit.runtime_file);
  } else if (!shared.empty()) {
    const Binary& binary = system.binary(shared);
    if (!binary.cpu.empty() && binary.cpu != platform.cpu) return false;
    toolkit.runtime_file = system.real_path(shared);
    toolkit.runtime_name = binary.soname.empty() ? file_name(shared) : binary.soname;
    const Version version = parse_version(line_after(file_name(toolkit.runtime_file), ".so."));
    // Every CUDA 11 runtime is named libcudart.so.11.0.
    toolkit.runtime_version = version.major == 11 && version.parts == 2 ? Version(11) : version;
  }
  toolkit.library_dir = system.real_path(folder);
  toolkit.shared_runtime = shared;
  toolkit.static_runtime = archive;
  return true;
}

Version release_in(const std::string& runtime_header) {
  return version_from_cuda_code(
      leading_version(line_after(runtime_header, "#define CUDART_VERSION")).major);
}

/// The number after `condition` in the last test of that kind; earlier ones are for special hosts.
int last_limit(const std::string& header, const std::string& condition) {
  const size_t at = header.rfind(condition);
  return at == std::string::npos ? 0
                                 : leading_version(header.substr(at + condition.size(), 8)).major;
}

HostLimits read_host_limits(const System& system, const Strings& include_dirs) {
  const std::string header = system.read_text(system.first_file(
      {include_dirs.back() + "/crt/host_config.h", include_dirs.back() + "/host_config.h"}));
  const auto highest = [&](const std::string& macro) {
    const int above = last_limit(header, macro + " >= ");
    return above != 0 ? above - 1 : last_limit(header, macro + " > ");
  };
  return {last_limit(header, "#if __GNUC__ > "), highest("(__clang_major__"),
          last_limit(header, "#if _MSC_VER < "), highest("|| _MSC_VER")};
}

Toolkit read_readable_files(const System& system, const std::string& root,
                            const Platform& platform) {
  Toolkit toolkit;
  toolkit.root = system.real_path(root);
  toolkit.cpu = platform.cpu;
  bool has_runtime = false;
  std::string include;
  for (const std::string& base : target_folders(toolkit.root, platform)) {
    if (include.empty() && system.is_file(base + "/include" + kRuntimeHeader))
      include = system.real_path(base + "/include");
    const std::string multiarch = "/lib/" + triplet_of(platform.cpu);
    for (const std::string& lib : Strings{
             "/lib64", multiarch, platform.cpu == "aarch64" ? "/lib/arm64" : "/lib/x64", "/lib"}) {
      if (!has_runtime)
        has_runtime = find_runtime_in(system, base + lib, toolkit.root, platform, toolkit);
    }
  }
  if (!system.is_folder(root)) {
    toolkit.fault = system.is_file(root) ? ToolkitFault::IsFile : ToolkitFault::Absent;
  } else if (include.empty()) {
    toolkit.fault = has_runtime ? ToolkitFault::NoHeaders : ToolkitFault::Empty;
  } else if (!has_runtime) {
    toolkit.fault = ToolkitFault::NoRuntime;
  }
  if (!toolkit.is_usable()) return toolkit;

  toolkit.include_dirs = {include};
  const std::string header = system.read_text(include + kRuntimeHeader);
  toolkit.header_version = release_in(header);
  if (contains(header, "#include \"crt/host_defines.h\"") &&
      !system.is_file(include + "/crt/host_defines.h")) {
    // CUDA 11 and 12 wheels keep these headers with the compiler's.
    toolkit.include_dirs.push_back(parent_path(toolkit.root) + "/cuda_nvcc/include");
    if (!system.is_file(toolkit.include_dirs.back() + "/crt/host_defines.h")) {
      toolkit.fault = ToolkitFault::NoCrtHeaders;
    }
  }
  if (!toolkit.header_version.known()) toolkit.fault = ToolkitFault::NoVersion;
  toolkit.lacks_cccl =
      system.first_file({include + "/nv/target", include + "/cccl/nv/target"}).empty() &&
      contains(system.read_text(include + "/cuda_fp16.h"), "<nv/target>");
  toolkit.host_limits = read_host_limits(system, toolkit.include_dirs);
  toolkit.targets = targets_of_release(toolkit.header_version);
  return toolkit;
}

Toolkit read_toolkit_files(const System& system, const std::string& root,
                           const Platform& platform) {
  Toolkit toolkit = read_readable_files(system, root, platform);
  if (!toolkit.is_usable()) toolkit.denied = system.denied_within(toolkit.root);
  if (!toolkit.denied.empty()) toolkit.fault = ToolkitFault::Denied;
  return toolkit;
}

/// The plain sm_NN targets in a compiler's output, ascending.
std::vector<int> listed_targets(const std::string& output) {
  const Strings words = split_list(output, " \t\r\n");
  std::vector<int> targets;
  for (int sm = 10; sm < 1000; ++sm) {
    if (has(words, "sm_" + std::to_string(sm))) targets.push_back(sm);
  }
  return targets;
}

ProcessResult ask_compiler(const System& system, const Strings& command) {
  return system.run(command, kCompilerTimeLimitSeconds);
}

bool has_profile_beside(const System& system, const std::string& nvcc) {
  return system.is_file(parent_path(nvcc) + "/nvcc.profile");
}

/// The nvcc that a wrapper script names; empty if there is none.
std::string nvcc_named_in(const System& system, const std::string& script) {
  constexpr uint64_t kLongestScript = 65536;
  if (system.size(script) > kLongestScript) return {};
  Strings words = split_list(system.read_text(script), " \t\r\n\"'");
  erase_if(words, [&](const std::string& word) {
    return !is_absolute(word) || file_name(word) != "nvcc" || system.same_file(word, script);
  });
  return system.first_file(words);
}

/// What `nvcc --version` would print, from among the file's texts.
std::string version_text_in(const System& system, const std::string& nvcc) {
  constexpr uint64_t kStride = uint64_t{2} << 20U;
  constexpr uint64_t kOverlap = 256;
  const Bytes bytes = system.bytes(nvcc);
  for (uint64_t at = 0; at < bytes.size(); at += kStride) {
    const Section part{"", 0, at, std::min(kStride + kOverlap, bytes.size() - at)};
    std::string text = find_version_text(bytes, &part, "Cuda compilation tools, release ");
    if (contains(text, ", V")) return text;
  }
  return {};
}

/// The folder of the real nvcc, behind any wrapper script.
std::string home_of(const System& system, const std::string& nvcc) {
  if (has_profile_beside(system, nvcc)) return parent_path(nvcc);
  if (!system.runs_programs()) {
    const std::string named = nvcc_named_in(system, nvcc);
    return parent_path(named.empty() ? nvcc : named);
  }
  const std::string here =
      line_after(ask_compiler(system, {nvcc, "--dryrun", "-E", "none.cu"}).output, "#$ _HERE_=");
  if (here.empty()) return parent_path(nvcc);
  watch(Watched::Identity, here + "/" + file_name(nvcc));
  return normalize_path(system.is_windows() ? replace_all(here, "\\", "/") : here);
}

/// NVIDIA's wheels have no libcudart.so, and some have a profile that takes their lib for lib64.
bool misses_libraries(const System& system, const std::string& nvcc, const Toolkit& toolkit) {
  if (contains(file_name(toolkit.shared_runtime), ".so.")) return true;
  return toolkit.library_dir == toolkit.root + "/lib" &&
         !system.is_folder(toolkit.root + "/lib64") &&
         contains(system.read_text(parent_path(nvcc) + "/nvcc.profile"), "/lib$(_TARGET_SIZE_)");
}

Toolkit observe_root(const System& system, const std::string& root, const Platform& platform) {
  const std::string nvcc = system.find_program(system.real_path(root) + "/bin/nvcc");
  if (!nvcc.empty()) return observe_toolkit_of_nvcc(system, nvcc, {root}, platform);
  Toolkit toolkit = read_toolkit_files(system, root, platform);
  if (!toolkit.is_usable()) return toolkit;
  // A folder of links into a toolkit, or one of its targets/ folders, is that toolkit.
  std::string owner =
      parent_path(parent_path(system.real_path(toolkit.include_dirs[0] + kRuntimeHeader)));
  if (file_name(parent_path(owner)) == "targets") owner = parent_path(parent_path(owner));
  const std::string owners_nvcc = system.find_program(owner + "/bin/nvcc");
  return owners_nvcc.empty() ? toolkit
                             : observe_toolkit_of_nvcc(system, owners_nvcc, {root}, platform);
}

}  // namespace

Toolkit observe_toolkit_of_nvcc(const System& system, const std::string& nvcc,
                                const Strings& other_roots, const Platform& platform) {
  // nvcc does not work through a link, since it looks for its profile beside its own name.
  const std::string real = system.real_path(nvcc);
  const std::string compiler =
      !has_profile_beside(system, nvcc) && has_profile_beside(system, real) ? real : nvcc;
  std::string own_root = parent_path(system.real_path(home_of(system, compiler)));
  // Debian's packages spread the toolkit over /usr.
  if (file_name(own_root) == "nvidia-cuda-toolkit") own_root = parent_path(parent_path(own_root));

  Toolkit toolkit = read_toolkit_files(system, own_root, platform);
  for (const std::string& root : other_roots) {
    if (toolkit.is_usable()) break;
    Toolkit other = read_toolkit_files(system, root, platform);
    if (other.is_usable()) toolkit = std::move(other);
  }
  ProcessResult version = ask_compiler(system, {compiler, "--version"});
  if (!system.runs_programs()) {
    version.ending = Ending::Exited;
    version.output = version_text_in(system, home_of(system, compiler) + "/" + file_name(compiler));
    // A script that works out where nvcc is tells nothing more unless it is run.
    if (version.output.empty() && toolkit.is_usable())
      version.output = ", V" + toolkit.header_version.str();
  }
  toolkit.compiler_version = leading_version(line_after(version.output, ", V"));
  if (!toolkit.compiler_version.known()) {
    toolkit.faulty_compiler = compiler;
    toolkit.compiler_fault =
        version.ending == Ending::NotStarted ? CompilerFault::CannotRun : CompilerFault::NotNvcc;
    watch_failure();
    return toolkit;
  }
  toolkit.compiler = compiler;
  toolkit.nvcc_misses_libraries = !platform.windows && misses_libraries(system, compiler, toolkit);
  const bool can_list = toolkit.compiler_version >= Version(11, 1);
  toolkit.targets =
      listed_targets(can_list ? ask_compiler(system, {compiler, "--list-gpu-code"}).output : "");
  if (toolkit.targets.empty()) toolkit.targets = targets_of_release(toolkit.compiler_version);
  return toolkit;
}

Toolkit observe_toolkit(const System& system, const std::string& prefix, const Platform& platform) {
  Toolkit plain =
      observe_root(system, file_name(prefix) == "bin" ? parent_path(prefix) : prefix, platform);
  if (!system.is_folder(prefix) || (plain.is_usable() && !plain.compiler.empty())) return plain;
  Strings roots{prefix + "/Library"};
  for (const std::string& site : site_packages_of(system, prefix)) {
    append(roots, system.entries_starting(site + "/nvidia", "cu1"));
    roots.push_back(site + "/nvidia/cuda_runtime");
  }
  for (const std::string& root : roots) {
    if (!system.is_folder(root)) continue;
    Toolkit inner = observe_root(system, root, platform);
    if (inner.is_usable() && (!plain.is_usable() || !inner.compiler.empty())) return inner;
    if (plain.fault == ToolkitFault::Empty) plain = std::move(inner);
  }
  return plain;
}

Strings toolkit_library_folders(const System& system, const std::string& root,
                                const Platform& platform) {
  const Toolkit toolkit = read_toolkit_files(system, root, platform);
  return {toolkit.library_dir, parent_path(toolkit.runtime_file)};
}

Version observe_cuda_around(const System& system, const std::string& path) {
  const std::string above = parent_path(parent_path(system.real_path(path)));
  const std::string header = std::string("/include") + kRuntimeHeader;
  return release_in(
      system.read_text(system.first_file({above + header, parent_path(above) + header})));
}

bool is_clang(const System& system, const std::string& compiler) {
  if (contains(file_name(compiler), "nvcc")) return false;
  if (!system.runs_programs()) return contains(file_name(compiler), "clang");
  return contains(ask_compiler(system, {compiler, "--version"}).output, "clang version");
}

void use_clang(const System& system, const std::string& clang, Toolkit& toolkit) {
  toolkit.compiler = clang;
  toolkit.compiler_is_clang = true;
  toolkit.nvcc_misses_libraries = false;
  const std::vector<int> own = listed_targets(
      ask_compiler(system, {clang, "--target=nvptx64-nvidia-cuda", "--print-supported-cpus"})
          .output);
  if (!own.empty()) erase_if(toolkit.targets, [&](int sm) { return !has(own, sm); });
}

bool is_same_toolkit(const System& system, const Toolkit& a, const Toolkit& b) {
  return !a.include_dirs.empty() && !b.include_dirs.empty() &&
         system.same_file(a.include_dirs[0] + kRuntimeHeader, b.include_dirs[0] + kRuntimeHeader);
}

}  // namespace gpustack
