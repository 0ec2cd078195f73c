#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "output/latex.hpp"
#include "summary.hpp"

namespace wend::cli {
namespace {

Table table_of_means(const Rows& rows, const Setting& setting) {
  return table_of(rows, "solved", setting.times_by_cpu());
}

std::set<std::string> counter_names(const Rows& rows) {
  std::set<std::string> names;
  for (const Row& row : rows)
    for (const auto& [name, count] : row.counters) names.insert(name);
  return names;
}

std::optional<double> counter_of(const Row& row, const std::string& name) {
  return row.counters.contains(name) ? std::optional(row.counters.at(name)) : std::nullopt;
}

/// A paper's column has one unit, and as many decimals throughout as give its least figure three digits.
void put_times_in_one_unit(Table& table) {
  const auto column = std::ranges::find(table.columns, "time", &Table::Column::name);
  if (column == table.columns.end()) return;
  const auto at = static_cast<std::size_t>(column - table.columns.begin());
  double least = INFINITY;
  for (const auto& row : table.rows) least = std::min(least, row[at].number.value_or(least));
  const double scale = least < 0.1 ? 1000 : 1;
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(least * scale))));
  column->name = least < 0.1 ? "time (ms)" : "time (s)";
  for (auto& row : table.rows)
    if (row[at].number) row[at].text = fmt::format("{:.{}f}", *row[at].number * scale, decimals);
}

using Fields = std::vector<std::pair<std::string, std::string>>;

Fields fields_of(const Summary& summary, const std::vector<Summary::Folder>& folders, const Row& row) {
  const Setting& setting = summary.setting();
  const auto mean = [&](double figure) { return row.seconds > 0 ? real_or_empty(figure) : ""; };
  Fields fields{{"puzzle", setting.puzzle},
                {"rules", setting.rules},
                {"setting", "with " + setting.flags()},
                {"strategy", row.choice.strategy},
                {"encoding", row.choice.encoding},
                {"heuristic", row.choice.heuristic},
                {"instances", std::to_string(summary.instances().size())},
                {"attempted", std::to_string(row.attempted)},
                {"solved", std::to_string(row.answered)},
                {"common", std::to_string(summary.common())},
                {"clock", setting.times_by_cpu() ? "cpu" : "wall"},
                {"seconds", mean(row.seconds)},
                {"expanded", mean(row.expanded)},
                {"generated", mean(row.generated)},
                {"resident_bytes", mean(row.resident_bytes)},
                {"setup_seconds", real_or_empty(row.setup_seconds)},
                {"cost_ratio", real_or_empty(row.cost_ratio())}};
  for (const Summary::Folder& folder : folders) {
    const Row total = folder.total_of(row.choice);
    fields.emplace_back("solved:" + folder.name, total.attempted == 0 ? "" : std::to_string(total.answered));
  }
  for (const auto& [name, count] : row.counters) fields.emplace_back("counter:" + name, real_or_empty(count));
  return fields;
}

}  // namespace

Table means_table(const Summary& summary) {
  return table_of_means(summary.shown(), summary.setting()).without({"stored", "B/state"});
}

Table folders_table(const Summary& summary) {
  const std::vector<Summary::Folder> folders = summary.folders();
  if (folders.empty()) return {};
  Table table{{{"", false}}};
  for (const Row& row : summary.shown()) table.columns.push_back({summary.name_of(row.choice)});
  for (const Summary::Folder& folder : folders) {
    auto& line = table.rows.emplace_back(1, Table::Cell{fmt::format("{} ({})", folder.name, folder.instances.size())});
    for (const Row& row : summary.shown()) {
      const Row total = folder.total_of(row.choice);
      const std::string of =
          total.attempted < folder.instances.size() ? fmt::format(" of {} run", total.attempted) : "";
      line.push_back({std::to_string(total.answered) + of, static_cast<double>(total.answered)});
    }
  }
  // A page is longer than it is wide.
  return summary.shown().size() > folders.size() ? table.transposed() : table;
}

EncodingsTable encodings_table(const Summary& summary) {
  if (summary.shown().size() == summary.rows().size()) return {};
  const Rows rows = encodings_of_best(summary.rows());
  const Choice searcher{rows[0].choice.strategy, "", rows[0].choice.heuristic};
  return {"The encodings, under " + searcher.label(),
          table_of_means(rows, summary.setting())
              .without({"strategy", "heuristic", "÷ best", "set-up", "expanded", "generated", "stored", "counters"})};
}

std::string means_text(const Summary& summary) {
  const Table folders = folders_table(summary);
  return fmt::format("Summary of {}\n\n{}\n{}\n{}", counted(summary.instances().size(), "instance"),
                     means_table(summary).text(), fmt::join(summary.remarks(), "\n"),
                     folders.rows.empty() ? "" : "\nSolved, by folder\n\n" + folders.text());
}

std::string encodings_text(const Summary& summary) {
  const auto [heading, table] = encodings_table(summary);
  if (table.rows.empty()) return {};
  const auto usual = std::ranges::find_if(summary.rows(), &Row::is_default);
  return fmt::format("\n{}\n\n{}\nEach strategy is shown with its best encoding; --all-rows shows all {} rows.{}\n",
                     heading, table.text(), summary.rows().size(),
                     usual == summary.rows().end() ? "" : " The default is " + usual->choice.label() + '.');
}

std::string as_latex(const Summary& summary) {
  Table means =
      means_table(summary).without({"encoding", "heuristic", "spread", "ratio", "set-up", "memory", "", "counters"});
  for (std::size_t i = 0; i < means.rows.size(); ++i) means.rows[i][0] = {summary.name_of(summary.shown()[i].choice)};
  put_times_in_one_unit(means);
  for (const std::string& name : counter_names(summary.shown())) {
    means.columns.push_back({name});
    for (std::size_t i = 0; i < means.rows.size(); ++i) {
      const std::optional<double> count = counter_of(summary.shown()[i], name);
      means.rows[i].push_back({count ? grouped(nearest_count(*count)) : ""});
    }
  }
  std::string text;
  for (const std::string& remark : summary.remarks()) text += latex::comment(remark);
  const Table folders = folders_table(summary);
  if (folders.rows.empty()) return text + latex::table(means);
  return text + latex::table(means) + "\n\\medskip\n" + latex::comment("Solved, by folder.") + latex::table(folders);
}

std::string as_csv(const std::vector<Summary>& summaries) {
  std::vector<Fields> lines;
  std::vector<std::string> heading;
  for (const Summary& summary : summaries) {
    const std::vector<Summary::Folder> folders = summary.folders();
    for (const Row& row : summary.rows())
      for (const auto& [name, value] : lines.emplace_back(fields_of(summary, folders, row)))
        if (std::ranges::count(heading, name) == 0) heading.push_back(name);
  }
  std::string text = csv_line(heading);
  for (const Fields& fields : lines) {
    std::map<std::string, std::string> by_name(fields.begin(), fields.end());
    std::vector<std::string> cells;
    for (const std::string& name : heading) cells.push_back(by_name[name]);
    text += csv_line(cells);
  }
  return text;
}

}  // namespace wend::cli
