#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "commands.hpp"
#include "compare/comparison.hpp"
#include "compare/encoding_profile.hpp"
#include "compare/message.hpp"
#include "output/console.hpp"
#include "output/result.hpp"
#include "output/text.hpp"
#include "wend/solve/plan.hpp"

namespace wend::cli {
namespace {

struct Measured {
  std::string name;
  Profile profile;
  std::string error;
  Fate fate;
};

/// A quantity between two bounds; the upper is infinite if there is none.
struct Range {
  double least, most;
  bool is_exact() const { return least == most; }
};

std::string in_large_bytes(double bytes) {
  return bytes < 0x1p63 ? in_bytes(static_cast<std::uint64_t>(bytes)) : fmt::format("{:.2g} B", bytes);
}

std::string range_text(const Range& range, auto write) {
  if (std::isinf(range.most)) return "over " + write(range.least);
  return write(range.least) == write(range.most) ? write(range.least) : write(range.least) + " to " + write(range.most);
}

Measured measure(const Task& task, const detail::NamedEncoding& encoding, const Allowance& allowance) {
  show_activity("sampling " + encoding.name);
  const SampleLimits limits{task.invocation.sample, task.options.max_states, allowance.bytes, allowance.seconds};
  const Ending ending = isolate(
      allowance, [&] { return pack(profile_of(task.instance, encoding.encoding, task.options.distinct, limits)); });
  Measured measured{encoding.name, {}, ending.fate == Fate::returned ? "" : ending.text, ending.fate};
  if (std::string_view message = ending.text; ending.fate == Fate::returned) unpack(message, measured.profile);
  if (!measured.profile.round_trips) measured.error = "decoding a key and encoding it again gives another key";
  return measured;
}

/// How many states can be reached: from a whole sample, or else from exploring for as long as is allowed.
Range count_reachable(const Task& task, const Profile& first, const Allowance& allowance) {
  const auto sampled = static_cast<double>(first.sampled);
  if (first.is_whole) return {sampled, sampled};
  show_activity("counting the states");
  detail::Request request{.job = Job::explore, .options = task.options};
  request.options.encoding = "";
  request.options.max_memory = allowance.bytes;
  request.options.timeout = std::chrono::duration<double>(allowance.seconds);
  const detail::Outcome outcome = measure_search(task.instance, request, allowance).outcome;
  double found = 0;
  for (const std::uint64_t layer : outcome.layers) found += static_cast<double>(layer);
  if (outcome.status == Status::solved) return {found, found};
  const std::uint64_t ranks = task.instance.encoding_facts().ranks;
  return {std::max(found, sampled), ranks != 0 ? static_cast<double>(ranks) : INFINITY};
}

/// To remember every state: hashed, at a word each or more, or if that is less in a table of two bits a rank.
Range full_memory(const Profile& profile, const Range& reachable) {
  const double each = std::max(8.0, static_cast<double>(profile.store_bytes) / static_cast<double>(profile.sampled));
  const double table = profile.ranks != 0 ? std::ceil(static_cast<double>(profile.ranks) / 4) : INFINITY;
  return {std::min(each * reachable.least, table), std::min(each * reachable.most, table)};
}

std::string as_text(const Task& task, const std::vector<Measured>& all, const Range& reachable) {
  const auto tenths = [](double number) { return fmt::format("{:.{}f}", number, number < 100 ? 1 : 0); };
  const Range least_bits{std::log2(reachable.least), std::log2(reachable.most)};
  Table table{{{"encoding", false},
               {"bits"},
               {"x least"},
               {"encode"},
               {"decode"},
               {"hash"},
               {"look up"},
               {"probes"},
               {"longest"},
               {"reachable"},
               {"full search"}}};
  std::string errors;
  std::uint64_t sampled = 0;
  for (const auto& [name, profile, error, fate] : all) {
    if (!error.empty()) {
      errors += fmt::format("{}: {}\n", name, error);
      continue;
    }
    sampled = std::max(sampled, profile.sampled);
    const double share = profile.index_space > 0 ? 100 * reachable.least / profile.index_space : 0;
    table.rows.push_back(
        {{name},
         {fmt::format("{:.5g}", std::round(profile.bits * 10) / 10)},
         {least_bits.is_exact() && least_bits.least > 0 ? tenths(profile.bits / least_bits.least) : ""},
         {tenths(profile.encode_ns) + " ns"},
         {tenths(profile.decode_ns) + " ns"},
         {tenths(profile.hash_ns) + " ns"},
         {tenths(profile.lookup_ns) + " ns"},
         {fmt::format("{:.2f}", profile.mean_probes)},
         {std::to_string(profile.longest_probes)},
         {share > 0 ? fmt::format("{}{:.3g}%", reachable.is_exact() ? "" : "over ", share) : ""},
         {range_text(full_memory(profile, reachable), in_large_bytes)}});
  }
  table.drop_empty_columns();
  return fmt::format(
      "{}{}{}\n\nreachable states: {}\nleast bits a state: {}\nstates sampled: {}\n\n{}{}", task.index == 0 ? "" : "\n",
      task.plugin->name, task.loaded.text.empty() ? "" : ": " + task.loaded.text,
      range_text(reachable, [](double n) { return grouped(static_cast<std::uint64_t>(n)); }),
      range_text(least_bits, tenths), grouped(sampled), table.text(), errors.empty() ? "" : '\n' + errors);
}

std::string as_json(const Task& task, const Measured& measured, const Range& reachable) {
  const Profile& profile = measured.profile;
  json::Object object = json_about(task);
  object.whole("instance", task.index + 1).text("encoding", measured.name);
  if (!measured.error.empty()) return object.text("error", measured.error).line();
  object.whole("sampled", profile.sampled).whole("reachable", static_cast<std::uint64_t>(reachable.least));
  object.flag("exact", reachable.is_exact()).real("bits", profile.bits).real("least_bits", std::log2(reachable.least));
  object.real("encode_ns", profile.encode_ns).real("decode_ns", profile.decode_ns).real("hash_ns", profile.hash_ns);
  object.real("lookup_ns", profile.lookup_ns).real("mean_probes", profile.mean_probes);
  object.whole("longest_probes", profile.longest_probes).real("reachable_share", reachable.least / profile.index_space);
  const Range memory = full_memory(profile, reachable);
  return object.real("full_search_bytes", memory.least).real("full_search_bytes_at_most", memory.most).line();
}

/// Shares the limits of one instance among its tasks, which run one after another.
class Shares {
 public:
  explicit Shares(const Options& options) : timeout_(options.timeout), bytes_(bytes_allowed(options)) {}

