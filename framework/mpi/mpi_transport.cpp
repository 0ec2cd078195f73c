#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <vector>

#include "../src/store/cluster/transport.hpp"

namespace wend::detail {
namespace {

class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    MPI_Comm host = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    rank = ask(MPI_Comm_rank, MPI_COMM_WORLD);
    size = ask(MPI_Comm_size, MPI_COMM_WORLD);
    on_this_host = ask(MPI_Comm_size, host);
    on_these_processors = count_neighbours(host);
    MPI_Comm_free(&host);
  }
  ~MpiTransport() override { MPI_Finalize(); }

  void post(const void* out, void* in, std::size_t bytes) override {
    const int count = static_cast<int>(bytes);
    MPI_Ialltoall(out, count, MPI_BYTE, in, count, MPI_BYTE, MPI_COMM_WORLD, &posted_);
  }

  bool arrived() override {
    int done = 0;
    MPI_Test(&posted_, &done, MPI_STATUS_IGNORE);
    return done != 0;
  }

  void swap(std::span<const Words> out, std::span<const std::span<std::uint64_t>> in) override {
    requests_.clear();
    for (unsigned other = 0; other < size; ++other) {
      begin(MPI_Irecv, in[other], other);
      begin(MPI_Isend, out[other], other);
    }
    for (int done = 0;; std::this_thread::yield()) {
      MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &done, MPI_STATUSES_IGNORE);
      if (done != 0) return;
    }
  }

  [[noreturn]] void abort(int status) override {
    MPI_Abort(MPI_COMM_WORLD, status);
    std::_Exit(status);
  }

 private:
  static unsigned ask(int (*question)(MPI_Comm, int*), MPI_Comm group) {
    int answer = 0;
    question(group, &answer);
    return static_cast<unsigned>(answer);
  }

  unsigned count_neighbours(MPI_Comm host) const {
    cpu_set_t own;
    if (sched_getaffinity(0, sizeof own, &own) != 0) std::memset(&own, 0xff, sizeof own);
    std::vector<cpu_set_t> masks(on_this_host);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, masks.data(), sizeof own, MPI_BYTE, host);
    unsigned neighbours = 0;
    for (cpu_set_t& mask : masks) {
      CPU_AND(&mask, &mask, &own);
      if (CPU_COUNT(&mask) != 0) ++neighbours;
    }
    return neighbours;
  }

  /// MPI counts in `int`, so a long message goes in pieces.
  void begin(auto transfer, auto words, unsigned other) {
    constexpr std::size_t longest = 1 << 27;
    for (std::size_t at = 0; at < words.size(); at += longest) {
      transfer(&words[at], static_cast<int>(std::min(longest, words.size() - at)), MPI_UINT64_T,
               static_cast<int>(other), 0, MPI_COMM_WORLD, &requests_.emplace_back());
    }
  }

  MPI_Request posted_ = MPI_REQUEST_NULL;
  std::vector<MPI_Request> requests_;
};

}  // namespace

Transport* wend_open_transport_2() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  return provided >= MPI_THREAD_SERIALIZED ? new MpiTransport : nullptr;
}

}  // namespace wend::detail
