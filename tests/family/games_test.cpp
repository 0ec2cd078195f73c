#include "member.hpp"

namespace family {
namespace {

std::vector<Member> members() {
  using namespace hook;
  return {
      member<std::int16_t, game | move_type | moves | branches | fields | text | acyclic | outcome | reward | stage |
                               stages | variants>(),
      member<std::int8_t, game | move_type | moves | in_place | undo | canonical | fields | text | acyclic | reward |
                              bounds | stage | stages>(),
      member<std::int64_t, game | move_type | moves | in_place | undo | branches | normalize | own_encodings | text |
                               outcome | bounds | priority | evaluate>(),
      member<int, game | fields | encode | own_encodings | unnamed | acyclic | outcome | evaluate | stage | stages>(),
      member<std::int16_t, game | normalize | canonical | unnamed | reward | bounds>(),
      member<std::int8_t, game | move_type | moves | in_place | normalize | canonical | fields | encode |
                              own_encodings | reward | bounds | priority | evaluate | stage | stages | variants>(),
      member<std::int64_t, game | move_type | moves | in_place | undo | branches | normalize | canonical | encode |
                               acyclic | outcome | priority | evaluate | stage>(),
      member<int, game | move_type | canonical | fields | encode | own_encodings | text | acyclic | outcome | reward |
                      bounds | priority>(),
      member<int, game | move_type | moves | branches | reward>(),
  };
}

TEST_CASE("the games cover every pair of hooks") { check_design(members()); }

TEST_CASE("every search of random games agrees with brute force") { hold_against_brute_force(members()); }

}  // namespace
}  // namespace family
