#include "quotes.hpp"

#include "characters.hpp"

namespace wend::detail {
namespace {

bool is_in_word(char c) { return !ends_token(c) && c != '=' && c != ':' && c != '\n'; }
bool word_before(std::string_view text, std::size_t at) { return at > 0 && is_in_word(text[at - 1]); }
bool word_at(std::string_view text, std::size_t at) { return at < text.size() && is_in_word(text[at]); }

}  // namespace

void OpenQuotes::advance(std::string_view text, std::size_t end) {
  if (end < taken_) *this = {};
  while (taken_ < end) {
    const std::size_t run_end = skip_while(text, taken_, is_quote);
    if (run_end > taken_) take_run(text, taken_, run_end);
    taken_ = std::max(run_end, taken_ + 1);
  }
}

std::size_t OpenQuotes::kept_by_word(std::string_view text, std::size_t at) const {
  std::size_t end = skip_while(text, at, is_quote);
  if (word_at(text, end)) {
    const bool apostrophe = end == at + 1 && text[at] == '\'';
    return apostrophe || !is_open(text[at]) ? end - at : 0;
  }
  for (auto depth = depth_; end > at && depth[kind(text[end - 1])] > 0; --end) --depth[kind(text[end - 1])];
  return end - at;
}

void OpenQuotes::take_run(std::string_view text, std::size_t at, std::size_t end) {
  const bool follows_word = word_before(text, at);
  if (follows_word) at += kept_by_word(text, at);
  const std::string_view run = text.substr(at, end - at);
  for (const char quote : {'"', '\'', '`'}) {
    const auto count = static_cast<std::size_t>(std::ranges::count(run, quote));
    std::size_t& depth = depth_[kind(quote)];
    if (follows_word == word_at(text, end)) {
      if (count % 2 != 0) depth = depth > 0 ? depth - 1 : 1;
    } else {
      depth = follows_word ? depth - count : depth + count;
    }
  }
}

NextQuote next_quote(std::string_view text, char quote) {
  for (std::size_t at = text.find(quote); at != std::string_view::npos; at = text.find(quote, at + 1)) {
    if (!word_at(text, at + 1)) return NextQuote::may_close;
    if (!word_before(text, at)) return NextQuote::opens;
  }
  return NextQuote::none;
}

}  // namespace wend::detail
