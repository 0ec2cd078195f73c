#pragma once

#include <optional>
#include <vector>

#include "judge.hpp"
#include "wend/search/trace_step.hpp"

namespace family {

/// Holds each step of a trace against the world, and throws an `Objection` at one that is untrue.
class StepJudge final : public wend::detail::Listener {
 public:
  /// It stops the search after `most` steps. Values that rest on guesses are not judged.
  StepJudge(const World& world, const wend::detail::Traits& traits, std::uint64_t most, bool has_guesses)
      : world_(world), most_(most), has_guesses_(has_guesses), is_in_lanes_(traits.has(wend::Hook::move_mask)) {}

  bool step(const wend::detail::TraceStep& step) override;
  /// The trace tells of the outcome's solution, and of as many expansions as it counts.
  void finish(const wend::detail::Outcome& outcome) const;

 private:
  struct Seen {
    int state = -1;
    std::optional<wend::EventKind> last{};
    std::optional<Number> g{};
    bool was_expanded = false;
  };

  int id_at(const void* state) const;
  void follow(const wend::detail::TraceStep& step, Seen& seen) const;
  void judge_move(const wend::detail::TraceStep& step, const Seen& seen) const;
  void judge_value(const wend::detail::TraceStep& step, int state) const;

  const World& world_;
  std::uint64_t most_, steps_ = 0, expansions_ = 0;
  bool has_guesses_, is_in_lanes_;
  std::vector<Seen> nodes_;
  std::optional<wend::detail::Amount> last_solution_;
};

}  // namespace family
