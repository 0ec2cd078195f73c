#pragma once

// The puzzle that the options name.

#include "definition_text.hpp"
#include "notation.hpp"
#include "problems/twisty.hpp"
#include "problems/twisty/cubes.hpp"
#include "problems/twisty/pocket_cube.hpp"

namespace wend::plugins::twisty {

inline Definition chosen_definition(Reader& in) {
  const std::string name = in.option("puzzle").value_or("3x3x3");
  if (name == "2x2x2" || name == "3x3x3") return CubeBuilder::build(name == "3x3x3");
  Definition definition;
  const auto read = [&](Reader& file) { definition = DefinitionText::read(file); };
  if (!name.empty() && (in.open(name, read) || in.open(in.beside(name), read))) return definition;
  throw InputError("--option puzzle: there is no file " + quoted_word(name.substr(name.find_last_of('/') + 1)) +
                   (name.find('/') == std::string::npos ? "" : " in " + name.substr(0, name.find_last_of('/') + 1)) +
                   "; give a ksolve definition, 2x2x2 or 3x3x3");
}

inline Metric chosen_metric(const Reader& in) {
  const Word name{in.option("metric").value_or("half"), {}};
  if (is_keyword(name, "half") || is_keyword(name, "htm") || is_keyword(name, "ftm")) return Metric::half;
  if (is_keyword(name, "quarter") || is_keyword(name, "qtm")) return Metric::quarter;
  throw InputError("--option metric: " + quoted_word(name.text) + " is not a metric" +
                   hint(name.text, {"half", "quarter"}, "use half or quarter"));
}

inline std::vector<Power> chosen_generators(const Reader& in, const Definition& definition) {
  std::vector<Power> generators;
  const std::optional<std::string> list = in.option("moves");
  if (!list) {
    for (std::size_t turn = 0; turn < definition.turns.size(); ++turn)
      if (!definition.turns[turn].rotation) generators.push_back({turn, 1});
    return generators;
  }
  for (const Word& word : Line{*list, {}}.words(" \t,<>")) {
    const std::optional<Power> power = power_named(definition, word.text);
    const std::vector<Power> powers = power ? std::vector{*power} : powers_run_together(definition, word.text);
    if (powers.empty()) throw InputError("--option moves: " + not_a_move(definition, word.text));
    if (std::ranges::any_of(powers, [&](const Power& one) { return definition.turns[one.turn].rotation.has_value(); }))
      throw InputError("--option moves: " + quoted_word(word.text) +
                       " rotates the puzzle, so it is never part of a solution");
    generators.insert(generators.end(), powers.begin(), powers.end());
  }
  if (generators.empty()) throw InputError("--option moves: name some moves, as in moves=U,R,F");
  return generators;
}

/// A fault here would be the same for every instance, so it ends the input.
inline std::shared_ptr<const Puzzle> chosen_puzzle(Reader& in) {
  try {
    Definition definition = chosen_definition(in);
    std::vector<Power> generators = chosen_generators(in, definition);
    if (has_no_centres(definition)) generators = keeping_a_corner_still(definition, std::move(generators));
    return std::make_shared<const Puzzle>(std::move(definition), generators, chosen_metric(in), [&in] { in.poll(); });
  } catch (const Error&) {
    in.commit();
    in.expect_one_instance();
    throw;
  }
}

}  // namespace wend::plugins::twisty
