#include "lanes.hpp"
#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<int, tree | move_type | normalize | fields | encode | text | formula | first_move_weight |
                      canonical_solution>(),
      member<double, tree | move_type | moves | branches | own_encodings | text | starts | heuristic |
                         heuristic_change | unsolvable | real | propagate | first_move_weight | canonical_solution |
                         objective | bound | stop_anywhere>(),
      member<int, tree | move_type | moves | in_place | undo | branches | normalize | canonical | own_encodings |
                      heuristic | heuristic_change | heuristics | unsolvable | formula | goals | predecessors |
                      canonical_solution>(),
      member<float, tree | move_type | moves | in_place | undo | branches | fields | encode | goals | predecessors |
                        real | propagate | first_move_weight | canonical_solution | objective | bound | maximize |
                        stop_anywhere>(),
      member<int, tree | move_type | moves | in_place | branches | own_encodings | text | starts | heuristics |
                      unsolvable | formula | goals | predecessors | propagate>(),
      member<double, tree | move_type | moves | in_place | undo | normalize | canonical | fields | encode | text |
                         starts | heuristic | heuristic_change | heuristics | real | propagate | first_move_weight |
                         objective | bound | maximize>(),
      member<std::int16_t, tree | normalize | canonical | fields | own_encodings | unnamed | starts | unsolvable |
                               goals | predecessors | objective | bound | maximize | stop_anywhere>(),
      member<float, tree | encode | unnamed | heuristic | heuristics | unsolvable | goals | real | objective |
                        maximize | stop_anywhere>(),
      member<int, tree | canonical | fields | encode | own_encodings | unnamed | starts | heuristic | heuristics |
                      formula>(),
  };
}

TEST_CASE("the trees cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random trees agrees with brute force") { hold_against_brute_force(members()); }

TEST_CASE("every search of random trees in vector lanes agrees with brute force") {
  Member in_lanes = member<int, hook::tree | hook::starts, InLanes>();
  in_lanes.most_size = 30;
  hold_against_brute_force({in_lanes});
}

}  // namespace
}  // namespace family
