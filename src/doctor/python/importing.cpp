#include "doctor/python/importing.h"

#include "base/paths.h"
#include "doctor/python/packages.h"
#include "doctor/python/windows_search.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "observe/library.h"
#include "observe/loading.h"
#include "system/system.h"

namespace gpustack {
namespace {

std::string file_named(const System& system, const Package& package, const std::string& name) {
  for (const std::string& path : package.binaries) {
    if (file_name(path) == name || (is_dll(name) && lower(file_name(path)) == lower(name)) ||
        system.binary(path).soname == name)
      return path;
  }
  return {};
}

LoaderSettings settings_for(const Interpreter& python) {
  LoaderSettings settings = python.places.loader;
  settings.dll_folders = python.environment.python.dll_folders;
  return settings;
}

Binary without_needs(Binary program) {
  program.needed.clear();
  return program;
}

class Importer {
 public:
  explicit Importer(const Interpreter& python)
      : python_(python),
        system_(python.system),
        packages_(python.environment.packages),
        loader_(system_, settings_for(python),
                system_.is_windows() ? python.environment.python.program : "",
                without_needs(python.program)) {
    Strings own = python.program.needed;
    append(own, {"libm.so.6", "libc.so.6", "libpthread.so.0", "libdl.so.2", "librt.so.1",
                 "libutil.so.1"});
    for (const std::string& name : own) {
      if (!loader_.find(name, 0).path.empty()) loader_.open(name, 0, Opening::Global);
    }
  }

  void import_before(const ImportPlan& plan) {
    Workload unjudged = plan.workload;
    load(plan, unjudged);
  }

  Workload import(const ImportPlan& plan, bool is_reordered) {
    Workload workload = plan.workload;
    workload.is_opened = true;
    for (const ImportPlan& other : python_.plans) {
      if (&other == &plan || !is_loaded_first(other, plan)) continue;
      import_before(other);
      workload.after.push_back(other.workload.package);
      workload.stands_alone =
          workload.after.size() == 1 && !is_linked_with(other, plan, plan.package->binaries);
    }
    ObjectRange range{loader_.objects().size(), Host::Python, python_.own_folders};
    if (is_reordered) range.first_library = 1;
    range.expected = system_.is_windows() ? expected_dlls(python_, plan) : Strings();
    const size_t opener = load(plan, workload);
    observe_loaded(loader_, range, python_.places, workload);

    range.first = range.first_library = loader_.objects().size();
    range.purpose = Purpose::SomeOperations;
    for (const std::string& path : plan.later) {
      if (workload.framework != nullptr)
        loader_.open(path, 0, opening_of(path, workload));
      else
        open_unless_for_another_library(path, *plan.package, workload);
    }
    if (workload.framework != nullptr && workload.uses_gpu)
      open_all(workload.framework->opens_later, opener, range.purpose, workload);
    open_one_of_each(plan.opens, opener, workload);
    observe_loaded(loader_, range, python_.places, workload);
    // A plug-in takes some symbols from the program that opens it, which need not be Python.
    erase_if(workload.symbols, [&](const MissingSymbol& missing) {
      return !missing.is_certain && missing.provider.path.empty() && workload.after.empty() &&
             has(plan.later, missing.needed_by) &&
             opening_of(missing.needed_by, workload) == Opening::Plain;
    });
    const auto is_unlinked = [](const MissingSymbol& missing) { return !missing.unlinked.empty(); };
    if (any_of(workload.symbols, is_unlinked) && may_load_globally(*plan.package))
      erase_if(workload.symbols, is_unlinked);
    return workload;
  }

 private:
  [[nodiscard]] Opening opening_of(const std::string& path, const Workload& workload) const {
    const FrameworkRow* row = workload.framework;
    if (system_.is_windows())
      return row != nullptr && row->does(kAlsoTriesPath) ? Opening::Global : Opening::Module;
    if (row != nullptr) return file_name(path) == row->global ? Opening::Global : Opening::Plain;
    return is_python_module(system_, path) ? Opening::Module : Opening::Plain;
  }

