#pragma once

#include <string>
#include <string_view>

namespace wend::detail {

/// Turns bytes, as they arrive, into valid UTF-8 with '\n' line ends and plain punctuation.
///
/// Reads UTF-8, UTF-16 in either byte order, and Windows-1252 where bytes are not UTF-8. A zero character is
/// passed on; other control characters become U+FFFD, so that a message can quote any input.
class Decoder {
 public:
  /// Appends to `text`. A character cut short is held back until the next call, unless this one is the `last`.
  void decode(std::string_view bytes, bool last, std::string& text);

 private:
  enum class Form { unknown, utf8, utf16_little, utf16_big };

  std::size_t decode_utf8(std::string_view bytes, bool last, std::string& text);
  std::size_t decode_utf16(std::string_view bytes, bool last, std::string& text);
  void put(char32_t character, std::string& text);

  Form form_ = Form::unknown;
  std::string held_;
  bool after_return_ = false;
};

}  // namespace wend::detail
