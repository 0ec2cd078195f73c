#pragma once

#include "wend/store/key_table.hpp"

namespace wend::detail {

/// Tells from a sample whether the states of earlier layers are coming back.
class RepeatWatch {
 public:
  /// In quarters: more repeats than bounds or dominance are likely to pay for.
  static constexpr std::uint64_t wasteful = 32;

  RepeatWatch(const KeyFormat& format, Budget& budget) : format_(format), sample_(format, budget) {}

  void see(KeyRun layer) {
    // A short search is over before repeats could matter.
    seen_ += layer.count;
    if (seen_ < 2048) return;
    // The lowest hash stands for a layer too thin to be sampled, so that any cycle shows.
    KeyView lowest;
    Word lowest_hash = ~Word{0};
    constexpr Word sampled = ~Word{0} / 256;
    for_each_key(layer, format_, [&](KeyView key) {
      // The sample's own table must not see only low hashes.
      const Word hash = hash_word(hash_key(key));
      if (hash < sampled) note(key);
      if (hash > lowest_hash) return;
      lowest = key;
      lowest_hash = hash;
    });
    if (lowest_hash >= sampled && !lowest.empty()) note(lowest);
  }

  /// Whether the work on repeats passes so many quarters of the rest.
  bool exceeds(std::uint64_t quarters) const { return 4 * repeats_ > quarters * sample_.size() + 8; }

 private:
  void note(KeyView key) { repeats_ += sample_.insert(key).is_new ? 0 : 1; }

  KeyFormat format_;
  KeyTable sample_;
  std::uint64_t seen_ = 0, repeats_ = 0;
};

}  // namespace wend::detail
