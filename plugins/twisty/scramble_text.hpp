#pragma once

// Reads one scramble: a line of moves or stickers, a row of a table, the word `solved`, or a `Scramble` or
// `ScrambleAlg` block.

#include "notation.hpp"
#include "stickers.hpp"

namespace wend::plugins::twisty {

struct ScrambleRead {
  Arrangement position;
  bool is_known_solvable = false;  ///< As far as bans allow.
};

class ScrambleText {
 public:
  ScrambleText(Reader& in, const Definition& definition, const MoveList& moves)
      : in_(in), definition_(definition), moves_(moves) {}

  ScrambleRead read() {
    const Line line = without_comment(take_line());
    const Words words = line.words();
    if (words.empty()) in_.skip("there is no scramble; give moves such as R U R', or the word solved");
    ScrambleRead scramble = is_heading(words) ? read_block_after(words[0]) : read_line(line, words);
    if (const Ban* const ban = definition_.broken_ban(scramble.position))
      in_.fail(words[0].place,
               "this position is Illegal, for the piece in slot " + definition_.name_of_slot(ban->slot));
    return scramble;
  }

 private:
  /// In a table, the row's field of scrambles.
  Line take_line() {
    TableReader table(in_, {{"scramble", "scrambles | stickers facelets | moves alg algorithm sequence"}},
                      TableReader::Instance::each_row);
    if (!table.has_columns()) return in_.line().value_or(Line{});
    table.ignore_other_columns();
    const Fields row = table.next();
    if (row.empty()) return {};
    const Word& field = table.field(row, "scramble");
    if (field.text.empty()) in_.fail(field.place, "this row has no scramble; for no moves, write solved");
    return {field.text, field.place};
  }

  /// `R U,U' R'` is no scramble of four moves. People put a space after a comma.
  void require_one_column(const Line& line) const {
    for (const char delimiter : {'\t', ';', ','}) {
      const std::size_t at = line.text.find(delimiter, line.text.find_first_not_of(" \t"));
      if (at == std::string::npos || line.text.compare(at + 1, 1, " ") == 0) continue;
      const Fields fields = fields_of(line, delimiter);
      const auto has_several = [](const Word& field) { return field.text.find(' ') != std::string::npos; };
      if (std::ranges::count(fields, "", &Word::text) + 2 > std::ssize(fields) ||
          std::ranges::none_of(fields, has_several))
        continue;
      in_.fail(line.at(at),
               "this line may be one scramble or a row of a table; put spaces between all moves, or name "
               "their column with a header 'scramble' or --option columns=scramble:NUMBER");
    }
  }

  /// A solver ends its line with the length, as in `(18f)` or `(20f*)`.
  void drop_length(std::string& text) const {
    const std::size_t open = text.rfind('('), close = text.find_last_not_of(" \t");
    if (open == std::string::npos || text[close] != ')' || !is_digit(text[open + 1])) return;
    if (!power_named(definition_, text.substr(open + 1, text.find_first_of(" ,)", open) - open - 1))) text.erase(open);
  }

  /// "Scramble R U" and "Scramble 1:" are no headings, and "Scramble" above moves is a title.
  bool is_heading(const Words& words) const {
    if (words[0].text != "Scramble") return is_keyword(words[0], "ScrambleAlg");
    if (words.size() > 1) return words.size() == 2 && !words.back().text.ends_with(':');
    const Words below = in_.peek_line().value_or(Line{}).words(" \t\"");
    return below.empty() || std::ranges::count(definition_.sets, below[0].text, &Set::name) > 0 ||
           !power_named(definition_, below[0].text);
  }

  ScrambleRead read_block_after(const Word& heading) {
    in_.commit();
    const std::vector<Line> block = read_block(in_, heading);
    if (heading.text == "Scramble") return {position_in(block)};
    SequenceText sequence(in_, definition_, moves_);
    for (const Line& line : block) sequence.add(line);
    return after(sequence.finish());
  }

  ScrambleRead read_line(Line line, const Words& words) {
    if (!power_named(definition_, words[0].text)) refuse_unsupported_block(words);
    blank_out_wrapping(line.text);
    drop_length(line.text);
    if (definition_.is_solved_any_way_up)
      if (std::optional<Arrangement> position = StickerText::read(in_, line, definition_))
        return {std::move(*position)};
    const Words rest = line.words(" \t,;\"");
    if (rest.size() == 1 && is_keyword(rest[0], "solved")) return {definition_.solved, true};
    if (rest.empty()) in_.fail(line.place, "there are no moves on this line; for none, write solved");
    // A line with a mistake must not be passed over as a title, which would shift the answers.
    const auto looks_like_a_move = [&](const Word& word) {
      return power_named(definition_, word.text) || (word.text.size() <= 3 && rest.size() == 1);
    };
    const auto is_short = [](const Word& word) { return word.text.size() <= 3; };
    if (std::ranges::any_of(rest, looks_like_a_move) || std::ranges::all_of(rest, is_short)) in_.commit();
    require_one_column(line);
    SequenceText sequence(in_, definition_, moves_);
    sequence.add(line);
    return after(sequence.finish());
  }

