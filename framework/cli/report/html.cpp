#include "html.hpp"

#include <fmt/format.h>

namespace wend::cli::html {
namespace {

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1b2330; --soft: #5b6676; --line: #dfe3e9;
  --wash: #eaf2fd; --bad: #b3261e; --c0: #1f6fd0; --c1: #d9730d; --c2: #17915c; --c3: #c23b7d; --c4: #7a52cc;
  --c5: #8a7400; --c6: #0e94a8; --c7: #6b7480 }
@media (prefers-color-scheme: dark) { :root { --page: #12161c; --card: #1b212a; --ink: #e6eaf0; --soft: #9aa5b4;
  --line: #313a47; --wash: #1d2e47; --bad: #ff8a80; --c0: #5ea2f5; --c4: #a98bf0; --c5: #cbb22e } }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1120px; padding: 20px 14px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 26px } h2 { margin: 0 0 8px; font-size: 16px }
p { margin: 4px 0 } small, dt, header p { color: var(--soft) }
code, pre, .verdict { font-family: ui-monospace, monospace; font-size: 14px }
section { min-width: 0; margin-top: 14px; padding: 14px; background: var(--card); border: 1px solid var(--line);
  border-radius: 8px }
.verdict { margin-top: 14px; padding: 10px 14px; background: var(--wash); border-left: 4px solid var(--c0);
  white-space: pre-line }
.bad { color: var(--bad); border-color: var(--bad); font-weight: 600 }
.pair { display: grid; column-gap: 14px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)) }
.scroll { overflow: auto; max-height: 445px; margin-bottom: 8px }
table { width: 100%; border-collapse: collapse; font-size: 13.5px; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; text-align: left; white-space: nowrap; border-bottom: 1px solid var(--line) }
th { position: sticky; top: 0; background: var(--card) } .figure { text-align: right }
tbody tr:hover { background: var(--wash) }
th button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer }
[aria-sort=ascending] button::after { content: ' \25b4' } [aria-sort=descending] button::after { content: ' \25be' }
svg { display: block; width: 100%; max-width: 560px; margin: auto }
svg text { fill: var(--soft); font-size: 12px } svg line { stroke: var(--line) }
svg text.name { fill: currentColor; stroke: none; font-size: 11px }
@media (max-width: 480px) { svg text { font-size: 14px } th, td { padding: 4px 5px; font-size: 12px } }
.legend { display: flex; flex-wrap: wrap; gap: 0 14px; justify-content: center; font-size: 13px }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 50%; background: currentColor }
.steps nav { display: flex; gap: 8px } .steps input { flex: 1; min-width: 0 } .steps button { padding: 6px 12px }
figure { margin: 10px 0 } pre { margin: 4px 0; max-height: 60vh; overflow: auto; font-size: 16px; line-height: 1.25 }
dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: 3px 16px; margin: 0 } dd { margin: 0 }
summary { margin-top: 14px; font-weight: 600; cursor: pointer }
)";

// Cells without a number sort after those that have one. Without this script the page shows every step at once.
constexpr std::string_view script = R"(
for (const head of document.querySelectorAll('th')) head.onclick = () => {
  const body = head.closest('table').tBodies[0], sign = head.ariaSort === 'ascending' ? -1 : 1;
  const cell = row => row.cells[head.cellIndex], lacks = row => cell(row).dataset.number === undefined;
  for (const other of head.parentNode.cells) other.ariaSort = null;
  head.ariaSort = sign > 0 ? 'ascending' : 'descending';
  body.append(...[...body.rows].sort((a, b) => lacks(a) - lacks(b) ||
    sign * (lacks(a) ? cell(a).textContent.localeCompare(cell(b).textContent)
                     : cell(a).dataset.number - cell(b).dataset.number)));
};
for (const steps of document.querySelectorAll('.steps')) {
  const [back, slider, next] = steps.querySelector('nav').children, figures = steps.querySelectorAll('figure');
  slider.oninput = () => figures.forEach((figure, i) => { figure.hidden = i !== slider.valueAsNumber; });
  back.onclick = () => { slider.stepDown(); slider.oninput(); };
  next.onclick = () => { slider.stepUp(); slider.oninput(); };
  slider.oninput();
}
)";

}  // namespace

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

std::string page(std::string_view title, std::string_view body) {
  return fmt::format(
      "<!doctype html>\n<html lang=en><head><meta charset=utf-8>\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=Content-Security-Policy "
      "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<title>{}</title>\n<style>{}</style></head>\n<body>{}<script>{}</script></body></html>\n",
      escaped(title), style, body, script);
}

}  // namespace wend::cli::html
