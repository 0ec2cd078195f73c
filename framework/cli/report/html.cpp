#include "html.hpp"

#include <fmt/format.h>

#include "page_files.hpp"

namespace wend::cli::html {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (std::string_view("&<>\"'").find(c) != std::string_view::npos)
      safe += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : c == '"' ? "&quot;" : "&#39;";
    else if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
      safe += "&#xfffd;";
    else
      safe += c;
  }
  return safe;
}

std::string table(const Table& table) {
  if (table.rows.empty()) return {};
  const auto kind = [&](std::size_t column) { return table.columns[column].is_figure ? " class=figure" : ""; };
  std::string text = "<div class=scroll><table><thead><tr>";
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const std::string& name = table.columns[i].name;
    text += name.empty() ? "<th></th>" : fmt::format("<th{}><button>{}</button></th>", kind(i), escaped(name));
  }
  text += "</tr></thead><tbody>\n";
  for (const auto& row : table.rows) {
    text += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i)
      text +=
          fmt::format("<td{}{}>{}</td>", kind(i),
                      row[i].number ? fmt::format(" data-number=\"{}\"", *row[i].number) : "", escaped(row[i].text));
    text += "</tr>\n";
  }
  return text + "</tbody></table></div>";
}

std::string note(std::string_view text) { return "<p><small>" + escaped(text) + "</small></p>\n"; }

std::string section(std::string_view heading, std::string_view body) {
  return body.empty() ? "" : fmt::format("<section><h2>{}</h2>\n{}</section>\n", escaped(heading), body);
}

std::string side_by_side(const std::string& sections) {
  return sections.empty() ? "" : "<div class=pair>" + sections + "</div>\n";
}

std::string page(std::string_view title, std::string_view body, std::string_view own_style, std::string_view script) {
  return fmt::format(
      "<!doctype html>\n<html lang=en><head><meta charset=utf-8>\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=Content-Security-Policy "
      "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<title>{}</title>\n<style>{}{}</style></head>\n<body>{}<script>{}</script></body></html>\n",
      escaped(title), style, own_style, body, script);
}

bool has_title_ending(std::string_view head, std::string_view ending) {
  return head.starts_with("<!doctype html>\n") && head.find(std::string(ending) + "</title>") != head.npos;
}

}  // namespace wend::cli::html
