#include "json.hpp"

#include <fmt/format.h>

#include <boost/locale/utf.hpp>
#include <cmath>

#include "wend/runtime/error.hpp"

namespace wend::cli::json {
namespace {

/// The length of the well-formed character that `text` begins with, or 0.
std::size_t character_length(std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* end = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(end, text.data() + text.size());
  return code == utf::illegal || code == utf::incomplete ? 0 : static_cast<std::size_t>(end - text.data());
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

Object& Object::append(const Object& other) {
  members_.append(members_.empty() || other.members_.empty() ? "" : ",").append(other.members_);
  return *this;
}

Object& Object::wholes(std::string_view key, const std::vector<std::uint64_t>& values) {
  return raw(key, array(values, [](std::uint64_t value) { return std::to_string(value); }));
}

Object& Object::real(std::string_view key, std::optional<double> value) {
  return raw(key, value && std::isfinite(*value) ? fmt::format("{:.6g}", *value) : "null");
}

}  // namespace wend::cli::json
