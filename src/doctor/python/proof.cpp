#include "doctor/python/proof.h"

#include <algorithm>

#include "base/paths.h"
#include "observe/library.h"

namespace gpustack {
namespace {

using Certainties = std::map<std::string, Certainty>;

bool is_named_as_core(const Package& package, const std::string& path) {
  const std::string module = split(file_name(path), ".")[0];
  return starts_with(module, "_C") ||
         (starts_with(module, "_") && has(package.top_level, module.substr(1)));
}

/// Code that only one GPU can run, such as sm_90a, is an extra that a package picks at run time.
bool is_for_single_gpus(const System& system, const std::string& path) {
  Gaps unread;
  const Images images = observe_images(system, path, system.binary(path), unread);
  return any_of(images, [](const Image& image) { return image.suffix == 'a'; }) &&
         all_of(images, [](const Image& image) { return image.suffix == 'a' || image.is_ptx; });
}

bool holds_kernels(const System& system, const std::string& path) {
  return system.binary(path).gpu_code() != nullptr && !is_for_single_gpus(system, path);
}

/// A file in a subdirectory belongs to the code that is there.
Strings nearest_to_the_top(const Strings& files) {
  const auto depth = [](const std::string& path) {
    return std::count(path.begin(), path.end(), '/');
  };
  return filtered(files, [&](const std::string& path) {
    return all_of(files, [&](const std::string& other) { return depth(path) <= depth(other); });
  });
}

/// A name that fits several files proves none of them.
void follow_names(const Package& package, const ImportTrace& trace, const Strings& files,
                  Certainties& reaches, Strings& picked) {
  for (const auto& entry : trace.names) {
    const auto fits = [&](const std::string& path) { return is_named_by(path, entry.first); };
    Strings fitting = filtered(files, fits);
    if (fitting.empty() && !contains(entry.first, "*")) fitting = filtered(package.binaries, fits);
    fitting = nearest_to_the_top(fitting);
    if (fitting.size() == 1) reaches[fitting[0]] = std::max(reaches[fitting[0]], entry.second);
    if (fitting.size() > 1 && entry.second >= Certainty::Tried) append(picked, fitting);
  }
}

/// What a file needs is loaded as surely as that file. Returns the file that brings each one in.
Variables follow_needs(const System& system, const Package& package, Certainties& reaches) {
  std::map<std::string, Strings> by_name;
  for (const std::string& path : package.binaries) by_name[lower(file_name(path))].push_back(path);
  Variables openers;
  Strings pending;
  for (const auto& entry : reaches) pending.push_back(entry.first);
  while (!pending.empty()) {
    const std::string path = pending.back();
    pending.pop_back();
    for (const std::string& name : system.binary(path).needed) {
      const Strings& copies = by_name[lower(name)];
      for (const std::string& copy : copies) {
        const bool is_meant = copies.size() == 1 || parent_path(copy) == parent_path(path);
        if (!is_meant || reaches[copy] >= reaches[path]) continue;
        reaches[copy] = reaches[path];
        openers[copy] = openers.count(path) == 0 ? path : openers[path];
        pending.push_back(copy);
      }
    }
  }
  return openers;
}

/// With no code that could choose, its user imports the modules themselves.
Strings loaded_without_code(const System& system, const Package& package, const ImportTrace& trace,
                            const Strings& files) {
  const Strings modules = filtered(files, [&](const std::string& path) {
    return (!trace.has_code && files.size() == 1) || is_named_as_core(package, path) ||
           is_python_module(system, path);
  });
  const std::string* kernels =
      first_of(modules, [&](const std::string& path) { return holds_kernels(system, path); });
  const Strings loaded = filtered(modules, [&](const std::string& path) {
    return (kernels != nullptr && path == *kernels) ||
           (is_named_as_core(package, path) && !is_for_single_gpus(system, path));
  });
  return loaded.empty() && modules.size() == 1 ? modules : loaded;
}

/// The file without which the package has no use for a GPU, if the code leads to it at all; or
/// null.
const std::string* main_file(const System& system, const Package& package, const ImportTrace& trace,
                             const Strings& files, Certainties& reaches, bool has_sure_file) {
  const auto is_tried = [&](const std::string& path) { return reaches[path] == Certainty::Tried; };
  const auto is_core = [&](const std::string& path) {
    return is_named_as_core(package, path) && parent_path(parent_path(path)) == package.site &&
           !is_for_single_gpus(system, path);
  };
  if (const std::string* tried = first_of(files, [&](const std::string& path) {
        return is_tried(path) && holds_kernels(system, path);
      }))
    return tried;
  if (const std::string* tried = first_of(files, [&](const std::string& path) {
        return is_tried(path) && (is_core(path) || package.is_companion());
      }))
    return tried;
  if (has_sure_file) return nullptr;
  // A package may put off loading its kernels until they are used.
  const auto has_kernels = [&](const std::string& path) { return holds_kernels(system, path); };
  const std::string* main =
      first_of(files, [&](const std::string& path) { return is_core(path) && has_kernels(path); });
  if (main == nullptr && package.is_gpu_build()) main = first_of(files, has_kernels);
  if (main == nullptr) return nullptr;
  const Certainty reach = reaches[*main];
  const bool is_needed = reach == Certainty::OnUse ||
                         (reach == Certainty::Caught && package.is_gpu_build()) ||
                         import_by_other_modules(system, package, trace, *main) == Certainty::Sure;
  return is_needed ? main : nullptr;
}

}  // namespace

LoadProof prove_loading(const System& system, const Package& package, const ImportTrace& trace,
                        const Strings& files) {
  LoadProof proof;
  if (!trace.has_say) {
    proof.loaded = loaded_without_code(system, package, trace, files);
    return proof;
  }
  Certainties reaches = trace.files;
  follow_names(package, trace, files, reaches, proof.picked);
  const Variables openers = follow_needs(system, package, reaches);
  const auto is_sure = [&](const std::string& path) { return reaches[path] == Certainty::Sure; };
  const Strings sure = filtered(files, is_sure);
  if (!any_of(sure, [&](const std::string& path) { return holds_kernels(system, path); })) {
    if (const std::string* main = main_file(system, package, trace, files, reaches, !sure.empty()))
      reaches[*main] = Certainty::Sure;
  }
  proof.loaded = filtered(files, is_sure);
  for (const auto& [path, opener] : openers) {
    if (has(proof.loaded, path) && !has(proof.loaded, opener)) add_unique(proof.openers, opener);
  }
  proof.named = filtered(files, [&](const std::string& path) {
    return reaches[path] != Certainty::Never && !is_sure(path);
  });
  if (proof.loaded.empty() && proof.named.empty()) {
    const std::string* kernels =
        first_of(files, [&](const std::string& path) { return holds_kernels(system, path); });
    if (kernels != nullptr &&
        import_by_other_modules(system, package, trace, *kernels) != Certainty::Never)
      proof.named = {*kernels};
  }
  return proof;
}

}  // namespace gpustack
