#pragma once

#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// What tells one search's checkpoint from another's.
struct Fingerprint {
  Word whole;
  Word of_version_1 = 0;  ///< It leaves out the source of the rules, and the files that the input names.
};

}  // namespace wend::detail
