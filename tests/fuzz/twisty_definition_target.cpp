// A ksolve definition, which the twisty plugin reads from the file that an option names.

#include "../../plugins/twisty/options.hpp"
#include "reading.hpp"
#include "target.hpp"

void wend::fuzz::try_input(std::string_view bytes) {
  using namespace wend::plugins::twisty;
  require_sound_reading(bytes, {}, [](Reader& in) {
    in.expect_one_instance();
    Definition definition = DefinitionText::read(in);
    const std::vector<Power> generators = chosen_generators(in, definition);
    const Puzzle puzzle(std::move(definition), generators, Metric::quarter);
    const Mechanism mechanism(puzzle.layout, puzzle.definition.solved, Use::whole);
    const auto goal = mechanism.goals()[0];
    std::string names;
    mechanism.moves(goal, [&](std::uint32_t move) {
      const MoveList::Move& made = puzzle.moves[move];
      const Arrangement expected = puzzle.definition.then(puzzle.definition.solved, made.effect);
      require(mechanism.apply(goal, move).cells == mechanism.state_of(expected).cells,
              "a layout moves as its definition does", made.name);
      names += made.name;
    });
    return names;
  });
}
