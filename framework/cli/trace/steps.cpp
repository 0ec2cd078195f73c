#include "steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "output/result.hpp"

namespace wend::cli {
namespace {

using detail::TraceStep;
using StepFigures = detail::Figures<detail::Amount>;

struct FigureName {
  std::optional<detail::Amount> StepFigures::* figure;
  const char *key, *symbol;
};
constexpr std::array<FigureName, 7> figure_names{{{&StepFigures::g, "g", "g"},
                                                  {&StepFigures::h, "h", "h"},
                                                  {&StepFigures::f, "f", "f"},
                                                  {&StepFigures::alpha, "alpha", "α"},
                                                  {&StepFigures::beta, "beta", "β"},
                                                  {&StepFigures::value, "value", "value"},
                                                  {&StepFigures::bound, "bound", "bound"}}};

/// A floating priority is in the units of the costs, which may have `decimals`.
double in_printed_units(const detail::Instance& instance, double number) {
  return instance.traits().has_real_values() ? number : number / std::pow(10, instance.decimals());
}

const char* explanation_of(PruneReason reason) {
  constexpr std::array texts{"",
                             "its state has been reached at no greater cost",
                             "a cheaper way to its state has been found",
                             "another state is at least as good",
                             "no goal can be reached from it",
                             "its state is on the path already",
                             "the rules say that it need not be tried",
                             "it passes the bound, or cannot beat the best",
                             "α has reached β",
                             "its state has been valued",
                             "it is not among the best of its layer",
                             "its cost overflows",
                             "the strategy has left it"};
  return texts.at(static_cast<std::size_t>(reason));
}

std::string on_one_line(const detail::Position& state) {
  constexpr std::size_t most_characters = 72;
  std::string whole = in_brief(state);
  std::ranges::replace_if(whole, [](unsigned char c) { return c < ' ' || c == 127; }, ' ');
  std::size_t size = 0;
  for (std::size_t characters = 0; size < whole.size(); ++size)
    if ((whole[size] & 0xC0) != 0x80 && ++characters > most_characters) return whole.substr(0, size) + "…'";
  return whole;
}

}  // namespace

std::vector<std::string> figure_texts(const detail::Instance& instance, const TraceStep& step) {
  constexpr std::array signs{"=", "≥", "≤", "≈"};
  std::vector<std::string> texts;
  for (const auto& [figure, key, symbol] : figure_names) {
    const std::optional<detail::Amount>& amount = step.figures.*figure;
    if (!amount) continue;
    const double real = as_real(*amount);
    const std::string number = std::isinf(real) ? (real < 0 ? "-∞" : "∞")
                               : std::holds_alternative<double>(*amount)
                                   ? fmt::format("{:.6g}", in_printed_units(instance, real))
                                   : amount_text(instance, *amount);
    const ValueKind kind = figure == &StepFigures::value ? step.value_kind : ValueKind::exact;
    texts.push_back(symbol + (signs.at(static_cast<std::size_t>(kind)) + number));
  }
  return texts;
}

std::string remark_on(const detail::Instance& instance, const TraceStep& step) {
  if (step.kind == EventKind::prune) return fmt::format("{}: {}", name(step.reason), explanation_of(step.reason));
  if (step.kind == EventKind::value && !step.figures.value) return "no goal can be reached";
  if (step.kind != EventKind::solution) return step.is_reopened ? "reopened" : "";
  const std::vector<std::string> moves = instance.transcribe(*step.line, false).moves;
  return moves.empty() ? "no move" : fmt::format("moves: {}", fmt::join(moves, " "));
}

std::string move_text(const TraceStep& step) {
  const std::string word(step.move);
  if (step.link.kind == detail::Link::part) return fmt::format("{}, part {}", word, step.link.index + 1);
  return detail::word_for_outcome(word, step.link);
}

std::string step_line(const detail::Instance& instance, const TraceStep& step, std::uint64_t number) {
  std::vector<std::string> parts;
  if (step.node) parts.push_back(fmt::format("#{}", *step.node));
  if (step.state != nullptr) parts.push_back(on_one_line(*step.state));
  if (const auto cell = step.state != nullptr ? step.state->picture_cell() : std::nullopt)
    parts.push_back(fmt::format("at row {}, column {}", cell->row, cell->column));
  if (step.parent_node && (step.kind == EventKind::reach || step.kind == EventKind::prune))
    parts.push_back(fmt::format("{} #{} by {}", step.is_backward ? "to" : "from", *step.parent_node, move_text(step)));
  if (const auto figures = figure_texts(instance, step); !figures.empty())
    parts.push_back(fmt::format("{}", fmt::join(figures, " ")));
  if (const std::string remark = remark_on(instance, step); !remark.empty()) parts.push_back('(' + remark + ')');
  return fmt::format("{:5}  {:{}}{}\n", number, name(step.kind), parts.empty() ? 0 : 10, fmt::join(parts, "  "));
}

void add_step(json::Object& object, const detail::Instance& instance, const TraceStep& step) {
  const auto printed = [](const detail::Position* state) {
    return state != nullptr ? json::quoted(state->print()) : "null";
  };
  object.text("event", name(step.kind)).raw("state", printed(step.state)).raw("parent", printed(step.parent));
  object.raw("move", step.parent != nullptr ? json::quoted(step.move) : "null");
  if (step.link.kind != detail::Link::sole)
    object.whole(step.link.kind == detail::Link::part ? "part" : "outcome", step.link.index + 1);
  object.whole_or_null("node", step.node).whole_or_null("parent_node", step.parent_node);
  for (const auto& [figure, key, symbol] : figure_names) {
    const std::optional<detail::Amount>& amount = step.figures.*figure;
    if (!amount) continue;
    const double real = as_real(*amount);
    const bool is_real = std::holds_alternative<double>(*amount);
    object.raw(key, !std::isfinite(real) ? "null"
                    : is_real            ? detail::to_text(in_printed_units(instance, real))
                                         : amount_text(instance, *amount));
  }
  if (step.kind == EventKind::value && !step.figures.value) object.raw("value", "null");
  if (step.value_kind != ValueKind::exact) object.text("value_is", name(step.value_kind));
  if (step.kind == EventKind::prune) object.text("reason", name(step.reason));
  if (step.is_reopened) object.flag("reopened", true);
  if (step.is_backward) object.flag("backward", true);
  if (const auto cell = step.state != nullptr ? step.state->picture_cell() : std::nullopt)
    object.raw("cell", fmt::format("[{},{}]", cell->row, cell->column));
  if (step.line == nullptr) return;
  const detail::Transcript transcript = instance.transcribe(*step.line, false);
  if (step.kind == EventKind::solution) object.texts("moves", transcript.moves);
  if (!transcript.board.empty()) object.texts("board", transcript.board);
}

}  // namespace wend::cli
