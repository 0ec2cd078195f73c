#include <utility>
#include <variant>

#include <wend/plugin.hpp>

#include "problems/sokoban.hpp"

namespace {

using wend::problems::SokobanLevel;

template <int MaxCells, int MaxBoxes>
struct Sokoban : wend::problems::Sokoban<MaxCells, MaxBoxes> {
  using Rules = wend::problems::Sokoban<MaxCells, MaxBoxes>;
  using Rules::level;
  using Rules::Rules;
  using typename Rules::Move;
  using typename Rules::State;

  auto fields() const {
    const int last = level().cells - 1;
    return wend::fields(wend::array(&State::boxes, int(level().boxes.size()), 0, last).named("boxes"),
                        wend::field(&State::player, 0, last).named("player"));
  }

  std::string move_name(const State& s, Move move) const { return this->lurd(s, move); }
  std::optional<Move> parse_move(const State& s, std::string_view word) const { return this->from_lurd(s, word); }

  std::string print(const State& s) const {
    std::vector<std::string> rows = level().rows;
    const auto put = [&](int cell, char on_floor, char on_goal) {
      char& symbol = level().symbol_at(rows, cell);
      symbol = symbol == '.' ? on_goal : on_floor;
    };
    for (std::size_t i = 0; i < level().boxes.size(); ++i) put(s.boxes[i], '$', '*');
    put(s.player, '@', '+');
    std::string picture;
    for (const std::string& row : rows) picture += (picture.empty() ? "" : "\n") + row;
    return picture;
  }
};

/// A row begins with a wall, or with a box that stands in for one. A title such as "#12" does not end with one too.
bool is_row(const std::string& text, bool inside_level) {
  const std::size_t first = text.find_first_not_of(" -_");
  if (first == text.npos) return false;
  const bool all_cells = text.find_first_not_of(SokobanLevel::symbols) == text.npos;
  if (all_cells) return inside_level || text.find('#') != text.npos;
  return text[first] == '#' && (inside_level || text.back() == '#');
}

/// Rows in quotes, as a program holds them: `["#####", "#@$.#", "#####"]`.
bool is_quoted(const std::string& text) {
  const std::size_t quote = text.find_first_of("\"'"), wall = text.find_first_not_of(" -_", quote + 1);
  const bool opens = quote != text.npos && (text.find_first_not_of(" [") == quote || text.find('=') < quote);
  return text == "[" || text.ends_with("= [") ||
         (opens && !text.starts_with(';') && wall != text.npos && text[wall] == '#');
}

/// The rows of the next level, after any titles and comments.
std::vector<wend::Line> read_rows(wend::Reader& in) {
  std::vector<wend::Line> rows;
  while (const auto line = in.peek_line()) {
    if (is_row(line->text, !rows.empty())) {
      rows.push_back(*line);
    } else if (!rows.empty()) {
      break;
    } else if (is_quoted(line->text)) {
      const wend::Grid grid = in.grid("level", SokobanLevel::symbols);
      for (std::size_t row = 0; row < grid.size(); ++row) rows.push_back({grid[row], grid.place(row, 0)});
      break;
    } else if (const auto words = line->words(); !words.empty() && words[0].text[0] != ';') {
      in.note("line " + std::to_string(line->place.line) + " is taken as a title");
    }
    in.line();
  }
  return rows;
}

struct Collection {
  using Small = Sokoban<128, 16>;
  using Medium = Sokoban<512, 32>;
  using Large = Sokoban<4096, 256>;

  static constexpr auto input_help =
      "Levels in XSB notation, with any titles and ';' comments between them: '#' wall, '@' player, '$' box,\n"
      "'.' goal, '*' box on a goal, '+' player on a goal. A move is a push with the walk to it, such as ulR.";
  static constexpr auto example = "#######\n#  .  #\n# $#$ #\n#. @  #\n#######";
  static constexpr std::array options = {wend::Option{"level", "solve only this level of a collection, from 1"}};

  static std::variant<Small, Medium, Large> read(wend::Reader& in) {
    const std::vector<wend::Line> lines = read_rows(in);
    const auto wanted = in.option("level");
    if (wanted && (lines.empty() || *wanted != std::to_string(in.index() + 1)))
      in.skip("there is no level '" + *wanted + "'; levels are numbered from 1");
    if (lines.empty()) in.skip("there is no level; its rows begin with '#'");
    in.commit();

    std::vector<std::string> rows;
    bool has_player = false;
    for (const wend::Line& line : lines) {
      if (const auto at = line.text.find_first_not_of(SokobanLevel::symbols); at != line.text.npos)
        in.fail(line.at(at), "this is not a cell; use '#', '@', '+', '$', '*', '.' or a space");
      for (auto at = line.text.find_first_of("@+"); at != line.text.npos; at = line.text.find_first_of("@+", at + 1))
        if (std::exchange(has_player, true)) in.fail(line.at(at), "this is a second player; a level has one");
      rows.push_back(line.text);
    }
    try {
      SokobanLevel level(std::move(rows));
      if (Small::fits(level)) return Small(std::move(level));
      if (Medium::fits(level)) return Medium(std::move(level));
      return Large(std::move(level));
    } catch (const wend::Error& error) {
      in.fail(lines[0].place, error.what());
    }
  }
};

}  // namespace

WEND_PLUGIN(Collection, "sokoban", "Push every box onto a goal in the fewest pushes");
