#include "observe/symbols.h"

#include "base/paths.h"
#include "binary/symbols.h"

namespace gpustack {
namespace {

constexpr size_t kMostMissingInAFile = 64;
constexpr const char* kNewStringAbi = "cxx11";

bool defines(const System& system, const Binary& binary, const std::string& path,
             const MissingSymbol& missing) {
  if (!binary.parsed) return false;
  if (missing.symbol.empty()) return has(binary.defined_versions, missing.version);
  return system.exports(path).has(missing.symbol, missing.version);
}

bool is_drivers(const std::string& name) {
  const bool is_cudas = starts_with(name, "cu") && name[2] >= 'A' && name[2] <= 'Z';
  return is_cudas || starts_with_any(name, {"nvml", "cuvid", "NvEnc"});
}

bool is_pythons(const std::string& name) {
  return starts_with(name, "Py") || starts_with(name, "_Py");
}

/// A C++ symbol up to the end of its qualified name, which does not depend on its parameters.
std::string mangled_name_of(const std::string& symbol) {
  size_t at = starts_with(symbol, "_ZNK")  ? 4
              : starts_with(symbol, "_ZN") ? 3
              : starts_with(symbol, "_Z")  ? 2
                                           : 0;
  const size_t start = at;
  for (int length = 0;
       at > 0 && at < symbol.size() && (length = leading_version(symbol.substr(at, 3)).major) > 0;)
    at += std::to_string(length).size() + static_cast<size_t>(length);
  return at > start ? symbol.substr(0, at) : "";
}

size_t common_start(const std::string& a, const std::string& b) {
  return static_cast<size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first -
                             a.begin());
}

class SymbolSearch {
 public:
  SymbolSearch(const Loader& loader, Host host, const Strings& likely_folders)
      : loader_(loader),
        system_(loader.system()),
        objects_(loader.objects()),
        host_(host),
        likely_folders_(likely_folders),
        lacks_a_file_(objects_.size()),
        exports_(objects_.size()) {
    for (bool changed = true; changed;) {
      changed = false;
      for (size_t i = objects_.size(); i-- > 0;) {
        const LoadedObject& object = objects_[i];
        const bool is_missing = !object.binary->parsed && !object.name.empty() &&
                                !is_driver_library(file_name(object.name));
        const auto lacks = [&](size_t index) -> bool { return lacks_a_file_[index]; };
        if (!lacks(i) && (is_missing || any_of(object.needs, lacks)))
          lacks_a_file_[i] = changed = true;
      }
    }
  }

  void check(size_t index, std::vector<MissingSymbol>& all) {
    const LoadedObject& object = objects_[index];
    if (!object.binary->parsed) return;
    std::vector<MissingSymbol> own;
    if (object.binary->format == Format::Pe) {
      check_dll_imports(object, own);
    } else {
      check_versions(object, own);
      check_imports(index, own);
    }
    for (MissingSymbol& missing : own) {
      missing.needed_by = object.path;
      if (missing.better_copy.empty() && !missing.provider.name.empty())
        missing.better_copy = better_copy(missing.provider.name, missing);
      all.push_back(missing);
    }
  }

 private:
  /// The loaded object that `object` needs under that name; null if it was not loaded.
  [[nodiscard]] const LoadedObject* needed_as(const LoadedObject& object,
                                              const std::string& name) const {
    for (size_t i = 0; i < object.needs.size() && i < object.binary->needed.size(); ++i) {
      const LoadedObject& need = objects_[object.needs[i]];
      if (object.binary->needed[i] == name) return need.binary->parsed ? &need : nullptr;
    }
    return nullptr;
  }

  /// Keeps one entry for each provider.
  static void add(const MissingSymbol& missing, std::vector<MissingSymbol>& own) {
    for (MissingSymbol& known : own) {
      const bool are_of_other_abi = known.has_other_string_abi && missing.has_other_string_abi;
      if (known.provider.path != missing.provider.path && !are_of_other_abi) continue;
      if (missing.has_other_string_abi && !known.has_other_string_abi && !known.symbol.empty()) {
        known.symbol = missing.symbol;
        known.has_other_string_abi = true;
      }
      known.is_certain = known.is_certain || missing.is_certain;
      if (!known.symbol.empty()) ++known.others;
      return;
    }
    own.push_back(missing);
  }

