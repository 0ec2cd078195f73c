#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<int, tree | normalize | encode | starts | heuristic | heuristics | unsolvable | formula | goals |
                      predecessors>(),
      member<int, tree | move_type | moves | in_place | undo | branches | normalize | canonical | fields | text |
                      starts | heuristic | heuristic_change | unsolvable | formula>(),
      member<double, tree | canonical | fields | starts | unsolvable | goals | predecessors | objective |
                         real_objective | maximize>(),
      member<float, tree | move_type | moves | in_place | undo | branches | normalize | encode | text | starts |
                        heuristics | propagate | first_move_weight | canonical_solution | objective | real_objective |
                        maximize>(),
      member<int, tree | move_type | canonical | encode | text | unsolvable | formula | goals | predecessors |
                      first_move_weight | canonical_solution>(),
      member<double, tree | move_type | moves | in_place | branches | normalize | fields | encode | heuristic |
                         heuristic_change | unsolvable | goals | predecessors | propagate | first_move_weight |
                         objective | real_objective>(),
      member<std::int16_t, tree | move_type | moves | in_place | undo | fields | encode | heuristic | heuristic_change |
                               heuristics | goals | predecessors | propagate | canonical_solution | objective |
                               maximize>(),
      member<int, tree | move_type | moves | branches | canonical | heuristic | heuristic_change | heuristics |
                      formula | goals | propagate | first_move_weight | canonical_solution>(),
  };
}

TEST_CASE("the trees cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random trees agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
