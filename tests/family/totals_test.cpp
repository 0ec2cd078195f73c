#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<std::int16_t, total | canonical | fields | unnamed | acyclic | starts | heuristic | heuristics |
                               unsolvable | cost | maximize>(),
      member<int, total | move_type | normalize | canonical | encode | text | starts | heuristic | unsolvable | times |
                      maximize | stop_anywhere>(),
      member<double, total | encode | own_encodings | unnamed | heuristic | real | cost | times | objective | bound |
                         maximize | stop_anywhere>(),
      member<float, total | move_type | moves | in_place | normalize | canonical | encode | text | acyclic | starts |
                        real | cost | objective | bound>(),
      member<double, total | move_type | moves | branches | canonical | text | acyclic | heuristics | real | cost |
                         objective | bound | stop_anywhere>(),
      member<float, total | move_type | moves | in_place | branches | normalize | fields | encode | own_encodings |
                        text | starts | heuristics | unsolvable | real | cost | maximize | stop_anywhere>(),
      member<int, total | normalize | canonical | fields | own_encodings | unnamed | acyclic | heuristics | unsolvable |
                      times | objective | bound>(),
      member<int, total | move_type | moves | in_place | branches | fields | own_encodings | acyclic | heuristic |
                      objective>(),
  };
}

TEST_CASE("the dynamic programs cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random dynamic programs agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
