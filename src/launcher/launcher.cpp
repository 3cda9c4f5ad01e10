#include "launcher/launcher.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "launcher/resource_file.h"
#include "launcher/test_plan.h"
#include "model/architecture_table.h"
#include "observe/driver.h"
#include "report/report_text.h"
#include "rules/driver_rules.h"
#include "rules/option_rules.h"

namespace gpustack {
namespace {

constexpr const char* kVisible = "CUDA_VISIBLE_DEVICES";
constexpr const char* kOrder = "CUDA_DEVICE_ORDER";
constexpr int kSkipped = 77;

/// Adds the GPUs that the driver shows under the present CUDA_VISIBLE_DEVICES, which holds `names`.
void add_gpus(const System& system, const Record& answer, const Strings& names, Record& pool) {
  // An MPS daemon may number its GPUs otherwise than its clients do.
  const bool has_mps = !system.env("CUDA_MPS_PIPE_DIRECTORY").empty() ||
                       system.is_folder(system.own("/tmp/nvidia-mps"));
  const Strings gpus = answer.all("gpustack.gpu");
  const Strings uuids = answer.all("gpustack.uuid");
  for (size_t i = 0; i < gpus.size() && (names.empty() || i < names.size()); ++i) {
    pool.add("gpu", gpus[i]);
    pool.add("name", !names.empty()                           ? names[i]
                     : has_mps && uuids.size() == gpus.size() ? uuids[i]
                                                              : std::to_string(i));
  }
}

/// Slurm writes "NoDevFiles" for a job that has no GPU.
bool hides_on_purpose(const Strings& names) {
  return names.empty() || names[0] == "-1" || names[0] == "NoDevFiles";
}

/// Whether the driver has a GPU, whatever the user's CUDA_VISIBLE_DEVICES says.
bool has_any_gpu(const System& system, const std::string& self, int seconds) {
  os::set_env(kVisible, "0");
  return query_driver(system, self, seconds).get("gpustack.code") == "0";
}

Record find_gpus(const System& system, const std::string& self, const std::string& timeout) {
  Record pool;
  const Strings names = split_list(system.env(kVisible), ",");
  if (system.variable(kVisible) && hides_on_purpose(names)) {
    pool.add("lack", "no usable GPU: CUDA_VISIBLE_DEVICES hides them all");
    return pool;
  }
  Verdict verdict;
  const int seconds = parse_driver_timeout(timeout, "GPUSTACK_DRIVER_TIMEOUT", verdict);
  const Record answer = query_driver(system, self, seconds);
  const Machine machine = observe_machine(system, answer);
  check_driver_health(machine, verdict);
  if (!verdict.findings.empty()) {
    const Finding& finding = verdict.findings[0];
    if (machine.driver.code == kCudaNoDevice && !names.empty() &&
        has_any_gpu(system, self, seconds)) {
      pool.add("fault", "this machine has a GPU, but " + machine.visible_devices_text() +
                            ", which names none of its GPUs. Unset it, or give a number or a UUID "
                            "from nvidia-smi -L. To skip the GPU tests, set it to -1.");
    } else if (finding.subject == Subject::NoLocalGpu && !machine.lacks_kernel_module) {
      pool.add("lack", "no usable GPU: " + finding.message);
    } else {
      pool.add("fault", finding_text(finding, false));
      pool.add("sign", row_of(finding.id).name);
    }
    return pool;
  }
  pool.add("at_once", std::to_string(machine.gpus.size()));
  pool.add("order", system.env(kOrder));
  if (machine.gpus.size() >= names.size() || !contains(system.env(kVisible), "MIG-")) {
    add_gpus(system, answer, names, pool);
    return pool;
  }
  // A process may see only one of several MIG instances.
  for (const std::string& name : names) {
    os::set_env(kVisible, name);
    const Record alone = query_driver(system, self, seconds);
    if (alone.get("gpustack.code") != "0") break;
    add_gpus(system, alone, {name}, pool);
  }
  return pool;
}

int print_plan(const Strings& arguments) {
  const Record found(arguments[2]);
  Verdict verdict;
  const TestNeed need{parse_int(arguments[3]).value_or(1),
                      parse_int(arguments[4]).value_or(kWholeGpu),
                      parse_min_capability(arguments[5], verdict), capability_suffix(arguments[5])};
  if (verdict.has_error()) return 2;
  if (found.empty() && need.capability != 0 && find_architecture(need.capability) == nullptr)
    return 3;
  GpuPool pool{{}, found.all("name"), parse_int(found.get("at_once")).value_or(0), {}};
  for (const std::string& line : found.all("gpu")) pool.gpus.push_back(gpu_in_answer(line));
  if (arguments.size() > 6) pool.listed = split_list(arguments[6], ";");

  Record test = found.without("gpu").without("name");
  std::string groups;
  if (const TestPlan plan = plan_test(pool, need); plan.lack.empty()) {
    groups = std::to_string(plan.groups) + ",gpus:" + std::to_string(plan.slots);
    test.add("count", std::to_string(need.gpus));
    test.add("fitting", join(plan.fitting, ";"));
  } else if (!pool.gpus.empty()) {
    test.add(plan.is_mistake ? "fault" : "lack", plan.lack);
  }
  const std::string line = replace_all(encode_line(test.str()), ";", "\\;");
  std::printf("set(groups %s)\nset(plan %s)\nset(sign %s)\nset(visible %zu)\n",
              cmake_quote(groups).c_str(), cmake_quote(line).c_str(),
              cmake_quote(test.get("sign").empty() ? "FAILED" : test.get("sign")).c_str(),
              pool.gpus.size());
  return 0;
}

/// A test's own properties can make a pass or a skip of any exit status, but not of a crash.
int fail(const std::string& text, bool as_crash) {
  std::printf("FAILED%s\n", text.c_str());
  std::fflush(stdout);
  if (as_crash && !os::kWindows) std::raise(SIGTERM);  // It leaves no core file.
  if (as_crash) std::abort();
  return EXIT_FAILURE;
}

/// The fitting GPUs that this test may use: those that CTest gave it, or any if it runs alone.
Strings given_gpus(const System& system, const Record& plan, size_t count) {
  const int groups = parse_int(system.env("CTEST_RESOURCE_GROUP_COUNT")).value_or(0);
  Strings ids;
  for (int group = 0; group < groups; ++group) {
    const std::string name = "CTEST_RESOURCE_GROUP_" + std::to_string(group) + "_GPUS";
    ids.push_back(split(line_after(system.env(name), "id:"), ",")[0]);
  }
  Strings given;
  Strings all;
  for (const std::string& gpu : plan.list("fitting")) {
    all.push_back(line_after(gpu, "="));
    if (has(ids, split(gpu, "=")[0])) given.push_back(all.back());
  }
  // An IDE runs a test alone too, and gives none.
  const bool is_alone = ids.empty() || !system.env("_GPUSTACK_TEST_IS_ALONE").empty();
  return is_alone && given.size() < count ? all : given;
}

/// A test of a GoogleTest program that is in none of the lists for GPUs. No value if it may start.
std::optional<int> check_unlisted(const System& system, const Record& plan,
                                  const Strings& command) {
  // gtest_discover_tests() must get its list anywhere.
  if (has(command, "--gtest_list_tests")) return std::nullopt;
  const bool is_host_test =
      !plan.flag("lacks_list") && !system.env("_GPUSTACK_TEST_IS_IN_A_LIST").empty();
  if (is_host_test) return std::nullopt;
  return fail(
      ": this test is in no TEST_LIST that gpustack_test_on_gpus() was given, so it would get no "
      "GPU. Give each gtest_discover_tests() its own list, and NO_PRETTY_VALUES if a name has "
      "brackets. For a single test, use gpustack_add_test().",
      true);
}

/// No value if the test may start.
std::optional<int> give_gpus(const System& system, const Record& plan) {
  const bool must_crash = !system.env("_GPUSTACK_TEST_MUST_CRASH").empty();
  if (!plan.get("fault").empty()) return fail(": " + plan.get("fault"), must_crash);
  if (const std::string lack = plan.get("lack"); !lack.empty()) {
    if (!has({"", "0", "off", "false", "no"}, lower(trim(system.env("GPUSTACK_REQUIRE_GPU")))))
      return fail(", since GPUSTACK_REQUIRE_GPU=1: " + lack, must_crash);
    // cmake/detail/ctest_run.cmake knows the second line.
    std::printf("skipped: %s\nGpuStack did not start this test.\n", lack.c_str());
    return kSkipped;
  }
  const auto count = static_cast<size_t>(parse_int(plan.get("count")).value_or(1));
  Strings names = given_gpus(system, plan, count);
  if (names.size() < count) {
    return fail(
        ": CTest gave this test too few GPUs that fit; in a resource file, each id of \"gpus\" "
        "must number a visible GPU, from 0, and have 100 slots",
        true);
  }
  names.resize(count);
  os::set_env(kVisible, join(names, ","));
  // The names count in the order in which the GPUs were found.
  if (const std::string order = plan.get("order"); order != system.env(kOrder))
    os::set_env(kOrder, order.empty() ? "FASTEST_FIRST" : order);
  return std::nullopt;
}

int launch(const System& system, const std::string& key, Strings command) {
  // CTest gives a property to every test of one name, so the key tells whose plan it is.
  const std::string variable = "_GPUSTACK_TEST_" + key;
  // With no plan, CTest is not running.
  if (const Record plan(decode_line(system.env(variable))); !plan.empty()) {
    const std::optional<int> status =
        plan.flag("unlisted") ? check_unlisted(system, plan, command) : give_gpus(system, plan);
    if (status) return *status;
    os::set_env(variable, "");
  }
  // CTest looks in the working directory before it looks on PATH.
  if (!contains(command[0], "/") && system.is_file(command[0])) command[0].insert(0, "./");
  const std::string error = become_process(command);
  return fail(": cannot start " + command[0] + ": " + error, true);
}

}  // namespace

std::optional<int> run_launcher(const System& system, const Strings& arguments) {
  const size_t count = arguments.size();
  if (count > 3 && arguments[1] == "--launch")
    return launch(system, arguments[2], {arguments.begin() + 3, arguments.end()});
  if (count > 4 && arguments[1] == "--launch-under") {
    Strings command = split_list(arguments[3], "|");
    command.insert(command.end(), arguments.begin() + 4, arguments.end());
    return launch(system, arguments[2], command);
  }
  if (count == 4 && arguments[1] == "--write-resources")
    return write_resource_file(system, arguments[2], parse_int(arguments[3]).value_or(0)) ? 0 : 1;
  if (count > 5 && arguments[1] == "--plan-test") return print_plan(arguments);
  if (count != 3 || arguments[1] != "--find-gpus") return std::nullopt;
  std::fputs(find_gpus(system, arguments[0], arguments[2]).str().c_str(), stdout);
  return 0;
}

}  // namespace gpustack
