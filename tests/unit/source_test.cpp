#include "doctor/python/source.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "doctor/python/import_trace.h"

namespace gpustack {
namespace {

Certainty reach_of_import(const std::string& code, const std::string& block = "") {
  PythonSource source = read_source(code);
  const PythonStatement* found =
      first_of(source.blocks[block],
               [](const PythonStatement& statement) { return has(statement.imports, "x"); });
  return found == nullptr ? Certainty::Never : found->reach;
}

TEST(PythonSource, AnImportIsAsSureAsTheStatementsAroundIt) {
  const struct {
    const char* code;
    Certainty reach;
  } rows[] = {
      {"import x", Certainty::Sure},
      {"import a, x as y  # it's\r\n", Certainty::Sure},
      {"a = 1; import x", Certainty::Sure},
      {"import a, \\\n  x", Certainty::Sure},
      {"if a:\n  pass\n\nimport x", Certainty::Sure},
      {"a = {1:\n2}\nimport x", Certainty::Sure},
      {"a = '\\''\nimport x", Certainty::Sure},
      {"with a:\n  import x", Certainty::Sure},
      {"try:\n  import x\nfinally:\n  pass", Certainty::Sure},
      {"try:\n  import x\nexcept ModuleNotFoundError:\n  pass", Certainty::Sure},
      {"try:\n  import x\nexcept ImportError as e:\n  f()\n  raise A from e", Certainty::Sure},
      {"if a:\n\timport x", Certainty::Tried},
      {"if a: f(); import x", Certainty::Tried},
      {"if TYPE_CHECKING:\n  pass\nelse:\n  import x", Certainty::Tried},
      {"if not TYPE_CHECKING:\n  import x", Certainty::Tried},
      {"match a:\n  case 1:\n    import x", Certainty::Tried},
      {"try: import x\nexcept: pass", Certainty::Caught},
      {"try:\n  import x\nexcept KeyError:\n  raise\nexcept Exception:\n  pass", Certainty::Caught},
      {"try:\n  import x\nexcept OSError:\n  if a:\n    raise", Certainty::Caught},
      {"try:\n  import a\nexcept ImportError:\n  import x", Certainty::Caught},
      {"with contextlib.suppress(ImportError):\n  import x", Certainty::Caught},
      {"if typing.TYPE_CHECKING:\n  import x", Certainty::Never},
      {"if __name__ == '__main__':\n  import x", Certainty::Never},
      {"# import x", Certainty::Never},
      {"'''\nimport x\n'''", Certainty::Never},
      {"def f():\n  import x", Certainty::Never},
  };
  for (const auto& row : rows) EXPECT_EQ(reach_of_import(row.code), row.reach) << row.code;
}

TEST(PythonSource, AFunctionsStatementsAreItsOwn) {
  EXPECT_EQ(reach_of_import("def f(\n a: int,\n) -> None:\n  import x", "f"), Certainty::Sure);
  EXPECT_EQ(reach_of_import("def f():\n  if a:\n    return\n  import x", "f"), Certainty::Tried);
  EXPECT_EQ(reach_of_import("def f():\n  def g():\n    import x", "f"), Certainty::Tried);
  EXPECT_EQ(reach_of_import("class A(B):\n  def __init__(self):\n    import x", "A"),
            Certainty::Sure);
  EXPECT_EQ(reach_of_import("class A:\n  def f(self):\n    import x", "A"), Certainty::Never);
}

TEST(PythonSource, GivesImportsCallsAndTheNamesOfFiles) {
  const auto first = [](const char* code) { return read_source(code).blocks[""].at(0); };
  EXPECT_EQ(first("from ..a import (b as c,\n d,)").imports, (Strings{"..a", "..a.b", "..a.d"}));
  EXPECT_EQ(first("from . import b").imports, (Strings{".", ".b"}));
  EXPECT_EQ(first("from a.b import *").imports, Strings{"a.b"});
  const PythonStatement load =
      first("f(ctypes.CDLL(f'{d}/libk_{a}{b}.so'), 'in words', 'k%d.dll')");
  EXPECT_EQ(load.calls, (Strings{"f", ".CDLL"}));
  EXPECT_EQ(load.names, (Strings{"libk_*.so", "k*.dll"}));
  EXPECT_TRUE(load.opens && !load.chooses);
  EXPECT_TRUE(first("a = f() if b else None").chooses);
  EXPECT_TRUE(read_source("_load_lib('k')").loads_files);
  EXPECT_FALSE(read_source("json.load('k')").loads_files);
}

TEST(PythonSource, AStringNamesAFileWithOrWithoutItsEnding) {
  for (const char* name : {"libkern.so", "libkern", "kern", "libke*", "libke*.so"})
    EXPECT_TRUE(is_named_by("/p/libkern.so", name)) << name;
  for (const char* name : {"libkern.so.1", "ker", "lib*.so", "*kern.so"})
    EXPECT_FALSE(is_named_by("/p/libkern.so", name)) << name;
  EXPECT_TRUE(is_named_by("/p/_C.abi3.so", "p._C"));
  EXPECT_FALSE(is_named_by("/p/p.plugin.so", "p"));
}

TEST(PythonSource, AnyTextCanBeRead) {
  const Strings pieces =
      split("try:|except:|def |class |from |import |.|x|\n| |'|'''|\\|(|)|#|{|%|;|raise", "|");
  EXPECT_TRUE(rc::check([&] {
    const std::string text = join(*rc::gen::container<Strings>(rc::gen::elementOf(pieces)), "");
    for (const auto& block : read_source(text).blocks) RC_ASSERT(!block.second.empty());
  }));
}

}  // namespace
}  // namespace gpustack
