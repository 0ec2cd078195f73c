#pragma once

// Reads a graph as programs export it: an edge a line, `FROM TO [COST]`, perhaps as a table under a header.

#include "../text/graph.hpp"

namespace wend::plugins {

class EdgeListText {
 public:
  /// Whether the lines ahead are such a list. Nodes may be called `a` or `edge`, so one line cannot tell.
  static bool stands_ahead(Reader& in) {
    bool has_edge = false;
    std::size_t first_width = 0;
    for (std::size_t ahead = 0; ahead < lines_ahead; ++ahead) {
      std::optional<Line> line = in.peek_line(ahead);
      if (!line) break;
      drop_comment(*line);
      const std::vector<Word> words = loose_words(*line);
      if (holds_statement(words, *line)) return false;
      if (ahead == 0) first_width = words.size();
      const std::vector<Word> spaced = line->words();
      const bool may_be_row = spaced.size() == 2 || (spaced.size() == 3 && TableReader::is_numeral(spaced[2].text)) ||
                              (ahead > 0 && words.size() == first_width) ||
                              line->text.find_first_of(",;|\t\"'") != std::string::npos;
      has_edge = has_edge || (may_be_row && words.size() > 1 && !is_one_of(lowered(words[0].text), {"start", "goal"}));
    }
    return has_edge;
  }

  explicit EdgeListText(Reader& in)
      : in_(in), first_(in.peek_line().value_or(Line{})), table_(in, columns(loose_words(first_).size() > 2)) {}

  /// Calls `take` with a statement `edge` for each line. Lines `start NODE` and `goal NODE` may stand among them.
  void read(auto take) {
    if (table_.has_columns()) {
      read_columns(take);
    } else {
      read_bare(take);
    }
    if (const Fields row = table_.peek(true); !row.empty())
      in_.fail(row[0].place, "a graph is one table, and another begins here");
  }

 private:
  static constexpr std::size_t lines_ahead = 100;

  /// In a table that is not `wide`, short words are likelier to be nodes than headings.
  static std::vector<Column> columns(bool wide) {
    constexpr std::string_view from =
        "source src origin fromid fromnode fromnodeid sourceid sourcenode startnode node1 | u start tail";
    constexpr std::string_view to =
        "target dst dest destination toid tonode tonodeid targetid targetnode endnode node2 | v end head";
    return {{"from", from.substr(0, wide ? from.size() : from.find('|'))},
            {"to", to.substr(0, wide ? to.size() : to.find('|'))},
            {"cost",
             "weight w length distance dist | km miles metres meters distancekm lengthkm lengthm minutes time "
             "traveltime duration price fare"},
            {"type", "edgetype"},
            {"direction",
             "directed undirected bidirectional bidirected oneway twoway both reverse reversecost symmetric closed "
             "blocked open active enabled"},
            {"ignore", "edge edgeid"}};
  }

  static std::vector<Word> loose_words(const Line& line) { return line.words(" \t,;|:=\"'`"); }

  static bool holds_statement(const std::vector<Word>& words, const Line& line) {
    for (std::size_t i = 0; i + 2 < words.size(); ++i) {
      const bool may_head_table = i == 0 && is_one_of(lowered(words[1].text), {"from", "source", "id"});
      if (is_one_of(lowered(words[i].text), {"edge", "estimate"}) && !may_head_table) return true;
    }
    return words.size() == 4 && is_one_of(words[0].text, {"a", "p"}) && line.words().size() == 4;
  }

  void read_columns(auto& take) {
    in_.expect_one_instance();
    table_.require("from");
    table_.require("to");
    has_costs_ = table_.has("cost");
    const bool has_type = table_.has("type"), has_direction = table_.has("direction");
    if (has_costs_) table_.ignore_other_columns();
    std::array<Word, 3> words;
    for (Fields row; !(row = table_.next()).empty(); in_.commit()) {
      if (take_end(row, take)) continue;
      words[0] = table_.field(row, "from");
      words[1] = table_.field(row, "to");
      if (has_costs_) words[2] = table_.field(row, "cost");
      const std::span edge(words.data(), has_costs_ ? 3U : 2U);
      take_edge(edge, take);
      const std::string type = has_type ? lowered(table_.field(row, "type").text) : "";
      if (has_direction || is_one_of(type, {"mutual", "both", "bidirectional", "two-way", "twoway"})) {
        in_.fail(table_.field(row, has_direction ? "direction" : "type").place,
                 "this column may change which ways an edge goes; write 'undirected' in a column 'type' for both ways, "
                 "or give --option columns=ignore:HEADING");
      }
      if (type != "undirected") continue;
      std::swap(words[0], words[1]);
      take(Statement{"edge", words[1].place, edge});
    }
  }

