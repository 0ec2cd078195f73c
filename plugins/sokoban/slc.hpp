#pragma once

// Reads an SLC collection: XML with an element <Level> for each level, and in it an <L> for each row.
//
// The build defines WEND_WITH_PUGIXML and links that library. Compiled as a lone file, the plugin refuses XML.

#ifdef WEND_WITH_PUGIXML
#include <pugixml.hpp>
#endif

#include <array>

#include "sok.hpp"

namespace wend::plugins {

class SlcText {
 public:
  static bool opens_with(const Line& line) {
    const std::string_view text = trimmed(line.text);
    return std::ranges::any_of(
        std::array{"<?xml", "<SokobanLevels", "<LevelCollection", "<Level ", "<Level>", "<!DOCTYPE"},
        [&](const char* tag) { return text.starts_with(tag); });
  }

  /// Takes all that is left of the input.
  explicit SlcText(Reader& in) : in_(in) {
    in.commit();
    while (const std::optional<Line> line = in.line()) {
      lines_.push_back({text_.size(), line->place});
      text_ += line->text + '\n';
    }
  }

#ifdef WEND_WITH_PUGIXML
  std::vector<SokobanRows> levels() {
    // A row of nothing but spaces is a row.
    constexpr unsigned options = pugi::parse_default | pugi::parse_ws_pcdata_single;
    constexpr std::size_t tree_bytes_a_byte = 8;
    in_.poll(tree_bytes_a_byte * text_.size());
    pugi::xml_document document;
    const auto parse = [&] { return document.load_buffer(text_.data(), text_.size(), options, pugi::encoding_utf8); };
    if (const pugi::xml_parse_result result = parse(); !result) {
      blank_attributes();
      if (!parse())
        in_.fail(place_of(result.offset), std::string("this is not well-formed XML: ") + result.description());
    }
    LevelFinder finder(*this);
    document.traverse(finder);
    if (finder.levels.empty()) in_.fail(lines_[0].place, "this XML has no <Level> with rows in <L>");
    return std::move(finder.levels);
  }
#else
  [[noreturn]] std::vector<SokobanRows> levels() {
    in_.fail(lines_[0].place, "XML needs pugixml, which the built plugin has; name the puzzle and not its source");
  }
#endif

 private:
  struct LineStart {
    std::size_t offset;
    Place place;
  };

#ifdef WEND_WITH_PUGIXML
  struct LevelFinder : pugi::xml_tree_walker {
    explicit LevelFinder(const SlcText& of) : text(of) {}

    bool for_each(pugi::xml_node& node) override {
      if (std::string_view(node.name()) != "Level") return true;
      SokobanRows& rows = levels.emplace_back();
      for (const pugi::xml_node row : node.children("L")) {
        rows.push_back(
            {{row.child_value(), text.place_of((row.first_child() ? row.first_child() : row).offset_debug())}});
        SokText::respell(rows.back().line.text);
      }
      // It keeps its number, and is refused in its turn.
      if (rows.empty()) rows.push_back({{"", text.place_of(node.offset_debug())}});
      return true;
    }

    const SlcText& text;
    std::vector<SokobanRows> levels;
  };

  /// The reader has made curly quotes straight, which breaks a title in an attribute. No attribute is needed.
  void blank_attributes() {
    for (std::size_t open = text_.find("<Level"); open != text_.npos; open = text_.find("<Level", open)) {
      const std::size_t close = std::min(text_.find('>', open), text_.size());
      for (open = text_.find_first_of(" \t\n>", open); open < close; ++open) {
        if (text_[open] != '\n' && !(text_[open] == '/' && open + 1 == close)) text_[open] = ' ';
      }
    }
  }

  Place place_of(std::ptrdiff_t offset) const {
    const auto at = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
    const LineStart& line = *(std::ranges::upper_bound(lines_, at, {}, &LineStart::offset) - 1);
    return {line.place.line, line.place.column + at - line.offset};
  }
#endif

  Reader& in_;
  std::string text_;
  std::vector<LineStart> lines_;
};

}  // namespace wend::plugins
