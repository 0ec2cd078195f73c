#pragma once

// The one way in which wend writes a file that its user named.

#include <string>
#include <string_view>

#include "wend/runtime/function_ref.hpp"

namespace wend::detail {

struct OutputKind {
  const char* replaceable;                ///< What a refusal says that the file is not, such as "a table".
  bool (*is_own)(std::string_view head);  ///< Whether a file that begins so is one of these that wend wrote.
  bool may_stream = false;                ///< It may go to a pipe, a terminal or standard output.
  bool is_durable = true;                 ///< It must outlast a power cut.
};

using AppendBytes = FunctionRef<void(std::string_view)>;

/// Throws an `Error` unless `path` can be written, and is absent, empty or of this kind. It changes nothing.
void require_replaceable(const std::string& path, const OutputKind& kind);

/// Puts what `fill` appends at `path`, or where a link there leads. However the process ends, the path holds the old
/// file or the whole new one. Throws an `Error` as `require_replaceable` does, or if writing fails.
void write_output(const std::string& path, const OutputKind& kind, FunctionRef<void(AppendBytes)> fill);

}  // namespace wend::detail