  void read_bare(auto& take) {
    const std::size_t width = usual_width();
    has_costs_ = width == 3;
    const std::string counts = choice_of(in_, "first-line", {"counts", "edge"});
    in_.expect_one_instance();
    std::optional<Fields> top;
    bool is_counts = false;
    std::uint64_t edges = 0, highest = 0;
    for (Fields row; !(row = table_.next(true)).empty(); in_.commit()) {
      if (table_.delimiter() == '\t') drop_empty(row);
      if (take_end(row, take)) continue;
      if (!top) {
        top = row;
        is_counts = counts == "counts" || (row.size() == 2 && width == 3 && is_digits(row[0].text + row[1].text));
        if (is_counts) continue;
      }
      if (row.size() != width) {
        in_.fail(row[0].place,
                 std::string("expected ") + (width == 2 ? "'FROM TO'" : "'FROM TO COST'") +
                     "; for other columns write a header, or name them as in --option columns=from:1,to:2,cost:3");
      }
      take_edge(row, take);
      highest = std::max({highest, whole_in(row[0]), whole_in(row[1])});
      ++edges;
    }
    if (is_counts && (top->size() < 2 || whole_in((*top)[1]) != edges)) {
      in_.fail(top->back().place, "this line announces " + top->back().text + " edges, but the file has " +
                                      std::to_string(edges) + "; if it is an edge, give its cost");
    }
    if (top && !is_counts && counts.empty() && edges > 1 && whole_in((*top)[1]) == edges - 1 &&
        whole_in((*top)[0]) >= std::max<std::uint64_t>(highest, 2)) {
      in_.fail((*top)[0].place,
               "this line may be an edge, or count the nodes and edges; give --option first-line=edge or --option "
               "first-line=counts");
    }
  }

  /// 0 for what is no whole number.
  static std::uint64_t whole_in(const Word& word) {
    std::uint64_t number = 0;
    const char* const end = word.text.data() + word.text.size();
    return std::from_chars(word.text.data(), end, number).ptr == end ? number : 0;
  }

  /// Of the rows ahead: 3 if they have costs, and else 2. Fails on a first line that is not one of them.
  std::size_t usual_width() {
    constexpr std::size_t rows_ahead = 12;
    std::size_t pairs = 0, triples = 0;
    for (std::size_t ahead = 0; ahead < rows_ahead; ++ahead) {
      const Fields row = table_.peek(true, ahead);
      if (row.size() == 2 && !is_one_of(lowered(row[0].text), {"start", "goal"})) ++pairs;
      if (row.size() >= 3 && TableReader::is_numeral(row.back().text)) ++triples;
    }
    const Fields first = table_.peek(true), second = table_.peek(true, 1);
    if (first.empty() || first[0].place.line != first_.place.line) {
      if (lowered(first_.text).starts_with("%%matrixmarket")) refuse_form("Matrix Market files are");
      in_.skip();
    }
    if (first[0].text.empty() && !second.empty() && std::ranges::count(first, second[0].text, &Word::text) > 0)
      refuse_form("an adjacency matrix is");
    // A first edge with a slip in it is no title.
    if (table_.delimiter() != ' ' && first.size() > 1 && first_.text.find(", ") == std::string::npos) in_.commit();
    // One line with a cost outweighs a title of two words.
    return 3 * triples >= pairs && triples > 0 ? 3 : 2;
  }

  [[noreturn]] void refuse_form(const std::string& what) {
    in_.commit();
    in_.expect_one_instance();
    in_.fail(first_.place, what + " not read; write a line 'FROM TO COST' for each edge");
  }

  /// In a list without costs, `start A` is an edge if an option gives the start.
  bool take_end(const Fields& row, auto& take) const {
    if (std::string_view("sSgG").find(row[0].text[0]) == std::string_view::npos) return false;
    Fields words = row;
    std::erase_if(words, [](const Word& word) { return word.text.empty() || word.text == "="; });
    if (words.size() == 1) words = fields_of({words[0].text, words[0].place}, ' ');
    const std::string keyword = words.size() == 2 ? lowered(trimmed(words[0].text, ":")) : "";
    if (!is_one_of(keyword, {"start", "goal"})) return false;
    if (!has_costs_ && in_.option(keyword == "start" ? "from" : "to")) return false;
    take(Statement{keyword, words[0].place, {&words[1], 1}});
    return true;
  }

  void take_edge(std::span<Word> words, auto& take) {
    for (const Word& word : words)
      if (word.text.empty()) in_.fail(word.place, "this field is empty");
    if (words.size() == 3) words[2] = table_.numeral(std::move(words[2]));
    take(Statement{"edge", words[0].place, words});
  }

  Reader& in_;
  Line first_;
  TableReader table_;
  bool has_costs_ = false;
};

}  // namespace wend::plugins
