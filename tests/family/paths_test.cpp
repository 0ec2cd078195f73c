#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<std::int8_t, move_type | canonical | fields | own_encodings | text | acyclic | starts | heuristics |
                              goals | predecessors | cost | decimals | times | undoes | moves_commute>(),
      member<int, move_type | moves | branches | normalize | canonical | encode | text | starts | heuristic |
                      heuristic_change | formula | goals | reversible | patterns | shift>(),
      member<int, move_type | moves | in_place | undo | branches | fields | starts | heuristics | goals | predecessors |
                      moves_commute | fieldwise | reversible | patterns | shift>(),
      member<double, canonical | fields | encode | own_encodings | unnamed | acyclic | heuristic | heuristics |
                         unsolvable | formula | real | cost>(),
      member<std::uint64_t, canonical | fields | unnamed | heuristics | unsolvable | formula | cost | equal_costs |
                                decimals | times | fieldwise | reversible | smaller_puzzles>(),
      member<int, move_type | moves | in_place | canonical | encode | own_encodings | starts | heuristic | heuristics |
                      unsolvable | formula | goals | reversible | patterns>(),
      member<int, normalize | own_encodings | unnamed | acyclic | starts | heuristic | heuristics | formula | goals |
                      predecessors | times | smaller_puzzles | tables_beat_heuristic>(),
      member<float, normalize | canonical | encode | unnamed | goals | predecessors | real | cost | equal_costs |
                        times | reversible>(),
      member<long double, move_type | moves | in_place | undo | branches | normalize | fields | own_encodings | text |
                              starts | heuristic | heuristic_change | heuristics | unsolvable | real | cost |
                              equal_costs | undoes | moves_commute | fieldwise | smaller_puzzles |
                              tables_beat_heuristic>(),
      member<int, move_type | moves | in_place | undo | branches | normalize | encode | acyclic | heuristic |
                      heuristic_change | unsolvable | formula | goals | cost | equal_costs | decimals | undoes |
                      moves_commute | smaller_puzzles | tables_beat_heuristic>(),
      member<int, move_type | moves | in_place | undo | canonical | fields | encode | own_encodings | text | heuristic |
                      heuristic_change | unsolvable | formula | goals | predecessors | undoes | fieldwise | reversible |
                      patterns | shift | smaller_puzzles | tables_beat_heuristic>(),
  };
}

TEST_CASE("the path puzzles cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random path puzzles agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
