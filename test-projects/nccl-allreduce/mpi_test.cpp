// One rank in each process, started by mpiexec on one machine or several. MPI only introduces the
// processes to each other; NCCL moves the data.
#include <mpi.h>

#include "collectives.h"

namespace {

/// This process's number among those on its machine, which is the GPU that it takes.
int number_on_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int number = 0;
  MPI_Comm_rank(machine, &number);
  MPI_Comm_free(&machine);
  return number;
}

bool run_rank(MPI_Comm group, int device) {
  Rank rank{0, device, nullptr};
  int total = 0;
  MPI_Comm_rank(group, &rank.number);
  MPI_Comm_size(group, &total);
  ncclUniqueId id{};
  if (rank.number == 0) check(ncclGetUniqueId(&id), "making the communicator's id");
  MPI_Bcast(&id, sizeof id, MPI_BYTE, 0, group);
  check(cudaSetDevice(device), "choosing the GPU");
  check(ncclCommInitRank(&rank.communicator, total, id, rank.number), "joining the communicator");
  return collectives_are_right({rank}, total);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  // NCCL refuses two ranks on one GPU, so processes beyond their machine's GPUs stay idle.
  const char* reason = "";
  const int device = number_on_machine();
  int working = device < count_gpus(reason) ? 1 : 0;
  MPI_Comm group = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, working != 0 ? 0 : MPI_UNDEFINED, 0, &group);
  int failed = working != 0 && !run_rank(group, device) ? 1 : 0;
  if (group != MPI_COMM_NULL) MPI_Comm_free(&group);

  MPI_Allreduce(MPI_IN_PLACE, &working, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  const int status = working == 0 ? without_gpu(reason) : failed;
  MPI_Finalize();
  return status;
}
