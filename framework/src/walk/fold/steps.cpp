#include "steps.hpp"

#include "wend/store/key_table.hpp"
#include "wend/walk/fold/fold.hpp"

namespace wend::detail {

std::vector<std::size_t> distinct_roots(const Search& search, SpaceSpec spec, const Children& roots) {
  if (roots.keys.count <= 1) return std::vector<std::size_t>(roots.keys.count, 0);
  spec.symmetric = search.options().distinct;
  const auto space = search.instance.space(spec);
  Children as_given;
  space->roots(as_given);
  KeyTable seen({.words = space->format.words}, search.budget);
  std::vector<std::size_t> numbers;
  std::size_t number = 0;
  for_each_key(as_given.keys.run(), space->format, [&](KeyView key) {
    if (seen.insert(key).is_new) numbers.push_back(number);
    ++number;
  });
  return numbers;
}

RepeatedState::RepeatedState()
    : Unsuited(
          "a state repeats, and dp needs moves that never lead back; `wend check` with `acyclic = true` shows where") {}

}  // namespace wend::detail
