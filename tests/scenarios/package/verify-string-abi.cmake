# The linker drops libcore, which gives no symbol. It is still loaded, for libfront.
use_toolkit(13.0)
file(
  WRITE "${SOURCE}/core.cpp"
  [[
#include <string>
namespace core {
void warn(const char*) {}
void warn(const std::string&) {}
std::string name() { return {}; }
}
]]
)
file(
  WRITE "${SOURCE}/front.cpp"
  "namespace core { void warn(const char*); }\nvoid front() { core::warn(\"\"); }\n"
)
file(
  WRITE "${SOURCE}/plugin.cpp"
  [[
#include <string>
namespace core { void warn(const std::string&); std::string name(); }
void front();
void f() { front(); core::CALL; }
]]
)
write_project(CXX [[
find_package(GpuStack REQUIRED)
add_link_options(LINKER:--as-needed)
add_library(core SHARED core.cpp)
add_library(front SHARED front.cpp)
add_library(plugin MODULE plugin.cpp)
target_link_libraries(front core)
target_link_libraries(plugin front)
target_compile_definitions(core PRIVATE _GLIBCXX_USE_CXX11_ABI=${CORE})
target_compile_options(plugin PRIVATE -D_GLIBCXX_USE_CXX11_ABI=${PLUGIN} -DCALL=${CALL})
]]
)
foreach(core IN ITEMS 0 1)
  math(EXPR other "1 - ${core}")
  foreach(call IN ITEMS "warn(std::string())" "name()")
    configure(-DCORE=${core} -DPLUGIN=${other} "-DCALL=${call}")
    verify(FAILS)
    expect_only(error symbol-missing "rebuild libplugin.so with -D_GLIBCXX_USE_CXX11_ABI=${core}")
    real_dlopen(1 "${BUILD}/libplugin.so")
    run(EXIT 1 "${DOCTOR}" "${BUILD}/libplugin.so" --gpu A100)
    expect_in("${OUTPUT}" "-D_GLIBCXX_USE_CXX11_ABI=${core}")
  endforeach()
  configure(-DPLUGIN=${core})
  verify()
  real_dlopen(0 "${BUILD}/libplugin.so")
endforeach()
