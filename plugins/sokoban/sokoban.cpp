#include <utility>
#include <variant>

#include <wend/plugin.hpp>

#include "problems/sokoban.hpp"
#include "text.hpp"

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

struct Collection {
  using Small = Sokoban<128, 16>;
  using Medium = Sokoban<512, 32>;
  using Large = Sokoban<SokobanLevel::max_cells, 256>;

  static constexpr auto input_help =
      "Levels in XSB or SOK notation, with any titles and comments, or an SLC file: '#' wall, '@' player, '$' box,\n"
      "'.' goal, '*' box on a goal, '+' player on a goal. A move is a push with the walk to it, such as ulR.";
  static constexpr auto example = "#######\n#  .  #\n# $#$ #\n#. @  #\n#######";
  static constexpr std::array options = {wend::Option{"level", "solve only this level of a collection, from 1"}};

  static std::vector<std::string> split_into_moves(const std::vector<std::string>& words) {
    return wend::plugins::pushes_in(words);
  }

  static std::variant<Small, Medium, Large> read(wend::Reader& in) {
    wend::plugins::SokobanText text(in);
    try {
      SokobanLevel level(std::move(text.rows));
      if (level.is_open)
        in.note("line " + std::to_string(text.place.line) +
                ": this level's wall has a gap; what lies outside its rows counts as wall");
      if (Small::fits(level)) return Small(std::move(level));
      if (Medium::fits(level)) return Medium(std::move(level));
      return Large(std::move(level));
    } catch (const wend::Error& error) {
      in.fail(text.place, error.what());
    }
  }
};

}  // namespace

WEND_PLUGIN(Collection, "sokoban", "Push every box onto a goal in the fewest pushes");
