cmake_minimum_required(VERSION 3.20)
project(nccl_allreduce CXX)

set(GPUSTACK_REQUIRE_NCCL 2.11) # For ncclRedOpCreatePreMulSum.
find_package(GpuStack REQUIRED COMPONENTS NCCL)
gpustack_enable_cuda()

add_library(collectives STATIC collectives.cpp fill.cu)
target_compile_features(collectives PUBLIC cxx_std_14)
target_link_libraries(collectives PUBLIC GpuStack::nccl)

enable_testing()
foreach(kind IN ITEMS host device)
  add_executable(${kind}_test ${kind}_test.cpp)
  target_link_libraries(${kind}_test PRIVATE collectives)
  add_test(NAME nccl-allreduce.${kind} COMMAND ${kind}_test)
endforeach()
set_tests_properties(nccl-allreduce.host PROPERTIES LABELS host TIMEOUT 60)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND AND MPIEXEC_EXECUTABLE)
  add_executable(mpi_test mpi_test.cpp)
  target_link_libraries(mpi_test PRIVATE collectives MPI::MPI_CXX)
  set(
    RANKS
    2
    CACHE STRING
    "How many processes the MPI test starts; those beyond the GPUs stay idle"
  )
  add_test(
    NAME nccl-allreduce.mpi-device
    COMMAND
      "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${RANKS} ${MPIEXEC_PREFLAGS}
      $<TARGET_FILE:mpi_test> ${MPIEXEC_POSTFLAGS}
  )
else()
  add_test(
    NAME nccl-allreduce.mpi-device
    COMMAND "${CMAKE_COMMAND}" -E echo "skipped: CMake's FindMPI found no MPI"
  )
  set_tests_properties(nccl-allreduce.mpi-device PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped")
endif()

# These tests stay on one machine, so neither NCCL nor MPI may use its network. To go past one
# machine, run mpi_test under your own mpiexec without these settings.
set(
  one_machine
  NCCL_SOCKET_IFNAME=lo
  NCCL_IB_DISABLE=1
  MPIR_CVAR_NEMESIS_TCP_NETWORK_IFACE=lo
  HYDRA_IFACE=lo
  UCX_TLS=self,sm
  OMPI_MCA_pml=ob1
  OMPI_MCA_btl=self,tcp
  OMPI_MCA_btl_tcp_if_include=lo
  OMPI_MCA_oob_tcp_if_include=lo
)
# Containers run as root, and may have fewer cores than ranks.
set(
  in_containers
  OMPI_ALLOW_RUN_AS_ROOT=1
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1
)
set_tests_properties(
  nccl-allreduce.device
  nccl-allreduce.mpi-device
  PROPERTIES
    LABELS device
    SKIP_RETURN_CODE 77
    TIMEOUT 90
    ENVIRONMENT "${one_machine};${in_containers}"
)
