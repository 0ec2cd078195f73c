#include "wend/runtime/buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

namespace wend::detail {
namespace {

#ifdef WEND_THREAD_SANITIZER
// ThreadSanitizer does not follow mremap, and would take a reused address for a race.
constexpr std::size_t mapped_from = ~std::size_t{0};
#else
// Smaller blocks come from malloc, which hands the next instance the same pages with no faults.
constexpr std::size_t mapped_from = 2 << 20;
#endif
constexpr std::size_t huge_page = 2 << 20;

void* map(void* old, std::size_t old_size, std::size_t size) {
  void* const data = old != nullptr ? mremap(old, old_size, size, MREMAP_MAYMOVE)
                                    : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) return nullptr;
  if (size >= huge_page) madvise(data, size, MADV_HUGEPAGE);
  return data;
}

}  // namespace

void Block::grow(std::size_t bytes) {
  if (budget_ != nullptr) budget_->charge(bytes - size_);
  void* data = nullptr;
  if (bytes < mapped_from) {
    data = std::realloc(data_, bytes);
    if (data != nullptr) std::memset(static_cast<char*>(data) + size_, 0, bytes - size_);
  } else if (size_ >= mapped_from) {
    data = map(data_, size_, bytes);
  } else if (data = map(nullptr, 0, bytes); data != nullptr && data_ != nullptr) {
    std::memcpy(data, data_, size_);
    std::free(data_);
  }
  if (data == nullptr) {
    if (budget_ == nullptr) throw LimitReached{Limit::memory};
    budget_->release(bytes - size_);
    budget_->stop(Limit::memory);
  }
  data_ = data;
  size_ = bytes;
}

void Block::clear() noexcept {
  if (data_ == nullptr) return;
  if (size_ >= mapped_from)
    munmap(data_, size_);
  else
    std::free(data_);
  if (budget_ != nullptr) budget_->release(size_);
  data_ = nullptr;
  size_ = 0;
}

std::size_t grown_size(std::size_t now, std::size_t needed) {
  if (needed < 2 * huge_page) return std::max({needed, 2 * now, std::size_t{256}});
  // Remapping copies nothing, so small steps are cheap and keep the charge close to what is used.
  return (std::max(needed, now + now / 8) + huge_page - 1) / huge_page * huge_page;
}

}  // namespace wend::detail
