#pragma once

// The size and speed of one encoding, on the states nearest the start.

#include <cstdint>
#include <optional>

#include "wend/space/instance.hpp"

namespace wend::cli {

struct Profile {
  std::uint64_t sampled = 0;
  bool is_whole = false;    ///< The sample is every state that can be reached.
  bool round_trips = true;  ///< Decoding and encoding again gave each key back.
  double bits = 0;          ///< The mean, where keys vary in size.
  double index_space = 0;   ///< How many keys there can be; 0 where they vary in size.
  double encode_ns = 0, decode_ns = 0, hash_ns = 0, lookup_ns = 0;
  double mean_probes = 0;
  std::uint64_t longest_probes = 0;
  std::uint64_t store_bytes = 0;  ///< What a breadth-first search takes to remember the whole sample.
  std::uint64_t ranks = 0;        ///< Not 0 if the keys can index a table.
};

struct SampleLimits {
  std::uint64_t states;
  std::optional<std::uint64_t> generated;
  std::uint64_t bytes;  ///< For all the work, of which the sample is a part; so too the time.
  double seconds;
};

/// The sample is the same for every encoding, unless time or memory cuts it short. With `distinct` it is of
/// canonical forms.
Profile profile_of(const detail::Instance& instance, detail::Encoding encoding, bool distinct,
                   const SampleLimits& limits);

}  // namespace wend::cli
