// wend new: a short working puzzle or strategy to edit.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <filesystem>

#include "commands.hpp"
#include "output/console.hpp"
#include "wend/runtime/error.hpp"
#include "wend/store/output_file.hpp"

namespace wend::cli {
namespace {

constexpr std::string_view path_puzzle = R"(// wend solve @name.cpp 5 --show    a shortest solution, step by step
// wend list @name.cpp              the hooks that wend found, and what they allow
// wend check @name.cpp 5           look for mistakes

#include <wend/plugin.hpp>

// Get from 1 to the target, by adding one or doubling. Replace these rules with your own.
struct @Type {
  int target;

  // Numbers, strings, containers and plain structs will all do. Write no hash and no ==.
  struct State {
    int number;
  };

  State start() const { return {1}; }
  bool is_goal(const State& s) const { return s.number == target; }

  // Call emit(the move's name, the next state) for each move.
  void successors(const State& s, auto emit) const {
    if (s.number + 1 <= target) emit("add", {s.number + 1});
    if (s.number * 2 <= target) emit("double", {s.number * 2});
  }

  static @Type read(wend::Reader& in) { return {in.number("target", 1, 1'000'000)}; }
};

WEND_PLUGIN(@Type, "@name", "Reach a number by adding one or doubling");
)";

constexpr std::string_view game_puzzle = R"(// wend solve @name.cpp 5    the game's value and best play
// wend play @name.cpp 5     play against the solver
// wend check @name.cpp 5    look for mistakes

#include <wend/plugin.hpp>

// Take one, two or three stones in turn; whoever takes the last wins. Replace these rules with your own.
struct @Type {
  int stones;

  // Numbers, strings, containers and plain structs will all do. Write no hash and no ==.
  struct State {
    int left;
    bool first_to_move;
  };

  State start() const { return {stones, true}; }
  bool maximizing(const State& s) const { return s.first_to_move; }

  // Call emit(the move's name, the next state) for each move. The game ends where there is none.
  void successors(const State& s, auto emit) const {
    for (int take = 1; take <= std::min(3, s.left); ++take) emit(take, {s.left - take, !s.first_to_move});
  }

  // What a finished game is worth to the maximiser.
  int outcome(const State& s) const { return s.first_to_move ? -1 : 1; }

  static @Type read(wend::Reader& in) { return {in.number("stones", 1, 10'000)}; }
};

WEND_PLUGIN(@Type, "@name", "Take up to three stones; the last one wins");
)";

constexpr std::string_view backtrack_puzzle = R"(// wend solve @name.cpp 5 --all    every solution
// wend count @name.cpp 5          how many there are
// wend check @name.cpp 5          look for mistakes

#include <wend/plugin.hpp>

// Order 1 to n so that no number is in its own place. Replace these rules with your own.
struct @Type {
  int n;

  // Numbers, strings, containers and plain structs will all do.
  using State = std::vector<int>;
  using Move = int;

  // No state is reached twice, so the search stores nothing.
  static constexpr bool tree = true;

  State start() const { return {}; }
  bool is_goal(const State& s) const { return std::ssize(s) == n; }

  // Call emit(move) for each choice that is open.
  void moves(const State& s, auto emit) const {
    for (int number = 1; number <= n; ++number)
      if (number != std::ssize(s) + 1 && std::ranges::count(s, number) == 0) emit(number);
  }
  void apply(State& s, Move number) const { s.push_back(number); }
  void undo(State& s, Move) const { s.pop_back(); }

  static @Type read(wend::Reader& in) { return {in.number("n", 1, 100)}; }
};

WEND_PLUGIN(@Type, "@name", "Order numbers so that none is in its own place");
)";

constexpr std::string_view path_strategy =
    R"(// wend solve PUZZLE INPUT --strategy @name.cpp:weight=3      run it on any puzzle with a heuristic
// wend compare PUZZLE INPUT --strategy astar,@name.cpp      beside others
// wend check PUZZLE INPUT --strategy @name.cpp              look for mistakes

#include <wend/strategy.hpp>

// Best first, trusting the estimate more than the cost so far. Replace this search with your own.
struct @Type {
  // Say `.exact = true` if it always finds the best solution, and call run.prove_optimal() when it has.
  static constexpr wend::About about{.name = "@name", .summary = "best first, in a hurry", .exact = false};

