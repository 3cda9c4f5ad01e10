#include "doctor/python/import_trace.h"

#include <algorithm>
#include <deque>

#include "base/paths.h"
#include "doctor/python/packages.h"
#include "observe/layouts.h"

namespace gpustack {
namespace {

/// Bounds time and memory. What lies beyond is not known to be loaded.
constexpr size_t kMostCodeTraced = size_t{6} << 20U;

/// A larger one is generated data.
std::string read_module(const System& system, const std::string& file) {
  constexpr uint64_t kLargest = uint64_t{2} << 20U;
  return system.size(file) > kLargest ? "" : system.read_text(file);
}

/// _C.cpython-311-x86_64-linux-gnu.so is _C.
std::string module_name_of(const std::string& path) {
  const std::string name = file_name(path);
  return name.substr(0, name.find('.'));
}

bool can_be_imported(const std::string& path, const Version& python) {
  const Strings parts = split(file_name(path), ".");
  if (parts.size() < 2 || parts.size() > 3 || !has({"so", "pyd"}, parts.back())) return false;
  if (parts.size() == 2 || parts[1] == "abi3" || python.parts < 2) return true;
  const std::string release = std::to_string(python.major) + std::to_string(python.minor);
  return starts_with_any(parts[1], {"cpython-" + release, "cp" + release});
}

/// The modules that its user imports, as paths with no ending. In a namespace that packages share,
/// such as `cuda`, its binaries tell which part is its own.
Strings entry_modules(const System& system, const Package& package) {
  Strings entries;
  const auto takes = [&](const std::string& module) {
    const bool is_code = file_name(module) != "nvidia" && system.is_file(module + "/__init__.py");
    if (is_code) add_unique(entries, module);
    return is_code;
  };
  for (const std::string& top : package.top_level) {
    if (has({"test", "tests", "examples", "benchmarks", "docs"}, top)) continue;
    const std::string path = package.site + "/" + top;
    if (ends_with(top, ".py")) entries.push_back(path.substr(0, path.size() - 3));
    if (takes(path)) continue;
    for (const std::string& binary : package.binaries) {
      size_t end = is_within(binary, path) ? path.size() : binary.size();
      do {
        end = binary.find('/', end + 1);
      } while (end != std::string::npos && !takes(binary.substr(0, end)));
    }
  }
  return entries;
}

class Tracer {
 public:
  Tracer(const System& system, const Package& package, const Version& python)
      : system_(system), entries_(entry_modules(system, package)), bases_{package.site} {
    for (const std::string& path : package.binaries) {
      if (can_be_imported(path, python))
        extensions_.emplace(parent_path(path) + "/" + module_name_of(path), path);
    }
    for (const std::string& entry : entries_) {
      // A .pth file may have put its directory on the path.
      add_unique(bases_, parent_path(entry));
      import_one(entry, Certainty::Sure);
    }
    trace_.has_code = !entries_.empty();
    while (!pending_.empty()) {
      const auto [file, block] = pending_.front();
      pending_.pop_front();
      run(file, block);
    }
    for (const auto& [file, source] : sources_) note_what_is_not_run(file, source);
  }

  [[nodiscard]] const ImportTrace& trace() const { return trace_; }

 private:
  using Place = std::pair<std::string, std::string>;  ///< A file, and a block of it.

  static bool raise(Certainty& known, Certainty reach) {
    const bool is_surer = reach > known;
    if (is_surer) known = reach;
    return is_surer;
  }

  void reach_block(const Place& place, Certainty reach) {
    if (raise(reached_[place], reach)) pending_.push_back(place);
  }

  void read(const std::string& file) {
    const std::string code = code_read_ < kMostCodeTraced ? read_module(system_, file) : "";
    code_read_ += code.size();
    const PythonSource& source = sources_[file] = read_source(code);
    if (!code.empty()) trace_.sources.insert(file);
    trace_.has_say = trace_.has_say || source.loads_files;
    for (const auto& entry : source.blocks) {
      if (entry.first.empty()) continue;
      definers_[entry.first].push_back(file);
      if (const auto called = called_.find(entry.first); called != called_.end())
        reach_block({file, entry.first}, called->second);
    }
  }

  /// As Python does: a directory comes first, then an extension, then source.
  void import_one(const std::string& module, Certainty reach) {
    auto [known, is_new] = code_of_.try_emplace(module);
    if (is_new) known->second = system_.first_file({module + "/__init__.py", module + ".py"});
    const std::string& file = known->second;
    const auto extension = extensions_.find(module);
    const bool is_extension = extension != extensions_.end() && !ends_with(file, "/__init__.py");
    if (!has(entries_, module) && (is_extension || !file.empty())) trace_.has_say = true;
    if (is_extension) {
      raise(trace_.files[extension->second], reach);
    } else if (!file.empty() && reach > Certainty::OnUse) {
      if (sources_.count(file) == 0) read(file);
      reach_block({file, ""}, reach);
    }
  }

  void import(const std::string& name, const std::string& file, Certainty reach) {
    const size_t dots = std::min(name.find_first_not_of('.'), name.size());
    const Strings parts = split_list(name, ".");
    std::string here = file;
    for (size_t i = 0; i < dots; ++i) here = parent_path(here);
    if (dots == 0 && !parts.empty()) raise(trace_.modules[parts[0]], reach);
    for (std::string module : dots == 0 ? bases_ : Strings{here}) {
      for (const std::string& part : parts) {
        module += "/" + part;
        if (extensions_.count(module) != 0 ||
            any_of(entries_, [&](const std::string& entry) { return is_within(module, entry); }))
          import_one(module, reach);
      }
    }
  }

