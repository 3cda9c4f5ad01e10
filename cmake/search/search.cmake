# The search that the find modules and the GpuStack package share. Every name in it is private.
#
# Part of GpuStack. SPDX-License-Identifier: BSD-3-Clause

include("${CMAKE_CURRENT_LIST_DIR}/records.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/library.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/odd_paths.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/paths.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/places.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/layouts.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/files.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/pairing.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/candidates.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/misses.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/kept.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/order.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/linking.cmake")
