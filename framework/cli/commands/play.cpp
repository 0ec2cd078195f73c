#include <fmt/format.h>

#include <iostream>
#include <random>

#include "commands.hpp"
#include "output/console.hpp"
#include "output/result.hpp"

namespace wend::cli {
namespace {

using detail::Amount;
using detail::Position;
using detail::View;

/// A game against the solver, or one player's against the dice.
class Match {
 public:
  Match(const Task& task, const std::optional<detail::WholeTable>& table)
      : task_(task),
        traits_(task.instance.traits()),
        is_game_(traits_.kind == detail::Kind::game),
        table_(table),
        position_(first_start(task.instance)),
        person_maximizes_(position_->maximizing() != task.invocation.second),
        total_(traits_.real ? Amount(0.0) : Amount(std::int64_t{0})),
        seed_(task.invocation.seed.value_or(std::random_device()())),
        dice_(seed_) {}

  Exit play() {
    // A table of other rules is refused before the person has moved.
    if (table_) table_->spec_for(task_.instance, request_for(task_, Job::solve));
    if (is_game_ || !task_.invocation.second)
      print(fmt::format("You want the value {}. Type a move, `hint` or `quit`.\n", person_maximizes_ ? "high" : "low"));
    if (traits_.has_chance) print(fmt::format("The dice have --seed {}.\n", seed_));
    for (std::vector<Position::Move> moves = legal_moves(); !moves.empty(); moves = legal_moves()) {
      draw();
      const std::optional<Position::Move> move = position_->maximizing() == person_maximizes_ ? ask(moves) : answer();
      if (!move) return exit_;
      if (move->empty()) break;
      const Position::Step& step = roll(*move);
      total_ = detail::sum_of(total_, step.weight);
      position_ = step.next;
    }
    draw();
    if (is_game_ || position_->is_goal())
      print(fmt::format("The game is over, with value {}.\n",
                        amount_text(task_.instance, detail::sum_of(total_, position_->worth()))));
    else
      print("The game is over: there is no move, and this is no goal.\n");
    return Exit::answered;
  }

 private:
  static std::shared_ptr<const Position> first_start(const detail::Instance& instance) {
    auto starts = instance.starts(View::legal);
    if (starts.empty()) throw Error("there is no start");
    return std::move(starts[0]);
  }

  std::vector<Position::Move> legal_moves() const {
    std::vector<Position::Move> moves;
    if (!position_->is_goal() || traits_.passes_goals)
      position_->for_each_move([&](Position::Move move) { moves.push_back(std::move(move)); });
    return moves;
  }

  void draw() const {
    const std::string picture = position_->print();
    print("\n" + picture + (picture.ends_with('\n') ? "" : "\n"));
  }

  const Position::Step& roll(const Position::Move& move) {
    if (move.size() == 1) return move[0];
    // The standard's distributions differ between libraries.
    double left = static_cast<double>(dice_() >> 11) * 0x1p-53;
    auto outcome = move.begin();
    for (; outcome + 1 != move.end() && left >= outcome->link.probability; ++outcome) left -= outcome->link.probability;
    print(fmt::format("chance gives {} (probability {:.3g})\n", detail::word_for_outcome(outcome->word, outcome->link),
                      outcome->link.probability));
    return *outcome;
  }