  /// The table says it of the frameworks, and their code tells of the others.
  [[nodiscard]] bool may_load_globally(const Package& package) const {
    return any_of(holders_for(package), [&](const Package* holder) {
      const bool is_known = any_of(python_.plans, [&](const ImportPlan& plan) {
        return plan.package == holder && plan.workload.framework != nullptr &&
               *plan.workload.framework->global != 0;
      });
      return !is_known && (holder == &package || !holder->binaries.empty()) &&
             has_code_that(system_, *holder,
                           [](const std::string& code) { return contains(code, "RTLD_GLOBAL"); });
    });
  }

  /// A framework that the package requires, or one whose files it needs.
  [[nodiscard]] bool is_loaded_first(const ImportPlan& framework, const ImportPlan& plan) const {
    if (framework.workload.framework == nullptr || plan.workload.framework != nullptr ||
        framework.package == nullptr)
      return false;
    if (has(with_requirements(packages_, *plan.package), framework.package)) return true;
    const auto imported = plan.modules.find(framework.workload.framework->name);
    if (imported != plan.modules.end() && imported->second == Certainty::Sure) return true;
    Strings files = plan.files;
    files.push_back(plan.workload.path);
    return is_linked_with(framework, plan, files);
  }

  [[nodiscard]] bool is_linked_with(const ImportPlan& framework, const ImportPlan& plan,
                                    const Strings& files) const {
    for (const std::string& path : files) {
      for (const std::string& name : system_.binary(path).needed) {
        if (framework.workload.framework->is_own_library(name) &&
            file_named(system_, *plan.package, name).empty())
          return true;
      }
    }
    return false;
  }

  /// What opening the file would add to the process, other than itself and the driver.
  [[nodiscard]] std::vector<LoadedObject> needs_if_opened(const std::string& path) const {
    Loader trial = loader_;
    trial.open(path, 0, Opening::Module);
    std::vector<LoadedObject> needs;
    for (size_t i = loader_.objects().size() + 1; i < trial.objects().size(); ++i) {
      if (!is_driver_library(trial.objects()[i].name)) needs.push_back(trial.objects()[i]);
    }
    return needs;
  }

  [[nodiscard]] const ImportTrace& trace_of(const Package& package) const {
    const auto [known, is_new] = python_.traces.try_emplace(&package);
    if (is_new) known->second = trace_import(system_, package, python_.environment.python.version);
    return known->second;
  }

  /// The package, its requirements, and what it imports without requiring it.
  [[nodiscard]] std::vector<const Package*> holders_for(const Package& package) const {
    std::vector<const Package*> holders = with_requirements(packages_, package);
    const ImportPlan* plan = first_with(python_.plans, &ImportPlan::package, &package);
    const auto& modules = plan != nullptr ? plan->modules : trace_of(package).modules;
    for (const Package& other : packages_) {
      const auto is_imported = [&](const std::string& top) { return modules.count(top) != 0; };
      if (any_of(other.top_level, is_imported) && !has(holders, &other)) holders.push_back(&other);
    }
    return holders;
  }

  /// The holder's copy of a library, if its code loads that first; else empty.
  [[nodiscard]] std::string copy_loaded_by(const Package& holder, const LoadedObject& need) const {
    const std::string held = file_named(system_, holder, need.name);
    if (held.empty() || has(holder.binaries, need.path)) return {};
    // A framework's code is too large to be read for this.
    const ImportPlan* plan = first_with(python_.plans, &ImportPlan::package, &holder);
    if (plan != nullptr && plan->workload.framework != nullptr)
      return need.path.empty() ? held : "";
    for (const std::string& path : holder.binaries) {
      const auto names_it = [&](const auto& name) { return name.first == file_name(path); };
      if ((path == held || system_.binary(path).soname == need.name) &&
          any_of(trace_of(holder).names, names_it))
        return path;
    }
    // Code may find its files in any way, but most of NVIDIA's wheels have none.
    const bool has_code = !has(holder.top_level, "nvidia") || trace_of(holder).has_say;
    return need.path.empty() && has_code ? held : "";
  }

