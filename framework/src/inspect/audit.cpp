#include "audit.hpp"

#include <algorithm>
#include <cmath>

namespace wend::detail {
namespace {

bool is_whole(Worth worth) { return worth == std::floor(worth); }

/// Rules that are broken may fail again while a line is written out; what was written by then is kept.
Finding finding_at(const Instance& instance, const Line& line) {
  Finding finding{};
  try {
    Transcript transcript = instance.transcribe(line, false);
    finding.start = std::move(transcript.start);
    finding.moves = std::move(transcript.moves);
    finding.state = std::move(instance.transcribe(line, true).pictures.back());
  } catch (const std::exception& error) {
    finding.state = std::string("(it cannot be shown: ") + error.what() + ")";
  }
  return finding;
}

}  // namespace

std::unique_ptr<const Inspector> inspector_of(const Instance& instance) {
  return instance.part<InspectorPart, Inspector::Maker>()(instance);
}

Audit::Audit(const Instance& checked, const Options& given, const StateGraph& explored, CheckReport& findings)
    : instance(checked),
      inspector(inspector_of(checked)),
      traits(checked.traits()),
      options(given),
      graph(explored),
      routes(explored),
      report(findings) {}

Range Audit::value_at_start(const std::vector<Range>& of_states) const {
  Range best{infinite, infinite};
  for (const StateGraph::Start& start : graph.starts())
    best = {std::min(best.low, of_states[start.id].low), std::min(best.high, of_states[start.id].high)};
  return best;
}

bool Audit::same_position(Id a, Id b) const {
  if (a == b || !traits.has(Hook::normalize)) return a == b;
  look();
  return at(a).identity(false) == at(b).identity(false);
}

Allowance Audit::allowance(double share) const {
  const Clock::time_point now = Clock::now();
  const auto time = std::chrono::duration_cast<Clock::duration>((deadline - now) * share);
  return {*options.max_states, *options.max_memory, now + time, options.cancel};
}

bool Audit::is_out_of_time() const {
  return interrupted() || options.cancel.stop_requested() || Clock::now() >= deadline;
}

void Audit::look() const {
  if (is_out_of_time()) throw OutOfTime();
}

void Audit::for_each_step(const Position& from, View view, FunctionRef<void(Position::Step)> visit) const {
  from.for_each_step(view, [&](Position::Step step) {
    look();
    visit(std::move(step));
  });
}

Word Audit::signature_at(Id id) const {
  Word signature = 0;
  if (graph[id].is_last) return signature;
  for_each_step(at(id), graph.view(), [&](const Position::Step& step) { signature = signed_with(signature, step); });
  return signature;
}

bool Audit::must_stop() {
  if (!is_out_of_time()) return false;
  if (std::exchange(stopped_, topic) != topic) report.unfinished.push_back(std::string(topic) + ": out of time");
  report.whole_space = false;
  return true;
}

void Audit::for_each_state(FunctionRef<void(Id)> visit) {
  const std::size_t before = failures_;
  for (const Id id : routes.nearest_first()) {
    if (failures_ != before || must_stop()) return;
    try {
      visit(id);
    } catch (const OutOfTime&) {
      must_stop();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      fail("exception", id, "checking " + std::string(topic) + " here, a hook throws: " + error.what());
    }
  }
}

void Audit::for_each_edge(FunctionRef<void(const Edge&)> visit) {
  const std::size_t before = failures_;
  for_each_state([&](Id id) {
    for (const Edge& edge : graph.edges_from(id)) {
      look();
      if (failures_ == before) visit(edge);
    }
  });
}

void Audit::for_each_claim(FunctionRef<void(const Edge&, const MoveClaims&)> visit) {
  const std::size_t before = failures_;
  for_each_state([&](Id id) {
    if (graph[id].edge_count == 0 || !graph[id].is_expanded) return;
    inspector->for_each_move_claim(at(id), graph.view(), [&](const MoveClaims& claims) {
      look();
      if (const Edge* const edge = edge_for(id, claims.choice); edge != nullptr && failures_ == before)
        visit(*edge, claims);
    });
  });
}

const Audit::Edge* Audit::edge_for(Id from, std::uint32_t choice) const {
  const auto edges = graph.edges_from(from);
  const auto found = std::ranges::lower_bound(edges, choice, {}, &Edge::choice);
  return found != edges.end() && found->choice == choice ? &*found : nullptr;
}

void Audit::note(std::string_view kind, const Line& line, std::string message) {
  Finding finding = finding_at(instance, line);
  finding.kind = kind;
  finding.message = std::move(message);
  report.findings.push_back(std::move(finding));
}

void Audit::fail(std::string_view kind, const Line& line, std::string message) {
  note(kind, line, std::move(message));
  report.findings.back().is_failure = true;
  ++failures_;
}

bool Audit::below(Worth a, Worth b) const {
  if (!(a < b)) return false;
  if (std::isinf(a) || std::isinf(b) || (!traits.has_real_values() && is_whole(a) && is_whole(b))) return true;
  constexpr Worth rounding_at_zero = 1e-12L;
  return b - a > std::max(tolerance * std::fabs(b), rounding_at_zero);
}

std::string Audit::text(Worth worth) const {
  if (std::isinf(worth)) return "no solution";
  if (traits.real || !is_whole(worth) || std::fabs(worth) > dead_end<std::int64_t>)
    return to_text(static_cast<double>(worth));
  return to_text(static_cast<std::int64_t>(worth), instance.decimals());
}

std::string Audit::text(Range range, Worth claimed) const {
  if (range.low == range.high) return text(range.low);
  return claimed < range.low ? "at least " + text(range.low) : "at most " + text(range.high);
}

std::string Audit::text(const Line& line) const {
  std::string words;
  for (const std::string& word : finding_at(instance, line).moves) words += (words.empty() ? "" : " ") + word;
  return words.empty() ? "no move" : "the moves '" + words + "'";
}

Request Audit::request(Job job, double share) const {
  constexpr std::uint64_t fewest_states = 2'000'000;
  const std::chrono::duration<double> left = std::max(deadline - Clock::now(), Clock::duration());
  return {.job = job,
          .options = {.threads = options.threads,
                      .max_memory = options.max_memory,
                      .timeout = left * share,
                      .max_states = std::max(fewest_states, 8 * std::uint64_t{graph.edges().size()}),
                      .cancel = options.cancel},
          .trusts_proof = false,
          .provenance = provenance.rules.empty() ? Provenance{.text = "the instance that is checked"} : provenance,
          .loaded_tables = loaded_tables_};
}

}  // namespace wend::detail
