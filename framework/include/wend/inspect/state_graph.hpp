#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "wend/space/instance.hpp"

namespace wend::detail {

/// Holds any `Amount` exactly, and sums of them without overflow.
using Worth = long double;
inline constexpr Worth infinite = std::numeric_limits<Worth>::infinity();
Worth worth_of(const Amount& amount);

/// How large a `StateGraph` may grow, and until when.
struct Allowance {
  std::uint64_t states, bytes;
  std::chrono::steady_clock::time_point deadline;
  std::stop_token cancel{};

  bool is_out_of_time() const;
};

/// Stands for an identity where many would take too much memory.
inline Word digest(const std::string& identity) { return std::hash<std::string>()(identity); }

/// Takes one more move into a hash of a state's moves.
Word signed_with(Word signature, const Position::Step& step);

/// A puzzle's states and moves, or some of them, held explicitly. It is built from the rules alone, with no encoding,
/// store or strategy, so that it can judge those.
class StateGraph {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = ~Id{0};

  struct Edge {
    Worth weight;
    Id from, to;
    std::uint32_t choice;  ///< Its number among the steps of `from`.
    Link link;
  };
  struct Node {
    std::shared_ptr<const Position> position;
    std::size_t first_edge = 0, edge_count = 0;
    Word signature = 0;  ///< Of its steps, once it is expanded.
    bool is_goal = false;
    bool is_expanded = false;  ///< It has all its edges. One that is not has some, if the allowance ran out among them.
    bool is_last = false;      ///< A goal whose moves are never asked for.
  };
  struct Start {
    std::size_t number;
    Id id;
  };
  /// A hook threw `what` while the moves from `at` were made.
  struct Trouble {
    Id at;
    std::string what;
  };

  struct Manner {
    View view;
    bool for_drawing = false;  ///< States that share a normal form are one node, and the names of moves are kept.
    /// Whether a search goes on below this goal of a tree. Elsewhere its rules need not allow for moves.
    std::function<bool(const Position&)> goes_below{};
  };

  /// Holds the starts.
  StateGraph(const Instance& instance, Manner manner);

  /// Grows breadth first, from the starts or from one state.
  void spread(const Allowance& allowance, Id from = none);
  /// Grows depth first from a start, in an order that depends only on `seed`.
  void dive(const Allowance& allowance, std::uint64_t seed);
  /// Adds the states of a line, and returns them in order.
  std::vector<Id> follow(const Line& line, const Allowance& allowance);

  const Manner& manner() const { return manner_; }
  View view() const { return manner_.view; }
  Id size() const { return static_cast<Id>(nodes_.size()); }
  const Node& operator[](Id id) const { return nodes_[id]; }
  std::span<const Start> starts() const { return starts_; }
  std::span<const Edge> edges() const { return edges_; }
  std::span<const Edge> edges_from(Id id) const {
    return edges().subspan(nodes_[id].first_edge, nodes_[id].edge_count);
  }
  /// The edges of each move: one, or one for each part or outcome. A move that may have lost some is left out.
  void for_each_move(Id id, FunctionRef<void(std::span<const Edge>)> visit) const;
  /// Needs `for_drawing`.
  const std::string& word(const Edge& edge) const { return words_[static_cast<std::size_t>(&edge - edges_.data())]; }
  Id find(const Position& position) const;
  bool is_whole() const { return expanded_ == nodes_.size(); }
  const std::optional<Trouble>& trouble() const { return trouble_; }

 private:
  bool is_within(const Allowance& allowance) const;
  Id add(std::shared_ptr<const Position> position);
  void expand(Id id, const Allowance& allowance);
  void add_edge(Id from, Position::Step step);

  const Instance& instance_;
  Manner manner_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<std::string> words_;
  std::vector<Start> starts_;
  std::unordered_map<std::string, Id> ids_;
  std::size_t expanded_ = 0, bytes_ = 0;
  std::optional<Trouble> trouble_;
};

/// Grows `graph` to the whole space if `allowance` permits. Otherwise it gets the states nearest the start, and some
/// far from it, where goals and the ends of games lie: only there does a sample prove values.
void take_sample(StateGraph& graph, const Instance& instance, const Allowance& allowance);

}  // namespace wend::detail
