#include "match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include <iostream>
#include <random>

#include "output/console.hpp"
#include "output/result.hpp"

namespace wend::cli {
namespace {

using detail::Amount;
using detail::Position;
using detail::View;

/// How far play has come.
struct Progress {
  std::shared_ptr<const Position> position;
  Amount total;
  detail::Line line;                                           ///< Of the legal moves so far.
  std::vector<std::shared_ptr<const Position>> later_parts{};  ///< Of splits; the next is the last.
};

/// A game against the solver, or a puzzle for one player.
class Match {
 public:
  Match(const Task& task, const std::optional<detail::WholeTable>& table)
      : task_(task),
        traits_(task.instance.traits()),
        is_game_(traits_.kind == detail::Kind::game),
        table_(table),
        seed_(task.invocation.seed.value_or(std::random_device()())),
        dice_(seed_) {}

  Exit play() {
    task_.instance.refuse_slips();
    // A table of other rules is refused before the person has moved.
    if (table_) table_->spec_for(task_.instance, request_for(task_, Job::solve));
    if (!choose_start()) return exit_;
    person_maximizes_ = now_.position->maximizing() != task_.invocation.second;
    if (is_game_ || !task_.invocation.second) print(fmt::format("{}. Type a move, `hint`, `undo` or `quit`.\n", aim()));
    if (traits_.has_chance) print(fmt::format("The dice have --seed {}.\n", seed_));
    for (;;) {
      draw();
      const std::vector<Position::Move> moves = legal_moves();
      const bool is_persons_turn = now_.position->maximizing() == person_maximizes_;
      // At a dead end of a puzzle the person may still take a move back.
      const bool may_undo = !is_game_ && !traits_.has_chance && !now_.position->is_goal() && !history_.empty();
      if (moves.empty() && !may_undo) {
        if (go_to_next_part()) continue;
        break;
      }
      const Turn turn = is_persons_turn ? ask(moves) : answer();
      if (turn == Turn::ends) return exit_;
      if (turn == Turn::stops && !go_to_next_part()) break;
    }
    announce_end();
    return Exit::answered;
  }

 private:
  enum class Turn : std::uint8_t { goes_on, stops, ends };

  std::string aim() const {
    if (is_game_ || traits_.has_chance || traits_.passes_goals)
      return person_maximizes_ ? "You want the value high" : "You want the value low";
    if (traits_.kind == detail::Kind::tree) return "Find a solution";
    return traits_.weighted ? "Reach a goal at the least cost" : "Reach a goal in the fewest moves";
  }

  /// False if the person gives none.
  bool choose_start() {
    const auto starts = task_.instance.starts(View::legal);
    if (starts.empty()) throw Error("there is no start");
    std::size_t chosen = starts.size() == 1 ? 0 : starts.size();
    if (chosen != 0 && task_.invocation.second) {
      const detail::Outcome outcome = solve_position(task_.instance, request_for(task_, Job::solve), table_);
      chosen = outcome.line ? outcome.line->start : 0;
    }
    for (std::size_t i = 0; chosen == starts.size() && i < starts.size(); ++i)
      print(fmt::format("start {}: {}\n", i + 1, in_brief(*starts[i])));
    while (chosen == starts.size()) {
      const std::optional<std::string> word = read_word(fmt::format("which start (1 to {})? ", starts.size()));
      if (!word || *word == "quit") return false;
      for (chosen = 0; chosen < starts.size() && *word != std::to_string(chosen + 1);) ++chosen;
    }
    now_ = {starts[chosen], detail::amount_of(0, traits_), {.start = chosen, .view = View::legal}};
    return true;
  }

  std::vector<Position::Move> legal_moves() const {
    std::vector<Position::Move> moves;
    const Position& at = *now_.position;
    // Rules whose bound leaves no hope below a goal need not allow moves there.
    const auto has_hope = [&] {
      const auto as_loss = [&](double total) { return traits_.maximizes ? -total : total; };
      const std::optional<Amount> least = at.least_loss({}, Position::Form::given);
      return !traits_.has(Hook::bound) || (least && as_real(*least) < as_loss(as_real(at.worth())));
    };
    if (!at.is_goal() || (traits_.passes_goals && has_hope()))
      at.for_each_move([&](Position::Move move) { moves.push_back(std::move(move)); });
    return moves;
  }

  void draw() const {
    const bool has_board = traits_.kind == detail::Kind::tree && traits_.has(Hook::board);
    const std::string picture =
        has_board ? fmt::format("{}", fmt::join(task_.instance.transcribe(now_.line, false).board, "\n"))
                  : now_.position->print();
    print("\n" + picture + (picture.ends_with('\n') ? "" : "\n"));
  }

