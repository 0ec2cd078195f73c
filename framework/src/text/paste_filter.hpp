#pragma once

#include <span>

namespace wend::detail {

/// Blanks out what is copied along with an exercise's example: code fences, `Input:`, and the `Output:` and
/// `Explanation:` that follow. It overwrites them, so lines and columns stay as they were.
class PasteFilter {
 public:
  /// Takes each line in turn. True if it held an answer or the start of its explanation.
  bool apply(std::span<char> line);

 private:
  enum class Within { data, before_output, output, explanation };

  bool continues(std::span<char> line);

  Within within_ = Within::data;
};

}  // namespace wend::detail
