#pragma once

// Tables as people and spreadsheets save them.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <wend/text/reader.hpp>

namespace wend {

using Fields = std::vector<Word>;

/// The fields of a line, empty ones too, without their quotes and a comment. A `delimiter` of ' ' is any run of blanks.
Fields fields_of(const Line& line, char delimiter);

/// A column that a puzzle asks for. Headings match whatever their letter case, spaces, punctuation and bracketed units.
struct Column {
  std::string_view name;
  /// Other headings, in small letters, with spaces between. Those after a '|' count only if none before it is there.
  std::string_view synonyms{};
};

/// The cells of a square table, without the labels that stood above or beside them.
struct LabelledMatrix {
  Fields labels;
  std::vector<Fields> cells;
};

/// Reads the rows of a table with commas, semicolons, tabs, bars or spaces between its fields.
///
/// A header, or `--option columns=NAME:HEADING,...`, says which column is which. A column that nobody asked for is
/// refused, unless it is empty, is plainly a name, an id or a comment, or is asked for under the name "ignore".
class TableReader {
 public:
  /// With an instance a row, a header holds for the instances below it.
  enum class Instance { whole_table, each_row };

  /// Takes the next line if it is a header. The texts of `columns` must outlast the reader.
  TableReader(Reader& in, std::vector<Column> columns, Instance instance = Instance::whole_table);

  /// Whether a header or the option names the columns. If not, rows come as they are written.
  bool has_columns() const { return !layout_.roles.empty(); }
  bool has(std::string_view name) const { return index_of(name) < layout_.roles.size(); }
  char delimiter() const { return layout_.delimiter; }
  /// Fails unless there is such a column.
  void require(std::string_view name) const;
  /// Says that no column but those asked for can change the answer.
  void ignore_other_columns() { ignores_others_ = true; }

  /// The next row; none at the end. Comments and rows of empty fields are passed over. So are empty lines, if the
  /// columns are named or `past_empty_lines` is set; otherwise one ends the table, as another header always does.
  Fields next(bool past_empty_lines = false);
  /// What `next` would give after `ahead` other calls, as it is written. Nothing is consumed.
  Fields peek(bool past_empty_lines = false, std::size_t ahead = 0);

  /// The field of a row in the column `name`, which must be there.
  const Word& field(const Fields& row, std::string_view name) const;
  /// The same, as a number from `low` to `high`.
  template <class T = void, class Low, class High>
  auto number(const Fields& row, std::string_view name, Low low, High high) {
    return in_.number<T>(numeral(field(row, name)), name, low, high);
  }
  /// A field with its decimal comma made a point, and no marks between thousands. Fails if it could be read either way.
  Word numeral(Word field);
  /// Whether a field is a number, with a decimal point or comma.
  static bool is_numeral(std::string_view text);

  /// Nothing unless the rows are a square with labels above it, beside it or both. Columns are put in the rows' order.
  std::optional<LabelledMatrix> labelled_matrix(std::vector<Fields> rows) const;

 private:
  struct Layout {
    char delimiter = ' ';
    Fields headings;                 // none if the option numbers the columns
    std::vector<std::string> roles;  // for each column the name that it was asked for by, if any
  };

  std::size_t index_of(std::string_view name) const;
  std::size_t rank_of(const Column& column, const std::string& heading) const;
  bool is_asked_for(const std::string& heading) const;
  bool heads_square(std::size_t size, std::size_t ahead, char delimiter);
  std::optional<Layout> header_at(std::size_t ahead);
  void look_at_rows();
  void note_marks(const std::string& text);
  void take_header(Layout header);
  void apply_option();
  bool ends_table(const Fields& row, bool after_gap);
  void fit(Fields& row) const;
  [[noreturn]] void refuse(Place place, const std::string& cause) const;

  Reader& in_;
  std::vector<Column> columns_;
  Instance instance_;
  std::vector<std::pair<std::string, std::string>> chosen_;  // by the option: a name, and a heading or a number
  Layout layout_;
  Place top_;
  bool ignores_others_ = false, has_decimal_commas_ = false, has_decimal_points_ = false;
};

}  // namespace wend
