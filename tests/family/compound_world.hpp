#pragma once

// Random puzzles whose moves split or have outcomes of chance, as data, with their answers by brute force.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace family {

struct CompoundWorld {
  struct Child {
    int node;
    double probability;
    int cost;  ///< Of a split, only the first counts.
  };
  struct Move {
    std::vector<Child> children;
    int ways = 1;
  };
  struct Node {
    std::vector<Move> moves{};
    bool is_goal = false, maximizing = false;
    int worth = 0;
  };

  bool is_game, passes_goals, maximizes;
  std::vector<Node> nodes{};

  const Node& node(int id) const { return nodes.at(static_cast<std::size_t>(id)); }
  /// For the message of a failure.
  std::string text() const;
};

/// No move leads back. Each of these depends only on its arguments.
CompoundWorld world_with_splits(CompoundWorld kind, std::uint64_t seed);
CompoundWorld world_with_chance(CompoundWorld kind, std::uint64_t seed);

/// The total of every solution from this node, one for each way that it stands for.
std::vector<std::int64_t> totals_of_trees(const CompoundWorld& world, int node);

/// For each node the number of its move, or `stop`.
using Policy = std::vector<int>;
inline constexpr int stop = -1;

/// What a policy expects from each node. One player has no value unless sure to stop; in a game endless play is worth
/// 0.
std::vector<std::optional<long double>> values_under(const CompoundWorld& world, const Policy& policy);

/// The best over all policies, for each node. In a game, the nodes of the player who is `held` keep their moves in it.
std::vector<std::optional<long double>> best_values(const CompoundWorld& world, const Policy* held = nullptr,
                                                    bool held_maximizes = false);

/// Whether one player, while still sure to stop, can come to a cycle that improves the total.
bool is_unbounded(const CompoundWorld& world, int node);

}  // namespace family
