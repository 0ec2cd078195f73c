#pragma once

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// What tells one search's checkpoint from another's.
struct Fingerprint {
  Word whole;
  Word of_version_1 = 0;  ///< It leaves out the source of the rules, and the files that the input names.
  /// False where the hash cannot stand for the rules, as in a library call. Earlier layers are then expanded again.
  bool covers_rules = true;
  bool is_vouched_for = false;  ///< The user says that the checkpoint is this search's, where wend cannot tell.

  bool replays() const { return !covers_rules && !is_vouched_for; }
};

}  // namespace wend::detail
