#pragma once

namespace wend {

/// What a strategy says of itself.
struct About {
  const char* name;
  const char* summary = "";  ///< One line, for `wend list`.
  bool exact = false;        ///< Given time, it finds the best answer and proves it.
  bool improves = false;     ///< It gives better and better solutions as it goes.
};

}  // namespace wend