  /// Python code loads the files of those holders before the module.
  // NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it.
  void open_needs(const std::string& path, const Package& package, Workload& workload,
                  int depth = 0) {
    constexpr int kDeepest = 4;
    std::vector<const Package*> holders;
    for (const LoadedObject& need : needs_if_opened(path)) {
      if (need.rule == SearchRule::Rpath || need.rule == SearchRule::Runpath) continue;
      if (need.path.empty() && is_nvidia_library(need.name) && !workload.finds_wheels &&
          (package.is_nvidias() || loads_libraries_itself(system_, package))) {
        workload.finds_wheels = true;
        add_folders(python_.wheel_folders);
      }
      if (holders.empty()) holders = holders_for(package);
      for (const Package* holder : holders) {
        if (loader_.find(need.name, 0).path != need.path) break;
        const std::string held = copy_loaded_by(*holder, need);
        if (held.empty()) continue;
        if (depth + 1 < kDeepest) open_needs(held, *holder, workload, depth + 1);
        loader_.open(held, 0, system_.is_windows() ? opening_of(held, workload) : Opening::Plain);
        break;
      }
    }
  }

  /// A plug-in for another library that is not installed is never tried.
  void open_unless_for_another_library(const std::string& path, const Package& package,
                                       Workload& workload) {
    const Loader before = loader_;
    const bool found_wheels = workload.finds_wheels;
    open_needs(path, package, workload);
    loader_.open(path, 0, opening_of(path, workload));
    if ((path == workload.path && workload.use == FileUse::Possible) ||
        (system_.is_windows() && !loader_.sees_windows()))
      return;
    for (size_t i = before.objects().size(); i < loader_.objects().size(); ++i) {
      const LoadedObject& need = loader_.objects()[i];
      if (!need.path.empty() || is_nvidia_library(need.name) || is_driver_library(need.name))
        continue;
      loader_ = before;
      workload.finds_wheels = found_wheels;
      return;
    }
  }

  /// The plan's files, or the one of its alternatives that the package would take.
  [[nodiscard]] Strings files_of(const ImportPlan& plan) const {
    if (plan.one_of.empty()) return plan.files;
    // Their own package's files are not yet loaded, so only the others tell.
    const std::string* taken = first_of(plan.one_of, [&](const std::string& path) {
      return all_of(needs_if_opened(path), [&](const LoadedObject& need) {
        return !need.path.empty() || is_nvidia_library(need.name) ||
               framework_with_library(need.name) != nullptr ||
               !file_named(system_, *plan.package, need.name).empty();
      });
    });
    return {taken == nullptr ? plan.one_of[0] : *taken};
  }

  void add_folders(const Strings& folders) {
    Strings all = loader_.settings().extra_folders;
    for (const std::string& folder : folders) add_unique(all, folder);
    loader_.set_extra_folders(all);
  }

  /// Returns the object that opens further libraries.
  size_t load(const ImportPlan& plan, Workload& workload) {
    const FrameworkRow* row = workload.framework;
    // On Windows NVIDIA's wheels have no run paths, so whoever uses them adds their directories.
    if (system_.is_windows() && row == nullptr && plan.package->is_nvidias())
      workload.finds_wheels = true;
    Strings folders = workload.finds_wheels ? python_.wheel_folders : Strings();
    if (row != nullptr && row->does(kFindsToolkit) && workload.finds_wheels)
      append(folders, python_.places.library_folders);
    // On Windows, what a package has added stays for those that follow.
    if (system_.is_windows())
      add_folders(dll_folders_of(python_, plan));
    else
      loader_.set_extra_folders({});
    add_folders(folders);
    size_t opener = 0;
    for (const std::string& path : files_of(plan)) {
      if (!plan.one_of.empty()) workload.path = path;
      if (row == nullptr) open_needs(path, *plan.package, workload);
      const size_t index = loader_.open(path, 0, opening_of(path, workload));
      if (path == workload.path) opener = index;
      for (const std::string& folder : run_paths_of(system_, path))
        add_unique(workload.run_paths, folder);
    }
    if (row == nullptr) return opener;
    for (const std::string& name : split_list(row->openers, " ")) {
      if (loader_.find(name, opener).path.empty()) continue;
      opener = loader_.open(name, opener);
      break;
    }
    for (const std::string& name : system_.binary(workload.path).needed) {
      if (!workload.cudnn.known() && stem_of_file(name) == "cudnn")
        workload.cudnn = Version(number_in_name(name).major);
    }
    if (workload.uses_gpu) open_all(row->opens, opener, Purpose::Always, workload);
    return opener;
  }

