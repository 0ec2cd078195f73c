#include "encoding_survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "message.hpp"
#include "output/console.hpp"
#include "output/result.hpp"
#include "standings.hpp"
#include "wend/solve/plan.hpp"

namespace wend::cli {
namespace {

/// How many states can be reached: from a whole sample, or else from exploring for as long as is allowed.
Range count_reachable(const Task& task, const Profile& first, const Allowance& allowance) {
  const auto sampled = static_cast<double>(first.sampled);
  if (first.is_whole) return {sampled, sampled};
  show_activity("counting the states");
  detail::Request request = request_to_measure(task, {}, Job::explore, allowance.bytes);
  request.options.timeout = std::chrono::duration<double>(allowance.seconds);
  const detail::Outcome outcome = measure_search(task.instance, request, allowance).outcome;
  double found = 0;
  for (const std::uint64_t layer : outcome.layers) found += static_cast<double>(layer);
  if (outcome.status == Status::solved) return {found, found};
  const std::uint64_t ranks = task.instance.encoding_facts().ranks;
  return {std::max(found, sampled), ranks != 0 ? static_cast<double>(ranks) : INFINITY};
}

/// Shares the limits of one instance among its tasks, which run one after another.
class Shares {
 public:
  explicit Shares(const Options& options) : timeout_(options.timeout), bytes_(bytes_allowed(options)) {}

  double spent() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count(); }
  double left() const { return timeout_ ? std::max(0.0, timeout_->count() - spent()) : INFINITY; }
  /// For the first of `tasks` that are left. It has `usual_seconds` where there is no limit on time.
  Allowance next(std::size_t tasks, double usual_seconds) const {
    return {timeout_ ? left() / static_cast<double>(tasks) : usual_seconds, bytes_};
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<std::chrono::duration<double>> timeout_;
  std::uint64_t bytes_;
};

bool is_sound(const SurveyedEncoding& one) { return one.error.empty(); }

/// Each measurement has a process of its own, so that the luck of a layout in memory shows in the spread.
class Surveyor {
 public:
  explicit Surveyor(const Task& task) : task_(task), shares_(task.options) {}

  Survey run() {
    line_up_encodings();
    for_each_sound(2, [&](SurveyedEncoding& one, const Allowance& allowance) { sample(one, allowance); });
    const auto first = std::ranges::find_if(all(), is_sound);
    if (detail::interrupted()) return {};
    if (first == all().end()) give_up(all()[0]);
    require_same_states(*first);
    plan_search();
    for_each_sound(1, [&](SurveyedEncoding& one, const Allowance& allowance) { search(one, allowance); });
    repeat_in_turns();
    survey_.reachable = count_reachable(task_, first->profile, shares_.next(1, 2));
    return std::move(survey_);
  }

 private:
  std::vector<SurveyedEncoding>& all() { return survey_.encodings; }

  void line_up_encodings() {
    const Options& options = task_.options;
    if (options.distinct && !task_.instance.traits().has(Hook::canonical))
      throw NotApplicable("--distinct needs a symmetry; add `canonical`");
    // Every puzzle can be explored, by one strategy, so this is a choice for each encoding that applies.
    const std::string explorer = detail::plan(task_.instance, {.job = Job::explore}).strategy->about.name;
    const detail::Lineup lineup =
        line_up(task_.instance, Job::explore, {.strategy = explorer, .encoding = options.encoding});
    survey_.omissions = lineup.omissions;
    for (const Choice& choice : lineup.choices) all().push_back({choice.encoding});
    const bool solves = !options.strategy.empty();
    request_ = request_to_measure(task_, {solves ? options.strategy : explorer, "", options.heuristic},
                                  solves ? Job::solve : Job::explore, bytes_allowed(options));
    request_.options.threads = std::max(options.threads, 1U);
    if (!solves && !options.heuristic.empty()) throw Error("--heuristic needs --strategy");
    if (solves && !detail::plan(task_.instance, request_).strategy->about.uses_encoding())
      throw NotApplicable(options.strategy + " stores no states, so encodings make no difference to it");
  }

  /// `passes` over the encodings are left, this one included, and then the count.
  void for_each_sound(std::size_t passes, auto measure) {
    std::size_t tasks = passes * all().size() + 1;
    for (SurveyedEncoding& one : all()) {
      const Allowance allowance = shares_.next(tasks--, 10);
      if (is_sound(one) && !detail::interrupted()) measure(one, allowance);
    }
  }

