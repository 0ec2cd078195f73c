#include "standings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "../figures.hpp"

namespace wend::cli {
namespace {

/// A few repeats can agree by luck, and a time that was taken once says nothing of its own noise.
double noise(const Row& row) { return row.spread ? std::max(*row.spread, 0.02 * row.seconds) : 0.05 * row.seconds; }

}  // namespace

std::optional<double> Row::bytes_a_state() const {
  if (stored == 0) return std::nullopt;
  return static_cast<double>(table_bytes) / static_cast<double>(stored);
}

std::optional<double> spread_of(std::vector<double> times) {
  if (times.size() < 2) return std::nullopt;
  std::sort(times.begin(), times.end());
  const std::size_t dropped = times.size() >= 5 ? 1 : 0;
  return (times[times.size() - 1 - dropped] - times[dropped]) / 2;
}

bool outranks(const Row& a, const Row& b) {
  return a.answered != b.answered ? a.answered > b.answered : a.seconds < b.seconds;
}

void rank(Row& row, const Row& best) {
  if (row.answered == 0 || row.answered != best.answered) return;
  row.ratio = best.seconds > 0 ? row.seconds / best.seconds : 1;
  row.ties = row.seconds - noise(row) <= best.seconds + noise(best);
}

void add_to_totals(std::vector<Row>& totals, const Row& row) {
  auto total = std::find_if(totals.begin(), totals.end(), [&](const Row& other) { return other.choice == row.choice; });
  if (total == totals.end()) total = totals.insert(total, {.choice = row.choice, .attempted = 0, .spread = 0});
  total->attempted += row.attempted, total->answered += row.answered, total->defaults += row.defaults;
  total->seconds += row.seconds;
  total->spread = total->spread && row.spread ? std::optional(*total->spread + *row.spread) : std::nullopt;
  // Tables are kept from one instance to the next, so they are paid for once.
  total->setup_seconds = std::max(total->setup_seconds, row.setup_seconds);
  total->expanded += row.expanded, total->stored += row.stored, total->table_bytes += row.table_bytes;
  total->resident_bytes = std::max(total->resident_bytes, row.resident_bytes);
}

std::string advice(const std::vector<Row>& rows) {
  if (rows.empty() || rows[0].answered == 0) return "No run finished; try a larger --timeout or --max-memory.";
  const auto usual = std::find_if(rows.begin(), rows.end(), [](const Row& row) { return row.is_default(); });
  const bool knows_default = usual != rows.end();
  const Row& chosen = knows_default && usual->ties ? *usual : rows[0];
  std::string text;
  if (knows_default && usual->ties)
    text = usual == rows.begin() ? "The default is the fastest. " : "The default ties with the fastest. ";
  else if (knows_default && usual->ratio)
    text = fmt::format("The default takes {:.2f} times as long as the fastest. ", *usual->ratio);
  if (chosen.setup_seconds > chosen.seconds) text += fmt::format("Set-up adds {}. ", in_time(chosen.setup_seconds));
  if (!text.empty()) text.back() = '\n';
  return text + "Use: " + chosen.choice.flags();
}

}  // namespace wend::cli
