#pragma once

#include "wend/rules/sums.hpp"

namespace wend::detail {

/// Both must be of one kind. An overflow is an error.
inline Amount sum_of(const Amount& a, const Amount& b) {
  return std::visit([&]<class Sum>(Sum first) { return Amount(add(first, std::get<Sum>(b))); }, a);
}

}  // namespace wend::detail