  void announce_end() const {
    if (!is_game_ && !now_.position->is_goal())
      return print("The game is over: there is no move, and this is no goal.\n");
    const std::string value = amount_text(task_.instance, detail::sum_of(now_.total, now_.position->worth()));
    print(fmt::format("{}, with value {}.\n", is_game_ || traits_.has_chance ? "The game is over" : "Solved", value));
  }

  const Position::Step& roll(const Position::Move& move) {
    if (move.size() == 1 || move[0].link.kind != detail::Link::outcome) return move[0];
    // The standard's distributions differ between libraries.
    double left = static_cast<double>(dice_() >> 11) * 0x1p-53;
    auto outcome = move.begin();
    for (; outcome + 1 != move.end() && left >= outcome->link.probability; ++outcome) left -= outcome->link.probability;
    print(fmt::format("chance gives {} (probability {:.3g})\n", detail::word_for_outcome(outcome->word, outcome->link),
                      outcome->link.probability));
    return *outcome;
  }

  /// An empty move stops at a goal.
  Turn make(const Position::Move& move) {
    const bool follows_plan = !plan_.empty() && !move.empty() &&
                              plan_.front()[0].next->exact_identity() == move[0].next->exact_identity() &&
                              plan_.front()[0].weight == move[0].weight && move.size() == 1;
    follows_plan ? plan_.pop_front() : plan_.clear();
    if (move.empty()) return Turn::stops;
    const Position::Step& step = roll(move);
    for (std::size_t part = move.size(); step.link.kind == detail::Link::part && part-- > 1;)
      now_.later_parts.push_back(move[part].next);
    now_.total = detail::sum_of(now_.total, step.weight);
    now_.position = step.next;
    now_.line.add(step.choice);
    return Turn::goes_on;
  }

  /// False if there is none, or this one has no solution.
  bool go_to_next_part() {
    if (now_.later_parts.empty() || !now_.position->is_goal()) return false;
    now_.total = detail::sum_of(now_.total, now_.position->worth());
    now_.position = std::move(now_.later_parts.back());
    now_.later_parts.pop_back();
    print("That part is solved. Here is the next.\n");
    return true;
  }

  /// The solver's best move here, which is empty if it is best to stop; none if it has none to give.
  std::optional<Position::Move> think() {
    if (!plan_.empty()) return plan_.front();
    detail::Request request = request_for(task_, Job::solve);
    Options& options = request.options;
    // A game that can be guessed at need not keep a person waiting for a proof.
    if (traits_.has(Hook::evaluate) && !traits_.has_chance && !options.time_limit() && !options.max_depth &&
        !options.max_states)
      options.timeout = std::chrono::seconds(2);
    flush();
    // The puzzle's own proof is of its start, and so holds for all that follows from that.
    if (const std::optional<std::string> proof = task_.instance.unsolvable();
        proof && !traits_.splits && !traits_.has_chance) {
      complain("there is no solution: " + *proof);
      return std::nullopt;
    }
    const std::unique_ptr<detail::Instance> here = task_.instance.from(*now_.position);
    const detail::Outcome outcome = solve_position(*here, request, table_);
    if (outcome.status == Status::unsolvable) {
      complain(traits_.has_chance ? "no way of playing is sure to reach a goal from here"
                                  : "no goal can be reached from here");
      return std::nullopt;
    }
    const bool has_forced_moves = outcome.line && outcome.line->view == View::searched && traits_.has(Hook::propagate);
    if (!outcome.line || (outcome.line->choices.empty() && !now_.position->is_goal() && !has_forced_moves)) {
      complain(fmt::format("the solver stopped at the limit on {} with no move", name(outcome.limit)));
      exit_ = Exit::limit;
      return std::nullopt;
    }
    remark_ = verdict_of(outcome);
    if (is_game_ || traits_.has_chance || traits_.splits)
      return outcome.line->choices.empty() ? Position::Move()
                                           : now_.position->move(outcome.line->view, outcome.line->choices[0]);
    keep_plan(*here, *outcome.line);
    return plan_.empty() ? Position::Move() : plan_.front();
  }

