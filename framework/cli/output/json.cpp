#include "json.hpp"

#include <fmt/format.h>

#include <cmath>

#include "wend/runtime/error.hpp"

namespace wend::cli::json {
namespace {

/// The length of the well-formed character that `text` begins with, or 0.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) -> unsigned {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const unsigned least = lead == 0xe0   ? 0xa0
                         : lead == 0xf0 ? 0x90
                                        : 0x80,
                 most = lead == 0xed   ? 0x9f
                        : lead == 0xf4 ? 0x8f
                                       : 0xbf;
  if (byte(1) < least || byte(1) > most) return 0;
  for (std::size_t i = 2; i < length; ++i)
    if ((byte(i) & 0xc0) != 0x80) return 0;
  return length;
}

}  // namespace

std::string quoted(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const char first = text[0];
    const std::size_t length = character_length(text);
    if (length == 0)
      out += "\\ufffd";
    else if (first == '"' || first == '\\')
      out.append(1, '\\').append(1, first);
    else if (first == '\n')
      out += "\\n";
    else if (length == 1 && first < ' ')
      out += fmt::format("\\u{:04x}", static_cast<int>(first));
    else
      out += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return out + '"';
}

Object& Object::raw(std::string_view key, std::string_view value) {
  if (value == "inf" || value == "-inf" || value == "nan" || value == "-nan")
    throw Error(fmt::format("the {} came to {}; costs and objectives must be finite", key, value));
  members_.append(members_.empty() ? "" : ",").append(quoted(key)).append(":").append(value);
  return *this;
}

Object& Object::real(std::string_view key, double value) {
  return raw(key, std::isfinite(value) ? fmt::format("{:.6g}", value) : "null");
}

}  // namespace wend::cli::json
