#include "latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace wend::cli::latex {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

std::string table_line(const std::vector<std::string>& cells) {
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

}  // namespace

std::string escaped(std::string_view text) {
  static const std::map<char, const char*> commands{
      {'\\', "\\textbackslash{}"}, {'~', "\\textasciitilde{}"},   {'^', "\\textasciicircum{}"},
      {'<', "\\textless{}"},       {'>', "\\textgreater{}"},      {'|', "\\textbar{}"},
      {'`', "\\textasciigrave{}"}, {'\'', "\\textquotesingle{}"}, {'"', "\\texttt{\\char34}"}};
  std::string safe;
  for (const char c : text) {
    if (const auto command = commands.find(c); command != commands.end())
      safe += command->second;
    else if (std::string_view("{}$&#_%").find(c) != std::string_view::npos)
      safe += {'\\', c};
    // The end of the row before would take the first two for its own, and two of the others would join.
    else if (c == '[' || c == '*' || ((c == '-' || c == ',') && safe.ends_with(c)))
      safe += {'{', '}', c};
    else
      safe += is_control(c) ? ' ' : c;
  }
  return safe;
}

std::string comment(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, is_control, ' ');
  return "% " + line + '\n';
}

std::string table(const Table& table) {
  std::string alignment;
  std::vector<std::string> cells;
  for (const Table::Column& column : table.columns) {
    alignment += column.is_figure ? 'r' : 'l';
    cells.push_back(escaped(column.name));
  }
  std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\midrule\n", alignment, table_line(cells));
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) cells[i] = escaped(row[i].text);
    text += table_line(cells);
  }
  return text + "\\bottomrule\n\\end{tabular}\n";
}

}  // namespace wend::cli::latex