  double weight = 2;
  void parameters(wend::Parameters& list) { list.add("weight", weight, "how many times the estimate counts", 0, 1000); }

  // wend::PathProblem here would take puzzles without a heuristic too.
  template <wend::Informed Run>
  void operator()(Run& run) const {
    auto reached = run.reached();              // each state once, as a node, with the cheapest way known to it
    auto open = run.template queue<double>();  // nodes, the lowest priority first
    const auto push = [&](wend::Node node) { open.push(reached.cost(node) + weight * run.estimate(node), node); };

    for (const wend::Node start : reached.starts()) push(start);
    while (!open.empty()) {
      const wend::Node node = open.pop();
      if (!reached.is_open(node)) continue;  // it was queued twice, and has been expanded
      if (run.is_goal(node)) return run.offer(reached.path_to(node));
      reached.relax(node, push);  // calls push for each child that is new, or now cheaper to reach
    }
    run.prove_unsolvable();
  }
};

WEND_STRATEGY(@Type);
)";

std::string_view template_of_kind(const std::string& kind) {
  if (kind == "path") return path_puzzle;
  if (kind == "game") return game_puzzle;
  if (kind == "backtrack") return backtrack_puzzle;
  if (kind == "strategy") return path_strategy;
  throw Error("--kind: there is no kind '" + kind + "'; try path, game, backtrack or strategy");
}

/// The name goes into C++ and into commands to be pasted, so it has nothing that either would have to quote.
void check_name(const std::string& name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c >= 0x80; };
  if (name.empty() || name[0] == '-' || !std::ranges::all_of(name, is_plain))
    throw Error("'" + name + "' cannot name a puzzle; use letters, digits, '-' and '_', as in `wend new my-puzzle`");
}

/// `river-crossing` gives `RiverCrossing`. A name that would be no identifier, or might be a macro, gives `Puzzle`.
std::string type_name(const std::string& name) {
  std::string type;
  bool begins_word = true;
  for (const unsigned char c : name) {
    if (c >= 0x80) return "Puzzle";
    if (std::isalnum(c) != 0) type += static_cast<char>(begins_word ? std::toupper(c) : c);
    begins_word = std::isalnum(c) == 0;
  }
  const bool has_lower = std::ranges::any_of(type, [](unsigned char c) { return std::islower(c) != 0; });
  const bool is_taken = type == "State" || type == "Move" || type == "Cost" || type == "Value" || type == "Run";
  return has_lower && !is_taken && std::isupper(type[0]) != 0 ? type : "Puzzle";
}

void replace_all(std::string& text, std::string_view mark, const std::string& word) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += word.size())
    text.replace(at, mark.size(), word);
}

/// Once it is written it is its author's, so none is replaced.
constexpr detail::OutputKind source_output{"empty", [](std::string_view /*head*/) { return false; }};

Exit new_puzzle(const Invocation& invocation) {
  const std::string path = invocation.puzzle + (invocation.puzzle.ends_with(".cpp") ? "" : ".cpp");
  const std::string file = std::filesystem::path(path).filename();
  const std::string name = file.substr(0, file.size() - std::strlen(".cpp"));
  check_name(name);
  std::string text(template_of_kind(invocation.kind));
  replace_all(text, "@Type", type_name(name));
  replace_all(text, "@name", name);
  detail::write_output(path, source_output, [&](detail::AppendBytes append) { append(text); });
  const std::string arguments = invocation.kind == "strategy" ? "PUZZLE INPUT --strategy " + path : path + " 5";
  print(fmt::format("wrote {}; try: wend solve {}\n", path, arguments));
  return Exit::answered;
}

}  // namespace

Command new_command(Invocation& to) {
  return Command(to, "new", new_puzzle, "Write NAME.cpp, a working puzzle or strategy to edit",
                 "  wend new hanoi\n  wend new nim --kind game\n  wend new hasty --kind strategy")
      .text("NAME", "", "Letters, digits, - and _", to.puzzle)
      .required()
      .text("--kind", "KIND", "path (the default), game, backtrack or strategy", to.kind);
}

}  // namespace wend::cli
