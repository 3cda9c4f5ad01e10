#include "probe/request.h"

#include "observe/loading.h"
#include "rules/pasted.h"
#include "rules/steering_rules.h"
#include "system/system.h"

namespace gpustack {
namespace {

Platform read_platform(const System& system, const Record& record) {
  std::string cpu = lower(record.get("CMAKE_SYSTEM_PROCESSOR"));
  if (cpu == "amd64" || cpu == "x64") cpu = "x86_64";
  if (cpu == "arm64") cpu = "aarch64";
  if (starts_with(cpu, "armv")) cpu = "arm";
  return {cpu.empty() ? system.cpu() : cpu, record.flag("WIN32"),
          record.flag("CMAKE_CROSSCOMPILING"), record.flag("visual_studio")};
}

ToolkitSettings read_toolkit(const Record& record) {
  return {{record.list("search.outer_roots"), record.list("search.cmake_prefixes"),
           record.list("search.pythons"), record.list("search.find_roots"),
           record.list("search.ignored"), record.flag("search.environment"),
           record.flag("search.system")},
          record.list("toolkit.roots"),
          record.get("CMAKE_CUDA_COMPILER"),
          record.get("toolkit.cudart"),
          {record.get("enabled.COMPILER"), record.get("enabled.HOST_COMPILER"),
           record.get("enabled.COMPILER_TOOLKIT_ROOT")},
          {record.get("fixed.root"), record.get("fixed.compiler"), record.get("fixed.origin")},
          {record.flag("visual_studio"), record.get("CMAKE_VS_PLATFORM_TOOLSET_CUDA"),
           record.get("visual_studio.directory"), parse_int(record.get("MSVC_VERSION")).value_or(0),
           record.get("CMAKE_GENERATOR_INSTANCE"), record.get("cuda_flags")},
          record.get("toolkit.findcuda_root"),
          {{parse_version(record.get("toolkit.kept_version")), record.get("toolkit.kept_root")},
           record.get("toolkit.kept_file"),
           record.get("toolkit.kept_origin"),
           record.list("kept.toolkit.preferred"),
           record.flag("kept.toolkit.is_absent"),
           record.flag("kept.toolkit.is_named")},
          record.get("torch.library"),
          record.get("torch.title"),
          record.flag("toolkit.wants_compiler")};
}

Compilers read_compilers(const Record& record) {
  return {record.get("CMAKE_CXX_COMPILER"),
          record.get("CMAKE_C_COMPILER"),
          record.get("CMAKE_CUDA_HOST_COMPILER"),
          record.get("CMAKE_SYSROOT"),
          split_command(record.get("cuda_flags")),
          split_command(record.get("link_flags")),
          record.list("implicit_link_dirs"),
          record.get("scratch"),
          split_command(record.get("CMAKE_EXE_LINKER_FLAGS")),
          record.get("cuda_standard")};
}

Options read_options(const System& system, const Record& record) {
  Options options;
  ArchitectureOptions& architectures = options.architectures;
  architectures.fixed = record.get("fixed.architectures");
  architectures.fixed_why = record.get("fixed.architectures_why");
  architectures.gpustack = trim(record.get("GPUSTACK_ARCHITECTURES"));
  architectures.cmake = trim(record.get("CMAKE_CUDA_ARCHITECTURES"));
  architectures.cmake_may_be_default = record.flag("architectures.may_be_default");
  architectures.cudaarchs = trim(system.env("CUDAARCHS"));
  architectures.torch = trim(record.get("torch.architectures"));
  architectures.conda = system.env("CONDA_PREFIX");
  architectures.project_default = trim(record.get("GPUSTACK_DEFAULT_ARCHITECTURES"));
  options.target_gpus = trim(record.get("GPUSTACK_TARGET_GPUS"));
  options.target_driver = trim(record.get("GPUSTACK_TARGET_DRIVER"));
  options.driver_timeout = record.get("GPUSTACK_DRIVER_TIMEOUT");
  options.require_cuda = record.get("GPUSTACK_REQUIRE_CUDA");
  options.require_capability = record.get("GPUSTACK_REQUIRE_CAPABILITY");
  options.require_compiler = record.get("GPUSTACK_REQUIRE_COMPILER");
  options.require_standard = record.get("GPUSTACK_REQUIRE_STANDARD");
  options.allow = record.get("GPUSTACK_ALLOW");
  options.strict = record.flag("GPUSTACK_STRICT");
  options.detect = record.flag("GPUSTACK_DETECT");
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
  const Strings required = record.all("required");
  const Strings wanted = record.list("optional");
  library.fixed = read_number(record, key + "fixed");
  library.is_required = has(required, kind.key);
  library.wants_library = library.is_required || has(wanted, kind.key) || library.fixed != 0;
  library.are_headers_required = has(required, kind.key + "_HEADERS");
  library.wants_headers = library.are_headers_required || has(wanted, kind.key + "_HEADERS");
  library.user = record.get("built.name") + record.get("built.user." + kind.key);
  library.built_with = parse_version(record.get("built." + kind.key));
  record.accept("built." + kind.key + "_HEADERS");  // Any release serves a user of dlopen.
  library.users_range =
      read_version_range(record.get("built.range." + kind.key), Numbering::Library);
  library.named = record.get(key + "named");
  library.tried = split_list(record.get(key + "tried"), "\n");
  library.requirement = record.get(key + "require");
  library.later_roots = record.list(key + "roots_now");
  library.later_requirement = record.get(key + "require_now");
  for (size_t number = 1; number <= read_number(record, key + "count"); ++number) {
    const std::string at = key + std::to_string(number) + ".";
    library.candidates.push_back(
        {record.get(at + "include"), record.get(at + "library"), record.get(at + "dll"),
         record.list(at + "component_files"), parse_version(record.get(at + "version")),
         record.get(at + "root"), record.get(at + "origin"), record.get(at + "problem"),
         record.flag(at + "spare"), record.flag(at + "unverified"), record.get(at + "denied")});
  }
  library.order = record.list(key + "order");
  library.kept = read_number(record, key + "kept_number");
  library.before = {parse_version(record.get(key + "kept_version")),
                    record.get(key + "kept_directory")};
  return library;
}

TargetGroup read_targets(const std::string& lines, Strings& unknown_keys) {
  const Record record(lines);
  TargetGroup targets{record.list("names"),      record.flag("compiles_cuda"),
                      record.flag("is_early"),   record.get("architectures"),
                      record.get("flags"),       record.list("links"),
                      record.all("hidden_link"), record.list("link_directories"),
                      record.get("allow"),       record.all("standard"),
                      record.list("our_links"),  record.flag("has_source_flags")};
  append(unknown_keys, record.unread_keys());
  return targets;
}

Absence read_absence(const System& system, const Record& record) {
  Absence absence{record.get("name"), record.all("option"), ""};
  for (const std::string& log : record.all("log"))
    absence.complaint += complaint_in_log(system.read_text(log), absence.name);
  return absence;
}

}  // namespace

bool Request::consults_driver() const {
  return options.detect && !platform.cross && options.target_gpus.empty() &&
         options.target_driver.empty();
}

Request parse_request(const System& system, const Record& record) {
  Request request;
  request.home = record.get("home");
  request.platform = read_platform(system, record);
  request.toolkit = read_toolkit(record);
  request.compilers = read_compilers(record);
  request.options = read_options(system, record);
  for (const LibraryKind& listed : component_kinds()) {
    // Kinds are compared by their addresses.
    const LibraryKind& kind = listed.is_framework ? listed : *kind_with_key(listed.key);
    const LibraryRequest library = read_library(record, kind);
    if (library.wants_library || library.wants_headers) request.libraries.push_back(library);
    const SharedLibrary shared{&kind, record.get("share." + kind.key + "_include"),
                               record.get("share." + kind.key + "_library")};
    if (!shared.include.empty()) request.shared_libraries.push_back(shared);
  }
  request.basis = {record.get("kept.architectures.asked"), record.list("kept.architectures.gpus"),
                   record.get("kept.architectures.cudaarchs"),
                   record.get("kept.architectures.conda")};
  request.unknown_required = record.all("unknown.required");
  request.unknown_optional = record.all("unknown.optional");
  request.final_architectures = record.all("architectures.final");
  request.trial_architecture = record.get("trial.architecture");
  request.has_cmakes_link_line = record.flag("cmakes_link_line");
  request.shared_rules = {{{}, record.flag("share.are_binding") || record.flag("fit.are_binding")},
                          record.get("share.host_path"),
                          record.flag("share.needs_cxx14") || record.flag("fit.needs_cxx14")};
  request.to_fit = read_targets(record.get("fit.code"), request.unknown_keys);
  request.has_others = record.flag("fit.has_others");
  for (const std::string& lines : record.all("replaced")) {
    const Record setting(lines);
    request.replaced.push_back({setting.get("what"), setting.get("old"), setting.get("new")});
  }
  for (const std::string& lines : record.all("without"))
    request.absences.push_back(read_absence(system, Record(lines)));
  request.torch_standard = parse_int(record.get("torch.standard")).value_or(0);
  request.newest_cxx_standard = parse_int(record.get("torch.newest_standard")).value_or(0);
  request.selection = record.get("select.entries");
  request.selecting_command = record.get("select.command");
  request.selecting_target = record.get("select.own");
  request.range = {record.get("range.text"), record.get("range.library"),
                   parse_version(record.get("range.built")), record.flag("range.is_linked")};
  request.bundle = read_targets(record.get("bundle.targets"), request.unknown_keys);
  for (const std::string& lines : Record(record.get("code.kinds")).all("targets"))
    request.code.push_back(read_targets(lines, request.unknown_keys));
  for (const std::string& lines : record.all("targets"))
    request.targets.push_back(read_targets(lines, request.unknown_keys));
  request.mixed_runtimes = {record.list("mixed.named"), record.list("mixed.default"),
                            record.list("mixed.process")};
  request.shipping_command = record.get("ships");
  request.ships_local_code = record.flag("ships_local");
  request.built_with = {record.get("built.name"), parse_version(record.get("built.CUDA")),
                        record.all("built.architectures"),
                        read_version_range(record.get("built.range.CUDA"), Numbering::Cuda)};
  append(request.unknown_keys, record.unread_keys());
  return request;
}

}  // namespace gpustack
