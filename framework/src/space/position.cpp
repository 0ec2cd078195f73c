#include <algorithm>
#include <optional>
#include <utility>

#include "wend/space/instance.hpp"

namespace wend::detail {

std::shared_ptr<const Position> shared(Owned<const Position> position) {
  return std::unique_ptr<const Position>(std::move(position));
}

std::string in_brief(const Position& position) {
  std::string text = position.print();
  while (text.ends_with('\n')) text.pop_back();
  std::ranges::replace(text, '\n', '/');
  return "'" + text + "'";
}

void Position::show_steps(View view, Selection wanted, FunctionRef<void(Step)> visit) const {
  make_steps(view, wanted, [&](MadeStep& made) {
    visit({std::move(made.word), made.weight, shared(std::move(made.next)), made.choice, made.ways});
  });
}

void Position::for_each_step(View view, FunctionRef<void(Step)> visit) const { show_steps(view, {}, visit); }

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

std::vector<Position::Step> Position::steps_named(std::string_view word) const {
  std::vector<Step> named;
  if (std::string name(word); respell(name))
    show_steps(View::legal, {.name = &name}, [&](Step made) { named.push_back(std::move(made)); });
  return named;
}

}  // namespace wend::detail
