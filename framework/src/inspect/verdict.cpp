// Several starts, or two moves with one name, give several ways to follow at once.

#include "wend/inspect/verdict.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace wend::detail {
namespace {

/// The parts of earlier splits that are still to be solved, the next first.
struct LaterPart {
  std::shared_ptr<const Position> position;
  std::size_t rest;
};
constexpr std::size_t no_part = ~std::size_t{0};

struct Way {
  std::shared_ptr<const Position> position;
  Amount total;
  Line line;
  std::unordered_set<std::string> passed{};  // Only in a game.
  std::size_t later = no_part;
};

std::vector<std::string> first_moves(const Position& position, std::size_t most) {
  struct Enough {};
  std::vector<std::string> words;
  try {
    position.for_each_step(View::legal, [&](Position::Step step) {
      if (step.link.index == 0) words.push_back(std::move(step.word));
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

/// The moves that `word` names. Of a move of chance it must name an outcome too, and only that is kept.
std::vector<Position::Move> moves_for(const Position& position, const std::string& word) {
  std::vector<Position::Move> moves = position.moves_named(word);
  const std::size_t colon = word.rfind(':');
  if (!moves.empty() || colon == std::string::npos) return moves;
  for (const Position::Move& move : position.moves_named(word.substr(0, colon)))
    for (const Position::Step& step : move)
      if (word_for_outcome("", step.link) == word.substr(colon)) moves.push_back({step});
  return moves;
}

/// Follows a list of moves in every way that it can be read.
class Follower {
 public:
  Follower(const Instance& instance, const std::vector<std::string>& moves) : traits_(instance.traits()) {
    for (auto& start : instance.starts(View::legal)) {
      const Line unplayed{.start = ways.size(), .view = View::legal};
      ways.push_back({std::move(start), traits_.real ? Amount(0.0) : Amount(std::int64_t{0}), unplayed});
    }
    if (ways.empty()) failure = "there is no start";
    for (std::size_t played = 0; played < moves.size() && !ways.empty(); ++played) {
      const std::shared_ptr<const Position> first = ways[0].position;
      advance(moves[played]);
      if (!ways.empty()) continue;
      if (failure.empty()) failure = "is not legal: " + legal_moves(*first);
      failure.insert(0, "move " + std::to_string(played + 1) + ", '" + moves[played] + "', ");
    }
  }

  std::vector<Way> ways;  ///< Empty if the moves cannot be followed, and then `failure` says why.
  std::string failure;
  bool has_split = false;

 private:
  void advance(const std::string& word) {
    const bool is_game = traits_.kind == Kind::game;
    const bool wants_most = is_game ? ways[0].position->maximizing() : traits_.maximizes;
    std::vector<Way> before = std::exchange(ways, {});
    failure.clear();
    for (Way& way : before) {
      if (is_game) way.passed.insert(way.position->identity(true));
      const std::vector<Position::Move> moves = moves_for(*way.position, word);
      for (std::size_t i = 1; i < moves.size(); ++i) play(way, moves[i - 1]);
      if (!moves.empty()) play(std::move(way), moves.back());
    }
    if (ways.size() > 1) keep_best_ways(wants_most);
  }

  void play(Way way, const Position::Move& move) {
    const Position::Step& step = move[0];
    if (move.size() > 1 && step.link.kind == Link::outcome) {
      failure = "has " + std::to_string(move.size()) + " outcomes; say which one followed, as in " +
                word_for_outcome(step.word, step.link);
      return;
    }
    has_split |= move.size() > 1;
    for (std::size_t i = move.size(); i-- > 1;) {
      parts_.push_back({move[i].next, way.later});
      way.later = parts_.size() - 1;
    }
    way.position = step.next;
    way.total = sum_of(way.total, step.weight);
    way.line.choices.push_back(step.choice);
    // A part ends at its first goal, unless paths may pass goals. Then the next move may belong to either part.
    while (way.later != no_part && way.position->is_goal()) {
      if (traits_.passes_goals) ways.push_back(way);
      way.total = sum_of(way.total, way.position->worth());
      way.position = parts_[way.later].position;
      way.later = parts_[way.later].rest;
    }
    ways.push_back(std::move(way));
  }

  /// Of the ways that leave the same to do, only the best for whoever has moved.
  void keep_best_ways(bool wants_most) {
    std::ranges::stable_sort(
        ways, [&](const Way& a, const Way& b) { return wants_most ? b.total < a.total : a.total < b.total; });
    std::unordered_set<std::string> seen;
    std::erase_if(ways, [&](const Way& way) {
      std::string to_do = way.position->identity(false);
      for (std::size_t part = way.later; part != no_part; part = parts_[part].rest)
        to_do += '/' + std::to_string(to_do.size()) + '/' + parts_[part].position->identity(false);
      return !seen.insert(std::move(to_do)).second;
    });
  }

  const Traits& traits_;
  std::vector<LaterPart> parts_;
};

std::optional<Amount> value_at_end(const Way& way, const Traits& traits) {
  const Position& position = *way.position;
  if (traits.kind != Kind::game) {
    const bool is_over = position.is_goal() && way.later == no_part;
    return is_over ? std::optional(sum_of(way.total, position.worth())) : std::nullopt;
  }
  if (first_moves(position, 1).empty()) return sum_of(way.total, position.worth());
  const bool is_endless = !traits.has_chance && way.passed.contains(position.identity(true));
  return is_endless ? std::optional(Amount(std::int64_t{0})) : std::nullopt;
}

}  // namespace

std::unique_ptr<Instance> begun_after(const Instance& instance, const std::vector<std::string>& moves) {
  Follower follower(instance, moves);
  if (follower.ways.empty()) throw Error(follower.failure);
  if (follower.has_split) throw Error("a move splits, so these moves lead to no one position");
  std::vector<Line> lines;
  for (Way& way : follower.ways) lines.push_back(std::move(way.line));
  if (instance.traits().kind == Kind::game) lines.resize(1);
  return instance.after(lines);
}

Verdict ask_puzzle(const Instance& instance, std::string_view solution) {
  try {
    return {instance.verify_solution(solution), ""};
  } catch (const Error& error) {
    return {{}, error.what()};
  }
}

Verdict replay(const Instance& instance, const std::vector<std::string>& moves) {
  const Traits& traits = instance.traits();
  const bool is_game = traits.kind == Kind::game;
  const Follower follower(instance, moves);
  if (follower.ways.empty()) return {{}, follower.failure};
  std::optional<Amount> best;
  for (const Way& way : follower.ways) {
    const std::optional<Amount> value = value_at_end(way, traits);
    if (value && (!best || (!is_game && traits.is_better(*value, *best)))) best = value;
  }
  if (best) return {best, ""};
  const char* const lack = is_game              ? "the game is not over"
                           : follower.has_split ? "a part is not at a goal"
                                                : "this is no goal";
  return {{}, "the moves are legal, but after " + std::to_string(moves.size()) + " of them " + lack};
}

}  // namespace wend::detail
