#include <wend/text/pieces.hpp>

#include "characters.hpp"
#include "source.hpp"

namespace wend {

Place Line::at(std::size_t offset) const {
  return {place.line, place.column + detail::count_characters(std::string_view(text).substr(0, offset))};
}

std::vector<Word> Line::words(std::string_view separators) const {
  const auto separates = [&](char c) { return std::ranges::find(separators, c) != separators.end(); };
  std::vector<Word> result;
  Place where = place;
  const detail::Source* const source = text.size() > detail::long_text_bytes ? detail::source_being_read : nullptr;
  if (source != nullptr) source->poll(0);
  for (std::size_t counted = 0, at = detail::skip_while(text, 0, separates); at < text.size();) {
    const std::size_t end = detail::skip_while(text, at, [&](char c) { return !separates(c); });
    where.column += detail::count_characters(std::string_view(text).substr(counted, at - counted));
    counted = at;
    const std::string_view word = std::string_view(text).substr(at, end - at);
    if (source != nullptr) source->poll_for_list(result.size(), sizeof(Word));
    result.push_back({source != nullptr ? source->copy(word) : std::string(word), where});
    at = detail::skip_while(text, end, separates);
  }
  return result;
}

Place Grid::place(std::size_t row, std::size_t column) const {
  const std::size_t cell = row * front().size() + column;
  const auto after = std::ranges::upper_bound(runs, cell, {}, &Run::first_cell);
  if (after == runs.begin()) return {};
  const Run& run = *(after - 1);
  return {run.place.line, run.place.column + (cell - run.first_cell)};
}

}  // namespace wend