  /// A function is known by its name alone, in whichever module it is. A call is sure only to reach
  /// the caller's own, or one that it imports from the module that defines it.
  void call(const std::string& name, const std::string& caller, Certainty reach) {
    const std::string function = name.substr(name[0] == '.' ? 1 : 0);
    const Certainty by_name = std::min(reach, Certainty::Tried);
    if (!raise(called_[function], by_name) && reach != Certainty::Sure) return;
    for (const std::string& file : definers_[function]) {
      const bool is_meant = reach == Certainty::Sure && function == name &&
                            (file == caller || takes_from(caller, file, function));
      reach_block({file, function}, is_meant ? reach : by_name);
    }
  }

  bool takes_from(const std::string& caller, const std::string& file, const std::string& function) {
    const std::string ending = "." + module_name_of(file) + "." + function;
    return any_of(sources_[caller].blocks[""], [&](const PythonStatement& statement) {
      return any_of(statement.imports,
                    [&](const std::string& name) { return ends_with(name, ending); });
    });
  }

  void note_names(const PythonStatement& statement, const PythonSource& source, Certainty reach) {
    for (const std::string& name : statement.names) {
      const bool is_file = contains(name, ".so") || ends_with(name, ".dll") ||
                           (starts_with(name, "lib") && contains(name, "*"));
      if (is_file || source.loads_files) raise(trace_.names[name], reach);
    }
  }

  void run(const std::string& file, const std::string& block) {
    const PythonSource& source = sources_[file];
    const auto statements = source.blocks.find(block);
    if (statements == source.blocks.end()) return;
    const Certainty of_block = reached_[{file, block}];
    // Whoever loads a file by name catches the failure, if only to word it, so that tells nothing.
    const Certainty of_names = std::min(reached_[{file, ""}], Certainty::Tried);
    const std::vector<PythonStatement>& all = statements->second;
    const auto is_sure = [&](size_t at) {
      return at < all.size() && std::min(of_block, all[at].reach) == Certainty::Sure &&
             !all[at].chooses;
    };
    for (size_t at = 0; at < all.size(); ++at) {
      const Certainty reach = std::min(of_block, all[at].reach);
      for (const std::string& name : all[at].imports) import(name, file, reach);
      for (const std::string& name : all[at].calls)
        call(name, file, is_sure(at) ? reach : std::min(reach, Certainty::Tried));
      // The path is often made just before it is opened.
      const bool is_opened =
          is_sure(at) && (all[at].opens || (is_sure(at + 1) && all[at + 1].opens));
      note_names(all[at], source, is_opened ? Certainty::Sure : of_names);
    }
  }

  void note_what_is_not_run(const std::string& file, const PythonSource& source) {
    for (const auto& [block, statements] : source.blocks) {
      if (reached_.count({file, block}) != 0) continue;
      for (const PythonStatement& statement : statements) {
        for (const std::string& name : statement.imports) import(name, file, Certainty::OnUse);
        note_names(statement, source, Certainty::OnUse);
      }
    }
  }

  const System& system_;
  const Strings entries_;
  Strings bases_;
  Variables extensions_;  ///< By module.
  Variables code_of_;     ///< Likewise; empty if it has none.
  std::map<std::string, PythonSource> sources_;
  std::map<std::string, Strings> definers_;
  std::map<std::string, Certainty> called_;
  std::map<Place, Certainty> reached_;
  std::deque<Place> pending_;  ///< The nearest first.
  size_t code_read_ = 0;
  ImportTrace trace_;
};

}  // namespace

ImportTrace trace_import(const System& system, const Package& package, const Version& python) {
  return Tracer(system, package, python).trace();
}

bool is_python_module(const System& system, const std::string& path) {
  return system.exports(path).has("PyInit_" + module_name_of(path), "");
}

bool is_named_by(const std::string& path, const std::string& name) {
  // A dot within the name proper, as in pkg.plugin.so, starts no ending.
  const std::string whole = file_name(path);
  const std::string ending = line_after(whole, ".");
  const std::string stem = starts_with_any(ending, {"so", "dll", "pyd", "abi3.", "cp3", "cpython-"})
                               ? module_name_of(path)
                               : whole;
  if (!contains(name, "*"))
    return name == whole || name == stem || "lib" + name == stem || ends_with(name, "." + stem);
  // A pattern such as lib*.so or _C* takes whatever is there, and so tells of no file.
  constexpr size_t kShortestStart = 5;
  return name.find('*') >= kShortestStart &&
         (fits_wildcards(whole, name) || fits_wildcards(stem, name));
}

Certainty import_by_other_modules(const System& system, const Package& package,
                                  const ImportTrace& trace, const std::string& path) {
  const std::string module = module_name_of(path);
  const auto means_it = [&](const std::string& name) {
    return (name == module && parent_path(path) == package.site) ||
           (ends_with(name, "." + module) &&
            (name[0] == '.' || has(package.top_level, split(name, ".")[0])));
  };
  Strings files;
  for (const std::string& entry :
       can_be_imported(path, {}) ? entry_modules(system, package) : Strings())
    append(files, python_files_below(system, entry));
  Certainty surest = Certainty::Never;
  for (size_t i = 0; i < files.size() && surest != Certainty::Sure; ++i) {
    const std::string code =
        trace.sources.count(files[i]) != 0 ? "" : read_module(system, files[i]);
    if (!contains(code, module)) continue;
    PythonSource source = read_source(code);
    for (const PythonStatement& statement : source.blocks[""]) {
      if (any_of(statement.imports, means_it)) surest = std::max(surest, statement.reach);
    }
  }
  return surest;
}

}  // namespace gpustack
