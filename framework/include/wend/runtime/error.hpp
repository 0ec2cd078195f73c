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

namespace detail {

/// Thrown by a strategy that finds out as it runs that it cannot serve this instance.
class Unsuited : public NotApplicable {
 public:
  using NotApplicable::NotApplicable;
};

/// A negative cost, met by a strategy that cannot take one or in a puzzle that may not have one.
class NegativeCost : public Unsuited {
 public:
  NegativeCost(double met, const std::string& why) : Unsuited(why), cost(met) {}

  double cost;
};

}  // namespace detail
}  // namespace wend
