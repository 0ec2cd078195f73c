#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace wend::detail {

/// What a cluster needs of MPI. It lives in a module of its own, so that only a run under mpirun loads MPI.
/// One thread at a time may call it. A failure to communicate ends every process.
class Transport {
 public:
  using Words = std::span<const std::uint64_t>;

  unsigned rank = 0, size = 1;
  unsigned on_this_host = 1;
  unsigned on_these_processors = 1;  ///< The ranks that may run on a processor that this one may.

  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  /// Begins to send each rank its `bytes` of `out`, and to receive as many from each into `in`.
  virtual void post(const void* out, void* in, std::size_t bytes) = 0;
  /// Whether what was posted is complete.
  virtual bool arrived() = 0;

  /// Sends each rank its part of `out`, and fills each part of `in`, which has the length that was sent.
  virtual void swap(std::span<const Words> out, std::span<const std::span<std::uint64_t>> in) = 0;

  [[noreturn]] virtual void abort(int status) = 0;
};

/// The module's one function. Its name changes when `Transport` does.
extern "C" Transport* wend_open_transport_2();

}  // namespace wend::detail
