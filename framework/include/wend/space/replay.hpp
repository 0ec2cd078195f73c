#pragma once

// Between a `Line` and the states and moves that it stands for.

#include <optional>
#include <vector>

#include "wend/rules/rules.hpp"
#include "wend/space/instance.hpp"
#include "wend/space/wide_steps.hpp"

namespace wend::detail {

/// Fills `window` with up to `most` moves from its first, each with the state before any forced move.
template <class P, class Window>
void list_steps(const P& problem, const StateOf<P>& state, View view, std::size_t most, Window& window) {
  window.steps.clear();
  std::uint32_t index = 0;
  const auto keep = [&](const auto& label, auto /*weight*/, [[maybe_unused]] const auto& build) {
    if constexpr (IsLinked<decltype(build)>) {
      const std::uint32_t eldest = index - build.link.index - window.first;
      if (eldest < window.steps.size()) window.steps[eldest].siblings.others.push_back(build.next);
    }
    if (index++ < window.first || window.steps.size() == most) return;
    auto& step = window.steps.push_back({as_move<P>(label), StateOf<P>{}});
    if constexpr (IsLinked<decltype(build)>) step.siblings.link = build.link;
    if constexpr (MovesAndApplies<P>)
      apply_into(problem, state, step.move, step.next);
    else
      build(step.next);
  };
  // The outcomes of a move are all needed, to add up.
  const auto has_room = [&](auto... /*bound*/) { return window.steps.size() < most || emits<P, Emitted::chance>; };
  for_each_child(problem, state, view, keep, has_room);
  if (window.steps.empty()) throw_lost_path();
}

/// Plays a line, calling `visit(from, move, to, siblings)` for each move, forced ones too. Returns the last state.
template <class P, class F>
StateOf<P> follow(const P& problem, StateOf<P> state, const Line& line, F&& visit) {
  using S = StateOf<P>;
  const auto advance = [&](const MoveOf<P>& move, S& next, const Siblings<S>& siblings) {
    visit(static_cast<const S&>(state), move, static_cast<const S&>(next), siblings);
    state = std::move(next);
  };
  const auto make_forced_moves = [&] {
    if constexpr (HasPropagate<P>) {
      if (line.view != View::searched) return;
      S settled = state;
      problem.propagate(settled, [&](const MoveOf<P>& move) {
        S next{};
        apply_into(problem, state, move, next);
        advance(move, next, {});
      });
      state = std::move(settled);
    }
  };
  make_forced_moves();
  using Wide = WideSteps<MoveOf<P>, S>;
  Wide single;
  LeanVector<S> later_parts;  // The next is the last.
  for (std::size_t depth = 0; depth < line.choices.size(); ++depth) {
    const std::uint32_t choice = line.choices[depth];
    if (choice == Line::next_part) {
      state = std::move(later_parts[later_parts.size() - 1]);
      later_parts.pop_back();
      continue;
    }
    auto* const kept = Wide::of(line, depth);
    auto& window = kept != nullptr ? *kept : single;
    if (kept == nullptr || choice - window.first >= window.steps.size() || !same(window.from, state)) {
      if (kept != nullptr) window.from = state;
      window.first = choice;
      list_steps(problem, state, line.view, kept != nullptr ? Wide::room(line, state) : 1, window);
    }
    const auto& step = window.steps[choice - window.first];
    for (std::size_t i = step.siblings.others.size(); i-- > 0;) later_parts.push_back(step.siblings.others[i]);
    S next = step.next;
    advance(step.move, next, step.siblings);
    make_forced_moves();
  }
  return state;
}

/// Moves `state` to a child that `matches`, by the best such move, and returns its number.
template <class P>
std::uint32_t step_to(const P& problem, StateOf<P>& state, View view, FunctionRef<bool(const StateOf<P>&)> matches) {
  bool wants_most = WantsMost<P>;
  if constexpr (Game<P>) wants_most = problem.maximizing(state);
  std::uint32_t index = 0, chosen = 0;
  SumOf<P> best = 0;
  bool is_found = false;
  StateOf<P> child{}, chosen_child{};
  for_each_child(problem, state, view, [&](const auto& /*label*/, SumOf<P> weight, const auto& build) {
    const std::uint32_t choice = index++;
    if (!build(child) || !matches(child)) return;
    if (is_found && !(wants_most ? cheaper(best, weight) : cheaper(weight, best))) return;
    is_found = true;
    best = weight;
    chosen = choice;
    chosen_child = child;
  });
  if (!is_found) throw_lost_path();
  state = std::move(chosen_child);
  return chosen;
}

/// The moves that led to a state, where a board is drawn from all of them.
struct NoMoves {};
template <class P>
using MovesSoFar = std::conditional_t<HasBoard<P>, std::vector<MoveOf<P>>, NoMoves>;

template <class P>
void transcribe(const P& problem, const StateOf<P>& start, [[maybe_unused]] MovesSoFar<P> moves, const Line& line,
                bool pictures, Transcript& transcript) {
  const auto draw = [&](const StateOf<P>& state) {
    if constexpr (HasBoard<P> && (TreeProblem<P> || !HasPrint<P>)) {
      std::string rows;
      for (const std::string& row : problem.board(state, moves)) rows += row + '\n';
      return rows;
    } else {
      return print_state(problem, state);
    }
  };
  if constexpr (HasStarts<P>) transcript.start = print_state(problem, start);
  if (pictures) transcript.add_picture(draw(start));
  const bool draws_every_child = emits<P, Emitted::splits> || line.is_policy;
  const auto note = [&](const auto& from, const MoveOf<P>& move, const auto& to, const auto& siblings) {
    transcript.add_move(name_move(problem, from, move), siblings.link, line);
    if constexpr (HasBoard<P>) moves.push_back(move);
    if (!pictures) return;
    transcript.add_picture(draw(draws_every_child ? from : to));
    const std::size_t count = draws_every_child ? 1 + siblings.others.size() : 0;
    for (std::size_t i = 0; i < count; ++i)
      transcript.add_child(draw(i == 0 ? to : siblings.others[i - 1]), siblings.link.kind, i, count);
  };
  [[maybe_unused]] const StateOf<P> last = follow(problem, start, line, note);
  if constexpr (HasBoard<P>) transcript.board = problem.board(last, moves);
  if constexpr (HasAnswer<P>) transcript.answer = problem.answer(last);
}

}  // namespace wend::detail
