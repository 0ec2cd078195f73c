// Several starts, or two moves with one name, give several ways to follow at once.

#include "wend/inspect/verdict.hpp"

#include <algorithm>
#include <unordered_set>

namespace wend::detail {
namespace {

struct Way {
  std::shared_ptr<const Position> position;
  Amount total;
  Line line;
  std::unordered_set<std::string> passed{};  // Only in a game.
};

std::vector<std::string> first_moves(const Position& position, std::size_t most) {
  struct Enough {};
  std::vector<std::string> words;
  try {
    position.for_each_step(View::legal, [&](Position::Step step) {
      words.push_back(std::move(step.word));
      if (words.size() == most) throw Enough();
    });
  } catch (const Enough&) {
    return words;
  }
  return words;
}

std::string legal_moves(const Position& position) {
  constexpr std::size_t most = 12;
  std::vector<std::string> words = first_moves(position, most + 1);
  if (words.empty()) return "there is no legal move";
  if (words.size() > most) words.back() = "...";
  std::string text = "the legal moves are";
  for (const std::string& word : words) text += " " + word;
  return text;
}

/// Of the ways that reach one state, only the best for whoever moves is kept.
std::vector<Way> advance(std::vector<Way>& ways, const std::string& word, const Traits& traits) {
  const bool is_game = traits.kind == Kind::game;
  const bool wants_most = is_game ? ways[0].position->maximizing() : traits.maximizes;
  std::vector<Way> next;
  for (Way& way : ways) {
    if (is_game) way.passed.insert(way.position->identity(true));
    const auto steps = way.position->steps_named(word);
    if (steps.empty()) continue;
    const std::size_t first = next.size();
    next.insert(next.end(), steps.size() - 1, way);
    next.push_back(std::move(way));
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Position::Step& step = steps[i];
      Way& further = next[first + i];
      further.position = step.next;
      further.total = sum_of(further.total, step.weight);
      further.line.choices.push_back(step.choice);
    }
  }
  if (next.size() < 2) return next;
  std::stable_sort(next.begin(), next.end(),
                   [&](const Way& a, const Way& b) { return wants_most ? b.total < a.total : a.total < b.total; });
  std::unordered_set<std::string> seen;
  std::erase_if(next, [&](const Way& way) { return !seen.insert(way.position->identity(false)).second; });
  return next;
}

std::optional<Amount> value_at_end(const Way& way, const Traits& traits) {
  const Position& position = *way.position;
  if (traits.kind != Kind::game)
    return !position.is_goal() ? std::nullopt : std::optional(sum_of(way.total, position.worth()));
  if (first_moves(position, 1).empty()) return sum_of(way.total, position.worth());
  return way.passed.contains(position.identity(true)) ? std::optional(Amount(std::int64_t{0})) : std::nullopt;
}

/// Empty if the moves cannot be followed, and then `failure` says why.
std::vector<Way> follow_words(const Instance& instance, const std::vector<std::string>& moves, std::string& failure) {
  const Traits& traits = instance.traits();
  std::vector<Way> ways;
  for (auto& start : instance.starts(View::legal)) {
    const Line unplayed{.start = ways.size(), .view = View::legal};
    ways.push_back({std::move(start), traits.real ? Amount(0.0) : Amount(std::int64_t{0}), unplayed});
  }
  if (ways.empty()) failure = "there is no start";
  for (std::size_t played = 0; played < moves.size() && !ways.empty(); ++played) {
    const std::string& word = moves[played];
    std::vector<Way> next = advance(ways, word, traits);
    if (next.empty())
      failure =
          "move " + std::to_string(played + 1) + ", '" + word + "', is not legal: " + legal_moves(*ways[0].position);
    ways = std::move(next);
  }
  return ways;
}

}  // namespace

std::unique_ptr<Instance> begun_after(const Instance& instance, const std::vector<std::string>& moves) {
  std::string failure;
  std::vector<Line> lines;
  for (Way& way : follow_words(instance, moves, failure)) lines.push_back(std::move(way.line));
  if (lines.empty()) throw Error(failure);
  if (instance.traits().kind == Kind::game) lines.resize(1);
  return instance.after(lines);
}

Verdict replay(const Instance& instance, const std::vector<std::string>& moves) {
  const Traits& traits = instance.traits();
  const bool is_game = traits.kind == Kind::game;
  std::string failure;
  const std::vector<Way> ways = follow_words(instance, moves, failure);
  if (ways.empty()) return {{}, failure};
  std::optional<Amount> best;
  for (const Way& way : ways) {
    const std::optional<Amount> value = value_at_end(way, traits);
    if (value && (!best || (!is_game && traits.is_better(*value, *best)))) best = value;
  }
  if (best) return {best, ""};
  return {{},
          "the moves are legal, but after " + std::to_string(moves.size()) + " of them " +
              (is_game ? "the game is not over" : "this is no goal")};
}

}  // namespace wend::detail
