#include "tracer.hpp"

#include <algorithm>

#include "wend/search/strategy.hpp"

namespace wend::detail {
namespace {

bool is_endless(const Amount& amount) {
  return std::visit([](auto number) { return number == dead_end<decltype(number)>; }, amount);
}

/// None if it overflows.
std::optional<Amount> capped_sum(const std::optional<Amount>& a, const Amount& b) {
  if (!a) return std::nullopt;
  const auto add_to = [&](auto number) { return Amount(add_capped(number, std::get<decltype(number)>(b))); };
  const Amount sum = std::visit(add_to, *a);
  return is_endless(sum) ? std::nullopt : std::optional(sum);
}

/// Whether the strategy knows the cost of the way to each state.
bool adds_costs(const About& about) {
  return about.needs != Needs::game && about.needs != Needs::chance && about.needs != Needs::tree && !about.adds_parts;
}

SpaceSpec spec_for_keys(SpaceSpec spec) {
  spec.observed = false;
  return spec;
}

}  // namespace

Tracer::Tracer(Search& search)
    : search_(search),
      space_(search.instance.space(spec_for_keys(search.spec))),
      charge_(search.budget),
      adds_costs_(adds_costs(search.strategy->about)) {}

Tracer::~Tracer() = default;

Tracer::Id Tracer::add(Position::Step step, Id parent, Manner manner) {
  constexpr std::size_t bytes_beside = 160;
  search_.budget.check_time();
  if (nodes_.size() == untraced) throw LimitReached{Limit::memory};
  if (step.next && bytes_a_state_ == 0) bytes_a_state_ = 2 * step.next->exact_identity().size() + bytes_beside;
  charge_.add(sizeof(Node) + step.word.size() + bytes_a_state_);
  if (step.next && manner.is_stored) {
    const KeyView view = space_->key_of(*step.next);
    step.next = space_->position_of(Key(view.begin(), view.end()));
  }
  Node& node = nodes_.emplace_back(Node{std::move(step), parent, manner});
  if (parent != untraced) node.figures.g = capped_sum(nodes_[parent].figures.g, node.weight);
  if (parent == untraced && adds_costs_) node.figures.g = amount_of(0, search_.traits());
  return static_cast<Id>(nodes_.size() - 1);
}

const std::vector<Tracer::Id>& Tracer::starts(Manner manner) {
  for (const auto& [known, ids] : starts_)
    if (known == manner) return ids;
  std::vector<Id> ids;
  for (auto& start : search_.instance.starts(manner.view))
    ids.push_back(add({"", {}, std::move(start), static_cast<std::uint32_t>(ids.size())}, untraced, manner));
  return starts_.emplace_back(manner, std::move(ids)).second;
}

const std::vector<Tracer::Id>& Tracer::children(Id id) {
  Node& node = nodes_[id];
  if (node.children) return *node.children;
  std::vector<Id> ids;
  const auto keep = [&](Position::Step step) { ids.push_back(add(std::move(step), id, node.manner)); };
  if (node.next) node.next->for_each_hinted_step(node.manner.view, keep);
  return node.children.emplace(std::move(ids));
}

Tracer::Id Tracer::add_root(KeyView key, bool is_backward) {
  const Id id = add({"", {}, space_->position_of(key), untraced}, untraced, {search_.spec.view, true, is_backward});
  nodes_[id].figures.g.reset();
  return id;
}

/// The rules do not name a move that they follow backward, so it is looked for among those that go forward.
void Tracer::list_predecessors(Id id, const Children& children) {
  const std::string identity = nodes_[id].next->identity(search_.spec.symmetric);
  std::vector<Id> ids;
  for_each_key(children.keys.run(), space_->format, [&](KeyView key) {
    const Amount weight = children.weights.empty() ? 1 : amount_of(children.weights[ids.size()], search_.traits());
    Position::Step step{"", weight, space_->position_of(key)};
    step.next->for_each_step(View::legal, [&](const Position::Step& forward) {
      const bool fits =
          equal_amounts(forward.weight, weight) && forward.next->identity(search_.spec.symmetric) == identity;
      if (fits && step.word.empty()) step.word = forward.word;
    });
    ids.push_back(add(std::move(step), id, nodes_[id].manner));
  });
  nodes_[id].children = std::move(ids);
}

Amount Tracer::estimate(Id id) {
  return amount_of(space_->estimate_at(nodes_[id].next->address(), search_.spec.heuristic), search_.traits());
}

void Tracer::begin(bool is_backward) {
  const std::optional<Amount>& bound = search_.outcome.bound;
  if (has_expanded_[is_backward] || (bound && !has_begun_)) pass({.bound = bound});
  has_begun_ = true;
}

void Tracer::pass(const Amounts& figures, bool is_kept) {
  if (is_muted) return;
  flush();
  pass_ += is_kept ? 0 : 1;
  has_begun_ = true;
  if (!is_kept) has_expanded_[0] = has_expanded_[1] = false;
  send({EventKind::pass, untraced, figures});
}

std::vector<Tracer::Id> Tracer::alive_among(const std::vector<Id>& all, const Children& children) {
  std::vector<Id> alive;
  for (const Id id : all) {
    if (nodes_[id].next)
      alive.push_back(id);
    else
      prune(id, PruneReason::dead_end);
  }
  if (alive.size() != children.keys.count) throw_lost_path();
  return alive;
}

std::vector<Tracer::Id> Tracer::begin(const Children& roots, bool is_backward) {
  begin(is_backward);
  if (!is_backward) return alive_among(starts({search_.spec.view, true}), roots);
  std::vector<Id> goals;
  for_each_key(roots.keys.run(), space_->format, [&](KeyView key) {
    goals.push_back(add_root(key, true));
    nodes_.back().figures.g = amount_of(0, search_.traits());
  });
  return goals;
}

std::vector<Tracer::Id> Tracer::expand(Id id, const Children& given) {
  if (nodes_[id].manner.is_backward && !nodes_[id].children) list_predecessors(id, given);
  expand(id);
  return alive_among(children(id), given);
}

void Tracer::set_status(Id id, Status next) {
  Node& node = nodes_[id];
  const bool is_new = !node.number || (node.pass != pass_ && next != Status::closed);
  node.is_reopened = (node.is_reopened && node.pass == pass_) || (status(id) == Status::closed && next == Status::open);
  node.status = next;
  node.pass = pass_;
  if (!is_new) return;
  charge_.add(2 * sizeof(Id));
  node.number = static_cast<std::uint32_t>(numbered_.size());
  numbered_.push_back(id);
}

void Tracer::reach(Id id, const Amounts& figures) {
  if (is_muted || status(id) == Status::open) return;
  if (!nodes_[id].next) return prune(id, PruneReason::dead_end);
  set_status(id, Status::open);
  waiting_.push_back({EventKind::reach, id, figures});
}

void Tracer::reach_again(Id id) { waiting_.push_back({EventKind::reach, id}); }

void Tracer::expand(Id id, const Amounts& figures) {
  if (is_muted || !nodes_[id].next) return;
  // A strategy may close a node in order to expand it.
  std::erase_if(waiting_, [&](const Event& event) { return event.id == id && event.reason == PruneReason::dropped; });
  if (!nodes_[id].number) reach(id, figures);
  flush();
  if (search_.traits().kind == Kind::game && children(id).empty()) return;
  set_status(id, Status::closed);
  has_expanded_[nodes_[id].manner.is_backward] = true;
  send({EventKind::expand, id, figures});
}

void Tracer::prune(Id id, PruneReason reason, const Amounts& figures, ValueKind kind) {
  if (is_muted || status(id) == Status::closed || status(id) == Status::pruned) return;
  const Node& node = nodes_[id];
  const bool has_overflowed = node.parent != untraced && nodes_[node.parent].figures.g && !node.figures.g;
  set_status(id, Status::pruned);
  waiting_.push_back({EventKind::prune, id, figures, has_overflowed ? PruneReason::overflow : reason, kind});
}

void Tracer::prune_rest(Id id, PruneReason reason, const Amounts& figures) {
  if (!nodes_[id].children) return;
  for (const Id child : *nodes_[id].children)
    if (status(child) == Status::unseen) prune(child, reason, figures);
}

void Tracer::value(Id id, const std::optional<Amount>& worth, ValueKind kind) {
  if (is_muted || !nodes_[id].next) return;
  if (!nodes_[id].number) reach(id);
  flush();
  set_status(id, Status::closed);
  send({EventKind::value, id, {.value = worth}, PruneReason::none, kind});
}

bool Tracer::set_estimate(Id id, const Amount& estimated) {
  if (is_endless(estimated)) {
    prune(id, PruneReason::dead_end);
    return false;
  }
  nodes_[id].figures.h = estimated;
  nodes_[id].figures.f = capped_sum(nodes_[id].figures.g, estimated);
  return true;
}

void Tracer::set_priority(std::uint32_t number, const Amount& priority) {
  const auto found = awaited_.find(number);
  if (found == awaited_.end()) return;
  std::optional<Amount>& f = nodes_[found->second].figures.f;
  // A queue may round it.
  if (!f || f->index() != priority.index() || !equal_amounts(*f, priority)) f = priority;
  awaited_.erase(found);
}

void Tracer::supersede(Id former, Id id) {
  nodes_[id].is_reopened =
      status(former) == Status::closed || (status(former) == Status::open && nodes_[former].is_reopened);
  if (former != id) prune(former, PruneReason::superseded);
}

void Tracer::flush() {
  awaited_.clear();
  for (const Event& event : std::exchange(waiting_, {})) send(event);
}

TraceStep Tracer::step_at(Id id) const {
  TraceStep step;
  step.has_open_list = has_open_list;
  if (id == untraced) return step;
  const Node& node = nodes_[id];
  step.node = node.number;
  step.state = node.next.get();
  step.figures = node.figures;
  step.is_reopened = node.is_reopened;
  step.is_backward = node.manner.is_backward;
  if (node.parent == untraced) return step;
  step.parent_node = nodes_[node.parent].number;
  step.parent = nodes_[node.parent].next.get();
  step.move = node.word;
  step.link = node.link;
  return step;
}

void Tracer::send(const Event& event) {
  TraceStep step = step_at(event.id);
  step.kind = event.kind;
  step.reason = event.reason;
  step.value_kind = event.value_kind;
  for (const auto figure : {&Amounts::alpha, &Amounts::beta, &Amounts::value, &Amounts::bound})
    step.figures.*figure = event.figures.*figure;
  const std::optional<Line> line = step.state != nullptr ? line_to(event.id) : std::nullopt;
  step.line = line ? &*line : nullptr;
  deliver(step);
}

void Tracer::deliver(const TraceStep& step) {
  // If the listener throws, it hears no more.
  const bool goes_on = !std::exchange(has_stopped_, true) && search_.request.listener->step(step);
  if (!goes_on) search_.budget.stop(Limit::observer);
  has_stopped_ = false;
}

std::optional<Line> Tracer::line_to(Id id) const {
  const Traits& traits = search_.traits();
  const Manner& manner = nodes_[id].manner;
  const bool are_moves_real = !manner.is_stored || !(traits.has(Hook::normalize) || traits.has(Hook::canonical));
  if (traits.kind != Kind::tree || !traits.has(Hook::board) || !are_moves_real) return std::nullopt;
  Line line{.view = manner.view};
  for (; nodes_[id].parent != untraced; id = nodes_[id].parent) line.add(nodes_[id].choice);
  if (nodes_[id].choice == untraced) return std::nullopt;
  std::ranges::reverse(line.choices);
  line.start = nodes_[id].choice;
  return line;
}

/// The child of `parent` that this step leads to; or else the latest node with its state, if there is one.
Tracer::Id Tracer::node_for(const Position::Step& step, Id parent) {
  const bool symmetric = search_.spec.symmetric;
  const std::string identity = step.next->identity(symmetric);
  const auto is_searched = [&](Id id) { return nodes_[id].number && nodes_[id].status != Status::pruned; };
  Id found = untraced;
  if (parent != untraced && nodes_[parent].children) {
    for (const Id child : *nodes_[parent].children) {
      const bool fits =
          status(child) != Status::unseen && is_searched(child) && nodes_[child].next->identity(symmetric) == identity;
      if (fits && (found == untraced || nodes_[child].word == step.word)) found = child;
    }
  }
  if (found != untraced) return found;
  for (; indexed_ < numbered_.size(); ++indexed_) {
    const Id id = numbered_[indexed_];
    charge_.add(bytes_a_state_);
    if (nodes_[id].next) by_identity_[nodes_[id].next->identity(symmetric)].push_back(id);
  }
  for (const Id id : by_identity_[identity]) {
    const bool is_start = nodes_[id].parent == untraced && !nodes_[id].manner.is_backward;
    if (is_searched(id) && (is_start || !step.word.empty())) found = id;
  }
  return found;
}

void Tracer::solution() {
  const Outcome& outcome = search_.outcome;
  if (is_muted || !outcome.line || !outcome.value) return;
  const Line& line = *outcome.line;
  if (last_line_ && last_value_ == outcome.value && last_line_->start == line.start &&
      last_line_->choices == line.choices)
    return;
  last_line_ = line;
  last_value_ = outcome.value;
  flush();

  std::vector<std::uint32_t> path;
  std::unordered_map<const Position*, Id> node_of;
  Position::Step last{"", {}, search_.instance.starts(line.view)[line.start]};
  const auto pass_through = [&](const Position::Step& step, Id parent) {
    const Id id = node_for(step, parent);
    if (id != untraced) path.push_back(*nodes_[id].number);
    return node_of[step.next.get()] = id;
  };
  const Id root = pass_through(last, untraced);
  Id end = root;
  bool is_first = true;
  for_each_move_of(search_.instance, line, [&](const Position& from, const Position::Move& move) {
    const Id parent = std::exchange(is_first, false) ? root : node_of[&from];
    for (const Position::Step& step : move) end = pass_through(step, parent);
    last = move.back();
    return true;
  });

  if (end != untraced && status(end) == Status::open) set_status(end, Status::closed);
  TraceStep step = step_at(end);
  step.kind = EventKind::solution;
  step.state = last.next.get();
  const bool counts_moves = search_.traits().kind == Kind::tree && !search_.traits().has(Hook::objective);
  step.figures.value = counts_moves ? moves_in(search_.instance, line) : *outcome.value;
  step.line = &line;
  step.path = path;
  deliver(step);
}

Figures<long double> as_numbers(const Figures<Amount>& figures) {
  const auto number = [](const std::optional<Amount>& amount) -> std::optional<long double> {
    if (!amount) return std::nullopt;
    return std::visit([](auto held) { return static_cast<long double>(held); }, *amount);
  };
  const auto& [g, h, f, alpha, beta, value, bound] = figures;
  return {number(g), number(h), number(f), number(alpha), number(beta), number(value), number(bound)};
}

void with_tracer(Search& search, FunctionRef<void()> work) {
  search.threads = 1;
  search.spec.most_parents = 1;
  Tracer tracer(search);
  search.tracer = &tracer;
  const auto show_what_waits = [&] {
    try {
      tracer.flush();
    } catch (const LimitReached&) {
      return;  // The search has ended for a reason of its own.
    }
  };
  try {
    work();
  } catch (...) {
    show_what_waits();
    throw;
  }
  tracer.is_muted = false;
  tracer.flush();
  tracer.solution();
}

}  // namespace wend::detail
