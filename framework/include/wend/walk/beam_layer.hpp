#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "wend/search/recorder.hpp"

namespace wend::detail {

template <class Sum>
class BeamSearch;

/// The states that so many moves reach, each by its best way, less those that are dominated or cannot beat the best
/// solution. It begins as the starts. The goals that it meets are offered.
///
/// Of earlier layers it keeps the moves that lead to this one, and their states only if the puzzle may have cycles.
template <class Sum>
class BeamLayer {
 public:
  static constexpr std::size_t any_width = ~std::size_t{0};

  BeamLayer(Recorder& recorder, const SpaceSpec& spec, std::size_t width);
  ~BeamLayer();
  BeamLayer(BeamLayer&&) noexcept;
  BeamLayer& operator=(BeamLayer&&) noexcept;

  std::size_t size() const;
  bool empty() const { return size() == 0; }
  std::size_t depth() const;

  /// Becomes the children of its states, on every core. If there are more than `width`, the most promising are kept.
  void advance(std::size_t width = any_width);

  /// Whether nothing is left, here or among the states that were too many, that could beat the best solution.
  bool is_exhausted() const;
  /// A total that no solution beats, where the puzzle's estimates give one.
  std::optional<Sum> bound() const;

 private:
  std::unique_ptr<BeamSearch<Sum>> beam_;
};

extern template class BeamLayer<std::int64_t>;
extern template class BeamLayer<double>;

}  // namespace wend::detail
