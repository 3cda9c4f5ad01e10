# Included by a scenario's project: leaves the results in files, for expect_variable().

function(record_variables)
  get_cmake_property(names VARIABLES)
  list(
    FILTER names
    INCLUDE
    REGEX
      "^(GpuStack_|CU[A-Za-z]+_|NCCL_|TensorRT_|CMAKE_CUDA_(ARCHITECTURES|HOST_COMPILER)$|SEEN_)"
  )
  file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/variables")
  foreach(name IN LISTS names)
    file(WRITE "${CMAKE_BINARY_DIR}/variables/${name}" "${${name}}")
  endforeach()
endfunction()

cmake_language(DEFER CALL record_variables)
