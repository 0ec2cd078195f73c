#include <fmt/format.h>

#include <iostream>

#include "commands.hpp"
#include "output/console.hpp"
#include "output/result.hpp"

namespace wend::cli {
namespace {

using detail::Position;
using detail::View;

class Match {
 public:
  Match(const Task& task, const std::optional<detail::WholeTable>& table)
      : task_(task),
        table_(table),
        position_(task.instance.starts(View::legal)[0]),
        person_maximizes_(position_->maximizing() != task.invocation.second) {}

  Exit play() {
    // A table of other rules is refused before the person has moved.
    if (table_) table_->spec_for(task_.instance, request_for(task_, Job::solve));
    print(fmt::format("You want the value {}. Type a move, `hint` or `quit`.\n", person_maximizes_ ? "high" : "low"));
    for (auto steps = position_->steps(View::legal); !steps.empty(); steps = position_->steps(View::legal)) {
      draw();
      const std::optional<Position::Step> step =
          position_->maximizing() == person_maximizes_ ? ask(steps) : answer(steps);
      if (!step) return exit_;
      total_ = detail::add(total_, std::get<std::int64_t>(step->weight));
      position_ = step->next;
    }
    draw();
    const std::int64_t value = detail::add(total_, std::get<std::int64_t>(position_->worth()));
    print(fmt::format("The game is over, with value {}.\n", value));
    return Exit::answered;
  }

 private:
  void draw() const {
    const std::string picture = position_->print();
    print("\n" + picture + (picture.ends_with('\n') ? "" : "\n"));
  }

  /// The solver's best move here; none if it reached a limit without one.
  std::optional<std::size_t> think(std::string& remark) {
    detail::Request request = request_for(task_, Job::solve);
    Options& options = request.options;
    // A game that can be guessed at need not keep a person waiting for a proof.
    if (task_.instance.traits().has(Hook::evaluate) && !options.timeout && !options.max_depth && !options.max_states)
      options.timeout = std::chrono::seconds(2);
    flush();
    const detail::Outcome outcome = solve_position(*task_.instance.from(*position_), request, table_);
    if (!outcome.line || outcome.line->choices.empty()) {
      complain(fmt::format("the solver stopped at the limit on {} with no move", name(outcome.limit)));
      return std::nullopt;
    }
    remark = outcome.optimal ? "best play gives" : "not proven";
    if (outcome.value) {
      const std::int64_t value = detail::add(total_, std::get<std::int64_t>(*outcome.value));
      remark += fmt::format("{} {}", outcome.optimal ? "" : ", about", value);
    }
    return outcome.line->choices[0];
  }

  std::optional<Position::Step> answer(const std::vector<Position::Step>& steps) {
    std::string remark;
    const std::optional<std::size_t> choice = think(remark);
    if (!choice || detail::interrupted()) {
      exit_ = Exit::limit;
      return std::nullopt;
    }
    print(fmt::format("wend plays {} ({})\n", steps[*choice].word, remark));
    return steps[*choice];
  }

  std::optional<Position::Step> ask(const std::vector<Position::Step>& steps) {
    std::string words;
    for (const Position::Step& step : steps) words.append(words.empty() ? "" : " ").append(step.word);
    for (std::string word, remark;;) {
      print(fmt::format("your move ({})? ", words));
      flush();
      if (!(std::cin >> word)) {
        print("\nThe input ended before the game did.\n");
        return std::nullopt;
      }
      if (const auto named = position_->moves_named(word); !named.empty()) return named[0][0];
      if (word == "quit") return std::nullopt;
      if (word != "hint")
        print(fmt::format("'{}' is not a legal move.\n", word));
      else if (const auto choice = think(remark))
        print(fmt::format("try {} ({})\n", steps[*choice].word, remark));
    }
  }

  const Task& task_;
  const std::optional<detail::WholeTable>& table_;
  std::shared_ptr<const Position> position_;
  bool person_maximizes_;
  std::int64_t total_ = 0;
  Exit exit_ = Exit::answered;
};

Exit play(const Invocation& invocation) {
  const detail::Plugin plugin = load_plugin(invocation.puzzle);
  if (plugin->traits().kind != detail::Kind::game)
    throw Error(fmt::format("{} is no game; use `wend solve`", plugin->name));
  // The moves come from standard input, so the position cannot.
  Invocation chosen = invocation;
  if (plugin->takes_input && invocation.input.value_or("-") == "-") {
    if (*plugin->example == '\0') throw Error("play needs the position as an argument or a file");
    complain("no position was given, so this is the puzzle's example");
    chosen.input = plugin->example;
  }
  const std::optional<detail::WholeTable> table = open_given_table(invocation);
  return for_each_instance(chosen, Order::one_by_one,
                           [&](const Task& task) { return Answer{"", Match(task, table).play()}; });
}

}  // namespace

Command play_command(Invocation& to) {
  return Command(to, "play", play, "Play a game against the solver", "  wend play kill-pawns '0 2 [[1,1],[2,2],[3,3]]'")
      .instances()
      .choices()
      .limits()
      .max_depth()
      .text("--table", "FILE", "Play from what `wend table` saved, with no search", to.table)
      .flag("--second", "Let the solver move first", to.second);
}

}  // namespace wend::cli
