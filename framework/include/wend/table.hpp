#pragma once

// A whole space solved once, as a value that can be asked, walked, saved and loaded:
//
//   const wend::Table table = wend::tabulate(Krk{...});
//   table.value(state);
//   table.save("krk.table", "krk-1");
//   wend::load_table(Krk{...}, "krk.table", "krk-1").solve(state).moves;

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "wend/search.hpp"
#include "wend/solve/result.hpp"
#include "wend/table/whole_table.hpp"

namespace wend {

/// A value for every state of a puzzle: the cost to a goal, a game's value, or the best total.
///
/// It keeps a copy of the puzzle. Copies of it share their entries, and any thread may ask. A question throws an
/// `Error` if a limit left no table, or if it meets damage in a file.
/// Where moves have chance, `V` must be `double`.
template <class P, class V = detail::SumOf<P>>
class Table {
  using S = typename P::State;

 public:
  using Value = V;

  /// Values every state that can be reached.
  Table(const P& problem, const Options& options) : shared_(std::make_shared<Shared>(problem)) {
    if constexpr (!Game<P>)
      detail::add_parts(detail::Parts<detail::FlatFoldKernel, detail::HashedFoldKernel>(), shared_->instance);
    const detail::Request request{.options = options};
    if (const auto made = detail::tabulate(shared_->instance, request, shared_->outcome))
      shared_->adopt(*made, request);
  }

  /// Opens a file that `save` wrote under this name for the rules.
  Table(const P& problem, const std::string& path, const std::string& rules_name)
      : shared_(std::make_shared<Shared>(problem)) {
    shared_->adopt(detail::WholeTable::open(path), {.options = {.rules_name = rules_name}});
    shared_->outcome.status = Status::solved;
    // Following best play from the start catches most names that should have changed with the rules.
    if (const S& start = shared_->instance.start_states().front(); contains(start)) solve(start);
  }

  /// False if a limit ended the building.
  bool complete() const { return shared_->table.has_value(); }
  Limit limit() const { return shared_->outcome.limit; }
  const Stats& stats() const { return shared_->outcome.stats; }

  /// Whether the table covers this state.
  bool contains(const S& state) const { return find(state).has_value(); }
  /// None if no goal can be reached. The state must be covered.
  std::optional<Value> value(const S& state) const { return value_of(entry(state)); }
  /// The moves to the end of a game under best play. None if it is endless, this is no game, or it has chance.
  std::optional<std::uint64_t> distance(const S& state) const {
    return shared_->instance.traits().has_chance ? std::nullopt : entry(state).distance;
  }

  /// The best moves from a state that is covered, with no search.
  Result<P, V> solve(const S& state) const {
    const auto moved = shared_->instance.from(detail::RulesPosition<P>(shared_->problem, state));
    return detail::to_result(static_cast<const detail::RulesInstance<P>&>(*moved),
                             detail::solve_by_table(*moved, {}, table(), shared_->spec), std::type_identity<V>());
  }

  /// How many states have a value.
  std::uint64_t size() const { return table().valued_states(); }

  /// Calls `visit(state, value)` for each state that has a value, in no particular order.
  template <class F>
  void for_each(F visit) const {
    S state = shared_->instance.start_states().front();
    const auto codec = detail::make_codec(shared_->problem, shared_->spec.encoding, state);
    table().for_each([&](detail::KeyView key, const detail::TableEntry& found) {
      if (!found.value) return;
      codec->decode({key.data(), 1}, &state);
      visit(std::as_const(state), *value_of(found));
    });
  }

  /// Atomic, and replaces only a table or an empty file. The name must change whenever the rules do.
  void save(const std::string& path, const std::string& rules_name) const {
    if (rules_name.empty()) throw Error("a table is saved under a name for its rules");
    const detail::Request request{.options = {.rules_name = rules_name}};
    detail::Budget budget(request.options);
    table().save(path, shared_->instance, request, budget);
  }

 private:
  struct Shared {
    explicit Shared(const P& given) : problem(given), instance(problem, silent) {
      detail::require_room_for_values<P, V>("make a wend::Table<Puzzle, double>");
    }

    void adopt(const detail::WholeTable& found, const detail::Request& request) {
      spec = found.spec_for(instance, request);
      codec = detail::make_codec(problem, spec.encoding, instance.start_states().front());
      table = found;
    }

    const P problem;
    Silent silent;
    detail::RulesInstance<P> instance;
    detail::Outcome outcome;
    std::optional<detail::WholeTable> table;
    detail::SpaceSpec spec;
    std::mutex mutex;  // Guards the codec and its keys.
    detail::Owned<detail::Codec<S>> codec;
    detail::Keys keys;
  };

  const detail::WholeTable& table() const {
    if (!complete()) throw Error(std::string("there is no table: building stopped at the limit on ") + name(limit()));
    return *shared_->table;
  }

  std::optional<detail::TableEntry> find(S state) const {
    const detail::WholeTable& whole = table();
    detail::reduce(shared_->problem, state, shared_->spec.symmetric);
    const std::lock_guard lock(shared_->mutex);
    shared_->codec->encode(&state, 1, shared_->keys);
    return whole.find(shared_->codec->format.view(shared_->keys.words.data()));
  }

  detail::TableEntry entry(const S& state) const {
    if (const auto found = find(state)) return *found;
    throw Error("this state is not in the table: it cannot be reached from the one that the table was made from");
  }

  static std::optional<Value> value_of(const detail::TableEntry& found) {
    return found.value ? std::optional(detail::typed<V>(*found.value)) : std::nullopt;
  }

  std::shared_ptr<Shared> shared_;
};

/// The table of every state that can be reached. It heeds the limits, `threads`, `encoding` and `distinct`.
template <class P>
Table<P> tabulate(const P& problem, const Options& options = {}) {
  static_assert(detail::check_signatures<P>());
  return Table<P>(problem, options);
}

/// Throws an `Error` with the cause if the file is damaged, or was saved for other rules or another instance.
template <class P>
Table<P> load_table(const P& problem, const std::string& path, const std::string& rules_name) {
  static_assert(detail::check_signatures<P>());
  return Table<P>(problem, path, rules_name);
}

}  // namespace wend
