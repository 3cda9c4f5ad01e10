#include "choose/visual_studio.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "observe/toolkit_search.h"
#include "rules/toolkit_rules.h"

namespace gpustack {
namespace {

HostCompiler msvc_numbered(int number) {
  HostCompiler host;
  host.kind = CompilerKind::Msvc;
  host.version = msvc_version(number);
  return host;
}

/// Why that MSVC cannot be nvcc's host compiler; empty if it can. Both checks can be switched off.
std::string objection_to_msvc(int number, Toolkit toolkit, const std::string& flags) {
  if (contains(flags, "-allow-unsupported-compiler")) toolkit.host_limits = {};
  if (contains(flags, "_ALLOW_COMPILER_AND_STL_VERSION_MISMATCH"))
    toolkit.compiler_version = newest_known_cuda();
  return number == 0 ? "" : host_compiler_doubt(toolkit, msvc_numbered(number));
}

/// What -T needs for the newest installed MSVC that fits, such as v143,version=14.39.33519.
std::string fitting_toolset(const System& system, const VisualStudio& studio,
                            const Toolkit& toolkit) {
  Version best;
  for (const std::string& folder :
       system.entries_starting(studio.instance + "/VC/Tools/MSVC", "14.")) {
    const Version tools = parse_version(file_name(folder));
    if (tools > best && objection_to_msvc(1900 + tools.minor, toolkit, "").empty()) best = tools;
  }
  // The tools 14.40 to 14.44 still belong to v143.
  const int generation = best.minor / 10 == 4 ? 3 : best.minor / 10;
  return best.known() ? "v14" + std::to_string(generation) + ",version=" + best.str() : "";
}

std::string configure_with_toolset(const Strings& fields) {
  return "in a fresh build directory, configure with -T \"" + join(fields, ",") + "\"";
}

}  // namespace

std::optional<Toolkit> visual_studios_toolkit(const System& system, const VisualStudio& studio,
                                              const Platform& platform) {
  Strings roots{studio.custom_folder + "/nvcc", studio.custom_folder};
  if (studio.custom_folder.empty()) {
    roots = {
        system.env_path("CUDA_PATH_V" + replace_all(studio.toolset, ".", "_")),
        system.env_path("ProgramFiles") + "/NVIDIA GPU Computing Toolkit/CUDA/v" + studio.toolset};
  }
  for (const std::string& root : studio.has_cuda() ? roots : Strings()) {
    const Toolkit toolkit = observe_place(
        system, {"Visual Studio's CUDA toolset", normalize_path(root), false}, platform);
    if (!root.empty() && toolkit.is_usable()) return toolkit;
  }
  return std::nullopt;
}

void check_visual_studio(const System& system, const VisualStudio& studio, const Toolkit& toolkit,
                         const Platform& platform, Verdict& verdict) {
  const std::optional<Toolkit> integrated = visual_studios_toolkit(system, studio, platform);
  const bool is_same =
      integrated ? is_same_toolkit(system, *integrated, toolkit)
                 : studio.has_cuda() &&
                       compare_known(parse_version(studio.toolset), toolkit.version()) == 0;
  const std::string objection = objection_to_msvc(studio.msvc, toolkit, studio.flags);
  const std::string older_msvc = objection.empty() ? "" : fitting_toolset(system, studio, toolkit);

  // There is only one -T, so each fix mends both faults.
  Strings fields = older_msvc.empty() ? Strings() : Strings{older_msvc};
  fields.push_back("cuda=" +
                   (is_same && studio.custom_folder.empty() ? studio.toolset : toolkit.root));
  const std::string fix = configure_with_toolset(fields);

  if (!studio.has_cuda()) {
    verdict
        .add(Id::CompilerNotFound,
             "Visual Studio has no CUDA integration, so CMake would stop with \"No CUDA toolset "
             "found\"",
             system.is_folder(toolkit.root + "/extras/visual_studio_integration")
                 ? fix
                 : "run CUDA's installer again and select Visual Studio Integration, or use -G "
                   "Ninja")
        .about(Subject::Compiler)
        .is_absence = true;
  } else if (!is_same) {
    verdict
        .add(Id::ToolkitMixed,
             "Visual Studio compiles with " +
                 (integrated ? integrated->label() : "CUDA " + studio.toolset) + ", but " +
                 toolkit.origin + " gives " + toolkit.label(),
             fix)
        .with("toolkit", toolkit.root)
        .with("note", "this generator ignores CMAKE_CUDA_COMPILER")
        .about(Subject::Compiler);
  }
  if (objection.empty()) return;
  const HostCompiler host = msvc_numbered(studio.msvc);
  verdict
      .add(Id::HostCompilerUnsupported,
           "nvcc " + toolkit.version().release().str() + " cannot compile with " + host.label() +
               ": " + objection,
           older_msvc.empty() ? host_compiler_advice(toolkit, host) +
                                    "; Visual Studio's installer has older MSVC build tools, and "
                                    "-T version=<theirs> chooses them"
                              : fix)
      .with("note", "this generator ignores CMAKE_CUDA_HOST_COMPILER")
      .about(Subject::Compiler)
      .is_absence = older_msvc.empty();
}

}  // namespace gpustack
