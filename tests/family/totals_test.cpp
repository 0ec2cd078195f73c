#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<double, total | normalize | canonical | encode | own_encodings | unnamed | starts | real | cost | times |
                         maximize>(),
      member<int, total | move_type | moves | in_place | normalize | canonical | encode | own_encodings | acyclic |
                      starts | heuristic | unsolvable | objective | stop_anywhere>(),
      member<float, total | move_type | moves | in_place | branches | normalize | fields | own_encodings | text |
                        starts | heuristic | unsolvable | real | cost | stop_anywhere>(),
      member<int, total | move_type | moves | branches | normalize | canonical | fields | encode | starts | heuristic |
                      heuristics | objective | bound | maximize | stop_anywhere>(),
      member<double, total | move_type | moves | in_place | branches | canonical | encode | text | acyclic |
                         heuristics | real | cost | dominance | objective | bound | maximize>(),
      member<std::int16_t, total | fields | encode | own_encodings | unnamed | acyclic | starts | heuristic |
                               heuristics | cost | dominance | maximize | stop_anywhere>(),
      member<int, total | move_type | fields | own_encodings | text | unsolvable | times | dominance | objective |
                      bound | maximize | stop_anywhere>(),
      member<int, total | normalize | canonical | fields | unnamed | acyclic | heuristic | heuristics | unsolvable |
                      times | dominance | objective | bound>(),
      member<std::int64_t, total | fields | heuristic | cost | maximize>(),
  };
}

TEST_CASE("the dynamic programs cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random dynamic programs agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
