#include "standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wend::cli {
namespace {

/// A few repeats can agree by luck, and a time that was taken once says nothing of its own noise. A wide
/// spread comes of slow repeats, and is no sign that the row could be much faster.
double noise(const Row& row) {
  return row.spread ? std::clamp(*row.spread, 0.02 * row.seconds, row.seconds / 3) : 0.05 * row.seconds;
}

bool are_kin(const Row& a, const Row& b) {
  return a.choice.strategy == b.choice.strategy && a.choice.heuristic == b.choice.heuristic;
}

std::string advice_among(const Rows& rows, const char* fastest) {
  const auto usual = std::find_if(rows.begin(), rows.end(), [](const Row& row) { return row.is_default(); });
  const bool knows_default = usual != rows.end();
  const Row& chosen = knows_default && usual->ties ? *usual : rows[0];
  std::string text;
  if (knows_default && usual->ties)
    text = fmt::format("The default {} {}. ", usual == rows.begin() ? "is" : "ties with", fastest);
  else if (knows_default && usual->ratio)
    text = fmt::format("The default takes {:.2f} times as long as {}. ", *usual->ratio, fastest);
  if (chosen.setup_seconds > chosen.seconds) text += fmt::format("Set-up adds {}. ", in_time(chosen.setup_seconds));
  if (!text.empty()) text.back() = '\n';
  return text + "Use: " + chosen.choice.flags();
}

}  // namespace

std::optional<double> Row::bytes_a_state() const {
  if (stored == 0) return std::nullopt;
  return table_bytes / stored;
}

std::optional<double> Row::cost_ratio() const {
  if (rated == 0) return std::nullopt;
  return cost_ratios / static_cast<double>(rated);
}

bool differ_in_quality(const Rows& rows) {
  return std::ranges::any_of(rows,
                             [](const Row& row) { return !row.choice.exact || row.cost_ratio().value_or(1) != 1; });
}

bool solves_better(const Row& a, const Row& b) {
  if (a.rated != b.rated) return a.rated > b.rated;
  return std::abs(a.cost_ratio().value_or(1) - 1) < std::abs(b.cost_ratio().value_or(1) - 1);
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
  if (row.answered == 0 || row.answered != best.answered || best.seconds == 0) return;
  row.ratio = row.seconds / best.seconds;
  row.ties = row.seconds - noise(row) <= best.seconds + noise(best);
}

Rows best_encodings(const Rows& rows) {
  Rows best;
  for (const Row& row : rows)
    if (std::ranges::none_of(best, [&](const Row& other) { return are_kin(row, other); })) best.push_back(row);
  return best;
}

Rows encodings_of_best(const Rows& rows) {
  const auto best = std::ranges::find_if(rows, [](const Row& row) { return !row.choice.encoding.empty(); });
  Rows kin;
  std::copy_if(best, rows.end(), std::back_inserter(kin), [&](const Row& row) { return are_kin(row, *best); });
  for (Row& row : kin) rank(row, *best);
  return kin;
}

std::string advice(const Rows& rows) {
  Rows proofs;
  std::ranges::copy_if(rows, std::back_inserter(proofs), &Row::is_proof);
  if (!proofs.empty()) {
    for (Row& row : proofs) rank(row, proofs[0]);
    const bool are_all_exact = std::ranges::all_of(rows, [](const Row& row) { return row.choice.exact; });
    return advice_among(proofs, are_all_exact ? "the fastest" : "the fastest exact strategy");
  }
  const auto best = std::ranges::min_element(rows, solves_better);
  if (best == rows.end() || (best->answered == 0 && best->rated == 0))
    return "No run finished; try a larger --timeout or --max-memory.";
  const bool has_exact = std::ranges::any_of(rows, [](const Row& row) { return row.choice.exact; });
  return fmt::format("{}This is the fastest way to the best solutions found.\nUse: {}",
                     has_exact ? "No exact run finished. " : "", best->choice.flags());
}

}  // namespace wend::cli