  /// A file that names several majors of a library takes any of them.
  void open_one_of_each(const Strings& names, size_t opener, Workload& workload) {
    Strings settled;
    for (const bool must_exist : {true, false}) {
      for (const std::string& name : names) {
        if (has(settled, stem_of_file(name)) ||
            (must_exist && loader_.find(name, opener).path.empty()))
          continue;
        settled.push_back(stem_of_file(name));
        // Such a package finds them in its own way, and may do without.
        if (!must_exist &&
            loads_libraries_itself(system_, *find_package(packages_, workload.package)))
          continue;
        loader_.open(name, opener);
      }
    }
  }

  void open_all(const char* stems, size_t opener, Purpose purpose, Workload& workload) {
    for (const std::string& stem : split_list(stems, " ")) {
      const std::string soname = opened_name(stem, workload.cuda, workload.cudnn, workload.windows);
      if (workload.framework->does(kOpensPlainNames) &&
          (purpose == Purpose::Always || !soname.empty())) {
        open("lib" + stem + ".so", soname, opener, purpose, workload);
      } else if (!soname.empty()) {
        open(soname, soname, opener, purpose, workload);
      }
    }
  }

  void open(const std::string& name, const std::string& soname, size_t opener, Purpose purpose,
            Workload& workload) {
    const FrameworkRow& row = *workload.framework;
    const bool is_cudnn = stem_of_file(name) == "cudnn";
    const char* variable = is_cudnn ? row.cudnn_variable : row.cuda_variable;
    const std::string flagged = *variable == 0 ? "" : system_.env_path(variable);
    Strings tries{name};
    if (!flagged.empty()) tries.insert(tries.begin(), flagged + "/" + name);
    if (*row.cudnn_fallback != 0 && (is_cudnn || stem_of_file(name) == "cublasLt"))
      tries.push_back(system_.own(row.cudnn_fallback) + "/" + name);
    const std::string* found = first_of(
        tries, [&](const std::string& tried) { return !loader_.find(tried, opener).path.empty(); });
    const std::string& taken = found == nullptr ? name : *found;
    const LoadedObject object = loader_.find(taken, opener);
    if (name != soname && (object.path.empty() || object.binary->soname != soname)) {
      // Where the name leads to another major, the right copy may only be out of reach.
      UnmetNeed need = unversioned_need(name, soname, workload.cuda);
      need.purpose = purpose;
      if (object.path.empty() || !need.found_at.empty()) {
        if (!object.path.empty()) need.other_major = system_.real_path(object.path);
        workload.unmet.push_back(need);
        return;
      }
    }
    loader_.open(taken, opener);  // If it is missing, this leaves it on record.
  }

  /// An unversioned name fits any major, so only a copy with the `right` SONAME is offered for it.
  [[nodiscard]] UnmetNeed unversioned_need(const std::string& name, const std::string& right,
                                           const Version& cuda) const {
    UnmetNeed need;
    need.name = name;
    need.link_target = right;
    Strings folders = python_.own_folders;
    append(folders, python_.places.library_folders);
    const LibraryKind* kind = kind_of_file(name);
    for (const std::string& folder : folders) {
      for (const std::string& path : system_.entries_starting(folder, name)) {
        const std::string soname = system_.binary(path).soname;
        const bool fits =
            !right.empty() && soname == right &&
            (kind == nullptr || compare_known(observe_library(system_, *kind, path, "").cuda(),
                                              compatibility_level(cuda)) == 0);
        const std::string link = folder + "/" + name;
        if (fits && (!system_.is_file(link) || system_.same_file(link, path))) {
          need.found_at = system_.is_file(link) ? link : path;
          need.real_name = system_.is_file(link) ? "" : file_name(path);
          need.other_major.clear();
          return need;
        }
        if (need.other_major.empty() && !soname.empty() && !right.empty() && soname != right)
          need.other_major = system_.real_path(path);
      }
    }
    return need;
  }

  const Interpreter& python_;
  const System& system_;
  const std::vector<Package>& packages_;
  Loader loader_;
};

}  // namespace

Workload observe_import(const Interpreter& python, const ImportPlan& plan,
                        const ImportPlan* first) {
  if ((plan.files.empty() && plan.later.empty()) || plan.workload.damage.any())
    return plan.workload;
  Importer importer(python);
  if (first != nullptr) importer.import_before(*first);
  return importer.import(plan, first != nullptr);
}

}  // namespace gpustack
