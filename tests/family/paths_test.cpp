#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<std::int8_t, move_type | moves | in_place | undo | branches | normalize | canonical | encode | text |
                              starts | heuristic | heuristic_change | heuristics | formula | cost | equal_costs |
                              decimals | dominance | undoes | moves_commute | reversible | smaller_puzzles |
                              shared_rules>(),
      member<int, move_type | moves | in_place | undo | branches | fields | starts | heuristics | unsolvable | formula |
                      goals | predecessors | undoes | moves_commute | fieldwise | reversible | patterns | shift |
                      smaller_puzzles>(),
      member<std::uint64_t, fields | own_encodings | unnamed | starts | unsolvable | formula | goals | cost | decimals |
                                fieldwise | smaller_puzzles>(),
      member<int, move_type | moves | in_place | branches | canonical | fields | encode | own_encodings | starts |
                      goals | predecessors | undoes | moves_commute | fieldwise | reversible | patterns |
                      shared_rules>(),
      member<double, move_type | canonical | own_encodings | text | acyclic | unsolvable | formula | real | cost |
                         equal_costs | times | dominance | undoes | moves_commute>(),
      member<int, move_type | moves | branches | canonical | own_encodings | text | heuristic | heuristic_change |
                      unsolvable | goals | heuristic_between | predecessors | dominance | reversible | patterns |
                      shift | smaller_puzzles | shared_rules>(),
      member<int, normalize | canonical | fields | encode | own_encodings | unnamed | acyclic | heuristics |
                      unsolvable | formula | goals | predecessors | times | dominance | smaller_puzzles>(),
      member<float, normalize | fields | encode | own_encodings | unnamed | starts | heuristic | formula | real | cost |
                        equal_costs | times | fieldwise | reversible | smaller_puzzles | shared_rules>(),
      member<long double, move_type | moves | in_place | undo | branches | normalize | canonical | fields | acyclic |
                              starts | heuristic | heuristic_change | heuristics | goals | heuristic_between |
                              predecessors | real | cost | undoes | smaller_puzzles | shared_rules>(),
      member<std::uint8_t, normalize | encode | unnamed | acyclic | heuristic | heuristics | unsolvable | goals |
                               heuristic_between | predecessors | cost | equal_costs | decimals | times | dominance>(),
      member<int, move_type | moves | in_place | undo | normalize | fields | encode | own_encodings | text | heuristic |
                      heuristic_change | formula | goals | heuristic_between | moves_commute | fieldwise | reversible |
                      patterns | shift>(),
      // These may have negative costs: with no estimate, with one, and by a negative estimate alone.
      member<std::int64_t, fields | starts | acyclic | goals | predecessors | cost>(),
      member<std::int64_t, move_type | canonical | acyclic | heuristic | cost | dominance>(),
      member<std::int64_t, move_type | fields | heuristic | goals | predecessors | cost | undoes>(),
  };
}

TEST_CASE("the path puzzles cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random path puzzles agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
