# PyTorch or libtorch, in a build for CUDA. It has no find module, which would hide its own config file.
# gersemi: off
_gpustack_library(Torch
  TITLE PyTorch  STEM torch_cuda  HEADER torch/library.h
  VERSION_HEADERS torch/headeronly/version.h torch/csrc/api/include/torch/version.h
  VERSION_MACROS TORCH_VERSION_MAJOR TORCH_VERSION_MINOR TORCH_VERSION_PATCH
  ROOT_VARIABLES TORCH_INSTALL_PREFIX Torch_DIR
  BASE_DIRECTORIES libtorch
  WHEEL torch  WHEEL_DIRECTORIES torch
  TRAITS framework
)
# gersemi: on

# The C++ standard and the string ABI that its headers need, as its own config file states them.
function(_gpustack_read_torchs_config out_standard out_abi include)
  set(text "")
  if(EXISTS "${include}/../share/cmake/Torch/TorchConfig.cmake")
    file(READ "${include}/../share/cmake/Torch/TorchConfig.cmake" text)
  endif()
  set(${out_standard} 17 PARENT_SCOPE)
  if(text MATCHES "(cxx_std_|CXX_STANDARD )([12][0-9])")
    set(${out_standard} ${CMAKE_MATCH_2} PARENT_SCOPE)
  endif()
  set(${out_abi} 1 PARENT_SCOPE)
  if(text MATCHES "_GLIBCXX_USE_CXX11_ABI=0")
    set(${out_abi} 0 PARENT_SCOPE)
  endif()
endfunction()

# GpuStack::torch is libtorch_cuda so far. `loaded` are the files that it loads.
function(_gpustack_Torch_package_targets candidate loaded)
  _gpustack_get(${candidate} include library)
  cmake_path(GET library PARENT_PATH directory)
  set(stems "torch;torch_cpu;c10;c10_cuda;torch_python")
  foreach(stem IN LISTS stems)
    _gpustack_shared_library(${stem} Torch "${directory}" ${stem} 0)
  endforeach()
  # The kernels register themselves when the libraries are loaded, so the linker must keep those.
  set(links "${torch};${torch_cpu};${library}")
  set(options "")
  if(NOT WIN32)
    _gpustack_always_linked(links ${links})
  elseif(MSVC)
    set(options "$<HOST_LINK:-INCLUDE:?warp_size@cuda@at@@YAHXZ>")
  endif()
  # Its own CUDA runtime may be newer than the toolkit's, and a process has room for only one.
  list(FILTER loaded INCLUDE REGEX "/libcudart[^/]*$")
  if(loaded AND TARGET GpuStack::_shared_runtime)
    _gpustack_link_shared_runtime(link "${loaded}")
    set_property(TARGET GpuStack::_shared_runtime PROPERTY IMPORTED_LOCATION "${link}")
  endif()
  _gpustack_read_torchs_config(standard abi "${include}")
  # CUDA takes the C++ standard unless it has one of its own.
  set(features cxx_std_${standard})
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25.2 OR standard LESS 20)
    list(APPEND features "$<$<BOOL:$<TARGET_PROPERTY:CUDA_STANDARD>>:cuda_std_${standard}>")
  endif()
  set_target_properties(
    GpuStack::torch
    PROPERTIES
      INTERFACE_LINK_LIBRARIES "${links};${c10};${c10_cuda};GpuStack::torch_headers;GpuStack::cuda"
      INTERFACE_LINK_OPTIONS "${options}"
  )
  set_target_properties(
    GpuStack::torch_headers
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${include};${include}/torch/csrc/api/include"
      INTERFACE_COMPILE_DEFINITIONS _GLIBCXX_USE_CXX11_ABI=${abi}
      INTERFACE_COMPILE_FEATURES "${features}"
      INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--expt-relaxed-constexpr>"
  )
  if(NOT torch_python STREQUAL "")
    _gpustack_add_group(GpuStack::torch_python "${torch_python}" GpuStack::torch)
  endif()
endfunction()
