#pragma once

// Reads JSON, with every digit of its numbers.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output/json.hpp"

namespace wend::cli::json {

/// Asking a value for what it is not throws an `Error` that names it. A null is an empty one of any kind.
class Value {
 public:
  /// None unless `text` is one whole value.
  static std::optional<Value> parse(std::string_view text);
  /// Whether more text could make it one.
  static bool is_unfinished(std::string_view text);

  bool is_null() const { return kind_ == Kind::null; }
  /// Its name in the object that holds it.
  const std::string& key() const { return key_; }

  /// A null if there is no such member.
  const Value& operator[](std::string_view key) const;
  /// Throws an `Error` in place of giving a null.
  const Value& at(std::string_view key) const;
  const std::vector<Value>& members() const { return as(Kind::object).parts_; }
  const std::vector<Value>& items() const { return as(Kind::array).parts_; }

  const std::string& text() const { return as(Kind::text).text_; }
  const std::string& digits() const { return as(Kind::number).text_; }
  bool flag() const { return as(Kind::flag).text_ == "true"; }
  std::optional<double> real() const;
  std::uint64_t whole() const;

  /// The members of an object, but for these.
  Object without(std::initializer_list<std::string_view> keys) const;

 private:
  enum class Kind : std::uint8_t { null, flag, number, text, array, object };
  class Builder;

  const Value& as(Kind kind) const;
  [[noreturn]] void reject() const;
  std::string str() const;

  Kind kind_ = Kind::null;
  std::string key_, text_;
  std::vector<Value> parts_;
};

}  // namespace wend::cli::json
