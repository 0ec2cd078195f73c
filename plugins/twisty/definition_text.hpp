#pragma once

// Reads a ksolve definition.

#include "blocks.hpp"

namespace wend::plugins::twisty {

class DefinitionText {
 public:
  static Definition read(Reader& in) {
    DefinitionText text(in);
    while (const std::optional<Line> line = in.line())
      if (const Words words = without_comment(*line).words(); !words.empty()) text.read_statement(words);
    if (text.made_.solved.empty()) in.fail(in.place(), "the definition has no Solved block");
    if (text.made_.turns.empty()) in.fail(in.place(), "the definition has no Move");
    return std::move(text.made_);
  }

 private:
  explicit DefinitionText(Reader& in) : in_(in) {}

  void read_statement(const Words& words) {
    const Word& keyword = words[0];
    if (is_keyword(keyword, "Name")) return;
    if (is_keyword(keyword, "Set")) return read_set(words);
    if (is_keyword(keyword, "Solved")) return read_solved(words);
    if (is_keyword(keyword, "Move")) return read_move(words);
    if (is_keyword(keyword, "Illegal")) return read_ban(words);
    refuse_unsupported(in_, keyword);
    in_.fail(keyword.place, quoted_word(keyword.text) + " begins no statement of a definition" +
                                hint(keyword.text, {"Name", "Set", "Solved", "Move", "Illegal"},
                                     "use Name, Set, Solved, Move or Illegal"));
  }

  void require(bool holds, const Word& word, const std::string& cause) const {
    if (!holds) in_.fail(word.place, cause);
  }

  void read_set(const Words& words) {
    require(words.size() == 4, words[0], "expected 'Set NAME PIECES ORIENTATIONS'");
    require(made_.solved.empty() && made_.turns.empty(), words[0], "every Set comes before Solved and the moves");
    require(std::ranges::count(made_.sets, words[1].text, &Set::name) == 0, words[1],
            "there are two sets called " + quoted_word(words[1].text));
    const auto size = in_.number<std::size_t>(words[2], "the number of pieces", 1, Definition::most_in_a_set);
    made_.add_set(words[1].text, size,
                  in_.number(words[3], "the number of orientations", 1, Definition::most_orientations));
    require(made_.cells() <= Definition::most_cells, words[2],
            "a puzzle has at most " + std::to_string(Definition::most_cells) +
                " pieces, where one with orientations counts twice");
  }

  void read_solved(const Words& words) {
    require(words.size() == 1, words.back(), "nothing follows Solved on its line");
    require(!made_.sets.empty(), words[0], "a Set line must come first");
    require(made_.solved.empty(), words[0], "there are two Solved blocks");
    const std::vector<Listing> listings = listings_in(in_, made_, read_block(in_, words[0]));
    made_.solved.resize(made_.slots());
    for (std::size_t number = 0; number < made_.sets.size(); ++number) {
      Set& set = made_.sets[number];
      const auto listing = std::ranges::find(listings, number, &Listing::set);
      std::vector<Kind> held;
      for (std::size_t i = 0; i < set.size; ++i) {
        if (listing == listings.end()) {
          held.push_back({static_cast<int>(i) + 1, true});
          continue;
        }
        held.push_back({piece_number(in_, listing->pieces[i]), set.orientations == 1 || !listing->ignores_twist(i)});
        if (!listing->ignores_twist(i)) made_.solved[set.first + i].twist = listing->twist(in_, made_, i);
      }
      set.kinds = held;
      std::ranges::sort(set.kinds);
      set.kinds.erase(std::unique(set.kinds.begin(), set.kinds.end()), set.kinds.end());
      for (std::size_t i = 0; i < set.size; ++i)
        made_.solved[set.first + i].piece =
            static_cast<std::uint16_t>(std::ranges::find(set.kinds, held[i]) - set.kinds.begin());
    }
  }

  void read_move(const Words& words) {
    require(words.size() == 2, words[0], "expected 'Move NAME'");
    require(!made_.sets.empty(), words[0], "a Set line must come first");
    const std::string& name = words[1].text;
    require(name.find_first_of("(),;\"") == std::string::npos, words[1], "a move's name cannot hold any of ( ) , ; \"");
    require(std::ranges::count(made_.turns, name, &Turn::name) == 0, words[1],
            "there are two moves called " + quoted_word(name));
    require(made_.turns.size() < Definition::most_turns, words[0],
            "a puzzle has at most " + std::to_string(Definition::most_turns) + " moves");
    Turn turn{name, made_.no_turn()};
    for (const Listing& listing : listings_in(in_, made_, read_block(in_, words[0]))) {
      const Set& set = made_.sets[listing.set];
      std::vector<bool> taken(set.size);
      for (std::size_t i = 0; i < set.size; ++i) {
        const std::size_t from = in_.number<std::size_t>(listing.pieces[i], "a piece", 1, set.size) - 1;
        require(!taken[from], listing.pieces[i],
                "a move lists each piece once, and " + std::to_string(from + 1) + " is here twice");
        taken[from] = true;
        turn.effect[set.first + i] = {static_cast<std::uint16_t>(set.first + from), listing.twist(in_, made_, from)};
      }
    }
    if (is_rotation(name)) turn.rotation = turn.effect;
    made_.turns.push_back(std::move(turn));
  }

  static bool is_rotation(std::string name) {
    name.erase(name.find_last_not_of("0123456789'") + 1);
    const std::size_t capitals = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    return name == "x" || name == "y" || name == "z" ||
           (capitals != 0 && capitals + 1 == name.size() && name.back() == 'v');
  }

  void read_ban(const Words& words) {
    require(words.size() >= 4, words[0], "expected 'Illegal SET SLOT PIECE...'");
    require(!made_.solved.empty(), words[0], "Illegal comes after Solved");
    const Set& set = made_.sets[set_named(in_, made_, words[1])];
    Ban ban{set.first + in_.number<std::size_t>(words[2], "a slot", 1, set.size) - 1,
            std::vector<bool>(set.kinds.size())};
    for (const Word& word : std::span(words).subspan(3)) {
      const int number = piece_number(in_, word);
      require(std::ranges::count(set.kinds, number, &Kind::number) != 0, word,
              "Solved has no piece " + word.text + " in " + set.name);
      for (std::size_t kind = 0; kind < set.kinds.size(); ++kind)
        if (set.kinds[kind].number == number) ban.kinds[kind] = true;
    }
    require(!ban.kinds[made_.solved[ban.slot].piece], words[0], "this forbids the solved position");
    made_.bans.push_back(std::move(ban));
  }

  Reader& in_;
  Definition made_;
};

}  // namespace wend::plugins::twisty
