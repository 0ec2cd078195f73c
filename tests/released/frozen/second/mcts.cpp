// Monte Carlo tree search, as a strategy for any game:
//
//   wend play connect-four empty --strategy mcts.cpp:seed=1:rounds=5000

#include <cmath>
#include <random>
#include <wend/strategy.hpp>

struct Mcts {
  static constexpr wend::About about{
      .name = "mcts", .summary = "a good move, by random play", .encodings = wend::Suits::hashing};
  static constexpr std::size_t longest_game = 1000;

  std::uint64_t seed = 1;
  int rounds = 10'000;
  double curiosity = 0.7;

  void parameters(wend::Parameters& list) {
    list.add("seed", seed, "for the random moves");
    list.add("rounds", rounds, "games to play out", 1);
    list.add("curiosity", curiosity, "how much it tries what it knows little of", 0, 100);
  }

  struct Tally {
    double visits, total;  // Of the value still to come, after the games that passed through a position.
  };

  template <wend::Game Run>
  void operator()(Run& run) const {
    using Child = typename Run::Child;
    auto tallies = run.template table<Tally>();
    std::mt19937_64 random(seed);
    const auto start = run.starts().front();
    double lowest = 0, highest = 0;

    // Plays one game: by `merit` among positions that have a tally, and from there on at random.
    const auto play = [&](auto merit) {
      auto line = run.template vector<Child>();
      line.push_back({start, 0});
      for (auto children = run.children(start); !children.empty() && line.size() < longest_game;) {
        std::shuffle(children.begin(), children.end(), random);
        const Tally* const here = tallies.find(line.back().state);
        const double sign = here != nullptr && run.maximizing(line.back().state) ? 1 : -1;
        const auto worth = [&](const Child& child) { return merit(*here, sign, child, tallies.find(child.state)); };
        line.push_back(here != nullptr ? *std::ranges::max_element(children, {}, worth) : children.front());
        children = run.children(line.back().state);
      }
      return line;
    };
    const auto promise = [&](const Tally& here, double sign, const Child& child, const Tally* there) {
      if (there == nullptr) return HUGE_VAL;
      const double doubt = std::sqrt(std::log(here.visits) / there->visits);
      return sign * (child.cost + there->total / there->visits) + curiosity * (highest - lowest + 1) * doubt;
    };
    const auto experience = [](const Tally&, double, const Child&, const Tally* there) {
      return there != nullptr ? there->visits : 0;
    };

    for (int round = 1; round <= rounds; ++round) {
      const auto line = play(promise);
      // The tree grows by the first position that it lacks.
      std::size_t grown = 0;
      while (grown + 1 < line.size() && tallies.contains(line[grown].state)) ++grown;
      double value = line.size() < longest_game ? run.outcome(line.back().state) : 0;
      for (std::size_t i = line.size(); i-- > 0; value += line[i].cost) {
        if (i > grown) continue;
        Tally& tally = tallies[line[i].state];
        tally.visits += 1;
        tally.total += value;
      }
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);

      // Offering now and then leaves a move to give at a limit.
      if (round % 100 != 0 && round != rounds) continue;
      auto best = run.template vector<typename Run::State>();
      for (const Child& step : play(experience)) best.push_back(step.state);
      run.offer(best);
    }
  }
};

WEND_STRATEGY(Mcts);
