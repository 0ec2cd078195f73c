#include "problems/kill_pawns.hpp"

#include <wend/plugin.hpp>

namespace {

struct KillPawns : wend::problems::KillPawns {
  using wend::problems::KillPawns::KillPawns;

  auto fields() const { return wend::fields(wend::bits(&State::taken, pawns()), wend::field(&State::at, 0, pawns())); }

  static KillPawns read(wend::Reader& in) {
    const Square knight{in.number("kx", 0, 49), in.number("ky", 0, 49)};
    std::vector<Square> pawns;
    for (const auto& row : in.rows("positions", 0, 49)) pawns.push_back({row.at(0), row.at(1)});
    return {knight, pawns};
  }
};

}  // namespace

WEND_PLUGIN(KillPawns, "kill-pawns", "Two players send one knight after pawns, for the most and the fewest moves");
