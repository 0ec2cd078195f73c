#pragma once

// Moves as people write them: R U' F2, with groups such as (R U)3 and (R U)'.

#include <charconv>

#include "blocks.hpp"
#include "problems/twisty/move_list.hpp"

namespace wend::plugins::twisty {

/// How often a suffix such as 2, ' or 2' repeats what it follows. None if it is no such suffix.
inline std::optional<std::int64_t> times_in(std::string_view suffix) {
  constexpr std::size_t most_digits = 6;
  std::int64_t sign = 1, times = 1;
  for (const std::string_view prime : {"'", "`", "\u2032", "\u2019", "\u00b4"}) {
    if (sign < 0) break;
    if (suffix.ends_with(prime)) {
      suffix.remove_suffix(prime.size());
      sign = -1;
    }
  }
  if (suffix.size() > most_digits || suffix.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  std::from_chars(suffix.data(), suffix.data() + suffix.size(), times);
  return sign * times;
}

/// Of the turns that the word could be a power of, the one with the longest name.
inline std::optional<Power> power_named(const Definition& definition, std::string_view word) {
  std::optional<Power> found;
  for (std::size_t turn = 0; turn < definition.turns.size(); ++turn) {
    const std::string& name = definition.turns[turn].name;
    if (!word.starts_with(name) || (found && definition.turns[found->turn].name.size() > name.size())) continue;
    if (const std::optional<std::int64_t> times = times_in(word.substr(name.size()))) found = Power{turn, *times};
  }
  return found;
}

/// The powers that a word such as RUR' runs together. Empty unless it can be cut in exactly one way.
inline std::vector<Power> powers_run_together(const Definition& definition, std::string_view word) {
  constexpr std::size_t longest_word = 400, longest_power = 16;
  if (word.size() > longest_word) return {};
  std::vector<int> ways(word.size() + 1);
  std::vector<std::size_t> cut(word.size());
  ways.back() = 1;
  for (std::size_t at = word.size(); at-- > 0;) {
    for (std::size_t end = at + 1; end <= std::min(word.size(), at + longest_power); ++end) {
      if (ways[end] == 0 || !power_named(definition, word.substr(at, end - at))) continue;
      ways[at] = std::min(2, ways[at] + ways[end]);
      cut[at] = end;
    }
  }
  std::vector<Power> powers;
  for (std::size_t at = 0; ways[0] == 1 && at < word.size(); at = cut[at])
    powers.push_back(power_named(definition, word.substr(at, cut[at] - at)).value_or(Power{}));
  return powers;
}

inline std::string not_a_move(const Definition& definition, const std::string& word) {
  constexpr std::size_t longest_list = 120;
  std::string all;
  for (const Turn& turn : definition.turns) {
    all += all.empty() ? "the moves are " : " ";
    all += all.size() < longest_list ? turn.name : "...";
    if (all.ends_with("...")) break;
  }
  return quoted_word(word) + " is not a move; " + all + ", each perhaps followed by a number or '";
}

/// What a sequence of moves does.
struct Sequence {
  Arrangement effect, rotation;  ///< The second is that of its rotations alone.
  bool uses_only_moves = true;   ///< Those of the search, which can therefore take it back.
};

class SequenceText {
 public:
  SequenceText(Reader& in, const Definition& definition, const MoveList& moves)
      : in_(in), definition_(definition), moves_(moves) {
    open_group({});
  }

  /// Reads the line from `at` on.
  void add(const Line& line, std::size_t at = 0) {
    constexpr std::string_view separators = " \t,;\"", breaks = " \t,;\"()";
    const std::string& text = line.text;
    while ((at = text.find_first_not_of(separators, at)) != std::string::npos) {
      in_.poll();
      const std::size_t end = text[at] == '(' ? at + 1 : std::min(text.find_first_of(breaks, at + 1), text.size());
      const Where where{&line, at};
      if (text[at] == '(')
        open_group(where);
      else if (text[at] == ')')
        close_group(text.substr(at + 1, end - at - 1), where);
      else
        add_word(text.substr(at, end - at), where);
      at = end;
    }
  }

  /// The lines must still be there.
  Sequence finish() {
    if (groups_.size() > 1) fail(groups_.back().opened, "this bracket is never closed");
    return std::move(groups_.back().sequence);
  }

 private:
  /// Counting a line's columns takes time, so it waits for an error.
  struct Where {
    const Line* line;
    std::size_t offset;
  };
  struct Group {
    Sequence sequence;
    Where opened;
  };

  [[noreturn]] void fail(Where where, const std::string& cause) const { in_.fail(where.line->at(where.offset), cause); }

  void open_group(Where where) {
    constexpr std::size_t deepest = 32;
    if (groups_.size() > deepest) fail(where, "brackets go more than " + std::to_string(deepest) + " deep");
    groups_.push_back({{definition_.no_turn(), definition_.no_turn()}, where});
  }

  void close_group(const std::string& suffix, Where where) {
    if (groups_.size() == 1) fail(where, "this bracket was never opened");
    const std::optional<std::int64_t> times = times_in(suffix);
    if (!times) fail(where, "after a bracket comes a number, ' or a space");
    const Sequence inner = std::move(groups_.back().sequence);
    groups_.pop_back();
    append(inner.effect, &inner.rotation, *times, inner.uses_only_moves);
  }

  void add_word(const std::string& word, Where where) {
    const std::optional<Power> whole = power_named(definition_, word);
    const std::vector<Power> powers = whole ? std::vector{*whole} : powers_run_together(definition_, word);
    if (powers.empty() && word == ".") return;  // between a solver's phases
    if (powers.empty() && word.find_first_of("[]") != std::string::npos)
      fail(where, "square brackets could mean a commutator or a list; write out the moves");
    if (powers.empty()) fail(where, not_a_move(definition_, word));
    for (const Power& power : powers) {
      const Turn& turn = definition_.turns[power.turn];
      append(turn.effect, turn.rotation ? &*turn.rotation : nullptr, power.times, moves_.generates(power));
    }
  }

  void append(const Arrangement& effect, const Arrangement* rotation, std::int64_t times, bool uses_only_moves) {
    Sequence& sequence = groups_.back().sequence;
    sequence.effect = definition_.then(sequence.effect, definition_.power(effect, times));
    if (rotation != nullptr)
      sequence.rotation = definition_.then(sequence.rotation, definition_.power(*rotation, times));
    sequence.uses_only_moves &= uses_only_moves;
  }

  Reader& in_;
  const Definition& definition_;
  const MoveList& moves_;
  std::vector<Group> groups_;
};

}  // namespace wend::plugins::twisty
