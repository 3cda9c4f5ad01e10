#include "doctor/python/windows_search.h"

#include "base/paths.h"
#include "doctor/python/packages.h"

namespace gpustack {

Strings expected_dlls(const Interpreter& interpreter, const ImportPlan& plan) {
  const System& system = interpreter.system;
  Strings names;
  for (const Package& package : interpreter.environment.packages) {
    for (const Strings* paths : {&package.lost, &package.binaries}) {
      for (const std::string& path : *paths) names.push_back(lower(file_name(path)));
    }
  }
  for (const std::string& name : system.binary(plan.workload.path).needed) {
    if (framework_with_library(name) != nullptr) names.push_back(name);
  }
  erase_if(names, is_visual_cpp_runtime);
  return names;
}

Strings dll_folders_of(const Interpreter& interpreter, const ImportPlan& plan) {
  const System& system = interpreter.system;
  const Workload& workload = plan.workload;
  const FrameworkRow* row = workload.framework;
  Strings folders;
  const auto adds = [&](const char* text) {
    return row == nullptr && has_code_that(system, *plan.package, [&](const std::string& code) {
             return contains(code, "add_dll_directory") && contains(code, text);
           });
  };
  const std::string cuda = replace_all(workload.cuda.str(), ".", "_");
  for (const std::string& entry :
       split_list(row != nullptr      ? row->dll_folders
                  : adds("CUDA_PATH") ? "$CUDA_PATH/bin $CUDA_PATH/bin/x64 $CUDA_PATH/bin/arm64"
                                      : "",
                  " ")) {
    const std::string top = replace_all(split(entry, "/")[0], "{cuda}", cuda);
    const std::string base = top[0] == '$' ? system.env_path(top.substr(1)) : plan.site;
    if (!base.empty())
      folders.push_back(base + "/" + (top[0] == '$' ? line_after(entry, "/") : entry));
  }
  if (adds("\"PATH\"") || adds("'PATH'")) append(folders, system.env_paths("PATH"));
  const std::string nvcc =
      row != nullptr && row->does(kFindsToolkit) ? system.find_program("nvcc") : "";
  if (!nvcc.empty()) folders.push_back(parent_path(nvcc));
  if (row != nullptr && *row->preload_folder != 0 && workload.finds_wheels)
    folders.push_back(plan.site + "/" + row->preload_folder);
  const Python& python = interpreter.environment.python;
  for (const char* below :
       {"/Library/mingw-w64/bin", "/Library/usr/bin", "/Library/bin", "/Scripts", "/bin"}) {
    if (system.is_folder(python.home + "/conda-meta")) folders.push_back(python.home + below);
  }
  return folders;
}

}  // namespace gpustack
