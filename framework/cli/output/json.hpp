#pragma once

// Writes JSON. Counts and costs must keep every digit, however many, which the JSON libraries' numbers do not.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wend::cli::json {

/// A string in quotes. Bytes that are not UTF-8 become U+FFFD.
std::string quoted(std::string_view text);

/// `items` in brackets, each turned into JSON by `write`.
template <class Range, class F>
std::string array(const Range& items, F write) {
  std::string text = "[";
  for (const auto& item : items) text.append(text.size() > 1 ? "," : "").append(write(item));
  return text + "]";
}

class Object {
 public:
  /// `value` is already JSON. Throws an `Error` if it is a number that JSON does not have.
  Object& raw(std::string_view key, std::string_view value);
  Object& text(std::string_view key, std::string_view value) { return raw(key, quoted(value)); }
  /// `null` in place of an empty string.
  Object& text_or_null(std::string_view key, std::string_view value) {
    return value.empty() ? raw(key, "null") : text(key, value);
  }
  /// `null` in place of no digits.
  Object& number_or_null(std::string_view key, std::string_view digits) {
    return raw(key, digits.empty() ? "null" : digits);
  }
  Object& texts(std::string_view key, const std::vector<std::string>& values) {
    return raw(key, array(values, quoted));
  }
  Object& flag(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }
  Object& whole(std::string_view key, std::uint64_t value) { return raw(key, std::to_string(value)); }
  Object& whole_or_null(std::string_view key, std::optional<std::uint64_t> value) {
    return value ? whole(key, *value) : raw(key, "null");
  }
  Object& wholes(std::string_view key, const std::vector<std::uint64_t>& values);
  /// `null` if there is none, or it is not finite.
  Object& real(std::string_view key, std::optional<double> value);

  Object& append(const Object& other);

  std::string str() const { return "{" + members_ + "}"; }
  std::string line() const { return str() + "\n"; }

 private:
  std::string members_;
};

}  // namespace wend::cli::json
