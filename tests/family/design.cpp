#include "design.hpp"

#include <algorithm>
#include <sstream>

namespace family {
namespace {

using namespace hook;

constexpr unsigned paths = 1, trees = 2, games = 4, totals = 8, any = paths | trees | games | totals;

struct Flag {
  Hooks bit;
  const char *name, *rows;
  unsigned kinds;
  Hooks needs, rules_out;
};

constexpr Flag flags[] = {
#define HOOK(name, ...) {name, #name, __VA_ARGS__},
#include "hooks.def"
};

Hooks with_needs(Hooks hooks, unsigned kind) {
  Hooks more = hooks;
#define NEEDS(flag, kinds, needed) \
  if ((hooks & (flag)) != 0 && (kind & (kinds)) != 0) more |= (needed);
#define HOOK(flag, rows, kinds, needed, ...) NEEDS(flag, any, needed)
#include "hooks.def"
  return more == hooks ? hooks : with_needs(more, kind);
}

bool go_together(Hooks hooks, unsigned kind) {
  const Hooks all = with_needs(hooks, kind) & ~(tree | game | total);
  return std::ranges::all_of(flags, [&](const Flag& flag) {
    return (all & flag.bit) == 0 || ((flag.kinds & kind) != 0 && (all & flag.rules_out) == 0);
  });
}

unsigned kind_of(Hooks hooks) {
  return (hooks & game) != 0 ? games : (hooks & tree) != 0 ? trees : (hooks & total) != 0 ? totals : paths;
}

}  // namespace

std::string names_of(Hooks hooks) {
  std::string names;
  for (const Flag& flag : flags)
    if ((hooks & flag.bit) != 0) names.append(names.empty() ? "" : " ").append(flag.name);
  return names;
}

std::vector<std::string> rows_brought_by(Hooks hooks) {
  const auto has = [&](Hooks wanted) { return (hooks & wanted) == wanted; };
  std::vector<std::string> rows;
  for (const Flag& flag : flags) {
    std::istringstream words(has(flag.bit) ? flag.rows : "");
    for (std::string row; words >> row;) rows.push_back(row);
  }
  if (!has(starts)) rows.emplace_back("start");
  if (!has(moves)) rows.emplace_back("successors");
  if (!has(game) && !has(stop_anywhere)) rows.emplace_back("is_goal");
  if (has(encode | fields)) rows.emplace_back("lossless_encoding");
  if (has(moves | cost)) rows.emplace_back("cost");
  if (has(moves | reward)) rows.emplace_back("reward");
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

std::vector<std::string> gaps_in(const std::vector<Hooks>& members) {
  const unsigned kind = kind_of(members.at(0));
  std::vector<std::string> gaps;
  for (const Hooks member : members)
    if (kind_of(member) != kind || with_needs(member, kind) != member || !go_together(member, kind))
      gaps.push_back("these cannot go together: " + names_of(member));
  const auto is_met = [&](Hooks pair, Hooks on) {
    return std::ranges::any_of(members, [&](Hooks member) { return (member & pair) == on; });
  };
  for (const Flag& first : flags) {
    for (const Flag& second : flags) {
      if ((first.kinds & second.kinds & kind) == 0) continue;
      const Hooks pair = first.bit | second.bit;
      if (first.bit < second.bit && go_together(pair, kind) && !is_met(pair, pair))
        gaps.push_back(std::string(first.name) + " with " + second.name);
      if ((with_needs(first.bit, kind) & second.bit) == 0 && !is_met(pair, first.bit))
        gaps.push_back(std::string(first.name) + " without " + second.name);
    }
  }
  return gaps;
}

}  // namespace family
