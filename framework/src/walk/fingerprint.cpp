#include "fingerprint.hpp"

#include <array>

#include "breadth_first.hpp"
#include "store/disk/page.hpp"

namespace wend::detail {

Fingerprint fingerprint_of(const Search& search) {
  constexpr int walk_length = 1024;
  Word hash = 0;
  const auto mix = [&](const auto& items) {
    hash = checksum(std::as_bytes(std::span(items.data(), items.size())), hash);
  };
  SpaceSpec spec = search.spec;
  spec.observed = false;
  const auto space = search.instance.space(spec);
  mix(search.request.origin);
  mix(search.outcome.encoding);
  mix(std::array<Word, 5>{search.request.job == Job::explore, spec.symmetric, search.traits().has(Hook::reversible),
                          space->format.words, space->format.ranks});

  Children roots, children;
  if (spec.goals && search.traits().backward) {
    spec.backward = true;
    search.instance.space(spec)->roots(roots);
    mix(roots.keys.words);
  }
  space->roots(roots);
  mix(roots.keys.words);
  mix(roots.goals);
  for (int step = 0; step < walk_length && roots.keys.count != 0; ++step) {
    // The search itself never goes on from a goal, so the rules need not allow it.
    const Children& from = children.keys.count != 0 && children.goals.empty() ? children : roots;
    if (!from.goals.empty()) break;
    const Key key = nth_key(from.keys, space->format, hash % from.keys.count);
    space->expand({key.data(), 1}, children);
    mix(children.keys.words);
    mix(children.weights);
    mix(children.goals);
    search.budget.spend(0, 0);
  }
  const Word of_version_1 = hash;
  const Provenance& made_from = search.request.provenance;
  for (const std::string* const part :
       {&made_from.rules, &made_from.options, &made_from.files, &made_from.text, &made_from.after})
    mix(*part);
  return {hash, of_version_1, !made_from.rules.empty(), search.options().adopt_checkpoint};
}

}  // namespace wend::detail
