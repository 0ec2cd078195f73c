#include <fmt/format.h>

#include "commands.hpp"
#include "invocation.hpp"
#include "output/result.hpp"
#include "output/text.hpp"
#include "wend/table/whole_table.hpp"

namespace wend::cli {
namespace {

using Tallies = std::vector<detail::WholeTable::Tally>;

/// How many states lie at each whole cost from a goal. None if the costs are too sparse for such a list.
std::optional<std::vector<std::uint64_t>> layers_of(const Tallies& tallies) {
  std::vector<std::uint64_t> layers;
  for (const detail::WholeTable::Tally& tally : tallies) {
    if (!tally.value) break;
    const std::int64_t* const cost = std::get_if<std::int64_t>(&*tally.value);
    if (cost == nullptr || static_cast<std::uint64_t>(*cost) > 100'000 + 16 * tallies.size()) return std::nullopt;
    layers.resize(static_cast<std::size_t>(*cost));
    layers.push_back(tally.states);
  }
  return layers;
}

std::string tallies_json(const Task& task, const detail::Outcome& outcome, const detail::WholeTable& table) {
  const Tallies tallies = table.tallies();
  json::Object object = result_json(task, Job::count, outcome);
  if (const auto layers = table.holds_costs() && task.instance.decimals() == 0 ? layers_of(tallies) : std::nullopt)
    object.wholes("layers", *layers);
  object.raw("values", json::array(tallies, [&](const detail::WholeTable::Tally& tally) {
               json::Object row;
               row.raw("value", tally.value ? amount_text(task.instance, *tally.value) : "null");
               row.whole("states", tally.states);
               if (tally.farthest) row.whole("farthest", *tally.farthest);
               return row.str();
             }));
  return object.whole("bits", table.bits_per_entry()).line();
}

std::string tallies_text(const Task& task, const detail::Outcome& outcome, const detail::WholeTable& table) {
  // Nearly every state may have an expected value of its own.
  constexpr std::size_t most_expected_values = 40;
  const detail::Traits& traits = task.instance.traits();
  const bool is_game = traits.kind == detail::Kind::game && !traits.has_chance;
  const Tallies tallies = table.tallies();
  std::string text = fmt::format("{:>8}  {:>12}{}\n", "value", "states", is_game ? "  farthest" : "");
  for (std::size_t row = 0; row < tallies.size(); ++row) {
    if (traits.has_chance && row == most_expected_values / 2 && tallies.size() > most_expected_values) {
      text += fmt::format("{:>8}  ({} more values)\n", "...", grouped(tallies.size() - most_expected_values));
      row = tallies.size() - most_expected_values / 2;
    }
    const detail::WholeTable::Tally& tally = tallies[row];
    text += fmt::format("{:>8}  {:>12}", tally.value ? amount_text(task.instance, *tally.value) : "none", tally.states);
    text += tally.farthest ? fmt::format("  {:>8}\n", *tally.farthest) : "\n";
  }
  return text + fmt::format("states: {}\ntable, {}: {} bits an entry, {}, {}\n", outcome.count, outcome.encoding,
                            table.bits_per_entry(), in_bytes(outcome.stats.peak_bytes), in_time(outcome.stats.seconds));
}

Answer make_table(const Task& task) {
  const std::string& path = task.invocation.table_output;
  if (!path.empty() && task.index != 0)
    throw Error("--output holds the table of one instance, and this is a further one");
  detail::Outcome outcome;
  const auto table = detail::tabulate(task.instance, request_for(task, Job::solve), outcome, path);
  if (!table || task.invocation.format == Format::judge) return result_answer(task, Job::count, outcome);
  if (task.invocation.format == Format::json) return {tallies_json(task, outcome, *table)};
  return {(task.index == 0 ? "" : "\n") + heading_text(task) + tallies_text(task, outcome, *table)};
}

Exit make_tables(const Invocation& invocation) {
  if (!invocation.table_output.empty()) require_output(invocation, invocation.table_output, detail::table_output);
  return for_each_instance(invocation, Order::one_by_one, [](const Task& task) { return make_table(task); });
}

}  // namespace

Command table_command(Invocation& to) {
  return Command(to, "table", make_tables, "Value every state once, and save the table for solve and play",
                 "  wend table sliding-tiles '1 2 3 4 5 6 7 8 0' --output eight.table\n"
                 "  wend solve sliding-tiles '8 6 7 2 5 4 3 0 1' --table eight.table")
      .instances()
      .format()
      .limits()
      .cpu_timeout()
      .distinct()
      .text("--encoding", "NAME", "The keys to index it by; by default the most compact", to.options.encoding)
      .text("--output", "FILE", "Where to save the table", to.table_output);
}

}  // namespace wend::cli
