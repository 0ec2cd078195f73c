#pragma once

#include <memory>
#include <string>
#include <vector>

namespace wend::test {

/// A strictly parsed JSON value. It hides the parser, which is slow to compile.
class Json {
 public:
  /// Throws if `text` is not JSON.
  explicit Json(const std::string& text);

  bool has(const std::string& key) const;
  /// Throws if there is no such member.
  Json operator[](const std::string& key) const;
  std::vector<Json> items() const;

  /// A string's content, or anything else as JSON.
  std::string text() const;
  std::vector<std::string> texts() const;
  double number() const;

 private:
  struct Value;
  explicit Json(std::shared_ptr<const Value> value) : value_(std::move(value)) {}

  std::shared_ptr<const Value> value_;
};

}  // namespace wend::test