  void sample(SurveyedEncoding& one, const Allowance& allowance) const {
    show_activity("sampling " + one.name);
    const bool is_first = one.lookup_ns.rounds.empty();
    const auto named = detail::encodings(task_.instance);
    const detail::Encoding encoding = std::ranges::find(named, one.name, &detail::NamedEncoding::name)->encoding;
    const SampleLimits limits{is_first ? task_.invocation.sample : one.profile.sampled, task_.options.max_states,
                              allowance.bytes, allowance.seconds};
    const auto work = [&] { return pack(profile_of(task_.instance, encoding, task_.options.distinct, limits)); };
    const Ending ending =
        allowance.seconds > 0 ? isolate(allowance, work) : Ending{Fate::hung, "no time was left for it", {}, 0};
    if (ending.fate != Fate::returned) {
      if (is_first || ending.fate != Fate::hung) std::tie(one.fate, one.error) = std::tie(ending.fate, ending.text);
      return;
    }
    Profile profile;
    std::string_view message = ending.text;
    unpack(message, profile);
    if (!profile.round_trips) one.error = "decoding a key and encoding it again gives another key";
    if (is_first) one.profile = profile;
    // Look-ups among fewer states would be quicker.
    if (profile.sampled != one.profile.sampled) return;
    one.encode_ns.rounds.push_back(profile.encode_ns);
    one.decode_ns.rounds.push_back(profile.decode_ns);
    one.hash_ns.rounds.push_back(profile.hash_ns);
    one.lookup_ns.rounds.push_back(profile.lookup_ns);
  }

  [[noreturn]] static void give_up(const SurveyedEncoding& first) {
    if (first.fate == Fate::hung) throw detail::LimitReached{Limit::time};
    if (first.fate == Fate::outgrew) throw detail::LimitReached{Limit::memory};
    throw Error("no encoding could be measured: " + first.error);
  }

  void require_same_states(const SurveyedEncoding& first) {
    for (SurveyedEncoding& one : all()) {
      if (!is_sound(one) || !first.profile.is_whole || !one.profile.is_whole ||
          one.profile.sampled == first.profile.sampled)
        continue;
      one.error = fmt::format("it reaches {} states, where {} reaches {}", grouped(one.profile.sampled), first.name,
                              grouped(first.profile.sampled));
    }
  }

  /// An exploration goes as far under every encoding: to the end if the sample did, and else some way past it.
  void plan_search() {
    Options& options = request_.options;
    for (const SurveyedEncoding& one : all()) {
      if (request_.job != Job::explore || !is_sound(one) || one.profile.is_whole) continue;
      const std::uint64_t sampled = one.profile.sampled;
      const std::uint64_t states = sampled < task_.invocation.sample ? sampled : 10 * sampled;
      options.max_states = std::min(options.max_states.value_or(states), states);
    }
    survey_.search = request_.job == Job::solve ? options.strategy + " solves the instance"
                                                : options.strategy + " explores every state";
    if (options.max_states)
      survey_.search += fmt::format(", or stops when it has generated {}", grouped(*options.max_states));
  }

  void search(SurveyedEncoding& one, const Allowance& allowance) const {
    if (!one.search_error.empty()) return;
    show_activity("searching with " + one.name);
    detail::Request request = request_;
    request.options.encoding = one.name;
    const Measurement measured = measure_search(task_.instance, request, allowance);
    const detail::Outcome& outcome = measured.outcome;
    const bool is_whole = outcome.status != Status::limit || outcome.limit == Limit::states;
    const bool is_first = one.search_seconds.rounds.empty();
    if (is_first) one.search = measured;
    if (is_whole)
      one.search_seconds.rounds.push_back(request.options.threads == 1 ? measured.timing.cpu : measured.timing.wall);
    else if (is_first)
      one.search_error = measured.cause.empty() ? stop_text(outcome.limit) : measured.cause;
  }

  /// So that a slow spell falls on all alike.
  void repeat_in_turns() {
    constexpr int least_rounds = 3, most_rounds = 7;
    constexpr double enough_seconds = 4;
    const double first_round = shares_.spent();
    for (int done = 1; done < most_rounds && (done < least_rounds || shares_.spent() < enough_seconds); ++done) {
      if (shares_.left() < 4 * first_round) return;
      for_each_sound(1, [&](SurveyedEncoding& one, const Allowance& /*share*/) {
        sample(one, shares_.next(2, 10));
        search(one, shares_.next(2, 10));
      });
    }
  }

  const Task& task_;
  const Shares shares_;
  detail::Request request_;
  Survey survey_;
};

}  // namespace

std::optional<double> Readings::middle() const { return rounds.empty() ? std::nullopt : std::optional(median(rounds)); }

std::optional<double> Readings::spread() const { return spread_of(rounds); }

std::vector<std::string> Survey::fastest(Readings SurveyedEncoding::* time) const {
  Rows rows;
  for (const SurveyedEncoding& one : encodings) {
    const std::optional<double> middle = (one.*time).middle();
    if (!is_sound(one) || !middle) continue;
    // What shares the machine may favour one encoding by so much for a whole run, and few rounds tell little.
    const double least_share = (one.*time).rounds.size() < 3 ? 0.2 : 0.05;
    const double noise = std::max((one.*time).spread().value_or(0), least_share * *middle);
    rows.push_back({.choice = {"", one.name}, .answered = 1, .seconds = *middle, .spread = noise});
  }
  std::vector<std::string> names;
  for (Row& row : rows) {
    rank(row, *std::ranges::min_element(rows, outranks));
    if (row.ties) names.push_back(row.choice.encoding);
  }
  return names;
}

Survey survey_encodings(const Task& task) { return Surveyor(task).run(); }

}  // namespace wend::cli
