#pragma once

// What ksolve's definitions and scrambles share: lines of words, and blocks that list what each slot holds.

#include <algorithm>
#include <cctype>
#include <span>
#include <wend/reader.hpp>

#include "problems/twisty/definition.hpp"

namespace wend::plugins::twisty {

using namespace problems::twisty;
using Words = std::vector<Word>;

inline std::string quoted_word(const std::string& text) {
  constexpr std::size_t longest = 40;
  return '\'' + (text.size() <= longest ? text : "a word of " + std::to_string(text.size()) + " bytes") + '\'';
}

/// "; did you mean 'X'?" if one of the choices is near, and otherwise the advice.
inline std::string hint(const std::string& word, const std::vector<std::string>& choices, const std::string& advice) {
  const std::string meant = likely_meant(word, choices);
  return meant.empty() ? "; " + advice : "; did you mean " + quoted_word(meant) + '?';
}

inline bool is_keyword(const Word& word, std::string_view keyword) {
  return std::ranges::equal(word.text, keyword,
                            [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); });
}

inline Line without_comment(Line line) {
  line.text.resize(std::min({line.text.size(), line.text.find('#'), line.text.find("//")}));
  return line;
}

/// The lines after a block's heading, up to its `End`. All are read before any is judged, so that the next instance
/// begins after a bad one.
inline std::vector<Line> read_block(Reader& in, const Word& heading) {
  const auto begins_another = [](const Words& words) {
    return words.size() == 2 &&
           (words[0].text == "Move" || words[0].text == "Scramble" || words[0].text == "ScrambleAlg");
  };
  std::vector<Line> lines;
  while (const std::optional<Line> next = in.peek_line()) {
    Line line = without_comment(*next);
    const Words words = line.words();
    if (begins_another(words)) break;
    in.line();
    if (words.size() == 1 && is_keyword(words[0], "End")) return lines;
    lines.push_back(std::move(line));
  }
  in.fail(heading.place, "this " + heading.text + " block has no End");
}

inline std::vector<std::string> names_of(const auto& items) {
  std::vector<std::string> names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

inline std::size_t set_named(const Reader& in, const Definition& definition, const Word& name) {
  const auto found = std::ranges::find(definition.sets, name.text, &Set::name);
  if (found != definition.sets.end()) return static_cast<std::size_t>(found - definition.sets.begin());
  std::string all;
  for (const Set& set : definition.sets) all += (all.empty() ? "the sets are " : ", ") + set.name;
  in.fail(name.place, quoted_word(name.text) + " is not a set" +
                          hint(name.text, names_of(definition.sets), all.empty() ? "a Set line must come first" : all));
}

/// One set's part of a block.
struct Listing {
  std::size_t set;
  Words pieces{}, twists{};  ///< There may be no twists.

  bool ignores_twist(std::size_t i) const { return !twists.empty() && twists[i].text == "?"; }

  std::uint8_t twist(const Reader& in, const Definition& definition, std::size_t i) const {
    if (twists.empty()) return 0;
    return in.number<std::uint8_t>(twists[i], "an orientation", 0, definition.sets[set].orientations - 1);
  }
};

inline std::vector<Listing> listings_in(const Reader& in, const Definition& definition,
                                        const std::vector<Line>& block) {
  std::vector<Listing> listings;
  Words names;
  for (const Line& line : block) {
    for (const Word& word : line.words(" \t,")) {
      const bool is_value = word.text.find_first_not_of("0123456789?+-.") == std::string::npos;
      if (is_value && !listings.empty()) {
        listings.back().pieces.push_back(word);
        continue;
      }
      const std::size_t set = set_named(in, definition, word);
      if (std::ranges::count(listings, set, &Listing::set) != 0)
        in.fail(word.place, "this block lists " + word.text + " twice");
      listings.push_back({set});
      names.push_back(word);
    }
  }
  for (std::size_t i = 0; i < listings.size(); ++i) {
    Words& values = listings[i].pieces;
    const std::size_t size = definition.sets[listings[i].set].size;
    if (values.size() != size && values.size() != 2 * size)
      in.fail(names[i].place, names[i].text + " needs " + std::to_string(size) +
                                  " pieces and perhaps as many orientations, but " + std::to_string(values.size()) +
                                  " numbers follow");
    listings[i].twists.assign(values.begin() + static_cast<std::ptrdiff_t>(size), values.end());
    values.resize(size);
  }
  return listings;
}

inline int piece_number(const Reader& in, const Word& word) {
  if (word.text.starts_with('?'))
    in.fail(word.place, "'?' stands only for an orientation; give pieces that do not matter one number");
  return in.number(word, "a piece", 1, 9999);
}

/// Words of other ksolve programs, whose meaning would be lost if they were passed over.
inline void refuse_unsupported(const Reader& in, const Word& word) {
  for (const char* const keyword : {"StartState", "MoveTransformation", "ScrambleState", "MoveAlias", "MoveSequence",
                                    "Ignore", "Block", "Blocks", "ForbiddenPairs", "ForbiddenGroups", "MoveLimits",
                                    "ParityGroups", "Multiplicators", "RandomScramble", "MaxDepth", "Slack"}) {
    if (is_keyword(word, keyword)) in.fail(word.place, std::string(keyword) + " is not supported");
  }
  if (word.text.starts_with('{'))
    in.fail(word.place, "JSON, such as a KPuzzle of cubing.js, is not read; write it in the ksolve format");
  if (word.text.starts_with("Gen:=")) in.fail(word.place, "GAP's format is not read; write it in the ksolve format");
  if (word.text == "QTM" || word.text == "HTM")
    in.fail(word.place, word.text + " is not supported; use --option metric=quarter or metric=half");
}

}  // namespace wend::plugins::twisty
