// The reader of a matrix's JSON file.
#include <cstdlib>

#include "base/text.h"
#include "doctor/matrix/json_reader.h"
#include "report/json.h"

namespace gpustack {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): the reader limits the depth.
Json json_of(const JsonValue& value) {
  if (value.kind == JsonValue::Kind::Word) return Json::word(value.text);
  if (value.kind == JsonValue::Kind::String) return Json::string(value.text);
  // As keys and values in turn, since the writer takes only keys of our own.
  Json list = Json::array();
  for (const JsonValue& member : value.members) {
    if (value.kind == JsonValue::Kind::Object) list.push(Json::string(member.key));
    list.push(json_of(member));
  }
  return list;
}

/// The writer escapes U+FFFD only where it stands for a byte that is not UTF-8.
std::string spelt_alike(const std::string& json) {
  return replace_all(json, "\\ufffd", "\xEF\xBF\xBD");
}

/// An error names its place. Anything else is the same when it is written and read again.
void read_twice(const std::string& input) {
  const JsonDocument first = read_json(input);
  if (!first.error.empty()) {
    if (parse_int(split(first.error, ":")[0]).value_or(0) < 1) std::abort();
    return;
  }
  const std::string written = json_of(first.root).str();
  const JsonDocument second = read_json(written);
  if (!second.error.empty() || spelt_alike(json_of(second.root).str()) != spelt_alike(written))
    std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string input(reinterpret_cast<const char*>(data), size);
  read_twice(input);
  read_twice("[\"" + input + "\"]");
  read_twice("\xFF\xFE" + input);
  return 0;
}

}  // namespace gpustack
