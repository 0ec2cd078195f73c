#pragma once

#include <string>

namespace wend::detail {

/// An input that has been read to its end, so that it can be sent to another process.
struct WholeInput {
  std::string name, path, bytes;
};

}  // namespace wend::detail