  /// Solving afresh at each move would be slow, and could go round a cycle that costs nothing.
  void keep_plan(const detail::Instance& here, const detail::Line& line) {
    if (traits_.kind != detail::Kind::tree) {
      return for_each_move_of(here, line, [&](const Position& /*from*/, const Position::Move& move) {
        plan_.push_back(move);
        return true;
      });
    }
    // In a tree the line may hide forced moves, and a board is drawn from the numbers of the legal ones.
    for (const std::string& word : here.transcribe(line, false).moves) {
      const std::vector<Position::Move> named =
          (plan_.empty() ? now_.position : plan_.back()[0].next)->moves_named(word);
      if (named.empty()) return;
      plan_.push_back(named[0]);
    }
  }

  std::string verdict_of(const detail::Outcome& outcome) const {
    const std::string remark = !outcome.optimal     ? "not proven"
                               : traits_.has_chance ? "best play expects"
                                                    : "best play gives";
    if (!outcome.value) return remark;
    const bool is_one_part = !now_.later_parts.empty();
    const Amount so_far = traits_.has_chance ? Amount(as_real(now_.total)) : now_.total;
    return fmt::format(
        "{}{} {}{}", remark, outcome.optimal ? "" : ", about",
        amount_text(task_.instance, is_one_part ? *outcome.value : detail::sum_of(so_far, *outcome.value)),
        is_one_part ? " for this part" : "");
  }

  static std::string word_of(const Position::Move& move) { return move.empty() ? "stop" : move[0].word; }

  Turn answer() {
    const std::optional<Position::Move> move = think();
    if (detail::interrupted()) exit_ = Exit::limit;
    if (!move || detail::interrupted()) return Turn::ends;
    print(fmt::format("wend plays {} ({})\n", word_of(*move), remark_));
    return make(*move);
  }

  std::optional<std::string> read_word(const std::string& prompt) {
    print(prompt);
    flush();
    if (!typed_.empty()) {
      std::string word = std::move(typed_.front());
      typed_.pop_front();
      return word;
    }
    if (std::string word; std::cin >> word) return word;
    print("\nThe input ended before the game did.\n");
    return std::nullopt;
  }

  /// Takes the line that begins with this word in the puzzle's own notation, if it has one. False if that fails.
  bool split_line(const std::string& word) {
    if (task_.plugin->split_into_moves == detail::one_move_a_word) return false;
    std::string rest;
    std::getline(std::cin, rest);
    try {
      const std::vector<std::string> moves = task_.plugin->split_into_moves(words_in(word + rest));
      typed_.assign(moves.begin(), moves.end());
    } catch (const Error&) {
      return false;
    }
    return !typed_.empty();
  }

  Turn ask(const std::vector<Position::Move>& moves) {
    std::string words;
    for (const Position::Move& move : moves) words.append(words.empty() ? "" : " ").append(move[0].word);
    if (now_.position->is_goal()) words += " stop";
    if (moves.empty()) print("There is no move, and this is no goal.\n");
    for (;;) {
      exit_ = Exit::answered;
      const bool is_split = !typed_.empty();
      const std::optional<std::string> word =
          read_word(fmt::format("your move ({})? ", moves.empty() ? "undo" : words));
      if (!word) return Turn::ends;
      const std::vector<Position::Move> named = now_.position->moves_named(*word);
      if (!named.empty() || (*word == "stop" && now_.position->is_goal())) {
        history_.push_back(now_);
        return make(named.empty() ? Position::Move() : named[0]);
      }
      if (*word == "quit") return Turn::ends;
      if (*word == "undo" && !history_.empty()) return undo();
      if (*word != "hint" && *word != "undo" && !is_split && split_line(*word)) continue;
      typed_.clear();
      if (*word != "hint")
        print(*word == "undo" ? "There is no move to take back.\n" : fmt::format("'{}' is not a legal move.\n", *word));
      else if (const auto move = think())
        print(fmt::format("try {} ({})\n", word_of(*move), remark_));
    }
  }

  /// Takes back the person's last move, and all that has followed it.
  Turn undo() {
    now_ = std::move(history_.back());
    history_.pop_back();
    plan_.clear();
    return Turn::goes_on;
  }

  const Task& task_;
  const detail::Traits& traits_;
  bool is_game_, person_maximizes_ = true;
  const std::optional<detail::WholeTable>& table_;
  Progress now_{};
  std::vector<Progress> history_;    // Before each of the person's moves.
  std::deque<Position::Move> plan_;  // The rest of the solver's last solution, while play follows it.
  std::deque<std::string> typed_;    // The moves of a line that have yet to be played.
  std::string remark_;               // On the solver's last move.
  std::uint64_t seed_;
  std::mt19937_64 dice_;
  Exit exit_ = Exit::answered;
};

}  // namespace

Exit play_match(const Task& task, const std::optional<detail::WholeTable>& table) { return Match(task, table).play(); }

}  // namespace wend::cli