  void check_versions(const LoadedObject& object, std::vector<MissingSymbol>& own) const {
    for (const VersionNeed& need : object.binary->version_needs) {
      const LoadedObject* provider = needed_as(object, need.file);
      // The loader only remarks on a library that has no versions at all.
      if (need.is_weak || provider == nullptr || provider->binary->defined_versions.empty() ||
          has(provider->binary->defined_versions, need.name)) {
        continue;
      }
      MissingSymbol missing;
      missing.version = need.name;
      missing.provider = provider->as_file(system_);
      // The newest version is the one that a better copy must have.
      for (MissingSymbol& known : own) {
        if (known.provider.path == missing.provider.path &&
            leading_version(line_after(need.name, "_")) >
                leading_version(line_after(known.version, "_")))
          known.version = need.name;
      }
      add(missing, own);
    }
  }

  /// A PE file names the DLL that each of its symbols comes from.
  void check_dll_imports(const LoadedObject& object, std::vector<MissingSymbol>& own) const {
    const Bytes bytes = system_.bytes(object.path);
    const Strings& needed = object.binary->needed;
    for (size_t i = 0; i < needed.size(); ++i) {
      const size_t* index = first_of(object.needs, [&](size_t need) {
        return lower(file_name(objects_[need].name)) == lower(needed[i]);
      });
      if (index == nullptr) continue;
      const LoadedObject& provider = objects_[*index];
      // Windows answers for its own DLLs, and so does Wine for those that it imitates.
      if (!provider.binary->parsed || is_driver_library(provider.name) ||
          (provider.rule == SearchRule::WindowsFolder && !is_nvidia_library(provider.name) &&
           !is_visual_cpp_runtime(provider.name)) ||
          system_.bytes(provider.path).read(64, 4) == "Wine")
        continue;
      const Exports& exports = system_.exports(provider.path);
      for (const std::string& name : read_dll_imports(bytes, *object.binary, i)) {
        if (exports.has(name, "")) continue;
        MissingSymbol missing;
        missing.symbol = name;
        missing.provider = provider.as_file(system_);
        missing.is_certain = !object.is_delayed;
        add(missing, own);
      }
    }
  }

  /// Python keeps a module's libraries to that module: it sees those, and the global ones.
  void set_scope(const LoadedObject& object) {
    if (object.root == scope_root_ && !is_visible_.empty()) return;
    scope_root_ = object.root;
    is_visible_.assign(objects_.size(), object.opening != Opening::Module);
    std::vector<size_t> reached{object.root};
    for (size_t i = 0; i < objects_.size(); ++i) {
      if (objects_[i].opening == Opening::Global) reached.push_back(i);
    }
    for (size_t i = 0; i < reached.size(); ++i) {
      if (is_visible_[reached[i]]) continue;
      is_visible_[reached[i]] = true;
      append(reached, objects_[reached[i]].needs);
    }
  }

  [[nodiscard]] bool is_defined_in(size_t index, const Import& symbol) {
    const LoadedObject& object = objects_[index];
    if (symbol.is_copied && index == 0) return false;
    if (!object.binary->parsed) return false;
    if (exports_[index] == nullptr) exports_[index] = &system_.exports(object.path);
    return exports_[index]->has(symbol.name, symbol.version == nullptr ? "" : symbol.version->name);
  }

  /// Any loaded file may define it. Trying the likely ones first keeps the time linear.
  size_t definer_of(const LoadedObject& object, const Import& symbol) {
    if (is_visible_[last_definer_] && is_defined_in(last_definer_, symbol)) return last_definer_;
    for (const size_t need : object.needs) {
      if (is_defined_in(need, symbol)) return last_definer_ = need;
    }
    for (size_t i = 0; i < objects_.size(); ++i) {
      if (is_visible_[i] && is_defined_in(i, symbol)) return last_definer_ = i;
    }
    return objects_.size();
  }

