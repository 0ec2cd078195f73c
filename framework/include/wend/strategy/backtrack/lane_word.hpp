#pragma once

// Highway 1.0.3 fails under -march=native on recent processors unless it compiles for that target alone.
#ifndef HWY_COMPILE_ONLY_STATIC
#define HWY_COMPILE_ONLY_STATIC
#endif
// Highway's assertions call into its compiled library, which nothing here is linked with.
#ifndef HWY_IS_DEBUG_BUILD
#define HWY_IS_DEBUG_BUILD 0
#endif
#include <hwy/highway.h>

#include <array>
#include <cstdint>

namespace wend::detail {

namespace hn = hwy::HWY_NAMESPACE;
using LaneTag = hn::CappedTag<std::uint32_t, 16>;
using LaneMask = hn::Mask<LaneTag>;

/// A register of 32-bit words that rules can treat as one word.
struct LaneWord {
  hn::Vec<LaneTag> raw;

  LaneWord() = default;
  LaneWord(hn::Vec<LaneTag> lanes) : raw(lanes) {}
  LaneWord(std::uint32_t word) : raw(hn::Set(LaneTag(), word)) {}

  friend LaneWord operator&(LaneWord a, LaneWord b) { return hn::And(a.raw, b.raw); }
  friend LaneWord operator|(LaneWord a, LaneWord b) { return hn::Or(a.raw, b.raw); }
  friend LaneWord operator^(LaneWord a, LaneWord b) { return hn::Xor(a.raw, b.raw); }
  friend LaneWord operator+(LaneWord a, LaneWord b) { return hn::Add(a.raw, b.raw); }
  friend LaneWord operator-(LaneWord a, LaneWord b) { return hn::Sub(a.raw, b.raw); }
  friend LaneWord operator~(LaneWord a) { return hn::Not(a.raw); }
  friend LaneWord operator<<(LaneWord a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
  friend LaneWord operator>>(LaneWord a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
  friend LaneMask operator==(LaneWord a, LaneWord b) { return hn::Eq(a.raw, b.raw); }
};

/// Moves the chosen lanes of a word to the front.
class LanePacker {
 public:
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0.3's Compress is very slow on AVX2, so one permutation from a table serves every word of a state.
  explicit LanePacker(LaneMask chosen) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(LaneTag(), chosen, bits);
    order_ = hn::SetTableIndices(LaneTag(), orders[bits[0]].data());
  }
  hn::Vec<LaneTag> operator()(LaneWord word) const { return hn::TableLookupLanes(word.raw, order_); }

 private:
  alignas(32) static constexpr auto orders = [] {
    std::array<std::array<std::int32_t, 8>, 256> rows{};
    for (std::size_t mask = 0; mask < 256; ++mask)
      for (std::size_t lane = 0, to = 0; lane < 8; ++lane)
        if ((mask >> lane & 1) != 0) rows[mask][to++] = static_cast<std::int32_t>(lane);
    return rows;
  }();
  decltype(hn::SetTableIndices(LaneTag(), orders[0].data())) order_;
#else
  explicit LanePacker(LaneMask chosen) : chosen_(chosen) {}
  hn::Vec<LaneTag> operator()(LaneWord word) const { return hn::Compress(word.raw, chosen_); }

 private:
  LaneMask chosen_;
#endif
};

}  // namespace wend::detail
