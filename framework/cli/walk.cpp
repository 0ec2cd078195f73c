#include "walk.hpp"

#include <optional>
#include <random>

namespace wend::cli {
namespace {

using Step = detail::Position::Step;

/// Takes each of the steps that it is shown with equal chance, and holds one at a time.
class Lottery {
 public:
  void show(Step step, std::mt19937_64& random) {
    // The standard's distributions differ between libraries.
    if (random() % ++shown_ == 0) drawn = std::move(step);
  }

  std::optional<Step> drawn;

 private:
  std::uint64_t shown_ = 0;
};

}  // namespace

std::vector<std::string> random_walk(const detail::Instance& instance, std::uint64_t length, std::uint64_t seed,
                                     std::uint64_t number, detail::FunctionRef<void()> poll) {
  std::seed_seq halves{seed, seed >> 32, number, number >> 32};
  std::mt19937_64 random(halves);
  const auto starts = instance.starts(detail::View::legal);
  if (starts.empty()) return {};
  std::shared_ptr<const detail::Position> position = starts[random() % starts.size()];
  const bool ends_at_goals = instance.traits().kind == detail::Kind::tree;
  std::optional<std::string> previous;
  std::vector<std::string> words;
  while (words.size() < length && !(ends_at_goals && position->is_goal())) {
    Lottery onward;
    Lottery back;
    position->for_each_step(detail::View::legal, [&](Step step) {
      poll();
      Lottery& kind = previous == step.next->identity(false) ? back : onward;
      kind.show(std::move(step), random);
    });
    const std::optional<Step>& step = onward.drawn ? onward.drawn : back.drawn;
    if (!step) break;
    words.push_back(step->word);
    previous = position->identity(false);
    position = step->next;
  }
  return words;
}

}  // namespace wend::cli