  /// Whether its lack says nothing, since what should define it is not there to be read.
  [[nodiscard]] bool is_out_of_sight(size_t index, const Import& symbol) const {
    const LoadedObject& object = objects_[index];
    if (symbol.version != nullptr) return needed_as(object, symbol.version->file) == nullptr;
    if (lacks_a_file_[index] || (host_ != Host::Program && is_pythons(symbol.name))) return true;
    return is_drivers(symbol.name) && needed_as(object, "libcuda.so.1") == nullptr;
  }

  void check_imports(size_t index, std::vector<MissingSymbol>& own) {
    const LoadedObject& object = objects_[index];
    const Bytes bytes = system_.bytes(object.path);
    const std::vector<Import> imports = read_imports(bytes, *object.binary);
    set_scope(object);
    std::vector<size_t> definers;
    std::vector<Import> unresolved;
    for (const Import& symbol : imports) {
      const bool is_checked =
          unresolved.size() < kMostMissingInAFile && !is_out_of_sight(index, symbol);
      definers.push_back(is_checked ? definer_of(object, symbol) : objects_.size());
      if (is_checked && definers.back() == objects_.size()) unresolved.push_back(symbol);
    }
    if (unresolved.empty()) return;
    read_bindings(bytes, *object.binary, unresolved);
    for (const Import& symbol : unresolved) {
      if (symbol.binding == Binding::Never) continue;
      MissingSymbol missing;
      missing.symbol = symbol.name;
      missing.is_certain = symbol.binding == Binding::AtLoad || host_ != Host::Program;
      if (symbol.version != nullptr) {
        missing.version = symbol.version->name;
        missing.provider = needed_as(object, symbol.version->file)->as_file(system_);
      } else {
        for (size_t i = 0; i < objects_.size(); ++i) {
          if (is_defined_in(i, symbol)) missing.unlinked = objects_[i].path;
        }
        if (missing.unlinked.empty()) find_provider(object, imports, definers, missing);
        if (missing.unlinked.empty() && missing.better_copy.empty()) find_other_abi(index, missing);
      }
      missing.may_be_the_hosts = host_ == Host::Unknown && missing.provider.path.empty();
      add(missing, own);
    }
  }

  /// A symbol with no version does not say whose it is. Another copy that has it tells best, then
  /// a function of the same name, then the library that gave the most similar symbol.
  void find_provider(const LoadedObject& object, const std::vector<Import>& imports,
                     const std::vector<size_t>& definers, MissingSymbol& missing) {
    const std::string function = mangled_name_of(missing.symbol);
    size_t best = objects_.size();
    size_t longest = 4;
    for (const size_t index : object.needs) {
      const LoadedObject& need = objects_[index];
      if (!need.binary->parsed) continue;
      missing.better_copy = better_copy(need.own_name(), missing);
      const std::optional<std::string> twin =
          function.empty()
              ? std::nullopt
              : find_text(system_.bytes(need.path), need.binary->section(".dynstr"), function);
      if (!missing.better_copy.empty() ||
          (twin && system_.exports(need.path).has(function + *twin, ""))) {
        missing.provider = need.as_file(system_);
        return;
      }
      const std::string stem = stem_of_file(need.own_name());
      if (stem.size() > 2 && (starts_with(missing.symbol, stem) ||
                              contains(function, std::to_string(stem.size()) + stem) ||
                              (is_driver_library(need.name) && is_drivers(missing.symbol)))) {
        best = index;
        longest = stem.size() + 4;
      }
    }
    for (size_t i = 0; i < imports.size(); ++i) {
      const size_t length = common_start(imports[i].name, missing.symbol);
      if (definers[i] == objects_.size() || imports[i].version != nullptr || length <= longest)
        continue;
      best = definers[i];
      longest = length;
    }
    if (best < objects_.size()) missing.provider = objects_[best].as_file(system_);
  }

