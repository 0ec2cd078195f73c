#include <dlfcn.h>

#include <cstdlib>

#include "../store/cluster/rounds.hpp"
#include "wend/engine/cluster.hpp"
#include "wend/runtime/folders.hpp"

namespace wend::detail {
namespace {

/// What Open MPI's launcher, or MPICH's, tells the processes that it starts.
unsigned long processes_launched() {
  for (const char* const variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"})
    if (const char* const value = std::getenv(variable)) return std::strtoul(value, nullptr, 10);
  return 1;
}

}  // namespace

std::unique_ptr<Cluster> Cluster::join() {
  const unsigned long processes = processes_launched();
  if (processes <= 1) return nullptr;
  // MPI loads components of its own, which look for its symbols among the global ones.
  void* const module = dlopen((library_folder() + "/libwend-mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const open = module != nullptr ? dlsym(module, "wend_open_transport_1") : nullptr;
  if (open == nullptr) {
    throw Error(std::string("this wend cannot run under mpirun (") + dlerror() +
                "); install Open MPI (libopenmpi-dev) and build wend again, or run it alone");
  }
  std::unique_ptr<Transport> transport(reinterpret_cast<decltype(&wend_open_transport_1)>(open)());
  if (!transport) throw Error("this MPI cannot be used from threads");
  if (transport->size != processes) throw Error("this mpirun is not of the MPI that wend was built with");
  return std::make_unique<Cluster>(std::make_unique<Rounds>(std::move(transport)));
}

}  // namespace wend::detail
