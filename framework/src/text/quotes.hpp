#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace wend::detail {

/// Tells quotes that enclose something from those that belong to a word, as the prime of `U'` does.
class OpenQuotes {
 public:
  /// Takes in all of `text` up to `end`, going on from the last call. The text must not have moved its start.
  void advance(std::string_view text, std::size_t end);

  /// Leaves out the next character, a quote that has no partner.
  void pass_lone_quote() { ++taken_; }

  /// Of the run of quotes at `at`, which follows a word, how many belong to that word.
  std::size_t kept_by_word(std::string_view text, std::size_t at) const;

  bool is_open(char quote) const { return depth_[kind(quote)] > 0; }

 private:
  static std::size_t kind(char quote) { return quote == '"' ? 0 : quote == '\'' ? 1 : 2; }
  void take_run(std::string_view text, std::size_t at, std::size_t end);

  std::array<std::size_t, 3> depth_{};
  std::size_t taken_ = 0;
};

/// What the first `quote` of a text does, leaving out those inside a word.
enum class NextQuote { none, opens, may_close };
NextQuote next_quote(std::string_view text, char quote);

}  // namespace wend::detail