  [[nodiscard]] std::optional<std::string> name_in(size_t index, const std::string& start) const {
    return find_text(system_.bytes(objects_[index].path),
                     objects_[index].binary->section(".dynstr"), start);
  }

  /// Whether that object has the function, but for the other ABI of std::string.
  bool has_for_other_abi(size_t index, const std::string& function, const std::string& rest) {
    const Exports& exports = system_.exports(objects_[index].path);
    // One that only returns a string differs by a tag.
    const std::string tag = std::string("B5") + kNewStringAbi;
    if (exports.has(function + (starts_with(rest, tag) ? rest.substr(tag.size()) : tag + rest), ""))
      return exports.are_known();
    const bool wants_new = contains(rest, kNewStringAbi);
    if (!wants_new && !contains(rest, "Ss")) return false;
    const auto [is_new, is_unread] = has_new_abi_.try_emplace(index);
    if (is_unread) is_new->second = name_in(index, kNewStringAbi).has_value();
    if (is_new->second == wants_new) return false;
    const std::optional<std::string> twin = name_in(index, function);
    // A twin that takes the old string too has only gained a parameter.
    return twin && exports.has(function + *twin, "") &&
           (wants_new ? name_in(index, "Ss").has_value() : !contains(*twin, "Ss"));
  }

  /// The linker drops a library that gives no symbol, so it may be loaded only for another's sake.
  void find_other_abi(size_t asking, MissingSymbol& missing) {
    const std::string function = mangled_name_of(missing.symbol);
    for (size_t i = 0; !function.empty() && i < objects_.size(); ++i) {
      if (i == asking || !objects_[i].binary->parsed ||
          !has_for_other_abi(i, function, missing.symbol.substr(function.size())))
        continue;
      missing.provider = objects_[i].as_file(system_);
      missing.has_other_string_abi = true;
      return;
    }
  }

  std::string better_copy(const std::string& name, const MissingSymbol& missing) {
    if (!unaided_) unaided_.emplace(loader_.without_library_path());
    Strings paths{unaided_->find(name, 0).path};
    // A copy for this processor hides the plain one, which an upgrade may have replaced alone.
    const std::string taken = loader_.find(name, 0).path;
    if (contains(taken, "/glibc-hwcaps/"))
      paths.push_back(taken.substr(0, taken.rfind("/glibc-hwcaps/") + 1) + name);
    for (const std::string& folder : likely_folders_) paths.push_back(folder + "/" + name);
    for (const std::string& path : paths) {
      if (!system_.is_file(path) || contains(path, "/stubs/")) continue;
      const Binary& binary = system_.binary(path);
      if (binary.cpu == objects_[0].binary->cpu && defines(system_, binary, path, missing))
        return path;
    }
    return {};
  }

  const Loader& loader_;
  const System& system_;
  const std::vector<LoadedObject>& objects_;
  Host host_;
  const Strings& likely_folders_;
  std::vector<bool> lacks_a_file_;
  std::vector<const Exports*> exports_;
  std::vector<bool> is_visible_;
  std::map<size_t, bool> has_new_abi_;
  size_t scope_root_ = 0;
  size_t last_definer_ = 0;
  std::optional<Loader> unaided_;
};

}  // namespace

std::vector<MissingSymbol> missing_symbols(const Loader& loader, size_t first, Host host,
                                           const Strings& likely_folders, size_t end) {
  std::vector<MissingSymbol> all;
  if (loader.objects().size() >= Loader::kMaxObjects) return all;
  SymbolSearch search(loader, host, likely_folders);
  for (size_t i = first; i < std::min(end, loader.objects().size()); ++i) {
    // The driver's libraries answer for themselves, when it is started.
    if (!is_driver_library(file_name(loader.objects()[i].name))) search.check(i, all);
  }
  for (MissingSymbol& missing : all) {
    if (missing.better_copy.empty()) continue;
    missing.is_better_by_default = loader.system().same_file(
        loader.without_library_path().find(missing.provider.name, 0).path, missing.better_copy);
  }
  return all;
}

}  // namespace gpustack
