#include "doctor/cli/place.h"

#include "base/paths.h"
#include "doctor/python/project.h"

namespace gpustack {
namespace {

std::string absolute_path(const System& system, const std::string& word) {
  const std::string path = system.plain_path(word);
  const std::string whole = is_absolute(path) ? path : system.current_folder() + "/" + path;
  const std::string single =
      starts_with(whole, "//") && !system.is_windows() ? whole.substr(1) : whole;
  // Only the file system can tell where ".." leads after a link.
  return normalize_path(contains(single, "..")
                            ? system.real_path(parent_path(single)) + "/" + file_name(single)
                            : single);
}

/// Why a PATH cannot be examined at all; empty if it can.
std::string path_problem(const System& system, const std::string& word, const std::string& path) {
  if (system.kind(path) == os::FileKind::Absent) {
    if (!system.denied_within(path).empty())
      return word + " cannot be reached: permission denied for " + system.denied_within(path);
    if (system.is_rooted())
      return word + " does not exist in that root; name it as the system there sees it, such as " +
             (system.is_windows() ? "C:/venv" : "/opt/app");
    const std::string guess = closest(word, {"advise", "explain"});
    return word + " does not exist" +
           (guess.empty() ? "" : "; did you mean the command " + guess + "?");
  }
  if (system.is_file(path) && ends_with(lower(path), ".whl")) {
    return "this build does not read archives, as the one in the pip package gpustack-cmake does. "
           "Unpack it, and name the directory: python3 -m zipfile -e " +
           shell_quote(word) + " unpacked";
  }
  return {};
}

bool is_drive_c(const System& host, const std::string& folder) {
  return host.is_folder(folder + "/Windows/System32") ||
         host.is_folder(folder + "/windows/system32");
}

/// A program tells its own CPU, and an environment that of its wheels.
std::string windows_cpu_of(const System& host, const std::string& path) {
  if (host.binary(path).cpu == "aarch64") return "aarch64";
  Strings entries = host.entries_starting(path, "");
  append(entries, host.entries_starting(path + "/Lib/site-packages", ""));
  const bool is_arm = any_of(entries, [&](const std::string& entry) {
    return ends_with(entry, ".dist-info") &&
           contains(host.read_text(entry + "/WHEEL"), "-win_arm64");
  });
  return is_arm ? "aarch64" : "x86_64";
}

Place rooted_place(const System& host, const std::string& word) {
  std::string root = host.real_path(absolute_path(host, word));
  const auto refuse = [&](const std::string& why) {
    return Place{host, {}, "--root " + word + " " + why};
  };
  constexpr const char* kUnpack = "; to unpack an image: docker export CONTAINER | tar -xC DIR";
  if (host.is_file(root)) return refuse(std::string("is a file, not a directory") + kUnpack);
  if (is_drive_c(host, root + "/drive_c")) root += "/drive_c";
  if (is_drive_c(host, root))
    return {
        System::rooted(root, {windows_cpu_of(host, root + "/Windows/System32/kernel32.dll"), true}),
        {},
        "",
        false};

  const System tree = System::rooted(root, {host.cpu(), false});
  const bool holds_a_system = any_of(Strings{"/etc", "/usr", "/lib", "/lib64"},
                                     [&](const std::string& top) { return tree.is_folder(top); });
  if (!holds_a_system && !host.denied_within(root).empty())
    return refuse("cannot be read: permission denied");
  if (!host.is_folder(root)) return refuse("does not exist");
  if (tree.is_file("/pyvenv.cfg"))
    return refuse("is a Python environment, not a system; leave out --root");
  if (!holds_a_system) {
    return refuse(std::string("holds no system: it has no /etc, /usr, /lib or Windows/System32") +
                  (tree.first_file({"/manifest.json", "/oci-layout"}).empty() ? "" : kUnpack));
  }
  Strings programs{"/bin/sh", "/usr/bin/env"};
  for (const char* folder : {"/lib64", "/lib"})
    append(programs, tree.entries_starting(folder, "ld"));
  const std::string& cpu = tree.binary(tree.first_file(programs)).cpu;
  System system = System::rooted(root, {cpu.empty() ? host.cpu() : cpu, false});
  // What a container starts with, unless its image says otherwise.
  system.set_variable("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin");
  system.set_variable("HOME", "/root");
  return {system, {}, "", false};
}

bool is_for_windows(const System& host, const std::string& path) {
  if (!host.is_folder(path)) return host.binary(path).format == Format::Pe;
  const std::string prefix =
      file_name(path) == "site-packages" ? parent_path(parent_path(path)) : path;
  if (host.is_folder(prefix + "/Lib/site-packages") && !host.is_file(prefix + "/bin/python"))
    return true;
  if (any_of(environments_of_project(host, path), [&](const std::string& environment) {
        return host.is_folder(environment + "/Lib/site-packages");
      }))
    return true;
  // What `pip install --target` makes has no interpreter, but each package says what it is for.
  return any_of(host.entries_starting(path, ""), [&](const std::string& entry) {
    return ends_with(entry, ".dist-info") && host.is_file(entry + "/INSTALLER") &&
           contains(host.read_text(entry + "/WHEEL"), "-win_");
  });
}

/// The drives of the Windows that holds `path`, as WSL or Wine shows them; empty if there are none.
std::string drives_around(const System& host, const std::string& path) {
  for (std::string folder = path; folder.size() > 1; folder = parent_path(folder)) {
    const std::string above = parent_path(folder);
    if (file_name(folder).size() == 1 && is_drive_c(host, above + "/c")) return above + "/?";
    if (is_drive_c(host, folder))
      return host.is_folder(above + "/dosdevices/c:") ? above + "/dosdevices/?:" : folder;
  }
  return {};
}

/// With its drive's letter, if it lies on one; else empty.
std::string on_drive(const System& host, const std::string& drives, const std::string& path) {
  for (char letter = 'c'; letter <= 'y' && !drives.empty(); ++letter) {
    const std::string top = host.real_path(replace_all(drives, "?", {&letter, 1}));
    const std::string real = host.real_path(path);
    if (is_within(real, top)) return upper({&letter, 1}) + ":" + real.substr(top.size());
  }
  return {};
}

void see_as_windows(const System& host, Place& place) {
  const std::string drives = drives_around(host, host.real_path(place.paths[0]));
  place.system = host.windows_at(drives, windows_cpu_of(host, place.paths[0]));
  for (std::string& path : place.paths) {
    const std::string translated = on_drive(host, drives, path);
    if (!translated.empty()) path = translated;
  }
  // WSL shares Windows' GPUs, and adds Windows' PATH to its own.
  place.has_our_gpus = host.variable("WSL_DISTRO_NAME").has_value();
  Strings entries;
  for (const std::string& entry : place.has_our_gpus ? host.env_paths("PATH") : Strings())
    entries.push_back(on_drive(host, drives, entry));
  erase_if(entries, [](const std::string& entry) { return entry.empty(); });
  if (!entries.empty()) place.system.set_variable("PATH", join(entries, ";"));
}

}  // namespace

Place find_place(const System& host, const Arguments& arguments) {
  Place place =
      arguments.root.empty() ? Place{host.without_programs()} : rooted_place(host, arguments.root);
  for (const std::string& word : arguments.operands) {
    if (!place.misuse.empty()) return place;
    place.paths.push_back(absolute_path(place.system, word));
    place.misuse = path_problem(place.system, word, place.paths.back());
  }
  const auto is_windows = [&](const std::string& path) { return is_for_windows(host, path); };
  if (place.misuse.empty() && arguments.root.empty() && !host.is_windows() &&
      any_of(place.paths, is_windows)) {
    if (all_of(place.paths, is_windows)) {
      see_as_windows(host, place);
    } else if (any_of(place.paths, [&](const std::string& path) {
                 return host.is_folder(path) && is_windows(path);
               })) {
      place.misuse = "examine an environment for Windows apart from what is for Linux";
    }
  }
  for (const auto& [name, value] : arguments.variables) place.system.set_variable(name, value);
  // Windows' settings show PATH with %CUDA_PATH% and the like in it.
  const Strings pieces = split(place.system.is_windows() ? place.system.env("PATH") : "", "%");
  std::string path;
  for (size_t i = 0; i < pieces.size(); ++i)
    path += i % 2 == 0 ? pieces[i] : place.system.env(pieces[i]);
  if (pieces.size() > 2 && arguments.variables.count("PATH") != 0)
    place.system.set_variable("PATH", path);
  return place;
}

}  // namespace gpustack
