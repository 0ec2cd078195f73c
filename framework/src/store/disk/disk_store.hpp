#pragma once

#include <memory>
#include <string>
#include <vector>

#include "journal.hpp"
#include "wend/store/layer_store.hpp"

namespace wend::detail {

/// A store that may begin with the layers of an earlier process. It then ignores the starts that it is offered, and
/// its first `advance` makes the last of those layers the current one. If the search replays, it goes through them all
/// instead, as set-up, and throws an `Error` at the first for which it is offered other states than that process was.
class ResumingStore : public LayerStore {
 public:
  /// The size of each finished layer.
  virtual const std::vector<std::uint64_t>& layers() const = 0;
  /// Before the search begins: resumes from fewer layers. Only the last can be sure to be taken back.
  virtual void take_back_to(std::size_t count) = 0;
};

/// Each worker needs buffers of its own, so little memory allows only a few.
unsigned most_disk_workers(const KeyFormat& format, const Budget& budget);

/// Keys must be of one size. Throws an `Error` if the folder is in use, is damaged or has another `fingerprint`.
std::unique_ptr<ResumingStore> make_disk_store(const std::string& folder, const Fingerprint& fingerprint,
                                               const StoreSpec& spec, Budget& budget);

}  // namespace wend::detail
