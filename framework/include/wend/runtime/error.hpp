#pragma once

#include <stdexcept>

namespace wend {

/// Everything that wend throws on purpose. `what()` is one sentence for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A strategy, encoding or heuristic that does not apply; `what()` says why, and what would.
class NotApplicable : public Error {
 public:
  using Error::Error;
};

}  // namespace wend
