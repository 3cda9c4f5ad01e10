#include "rules/fixes.h"

#include "base/paths.h"
#include "model/cuda_table.h"
#include "model/installer.h"

namespace gpustack {
namespace {

/// That of the environment that holds the file, which need not be the active one.
Installer installer_of(const Library& library) {
  const std::string& path = library.file.path;
  const size_t at = path.rfind(library.windows ? "/site-packages/" : "/python3");
  const std::string lib = path.substr(0, at);
  Installer installer;
  installer.windows = library.windows;
  installer.prefix = parent_path(lib);
  if (at != std::string::npos && starts_with(lower(file_name(lib)), "lib") &&
      !has({"/", "/usr", "/usr/local"}, installer.prefix) &&
      !ends_with(installer.prefix, "/.local") && !library.windows)
    installer.python = installer.prefix + "/bin/python";
  return installer;
}

}  // namespace

Fix run_command(const Strings& words) { return Fix(Step{Step::Kind::Run, words}); }

Fix make_link(const std::string& link, const std::string& target, const char* flags) {
  return Fix({Step::Kind::Link, {"ln", flags, target, link}, link, {target}});
}

Fix unset_variable(const std::string& variable, bool windows) {
  return Fix(
      {Step::Kind::Unset,
       windows ? Strings{"Remove-Item", "Env:" + variable} : Strings{"unset", variable}, variable},
      windows);
}

Fix set_variable(const std::string& variable, const std::string& value, bool windows) {
  return Fix({Step::Kind::Set, {}, variable, {value}}, windows);
}

Fix drop_entry(const std::string& variable, const std::string& entry, bool windows) {
  std::string bare = entry;
  while (bare.size() > 1 && bare.back() == '/') bare.pop_back();
  return Fix({Step::Kind::TakeOut, {}, variable, {bare}}, windows);
}

Fix add_folders(const Strings& folders, bool windows) {
  if (folders.empty()) return {};
  return Fix({Step::Kind::PutFirst, {}, windows ? "PATH" : "LD_LIBRARY_PATH", folders}, windows);
}

Fix preload(const Strings& files) { return Fix({Step::Kind::PutFirst, {}, "LD_PRELOAD", files}); }

Fix add_dll_folders(const Strings& folders, const std::string& site) {
  const std::string file = site + "/dll-directories.pth";
  std::vector<Fix> fixes;
  for (const std::string& folder : folders) {
    const std::string quote = contains(folder, "'") ? "\"" : "'";
    const std::string line = "import os; os.add_dll_directory(r" + quote + folder + quote + ")";
    fixes.emplace_back(
        Step{Step::Kind::AddLine, {"Add-Content", "-LiteralPath", file, line}, file, {line}}, true);
  }
  return in_turn(fixes);
}

Fix allow_reading(const std::string& path) {
  return run_command({"sudo", "chmod", "-R", "a+rX", path});
}

Fix configure_with(const std::string& lead, const std::string& variable, const std::string& value) {
  Fix fix = run_command({"cmake", "-D" + variable + "=" + value, "."});
  fix.prose = lead + "-D" + variable + "=" + shell_quote(value);
  return fix;
}

bool is_in_wheel(const std::string& path) {
  return contains(path, "/site-packages/") || contains(path, "/dist-packages/");
}

Fix upgrade_advice(const Library& library, const Version& oldest) {
  const Version version = library.version();
  const std::string least =
      oldest.known() ? oldest.str() : Version(version.major, version.minor + 1).str();
  if (!is_in_wheel(library.file.path) || !library.cuda().known())
    return "install " + library.kind->title + " " + least + " or newer in its place";
  return installer_of(library).install({library.kind->wheel_for(library.cuda().major) +
                                        ">=" + least + ",<" + std::to_string(version.major + 1)},
                                       {"--no-deps"});
}

Fix reinstall_advice(const Library& library, const Version& cuda) {
  const LibraryKind& kind = *library.kind;
  if (!cuda.known()) return "reinstall " + kind.title + " whole, into an empty directory";
  const Version needed =
      library.header_user.empty() ? Version() : Version(library.header_version.major);
  if (!is_in_wheel(library.file.path) || cuda.major < 11) {
    return "install the CUDA " + compatibility_level(cuda).str() + " build of " +
           trim(kind.title + " " + needed.str()) + " whole, into an empty directory";
  }
  const Installer installer = installer_of(library);
  const std::string wheel = kind.wheel_for(cuda.major);
  // The wheels for all CUDA releases share one directory, so one that is required there must stay.
  if (!library.required_as.empty() && !starts_with(library.required_as, wheel)) {
    const std::string apart = installer.prefix + "/" + wheel;
    const Fix install = installer.install({wheel}, {"--no-deps", "--target", apart});
    const Fix configure = configure_with(", then configure with ", kind.key + "_ROOT", apart);
    Fix both = in_turn({install, configure});
    both.prose = library.required_by + " requires " + library.required_as +
                 ", so keep that one, and run " + install.text() + configure.text();
    return both;
  }
  if (!library.required_as.empty()) return installer.reinstall({library.required_as});
  const bool keeps_release = compare_known(parse_version(library.wheel_version), needed) == 0;
  return installer.reinstall(
      {wheel + (keeps_release && !library.wheel_version.empty() ? "==" + library.wheel_version
                : needed.known()                                ? "==" + needed.str() + ".*"
                                                                : "")});
}

}  // namespace gpustack