  /// For the first of `tasks` that are left. It has `usual_seconds` where there is no limit on time.
  Allowance next(std::size_t tasks, double usual_seconds) const {
    if (!timeout_) return {usual_seconds, bytes_};
    const auto left = *timeout_ - (std::chrono::steady_clock::now() - began_);
    return {std::max(0.0, std::chrono::duration<double>(left).count()) / static_cast<double>(tasks), bytes_};
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<std::chrono::duration<double>> timeout_;
  std::uint64_t bytes_;
};

[[noreturn]] void give_up(const Measured& first) {
  if (first.fate == Fate::hung) throw detail::LimitReached{Limit::time};
  if (first.fate == Fate::outgrew) throw detail::LimitReached{Limit::memory};
  throw Error("no encoding could be measured: " + first.error);
}

Answer survey(const Task& task) {
  const Options& options = task.options;
  const Shares shares(options);
  if (options.distinct && !task.instance.traits().has(Hook::canonical))
    throw NotApplicable("--distinct needs a symmetry; add `canonical`");
  // Every puzzle can be explored, by one strategy, so this is a choice for each encoding that applies.
  const std::string explorer = detail::plan(task.instance, {.job = Job::explore}).strategy->about.name;
  const detail::Lineup lineup =
      line_up(task.instance, Job::explore, {.strategy = explorer, .encoding = options.encoding});
  std::vector<Measured> all;
  for (const detail::NamedEncoding& encoding : detail::encodings(task.instance)) {
    if (std::ranges::count(lineup.choices, encoding.name, &Choice::encoding) == 0 || detail::interrupted()) continue;
    const Allowance allowance = shares.next(lineup.choices.size() - all.size() + 1, 10);
    if (allowance.seconds > 0)
      all.push_back(measure(task, encoding, allowance));
    else
      all.push_back({encoding.name, {}, "no time was left for it", Fate::hung});
  }
  const auto sound = std::find_if(all.begin(), all.end(), [](const Measured& one) { return one.error.empty(); });
  if (sound == all.end() && detail::interrupted()) return {};
  if (sound == all.end()) give_up(all[0]);
  const Profile first = sound->profile;
  const Range reachable = count_reachable(task, first, shares.next(1, 2));
  for (Measured& one : all) {
    if (one.error.empty() && first.is_whole && one.profile.is_whole && one.profile.sampled != first.sampled)
      one.error = fmt::format("it reaches {} states, where {} reaches {}", grouped(one.profile.sampled), sound->name,
                              grouped(first.sampled));
  }

  if (task.invocation.format == Format::text) return {as_text(task, all, reachable) + omissions_text(lineup.omissions)};
  Answer answer;
  for (const Measured& one : all) {
    const std::string bits = one.error.empty() ? fmt::format("{:.6g}", one.profile.bits) : "invalid";
    answer.out += task.invocation.format == Format::json
                      ? as_json(task, one, reachable)
                      : fmt::format("{}={}{}", one.name, bits, &one == &all.back() ? '\n' : ' ');
  }
  return answer;
}

Exit encodings(const Invocation& invocation) {
  note_own_threads();
  return for_each_instance(invocation, Order::one_by_one, [](const Task& task) { return survey(task); });
}

}  // namespace

Command encodings_command(Invocation& to) {
  return Command(to, "encodings", encodings, "The size and speed of each encoding",
                 "  wend encodings sliding-tiles '1 2 3 4 5 6 7 8 0'")
      .instances()
      .format()
      .text("--encoding", "LIST", "Only these, with commas between", to.options.encoding)
      .limits()
      .distinct()
      .value("--sample", "N", "How many states to measure; by default 200k",
             [&to](const std::string& n) { to.sample = parse_count(n, "--sample", 1, 1'000'000'000); });
}

}  // namespace wend::cli
