// Replays moves by the rules alone. Several starts, or two moves with one name, give several ways to follow at once.

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <unordered_set>

#include "commands.hpp"
#include "result.hpp"

namespace wend::cli {
namespace {

using detail::Amount;
using detail::View;

struct Way {
  std::shared_ptr<const detail::Position> position;
  Amount total;
  std::unordered_set<std::string> passed;  // Only in a game.
};

struct Verdict {
  std::optional<Amount> value;
  std::string failure;
};

Amount plus(const Amount& a, const Amount& b) {
  return std::visit([&]<class Sum>(Sum first) { return Amount(detail::add(first, std::get<Sum>(b))); }, a);
}

std::string legal_moves(const detail::Position& position) {
  constexpr std::size_t most = 12;
  const auto steps = position.steps(View::legal);
  std::string words;
  for (std::size_t i = 0; i < std::min(steps.size(), most); ++i) words += " " + steps[i].word;
  return steps.empty() ? "there is no legal move" : "the legal moves are" + words + (steps.size() > most ? " ..." : "");
}

/// Of the ways that reach one state, only the cheapest is kept.
std::vector<Way> advance(std::vector<Way>& ways, const std::string& word, bool is_game) {
  std::vector<Way> next;
  for (Way& way : ways) {
    if (is_game) way.passed.insert(way.position->identity(true));
    const auto steps = way.position->steps_named(word);
    for (const auto& step : steps)
      next.push_back(
          {step.next, plus(way.total, step.weight), &step == &steps.back() ? std::move(way.passed) : way.passed});
  }
  if (next.size() < 2) return next;
  std::stable_sort(next.begin(), next.end(), [](const Way& a, const Way& b) { return a.total < b.total; });
  std::unordered_set<std::string> seen;
  std::erase_if(next, [&](const Way& way) { return !seen.insert(way.position->identity(false)).second; });
  return next;
}

std::optional<Amount> value_at_end(const Way& way, const detail::Traits& traits) {
  const detail::Position& position = *way.position;
  if (traits.kind != detail::Kind::game)
    return !position.is_goal() ? std::nullopt : std::optional(traits.objective ? position.worth() : way.total);
  if (position.steps(View::legal).empty()) return plus(way.total, position.worth());
  return way.passed.contains(position.identity(true)) ? std::optional(Amount(std::int64_t{0})) : std::nullopt;
}

Verdict replay(const detail::Instance& instance, const std::string& moves) {
  const detail::Traits& traits = instance.traits();
  const bool is_game = traits.kind == detail::Kind::game;
  std::vector<Way> ways;
  for (auto& start : instance.starts(View::legal))
    ways.push_back({std::move(start), traits.real ? Amount(0.0) : Amount(std::int64_t{0}), {}});
  if (ways.empty()) return {{}, "there is no start"};
  std::istringstream words(moves);
  std::size_t played = 0;
  for (std::string word; words >> word; ++played) {
    std::vector<Way> next = advance(ways, word, is_game);
    if (next.empty())
      return {{}, fmt::format("move {}, '{}', is not legal: {}", played + 1, word, legal_moves(*ways[0].position))};
    ways = std::move(next);
  }
  for (const Way& way : ways)
    if (auto value = value_at_end(way, traits)) return {value, ""};
  return {{},
          fmt::format("the moves are legal, but after {} of them {}", played,
                      is_game ? "the game is not over" : "this is no goal")};
}

}  // namespace

Exit verify(const Invocation& invocation) {
  return for_each_instance(invocation, Order::one_by_one, [&](const Task& task) -> Answer {
    const Verdict verdict = replay(task.instance, invocation.moves);
    const std::string value = verdict.value ? detail::to_text(*verdict.value, task.instance.decimals()) : "";
    const Exit exit = verdict.value ? Exit::answered : Exit::failed;
    if (invocation.format == Format::judge) return {verdict.value ? value + '\n' : "invalid\n", exit, verdict.failure};
    if (invocation.format == Format::text)
      return {verdict.value ? fmt::format("verified: value {}\n", value) : "not verified\n", exit, verdict.failure};
    json::Object object;
    object.text("puzzle", task.plugin->name)
        .text("status", verdict.value ? "solved" : "invalid")
        .flag("verified", verdict.value.has_value());
    object.raw("value", verdict.value ? value : "null");
    if (!verdict.value) object.text("error", verdict.failure);
    return {object.line(), exit, verdict.failure};
  });
}

}  // namespace wend::cli
