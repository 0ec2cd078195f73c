#include <algorithm>
#include <optional>
#include <utility>

#include "wend/space/instance.hpp"

namespace wend::detail {

std::shared_ptr<const Position> shared(Owned<const Position> position) {
  return std::unique_ptr<const Position>(std::move(position));
}

std::string in_brief(const Position& position) { return in_brief(position.print()); }

void Position::show_steps(View view, Selection wanted, FunctionRef<void(Step)> visit) const {
  make_steps(view, wanted, [&](MadeStep& made) {
    visit({std::move(made.word), made.weight, shared(std::move(made.next)), made.choice, made.ways, made.link,
           made.promise, made.hints});
  });
}

void Position::for_each_step(View view, FunctionRef<void(Step)> visit) const { show_steps(view, {}, visit); }

void Position::for_each_hinted_step(View view, FunctionRef<void(Step)> visit) const {
  show_steps(view, {.has_hints = true}, visit);
}

Position::Step Position::step(View view, std::uint32_t choice) const {
  std::optional<Step> chosen;
  show_steps(view, {.choice = choice}, [&](Step made) { chosen = std::move(made); });
  if (!chosen) throw_lost_path();
  return std::move(*chosen);
}

std::vector<Position::Step> Position::steps(View view) const {
  std::vector<Step> all;
  for_each_step(view, [&](Step made) { all.push_back(std::move(made)); });
  return all;
}

Position::Move Position::move(View view, std::uint32_t choice) const {
  Move chosen{step(view, choice)};
  if (chosen[0].link.kind == Link::sole) return chosen;
  for_each_step(view, [&](Step made) {
    if (made.link.index == chosen.size() && made.choice == choice + made.link.index) chosen.push_back(std::move(made));
  });
  return chosen;
}

void Position::show_moves(Selection wanted, FunctionRef<void(Move)> visit) const {
  Move move;
  show_steps(View::legal, wanted, [&](Step made) {
    if (made.link.index == 0 && !move.empty()) visit(std::exchange(move, {}));
    move.push_back(std::move(made));
  });
  if (!move.empty()) visit(std::move(move));
}

void Position::for_each_move(FunctionRef<void(Move)> visit) const { show_moves({}, visit); }

std::vector<Position::Move> Position::moves_named(std::string_view word) const {
  std::vector<Move> named;
  if (std::string name(word); respell(name))
    show_moves({.name = &name}, [&](Move move) { named.push_back(std::move(move)); });
  return named;
}

void for_each_move_of(const Instance& instance, const Line& line,
                      FunctionRef<bool(const Position&, const Position::Move&)> visit) {
  auto position = instance.starts(line.view).at(line.start);
  std::vector<std::shared_ptr<const Position>> later_parts;
  for (const std::uint32_t choice : line.choices) {
    if (choice == Line::next_part) {
      position = std::move(later_parts.back());
      later_parts.pop_back();
      continue;
    }
    const Position::Move move = position->move(line.view, choice);
    if (!visit(*position, move)) return;
    for (std::size_t part = move.size(); part-- > 1;) later_parts.push_back(move[part].next);
    position = move[0].next;
  }
}

Picture picture_of(const Position& start) {
  const std::span<const std::string> rows = start.picture_cell()->rows;
  std::string text = rows.empty() ? start.print() : "";
  for (const std::string& row : rows) text += row + '\n';
  if (text.ends_with('\n')) text.pop_back();
  Picture picture(1);
  for (const char byte : text) {
    const bool continues_character = (byte & 0xC0) == 0x80 && !picture.back().empty();
    if (byte == '\n')
      picture.emplace_back();
    else if (continues_character)
      picture.back().back() += byte;
    else
      picture.back().emplace_back(1, byte);
  }
  return picture;
}

std::string word_for_outcome(const std::string& move, const Link& link) {
  return link.kind == Link::outcome ? move + ":" + std::to_string(link.index + 1) : move;
}

}  // namespace wend::detail
