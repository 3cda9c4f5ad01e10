#include "probe/cache.h"

#include "observe/driver.h"
#include "rules/option_rules.h"
#include "system/watch.h"

namespace gpustack {
namespace {

/// Empty unless it was made for `key` and all that it rests on holds.
Record read_cache(const System& system, const std::string& path, const std::string& key) {
  const Record kept(system.read_unwatched(path));
  return kept.get("key") == hash_text(key) && states_hold(kept.all("state")) ? kept : Record();
}

void write_cache(const std::string& path, const std::string& key, Record record) {
  for (const std::string& state : watched_states()) record.add("state", state);
  record.add("key", hash_text(key));  // Last, so that a file cut short is never reused.
  write_text(path, record.str());
}

}  // namespace

Record cached_driver_answer(const System& system, const std::string& self, const Request& request,
                            const std::string& run) {
  const std::string path = request.compilers.scratch + "/driver.cache";
  const std::string devices = device_fingerprint(system);
  Record kept = read_cache(system, path, devices);
  if (!kept.flag("is_settled") && kept.get("run") != run) {
    Verdict reported_by_the_survey;
    const Record answer = query_driver(
        system, self,
        parse_driver_timeout(request.options.driver_timeout, "", reported_by_the_survey));
    const Driver driver = observe_machine(system, answer).driver;
    // On Windows there is no cheap way to see that the set of devices has changed.
    const bool is_settled =
        driver.state == DriverState::Missing ||
        (!system.is_windows() && (driver.state == DriverState::Working ||
                                  driver.code == kCudaStubLibrary || driver.code == kCudaNoDevice));
    kept = Record(is_settled ? "is_settled=1" : "run=" + run);
    kept.add("answer", answer.str());
    write_cache(path, devices, kept);
  }
  Record answer(kept.get("answer"));
  answer.add("devices", devices);  // So that the answers which rest on it change with them.
  return answer;
}

Answer cached_answer(const System& system, const std::string& self, const std::string& path,
                     const std::string& question, const std::function<Answer()>& make) {
  Record kept = read_cache(system, path, self + question);
  if (!kept.empty()) return {kept.get("code"), kept.get("report"), kept.get("promise")};
  watch(Watched::Identity, self);
  Answer answer = make();
  kept.add("code", answer.code);
  kept.add("report", answer.report);
  kept.add("promise", answer.promise);
  if (!saw_failure()) write_cache(path, self + question, kept);
  return answer;
}

}  // namespace gpustack
