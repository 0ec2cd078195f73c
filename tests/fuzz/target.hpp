#pragma once

// What a fuzz target is: one function that takes any bytes and aborts if it finds a fault.

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace wend::fuzz {

/// Each target defines this.
void try_input(std::string_view bytes);

inline void require(bool holds, const char* claim, std::string_view detail = "") {
  if (holds) return;
  std::fprintf(stderr, "failed: %s: %.*s\n", claim, static_cast<int>(detail.size()), detail.data());
  std::abort();
}

}  // namespace wend::fuzz
