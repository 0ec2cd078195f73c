#include <limits>

#include <wend/plugin.hpp>

#include "problems/game_graph.hpp"
#include "text/graph.hpp"

namespace {

using wend::plugins::append;
using wend::problems::Node;

/// Collects positions as they are mentioned, which may be before their moves are given.
class GameText {
 public:
  std::vector<wend::problems::GameGraph::Position> positions;
  std::vector<wend::problems::Edge> edges;
  std::optional<Node> start;
  wend::plugins::NodeNames names;

  explicit GameText(wend::Reader& in) : in_(in) {
    constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
    static constexpr wend::plugins::Keyword keywords[] = {{"max", 2, any, "max POSITION MOVE..."},
                                                          {"min", 2, any, "min POSITION MOVE..."},
                                                          {"start", 1, 1, "start POSITION"}};
    const wend::Place top = in.place();
    wend::plugins::StatementReader reader(in, keywords, wend::plugins::StatementReader::Commas::separate);
    reader.read([this](const auto& statement) { take(statement); }, [](const wend::Line&) { return false; });
    if (!start) in.fail(top, "the game has no start; add a line 'start POSITION'");
    for (std::size_t node = 0; node < mentions_.size(); ++node) {
      if (mentions_[node].defined) continue;
      in.fail(mentions_[node].place,
              "no 'max' or 'min' line gives the moves of '" + std::string(names.list()[node]) + "'");
    }
  }

 private:
  static constexpr std::int64_t largest_outcome = std::int64_t{1} << 62;

  struct Mention {
    wend::Place place;
    bool defined;
  };

  static bool is_outcome(const wend::Word& word) {
    return word.text.find_first_not_of("+-.0123456789") == std::string::npos &&
           word.text.find_first_not_of("+-.") != std::string::npos &&
           word.text.find_first_of("+-", 1) == std::string::npos && std::ranges::count(word.text, '.') < 2;
  }

  Node node(const wend::Word& word) {
    const bool finished = is_outcome(word);
    const std::int64_t outcome = finished ? in_.number(word, "an outcome", -largest_outcome, largest_outcome) : 0;
    const Node found = names.number(finished ? std::to_string(outcome) : word.text, in_);
    if (found == positions.size()) {
      append(positions, {.outcome = outcome}, in_);
      append(mentions_, {word.place, finished}, in_);
    }
    return found;
  }

  void take(const wend::plugins::Statement& statement) {
    const wend::Word& subject = statement.words[0];
    const Node from = node(subject);
    if (statement.keyword == "start") {
      if (start) in_.fail(statement.place, "this is a second start; a game has one");
      start = from;
      return;
    }
    if (is_outcome(subject))
      in_.fail(subject.place, "a number is a finished game and has no moves; give this position a name");
    if (mentions_[from].defined) {
      in_.fail(subject.place,
               "line " + std::to_string(mentions_[from].place.line) + " already gave this position's moves");
    }
    mentions_[from] = {subject.place, true};
    positions[from].maximizing = statement.keyword == "max";
    for (const wend::Word& word : statement.words.subspan(1)) append(edges, {from, node(word)}, in_);
  }

  wend::Reader& in_;
  std::vector<Mention> mentions_;
};

struct GameGraph : wend::problems::GameGraph {
  wend::plugins::NameList names;

  static constexpr auto input_help =
      "A line 'start POSITION', and for each position 'max POSITION MOVE...' or 'min POSITION MOVE...'.\n"
      "A move is another position, or a number: a finished game with that value. '#' begins a comment.";
  static constexpr auto example = "start R\nmax R A B\nmin A 3 X\nmin B X\nmax X 4 9";

  static GameGraph read(wend::Reader& in) {
    GameText text(in);
    return {{std::move(text.positions), text.edges, *text.start, [&in](std::size_t bytes) { in.poll(bytes); }},
            std::move(text.names).list()};
  }

  std::string print(State node) const { return std::string(names[node]); }
  std::string move_name(State /*node*/, Move move) const { return std::string(names[move]); }
};

}  // namespace

WEND_PLUGIN(GameGraph, "game-graph", "Find the value of any two-player game given as a graph");
