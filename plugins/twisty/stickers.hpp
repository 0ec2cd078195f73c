#pragma once

// A 3x3x3 as its 54 stickers: the faces U R F D L B, each row by row, in any six letters.

#include <set>

#include "../text/words.hpp"
#include "blocks.hpp"
#include "problems/twisty/cubes.hpp"

namespace wend::plugins::twisty {

class StickerText {
 public:
  /// Nothing unless the line holds stickers, or is the first of six with a face each, which are then taken.
  static std::optional<Arrangement> read(Reader& in, const Line& line, const Definition& definition) {
    std::string stickers = letters_of(line);
    if (stickers.size() < 9) return std::nullopt;
    const bool has_long_word =
        std::ranges::any_of(line.words(separators), [](const Word& word) { return word.text.size() >= 9; });
    if (stickers.size() == 9 && has_long_word) stickers = with_faces_below(in, stickers);
    const bool has_edges = definition.sets.size() > 1;
    if (stickers.size() < (has_edges ? 45U : 24U) || !(has_long_word || has_nine_of_each(stickers)))
      return std::nullopt;
    if (std::set(stickers.begin(), stickers.end()).size() > 8) return std::nullopt;  // a title
    in.commit();
    if (!has_edges)
      in.fail(line.place, "only the 3x3x3 is read from stickers; if these are moves, put spaces between them");
    if (stickers.size() != 54)
      in.fail(line.place, "a cube has 54 stickers, not " + std::to_string(stickers.size()) +
                              "; if these are moves, put spaces between them");
    try {
      return CubeBuilder::position_of(stickers);
    } catch (const Error& error) {
      in.fail(line.place, error.what());
    }
  }

 private:
  static constexpr std::string_view separators = " \t,;\"/|";

  /// Empty if the line has anything else, or is far too long.
  static std::string letters_of(const Line& line) {
    std::string letters;
    for (const char c : line.text) {
      if (separators.find(c) != separators.npos) continue;
      if (!is_letter(c) || letters.size() == 64) return "";
      letters += c;
    }
    return letters;
  }

  static bool has_nine_of_each(const std::string& stickers) {
    return stickers.size() == 54 &&
           std::ranges::all_of(stickers, [&](char c) { return std::ranges::count(stickers, c) == 9; });
  }

  static std::string with_faces_below(Reader& in, const std::string& first) {
    std::string all = first;
    for (std::size_t ahead = 0; ahead < 5 && in.line_waiting(ahead); ++ahead) {
      const std::string face = letters_of(without_comment(in.peek_line(ahead).value_or(Line{})));
      if (face.size() == 9) all += face;
    }
    if (all.size() != 54) return first;
    for (int face = 1; face < 6; ++face) in.line();
    return all;
  }
};

}  // namespace wend::plugins::twisty