  void refuse_unsupported_block(const Words& words) {
    const bool is_definition = words[0].text == "Set" && words.size() == 4;
    try {
      if (is_definition)
        in_.fail(words[0].place, "this is a definition, not a scramble; give it as --option puzzle=FILE");
      refuse_unsupported(in_, words[0]);
    } catch (const InputError&) {
      // What follows would be read wrongly without it.
      in_.commit();
      in_.expect_one_instance();
      throw;
    }
  }

  /// Removes a label such as "3." or "scramble:", and the brackets and quotes of a list of strings.
  void blank_out_wrapping(std::string& text) const {
    const std::size_t first = text.find_first_not_of(" \t"), digits = text.find_first_not_of("0123456789", first);
    std::size_t label = text.find_first_of(":=");
    if (label != std::string::npos && !is_label(text.substr(0, label))) label = std::string::npos;
    if (label == std::string::npos && digits != first && digits < text.size() &&
        (text[digits] == '.' || text[digits] == ')'))
      label = digits;
    if (label != std::string::npos) std::fill_n(text.begin(), label + 1, ' ');

    const std::size_t open = text.find_first_not_of(" \t"), close = text.find_last_not_of(" \t");
    if (open == close) return;
    const bool is_list = text[open] == '[' && text[close] == ']' && text[text.find_first_not_of(' ', open + 1)] == '"';
    if (is_list || (text[open] == '\'' && text[close] == '\'')) text[open] = text[close] = ' ';
  }

  bool is_label(const std::string& text) const {
    const Words words = Line{text, {}}.words(" \t\"");
    return text.find('[') == std::string::npos && std::ranges::none_of(words, [&](const Word& word) {
             return power_named(definition_, word.text).has_value();
           });
  }

  ScrambleRead after(const Sequence& sequence) const {
    Arrangement start = definition_.solved;
    if (definition_.is_solved_any_way_up) start = definition_.then(start, definition_.inverse(sequence.rotation));
    return {definition_.then(start, sequence.effect), sequence.uses_only_moves};
  }

  Arrangement position_in(const std::vector<Line>& block) const {
    Arrangement position = definition_.solved;
    for (const Listing& listing : listings_in(in_, definition_, block)) {
      const Set& set = definition_.sets[listing.set];
      std::vector<int> left(set.kinds.size());
      for (std::size_t i = 0; i < set.size; ++i) ++left[definition_.solved[set.first + i].piece];
      for (std::size_t i = 0; i < set.size; ++i) {
        const std::size_t kind = kind_of(listing, i);
        if (left[kind]-- == 0)
          in_.fail(listing.pieces[i].place,
                   set.name + " has piece " + listing.pieces[i].text + " more often here than in Solved");
        position[set.first + i] = {static_cast<std::uint16_t>(kind),
                                   listing.ignores_twist(i) ? std::uint8_t{0} : listing.twist(in_, definition_, i)};
      }
    }
    return position;
  }

  /// Where Solved has a number both with `?` and without, the scramble's `?` tells which is meant.
  std::size_t kind_of(const Listing& listing, std::size_t i) const {
    const Set& set = definition_.sets[listing.set];
    const Word& piece = listing.pieces[i];
    const int number = piece_number(in_, piece);
    const bool is_ignored = listing.ignores_twist(i) && set.orientations > 1;
    auto kind = std::ranges::find(set.kinds, Kind{number, !is_ignored});
    if (kind == set.kinds.end()) kind = std::ranges::find(set.kinds, number, &Kind::number);
    if (kind == set.kinds.end()) in_.fail(piece.place, "Solved has no piece " + piece.text + " in " + set.name);
    if (is_ignored && kind->oriented)
      in_.fail(listing.twists[i].place,
               "the orientation of piece " + piece.text + " matters: Solved has no '?' for it");
    return static_cast<std::size_t>(kind - set.kinds.begin());
  }

  Reader& in_;
  const Definition& definition_;
  const MoveList& moves_;
};

}  // namespace wend::plugins::twisty
