#pragma once

// Reads a travelling salesman's instance: TSPLIB, plain coordinates, or a matrix with or without time windows.

#include "plain.hpp"
#include "tsplib.hpp"

namespace wend::plugins {

inline TspInstance read_tsp(Reader& in) {
  const Line first = in.peek_line().value_or(Line{});
  return TsplibText::opens_with(first) ? TsplibText(in).read() : PlainTspText(in).read();
}

}  // namespace wend::plugins
