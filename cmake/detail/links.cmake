# Folders of links in the build tree, for where the linker or the loader would miss the chosen files.

# Makes `folder` hold just these links. `names` and `paths` are lists of one length.
function(_gpustack_write_links folder names paths)
  file(MAKE_DIRECTORY "${folder}")
  foreach(name path IN ZIP_LISTS names paths)
    file(CREATE_LINK "${path}" "${folder}/${name}" SYMBOLIC COPY_ON_ERROR)
  endforeach()
  _gpustack_keep_only("${folder}" "${names}")
endfunction()

# Where the probe says that the RUNPATH would not lead to a component's files, gives programs a
# folder with just those.
function(_gpustack_link_library component)
  string(TOLOWER "${component}" name)
  set(answer _gpustack_answer_${component})
  set(folder "${CMAKE_BINARY_DIR}/gpustack/${name}/lib")
  if(${answer}_links STREQUAL "")
    _gpustack_keep_only("${folder}" "")
    return()
  endif()
  _gpustack_write_links("${folder}" "${${answer}_runtime_names}" "${${answer}_runtime_paths}")
  if(${answer}_links STREQUAL "only")
    set_property(
      TARGET GpuStack::${name}
      PROPERTY IMPORTED_LOCATION "${folder}/${${answer}_soname}"
    )
  else()
    set_property(TARGET GpuStack::${name} PROPERTY INTERFACE_LINK_DIRECTORIES "${folder}")
  endif()
endfunction()

# CMake leaves nvcc's own folders out of a CUDA program's RUNPATH, and links it with -lcudart.
function(_gpustack_link_shared_runtime target)
  set(folder "${CMAKE_BINARY_DIR}/gpustack/cuda/lib")
  set(path "${_gpustack_answer_CUDA_runtime_paths}")
  _gpustack_write_links(
    "${folder}" "${_gpustack_answer_CUDA_runtime_names};libcudart.so" "${path};${path}"
  )
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_DIRECTORIES "${folder}")
endfunction()

# Mirrors the toolkit's library folder, adding the plain names that -l needs. Sets `out` to it.
function(_gpustack_link_toolkit out library_dir)
  _gpustack_glob(files "${library_dir}" "lib*")
  set(names "")
  set(paths "")
  foreach(file IN LISTS files)
    get_filename_component(own_name "${file}" NAME)
    string(REGEX REPLACE "\\.so\\.[0-9.]+$" ".so" plain_name "${own_name}")
    foreach(name IN ITEMS "${own_name}" "${plain_name}")
      if(NOT name IN_LIST names)
        list(APPEND names "${name}")
        list(APPEND paths "${file}")
      endif()
    endforeach()
  endforeach()
  set(folder "${CMAKE_BINARY_DIR}/gpustack/cuda/toolkit")
  _gpustack_write_links("${folder}" "${names}" "${paths}")
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()
