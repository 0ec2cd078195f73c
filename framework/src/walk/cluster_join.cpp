#include <dlfcn.h>

#include <cstdlib>
#include <optional>

#include "store/cluster/rounds.hpp"
#include "wend/runtime/cache.hpp"
#include "wend/walk/cluster.hpp"

namespace wend::detail {
namespace {

std::optional<unsigned long> first_set(std::initializer_list<const char*> variables) {
  for (const char* const variable : variables)
    if (const char* const value = std::getenv(variable)) return std::strtoul(value, nullptr, 10);
  return std::nullopt;
}

/// What the launcher tells the processes that it starts; none if only MPI can tell.
std::optional<unsigned long> processes_launched() {
  if (const auto told = first_set({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"})) return told;
  // Slurm also counts the tasks of a batch script, and those of an srun that serves no MPI.
  if (!first_set({"PMIX_RANK"})) return 1;
  return first_set({"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"});
}

}  // namespace

std::unique_ptr<Cluster> Cluster::join() {
  if (first_set({"WEND_ALONE"}).value_or(0) != 0) return nullptr;
  const std::optional<unsigned long> processes = processes_launched();
  if (processes && *processes <= 1) return nullptr;
  // MPI loads components of its own, which look for its symbols among the global ones.
  void* const module = dlopen((library_folder() + "/libwend-mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const open = module != nullptr ? dlsym(module, "wend_open_transport_2") : nullptr;
  if (open == nullptr) {
    throw Error(std::string("this wend cannot run under mpirun or srun (") + dlerror() +
                "); install Open MPI (libopenmpi-dev) and build wend again, or set WEND_ALONE=1 for separate jobs");
  }
  std::unique_ptr<Transport> transport(reinterpret_cast<decltype(&wend_open_transport_2)>(open)());
  if (!transport) throw Error("this MPI cannot be used from threads");
  if (processes && transport->size != *processes)
    throw Error("this mpirun or srun is not of the MPI that wend was built with");
  if (transport->size == 1) return nullptr;
  return std::make_unique<Cluster>(std::make_unique<Rounds>(std::move(transport)));
}

}  // namespace wend::detail
