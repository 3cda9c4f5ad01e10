# The parts of gpustack_enable_cuda() that need not run in the caller's scope.

function(_gpustack_cached_architectures_are_ours out)
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  # -D replaces the help text, and a cache editor only the value.
  if("${help}" STREQUAL "Chosen by GpuStack: $CACHE{CMAKE_CUDA_ARCHITECTURES}")
    set(${out} TRUE PARENT_SCOPE)
  else()
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets _gpustack_refusal to why CUDA cannot be enabled, or to nothing.
function(_gpustack_why_not_enable)
  _gpustack_recall(can_enable_cuda)
  set(_gpustack_answer_errors "")
  if(NOT can_enable_cuda)
    # Asked again, the probe gives as errors what were notes, in the report too.
    _gpustack_put(enabling_cuda 1)
    _gpustack_put_variable(cuda.host CMAKE_CUDA_HOST_COMPILER)
    _gpustack_run_probe(enable)
    include("${answer_file}")
    _gpustack_publish_report("${answer_file}")
  endif()
  set(_gpustack_refusal "${_gpustack_answer_errors}" PARENT_SCOPE)
endfunction()

# CMake keeps the directories of nvcc's link line, as seen while enabling, for every later link.
function(_gpustack_show_nvcc_its_libraries)
  _gpustack_recall(library_dir nvcc_misses_libraries)
  if(nvcc_misses_libraries)
    _gpustack_remember(users_nvcc_flags "$ENV{NVCC_APPEND_FLAGS}")
    _gpustack_link_toolkit(directory "${library_dir}")
    _gpustack_remember(toolkit_links "${directory}")
    set(ENV{NVCC_APPEND_FLAGS} "$ENV{NVCC_APPEND_FLAGS} -L\"${directory}\"")
  endif()
endfunction()

function(_gpustack_before_enabling)
  _gpustack_show_nvcc_its_libraries()
  _gpustack_recall(compiler compiler_is_clang host_compiler root first_architecture)
  if(NOT CMAKE_CUDA_COMPILER AND "$ENV{CUDACXX}" STREQUAL "")
    set(CMAKE_CUDA_COMPILER "${compiler}" PARENT_SCOPE)
  endif()
  if(NOT CMAKE_CUDA_HOST_COMPILER AND NOT host_compiler STREQUAL "")
    set(CMAKE_CUDA_HOST_COMPILER "${host_compiler}" PARENT_SCOPE)
  endif()
  if(compiler_is_clang AND NOT CUDAToolkit_ROOT)
    set(CUDAToolkit_ROOT "${root}" PARENT_SCOPE)
  endif()
  # CMake's own checks compile for every entry, and older releases refuse some spellings.
  set(CMAKE_CUDA_ARCHITECTURES "${first_architecture}" PARENT_SCOPE)
endfunction()

function(_gpustack_after_enabling)
  _gpustack_recall(toolkit_links users_nvcc_flags)
  if(NOT toolkit_links STREQUAL "")
    set(ENV{NVCC_APPEND_FLAGS} "${users_nvcc_flags}")

    # FindCUDAToolkit looks for the other libraries beside this one.
    if(NOT CUDA_CUDART AND EXISTS "${toolkit_links}/libcudart.so")
      set(CUDA_CUDART "${toolkit_links}/libcudart.so" PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(_gpustack_apply_architectures)
  _gpustack_recall(architectures)
  # The cache entry serves directories that enable CUDA themselves. One of the user's is left alone.
  _gpustack_cached_architectures_are_ours(ours)
  if(ours OR NOT DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES})
    set(
      CMAKE_CUDA_ARCHITECTURES
      "${architectures}"
      CACHE STRING
      "Chosen by GpuStack: ${architectures}"
      FORCE
    )
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" PARENT_SCOPE)
  set_property(GLOBAL APPEND PROPERTY _gpustack_directories "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