  /// The solver's best move here, which is empty if it is best to stop; none if it has none to give.
  std::optional<Position::Move> think(std::string& remark) {
    detail::Request request = request_for(task_, Job::solve);
    Options& options = request.options;
    // A game that can be guessed at need not keep a person waiting for a proof.
    if (traits_.has(Hook::evaluate) && !traits_.has_chance && !options.time_limit() && !options.max_depth &&
        !options.max_states)
      options.timeout = std::chrono::seconds(2);
    flush();
    const detail::Outcome outcome = solve_position(*task_.instance.from(*position_), request, table_);
    if (outcome.status == Status::unsolvable) {
      complain("no way of playing is sure to reach a goal from here");
      return std::nullopt;
    }
    if (!outcome.line || (outcome.line->choices.empty() && !position_->is_goal())) {
      complain(fmt::format("the solver stopped at the limit on {} with no move", name(outcome.limit)));
      exit_ = Exit::limit;
      return std::nullopt;
    }
    remark = !outcome.optimal ? "not proven" : traits_.has_chance ? "best play expects" : "best play gives";
    if (outcome.value) {
      const Amount value = detail::sum_of(traits_.has_chance ? Amount(as_real(total_)) : total_, *outcome.value);
      remark += fmt::format("{} {}", outcome.optimal ? "" : ", about", amount_text(task_.instance, value));
    }
    return outcome.line->choices.empty() ? Position::Move() : position_->move(View::legal, outcome.line->choices[0]);
  }

  static std::string word_of(const Position::Move& move) { return move.empty() ? "stop" : move[0].word; }

  std::optional<Position::Move> answer() {
    std::string remark;
    std::optional<Position::Move> move = think(remark);
    if (detail::interrupted()) exit_ = Exit::limit;
    if (!move || detail::interrupted()) return std::nullopt;
    print(fmt::format("wend plays {} ({})\n", word_of(*move), remark));
    return move;
  }

  std::optional<Position::Move> ask(const std::vector<Position::Move>& moves) {
    std::string words;
    for (const Position::Move& move : moves) words.append(words.empty() ? "" : " ").append(move[0].word);
    if (position_->is_goal()) words += " stop";
    for (std::string word, remark;;) {
      exit_ = Exit::answered;
      print(fmt::format("your move ({})? ", words));
      flush();
      if (!(std::cin >> word)) {
        print("\nThe input ended before the game did.\n");
        return std::nullopt;
      }
      if (auto named = position_->moves_named(word); !named.empty()) return std::move(named[0]);
      if (word == "quit") return std::nullopt;
      if (word == "stop" && position_->is_goal()) return Position::Move();
      if (word != "hint")
        print(fmt::format("'{}' is not a legal move.\n", word));
      else if (const auto move = think(remark))
        print(fmt::format("try {} ({})\n", word_of(*move), remark));
    }
  }

  const Task& task_;
  const detail::Traits& traits_;
  bool is_game_;
  const std::optional<detail::WholeTable>& table_;
  std::shared_ptr<const Position> position_;
  bool person_maximizes_;
  Amount total_;
  std::uint64_t seed_;
  std::mt19937_64 dice_;
  Exit exit_ = Exit::answered;
};

Exit play(const Invocation& invocation) {
  const detail::Plugin plugin = load_plugin(invocation.puzzle);
  if (plugin->traits().kind != detail::Kind::game && !plugin->traits().has_chance)
    throw Error(fmt::format("{} is no game; use `wend solve`", plugin->name));
  // The moves come from standard input, so the position cannot.
  Invocation chosen = invocation;
  if (plugin->takes_input && invocation.reads_standard_input()) {
    if (*plugin->example == '\0' || invocation.inputs.size() > 1)
      throw Error("play needs the position as an argument or a file");
    complain("no position was given, so this is the puzzle's example");
    chosen.inputs = {plugin->example};
  }
  const std::optional<detail::WholeTable> table = open_given_table(invocation);
  return for_each_instance(chosen, Order::one_by_one, [&](const Task& task) {
    if (invocation.format == Format::text && invocation.inputs.size() > 1) print(task.place.text() + '\n');
    return Answer{"", Match(task, table).play()};
  });
}

}  // namespace

Command play_command(Invocation& to) {
  Command command(to, "play", play, "Play a game against the solver, or against the dice",
                  "  wend play kill-pawns '0 2 [[1,1],[2,2],[3,3]]'");
  command.action.rolls_dice = true;
  return command.instances()
      .choices()
      .limits()
      .cpu_timeout()
      .max_depth()
      .text("--table", "FILE", "Play from what `wend table` saved, with no search", to.table)
      .flag("--second", "Let the solver move first; with one player, make every move", to.second);
}

}  // namespace wend::cli
