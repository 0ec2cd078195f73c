#include "wend/space/space.hpp"

#include <utility>

#include "wend/space/instance.hpp"
#include "wend/space/wide_steps.hpp"

namespace wend::detail {

void Line::add(std::uint32_t choice) { choices.push_back(choice); }
void Line::assign(const std::uint32_t* first, std::size_t count) { choices.assign(first, first + count); }

Owned<LineMemo::Entry>* LineMemo::entry_for(const Line& line, std::size_t depth) {
  return line.memo && line.choices[depth] >= first_kept ? &line.memo->by_depth_[depth] : nullptr;
}

std::size_t LineMemo::bytes_an_entry(const Line& line) { return (std::size_t{2} << 20) / line.memo->by_depth_.size(); }

Space::Space() = default;
Space::~Space() = default;

KeyRun Space::expand_some(KeyRun& rest, Children& children) {
  expand(rest, children);
  return std::exchange(rest, {});
}

void Space::list_moves(KeyView parent, Buffer<int>& priorities) {
  decode({parent.data(), 1});
  priorities.clear();
  visit_moves(&priorities, ~std::uint32_t{0}, nullptr);
}

void Space::make_move(KeyView parent, std::uint32_t choice, Children& child) {
  decode({parent.data(), 1});
  child.weights.clear();
  visit_moves(nullptr, choice, &child);
}

KeyView Space::key_of(const Position& position) { return key_at(position.address()); }

std::shared_ptr<const Position> Space::position_of(KeyView key) {
  decode({key.data(), 1});
  return shared(Owned<const Position>(make_position()));
}

Line Space::realize(const KeyPath& /*path*/) { return {}; }
std::shared_ptr<FieldWalk> Space::field_walk() const { return nullptr; }

void throw_lost_path() {
  throw LostPath(
      "the path that was found does not replay: the moves vary from call to call, or an encoding or a claim is wrong; "
      "run `wend check`");
}

}  // namespace wend::detail
