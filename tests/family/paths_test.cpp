#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<double, move_type | moves | in_place | undo | fields | encode | heuristic | heuristic_change | goals |
                         predecessors | cost | real_cost | undoes>(),
      member<std::int8_t, fields | starts | heuristic | heuristics | unsolvable | formula | goals | predecessors |
                              cost | decimals>(),
      member<int, move_type | moves | in_place | undo | canonical | fields | encode | starts | heuristics | goals |
                      predecessors | undoes | reversible | patterns | shift>(),
      member<float, normalize | canonical | encode | heuristics | unsolvable | formula | cost | real_cost |
                        equal_costs | reversible>(),
      member<int, move_type | moves | in_place | branches | canonical | encode | starts | unsolvable | formula | goals |
                      undoes | reversible | patterns>(),
      member<std::uint64_t, move_type | normalize | canonical | fields | encode | text | starts | heuristics | formula |
                                cost | equal_costs | decimals | undoes | reversible>(),
      member<int, move_type | moves | branches | normalize | text | heuristic | heuristic_change | unsolvable |
                      formula | goals | reversible | patterns | shift>(),
      member<long double, move_type | moves | in_place | undo | branches | fields | text | starts | heuristic |
                              heuristic_change | heuristics | formula | cost | real_cost | equal_costs | undoes>(),
      member<int, move_type | moves | in_place | undo | branches | normalize | canonical | text | heuristic |
                      heuristic_change | unsolvable | goals | predecessors | cost | equal_costs | decimals>(),
      member<std::uint8_t, cost | heuristic>(),
      member<std::int64_t, cost | heuristic>(),
  };
}

TEST_CASE("the path puzzles cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random path puzzles agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
