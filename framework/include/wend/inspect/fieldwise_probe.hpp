#pragma once

#include <string_view>
#include <vector>

#include "wend/space/field_walk.hpp"
#include "wend/space/rules_instance.hpp"

namespace wend::detail {

/// The part that gives the rank of each field at a position, or 0 for a field with too many. It gives none unless the
/// instance says that it is `fieldwise`.
struct FieldwiseProbe {
  using Function = std::vector<Word>(const Instance&, const Position&);
  template <class P>
  static constexpr bool suits = Tabulable<P> && HasFields<P>;

  template <class P, class O>
  [[gnu::cold]] static std::vector<Word> run(const Instance& instance, const Position& position) {
    const P& problem = static_cast<const RulesInstance<P, O>&>(instance).problem();
    const StateOf<P>& state = static_cast<const RulesPosition<P>&>(position).state();
    std::vector<Word> digits;
    if (!problem.fieldwise()) return digits;
    for_each_listed_field(problem.fields(),
                          [&](const auto& field) { digits.push_back(field.size() == 0 ? 0 : field.rank(state)); });
    return digits;
  }
};

}  // namespace wend::detail
