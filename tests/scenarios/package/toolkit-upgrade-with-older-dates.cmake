file(
  WRITE "${SOURCE}/main.c"
  "#include <cuda_runtime.h>\nint main(void) { return CUDART_VERSION % 1000 / 10; }\n"
)
write_project(C "find_package(GpuStack REQUIRED)\nadd_executable(app main.c)\ntarget_link_libraries(app GpuStack::cuda)")
foreach(generator IN ITEMS "Unix Makefiles" Ninja)
  foreach(minor IN ITEMS 4 6)
    use_toolkit(12.${minor})
    run(find "${WORK}/cuda" -exec touch -h -d 2001-01-01 {} +)
    if(minor EQUAL 4)
      configure(FRESH -G "${generator}")
    endif()
    build()
    run(EXIT ${minor} "${BUILD}/app")
  endforeach()
endforeach()
