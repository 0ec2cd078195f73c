#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<std::int16_t,
             game | move_type | normalize | canonical | fields | text | outcome | reward | priority | evaluate>(),
      member<std::int8_t, game | normalize | canonical | fields | encode | outcome | reward | acyclic | bounds |
                              evaluate | stage | stages>(),
      member<std::int64_t, game | move_type | moves | in_place | undo | normalize | canonical | fields | encode | text |
                               acyclic | priority | stage | stages>(),
      member<int, game | move_type | moves | in_place | undo | branches | encode | text | outcome | acyclic | bounds |
                      priority | evaluate>(),
      member<std::int16_t, game | move_type | moves | in_place | canonical | fields | text | reward | acyclic | bounds |
                               evaluate | stage | stages | variants>(),
      member<std::int8_t, game | move_type | moves | branches | normalize | fields | encode | outcome | reward |
                              priority | stage | stages | variants>(),
      member<std::int64_t,
             game | move_type | moves | in_place | undo | branches | normalize | canonical | reward | bounds | stage>(),
  };
}

TEST_CASE("the games cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random games agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
