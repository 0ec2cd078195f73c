// The Reader alone. The first byte picks which of its calls make up an instance.

#include "reading.hpp"
#include "target.hpp"

namespace {

std::string joined(const std::vector<wend::Word>& words) {
  std::string text;
  for (const wend::Word& word : words) text += word.text + '@' + std::to_string(word.place.column) + ' ';
  return text;
}

std::string described(const wend::Grid& grid) {
  std::string text;
  for (const std::string& row : grid) {
    wend::fuzz::require(!row.empty() && row.size() == grid[0].size(), "a grid is a rectangle");
    text += row + std::to_string(grid.place(grid.size() - 1, row.size() - 1).column);
  }
  return text;
}

std::string read_value(wend::Reader& in, unsigned kind, std::string_view name) {
  switch (kind) {
    case 0: {
      const int number = in.number(name, -9, 99);
      wend::fuzz::require(number >= -9 && number <= 99, "a number is within its bounds");
      return std::to_string(number);
    }
    case 1:
      return std::to_string(in.number(name, 0.0, 1e9));
    case 2:
      return in.word(name);
    case 3:
      return joined(in.words(name));
    case 4:
      return std::to_string(in.rows(name, 0U, 99U).size());
    case 5:
      return described(in.grid(name, ".#@ab"));
    case 6:
      return described(in.grid(name, " ,[=1a", 2));
    default:
      return in.peek_line(1).value_or(wend::Line{}).text + joined(in.line().value_or(wend::Line{}).words());
  }
}

}  // namespace

void wend::fuzz::try_input(std::string_view bytes) {
  if (bytes.empty()) return;
  const unsigned plan = static_cast<unsigned char>(bytes[0]);  // counted:1 second:1 kind:3 kind:3
  require_sound_reading(bytes.substr(1), {}, [plan](Reader& in) {
    if ((plan & 128U) != 0 && in.index() == 0) in.expect_instances(in.number("cases", 0U, 9U));
    const std::string first = read_value(in, plan & 7U, "a");
    return (plan & 64U) != 0 ? first + read_value(in, plan >> 3U & 7U, "b") : first;
  });
}
