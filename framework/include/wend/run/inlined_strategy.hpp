#pragma once

#include <memory>

#include "wend/run/strategy_value.hpp"
#include "wend/walk/depth_first/rules_stepper.hpp"

namespace wend::detail {

/// The rules themselves, so that they inline in a strategy.
template <class P, class O>
struct InlinedRules {
  static constexpr bool knows_puzzle = true;
  using OwnState = StateOf<P>;
  using SpaceType = RulesSpace<P, O>;
  template <class Sum>
  using UsualStepper = typename decltype(StepperKernel::usual<P, O>())::type;

  static const P& puzzle(const Search& search) { return RulesInstance<P, O>::of(search.instance).problem(); }

  template <class Sum>
  static Stepper<Sum>* make_stepper([[maybe_unused]] Recorder& recorder) {
    if constexpr (StepperKernel::suits<P>)
      return StepperKernel::run<P, O>(recorder);
    else
      recorder.search().throw_not_compiled();
  }

  static std::unique_ptr<SpaceType> make(const Search& search, const SpaceSpec& spec) {
    const auto& instance = RulesInstance<P, O>::of(search.instance);
    return std::make_unique<SpaceType>(instance.problem(), instance.start_states(), instance.observer(), spec);
  }
};

/// Makes the request name `value`, which it borrows, compiled with the rules of `P`.
template <class P, class O, class T>
void use_strategy(T& value, Options& options) {
  static constexpr Strategy strategy = describe_strategy<T>([](Search& search) {
    T& own = *static_cast<T*>(search.options().loaded_strategies.front().value);
    if constexpr ((needs_of<T>() == Needs::game) == Game<P>) run_value<SumOf<P>, InlinedRules<P, O>>(own, search);
  });
  options.strategy = T::about.name;
  options.loaded_strategies = {{T::about.name, &strategy, &value}};
}

}  // namespace wend::detail
