#pragma once

// Reads the next level of a collection, in any of its notations.

#include <utility>

#include "slc.hpp"
#include "sok.hpp"

namespace wend::plugins {

class SokobanText {
 public:
  explicit SokobanText(Reader& in) {
    const SokobanRows found = next_level(in);
    const auto wanted = in.option("level");
    if (wanted && (found.empty() || *wanted != std::to_string(in.index() + 1)))
      in.skip("there is no level '" + *wanted + "'; levels are numbered from 1");
    if (found.empty()) in.skip("there is no level; its rows begin with '#'");
    in.commit();

    place = found[0].line.place;
    bool has_player = false;
    for (const SokobanRow& row : found) {
      const std::string& text = rows.emplace_back(row.line.text);
      if (const auto at = text.find_first_not_of(problems::SokobanLevel::symbols); at != text.npos)
        in.fail(row.place_of(slip_in(text, at)), "this is not a cell; use '#', '@', '+', '$', '*', '.' or a space");
      for (auto at = text.find_first_of("@+"); at != text.npos; at = text.find_first_of("@+", at + 1))
        if (std::exchange(has_player, true)) in.fail(row.place_of(at), "this is a second player; a level has one");
    }
  }

  std::vector<std::string> rows;  ///< In XSB notation.
  Place place;

 private:
  /// An XML document is parsed whole, and its levels are handed out one by one.
  struct Document {
    std::vector<SokobanRows> levels;
    std::size_t first_index = 0;
  };

  /// In a line with run lengths, the first character that is no cell need not be the slip.
  static std::size_t slip_in(const std::string& text, std::size_t first_stranger) {
    const std::size_t at = text.find_first_not_of("#@+$*. -_pPbB0123456789()|");
    return at == text.npos ? first_stranger : at;
  }

  static SokobanRows next_level(Reader& in) {
    if (!in.is_same_text()) {
      if (!SlcText::opens_with(in.peek_line().value_or(Line{}))) return SokText(in).read();
      in.kept<Document>() = {SlcText(in).levels(), in.index()};
    }
    const Document& document = in.kept<Document>();
    const std::size_t level = in.index() - document.first_index;
    if (level + 1 < document.levels.size()) in.expect_another_instance();
    return document.levels.at(level);
  }
};

}  // namespace wend::plugins
