#include "probe/request.h"

#include "observe/loading.h"
#include "rules/pasted.h"
#include "system/system.h"

namespace gpustack {
namespace {

Platform read_platform(const System& system, const Record& record) {
  std::string cpu = lower(record.get("cpu"));
  if (cpu == "amd64" || cpu == "x64") cpu = "x86_64";
  if (cpu == "arm64") cpu = "aarch64";
  if (starts_with(cpu, "armv")) cpu = "arm";
  return {cpu.empty() ? system.cpu() : cpu, record.flag("windows"), record.flag("cross"),
          record.flag("visual_studio")};
}

ToolkitSettings read_toolkit(const Record& record) {
  return {{record.list("search.outer_roots"), record.list("search.cmake_prefixes"),
           record.list("search.pythons"), record.list("search.find_roots"),
           record.list("search.ignored"), record.flag("search.environment"),
           record.flag("search.system")},
          record.list("toolkit.root"),
          record.get("cuda.compiler"),
          record.get("toolkit.cudart"),
          {record.get("enabled.compiler"), record.get("enabled.host"), record.get("enabled.root")},
          {record.get("fixed.root"), record.get("fixed.compiler"), record.get("fixed.origin")},
          {record.flag("visual_studio"), record.get("visual_studio.toolset"),
           record.get("visual_studio.directory"),
           parse_int(record.get("visual_studio.msvc")).value_or(0),
           record.get("visual_studio.instance"), record.get("cuda.flags")},
          record.get("toolkit.findcuda_root"),
          {{parse_version(record.get("kept.toolkit.version")), record.get("kept.toolkit.root")},
           record.get("kept.toolkit.file"),
           record.get("kept.toolkit.origin"),
           record.list("kept.toolkit.preferred"),
           record.flag("kept.toolkit.is_absent"),
           record.flag("kept.toolkit.is_named")}};
}

Compilers read_compilers(const Record& record) {
  return {record.get("cxx.compiler"),
          record.get("c.compiler"),
          record.get("cuda.host"),
          record.get("sysroot"),
          split_command(record.get("cuda.flags")),
          split_command(record.get("link_flags")),
          record.list("implicit_link_dirs"),
          record.get("scratch"),
          split_command(record.get("exe_link_flags"))};
}

Options read_options(const System& system, const Record& record) {
  Options options;
  ArchitectureOptions& architectures = options.architectures;
  architectures.fixed = record.get("fixed.architectures");
  architectures.fixed_why = record.get("fixed.architectures_why");
  architectures.gpustack = trim(record.get("architectures.gpustack"));
  architectures.cmake = trim(record.get("architectures.cmake"));
  architectures.cmake_may_be_default = record.flag("architectures.cmake_may_be_default");
  architectures.cudaarchs = trim(system.env("CUDAARCHS"));
  architectures.conda = system.env("CONDA_PREFIX");
  architectures.project_default = trim(record.get("architectures.default"));
  options.target_gpus = trim(record.get("target.gpus"));
  options.target_driver = trim(record.get("target.driver"));
  options.driver_timeout = record.get("driver_timeout");
  options.require_cuda = record.get("require_cuda");
  options.require_capability = record.get("require_capability");
  options.require_compiler = record.get("require_compiler");
  options.require_standard = record.get("require_standard");
  options.allow = record.get("allow");
  options.strict = record.flag("strict");
  options.detect = record.flag("detect");
  options.cached_names = record.list("cached_names");
  options.other_names = record.list("other_names");
  return options;
}

size_t read_number(const Record& record, const std::string& key) {
  return static_cast<size_t>(parse_int(record.get(key)).value_or(0));
}

LibraryRequest read_library(const Record& record, const LibraryKind& kind) {
  const std::string key = kind.key + ".";
  LibraryRequest library;
  library.kind = &kind;
  library.is_required = record.get(key + "wanted") == "required";
  library.wants_library = !record.get(key + "wanted").empty();
  library.wants_headers = !record.get(key + "headers").empty();
  library.are_headers_required = record.get(key + "headers") == "required";
  library.user = record.get("built.name") + record.get("built.user." + kind.key);
  library.built_with = parse_version(record.get("built." + kind.key));
  library.users_range =
      read_version_range(record.get("built.range." + kind.key), Numbering::Library);
  library.named = record.get(key + "named");
  library.tried = split_list(record.get(key + "tried"), "\n");
  library.requirement = record.get(key + "require");
  library.fixed = read_number(record, key + "fixed");
  library.later_roots = record.list(key + "roots_now");
  library.later_requirement = record.get(key + "require_now");
  for (size_t number = 1; number <= read_number(record, key + "count"); ++number) {
    const std::string at = key + std::to_string(number) + ".";
    library.candidates.push_back(
        {record.get(at + "include"), record.get(at + "library"), record.get(at + "dll"),
         record.list(at + "component_files"), parse_version(record.get(at + "version")),
         record.get(at + "root"), record.get(at + "origin"), record.get(at + "problem"),
         record.flag(at + "spare"), record.flag(at + "unverified"), record.get(at + "denied")});
    append(library.version_headers, record.list(at + "version_headers"));
  }
  library.order = record.list(key + "order");
  library.kept = read_number(record, key + "kept");
  library.before = {parse_version(record.get(key + "kept_version")),
                    record.get(key + "kept_directory")};
  library.prefixes = record.list(key + "prefixes");
  return library;
}

TargetGroup read_targets(const Record& record) {
  return {record.list("names"),      record.flag("compiles_cuda"),
          record.flag("is_early"),   record.get("architectures"),
          record.get("flags"),       record.list("links"),
          record.all("hidden_link"), record.list("link_directories"),
          record.get("allow"),       record.all("standard")};
}

}  // namespace

bool Request::consults_driver() const {
  return !toolkit_only && options.detect && !platform.cross && options.target_gpus.empty() &&
         options.target_driver.empty();
}

Request parse_request(const System& system, const Record& record) {
  Request request;
  request.version = record.get("gpustack");
  request.toolkit_only = record.flag("toolkit_only");
  request.enabling_cuda = record.flag("enabling_cuda");
  request.platform = read_platform(system, record);
  request.toolkit = read_toolkit(record);
  request.compilers = read_compilers(record);
  request.options = read_options(system, record);
  for (const LibraryKind& kind : library_kinds()) {
    if (!record.get(kind.key + ".wanted").empty() || !record.get(kind.key + ".headers").empty())
      request.libraries.push_back(read_library(record, kind));
  }
  request.basis = {record.get("kept.architectures.asked"), record.list("kept.architectures.gpus"),
                   record.get("kept.architectures.cudaarchs"),
                   record.get("kept.architectures.conda")};
  request.unknown_required = record.all("unknown.required");
  request.unknown_optional = record.all("unknown.optional");
  request.final_architectures = record.all("architectures.final");
  request.trial_architecture = record.get("trial");
  request.has_cmakes_link_line = record.flag("cmakes_link_line");
  if (!record.all("select").empty()) request.selection = record.get("select");
  if (!record.all("range").empty()) request.range = record.get("range");
  request.range_of = record.list("range_of");
  request.wants_bundle = record.flag("bundle");
  if (!record.all("code").empty()) {
    request.code.emplace();
    for (const std::string& lines : Record(record.get("code")).all("targets"))
      request.code->push_back(read_targets(Record(lines)));
  }
  for (const std::string& lines : record.all("targets"))
    request.targets.push_back(read_targets(Record(lines)));
  request.mixed_runtimes = {record.list("mixed.named"), record.list("mixed.default"),
                            record.list("mixed.process")};
  request.shipping_command = record.get("ships");
  request.ships_local_code = record.flag("ships_local");
  request.built_with = {record.get("built.name"), parse_version(record.get("built.CUDA")),
                        record.all("built.architectures"),
                        read_version_range(record.get("built.range.CUDA"), Numbering::Cuda)};
  return request;
}

}  // namespace gpustack
