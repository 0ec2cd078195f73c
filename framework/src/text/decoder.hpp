#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

namespace wend::detail {

/// Turns bytes, as they arrive, into valid UTF-8 with '\n' line ends and plain punctuation.
///
/// A zero character is passed on; other control characters become U+FFFD, so that a message can quote any input.
class Decoder {
 public:
  /// `encoding` is a name that iconv knows, or empty for UTF-8. Throws InputError for any other.
  explicit Decoder(std::string encoding = {});

  /// Appends to `text`. A character cut short is held back until the next call, unless this one is the `last`.
  /// False at bytes that are not valid, with all before them appended.
  bool decode(std::string_view bytes, bool last, std::string& text);

  const std::string& encoding() const { return encoding_; }

 private:
  void open();
  void straighten(std::string_view utf8, std::string& text);

  std::string encoding_;
  std::shared_ptr<void> converter_;
  std::string held_;
  std::size_t returns_ = 0;  // in a row, at the end of the text so far
};

}  // namespace wend::detail
