#include "instance_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.hpp"
#include "digest.hpp"
#include "quick_try.hpp"
#include "walk.hpp"
#include "wend/inspect/verdict.hpp"

namespace wend::cli {
namespace {

std::string options_digest(const Invocation& invocation) {
  std::string text;
  for (const auto& [key, value] : invocation.puzzle_options) text += key + '\0' + value + '\0';
  return text.empty() ? "" : digest_of(text);
}

/// Spaces at the front may be cells of a grid, so they stay.
std::string_view without_blank_lines(std::string_view lines) {
  lines.remove_prefix(std::min(lines.find_first_not_of('\n'), lines.size()));
  return lines.substr(0, lines.find_last_not_of('\n') + 1);
}

}  // namespace

InstanceSource::InstanceSource(const Invocation& invocation, const Puzzle& puzzle, const detail::WholeInput* whole,
                               bool wants_text)
    : invocation_(invocation),
      puzzle_(puzzle),
      wants_text_(wants_text),
      intake_(invocation.options),
      options_digest_(options_digest(invocation)) {
  const std::string argument = invocation.input.value_or("-");
  if (!puzzle.plugin->takes_input) {
    if (argument != "-" && !argument.empty()) throw Error(fmt::format("{} takes no input", puzzle.plugin->name));
    return;
  }
  if (argument == "-") require_standard_input();
  const detail::InstanceInput::Note note = invocation.is_silent ? nullptr : complain;
  if (whole != nullptr)
    input_.emplace(*whole, invocation.puzzle_options, note);
  else
    input_.emplace(argument, invocation.puzzle_options, note);
  input_->set_encoding(invocation.input_encoding);
  input_->set_poll([this](std::size_t bytes_wanted) {
    intake_.note_wait(input_->last_waited());
    intake_.poll(bytes_wanted);
  });
}

std::optional<Posed> InstanceSource::next() {
  if (walked_) return next_walk();
  std::optional<Posed> posed = read();
  if (!posed) return posed;
  if (invocation_.after) play(*posed, puzzle_.plugin->split_into_moves(*invocation_.after));
  if (!invocation_.walks) return posed;
  walked_ = std::move(posed);
  walks_taken_ = 0;
  return next_walk();
}

std::optional<Posed> InstanceSource::read() {
  if (std::exchange(has_read_, true) && !input_) return std::nullopt;
  intake_.begin();
  Posed posed{input_ ? puzzle_.plugin.read(*input_) : puzzle_.plugin.parse("")};
  if (!posed.original) return std::nullopt;
  posed.instance = posed.original;
  describe(posed);
  if (input_) intake_.note_wait(input_->last_waited());
  posed.spent = intake_.end(!earlier_text_.empty());
  return posed;
}

void InstanceSource::describe(Posed& posed) {
  const std::string_view lines = input_ ? input_->last_lines() : "";
  posed.provenance = {
      .rules = puzzle_.rules, .options = options_digest_, .text = digest_of(without_blank_lines(lines))};
  if (!invocation_.options.disk.empty()) {
    posed.origin = puzzle_.plugin->name;
    for (const auto& [key, value] : invocation_.puzzle_options) posed.origin += fmt::format("\n{}={}", key, value);
    posed.origin.append("\n").append(lines);
  }
  if (!input_) return;
  if (wants_text_) posed.text = input_->last_text();
  posed.provenance.files = input_->last_files();
  if (!earlier_text_.empty()) posed.provenance.text = digest_of(earlier_text_ + posed.provenance.text);
  if (input_->keeps_state()) earlier_text_ = posed.provenance.text;
  input_->forget_last();
}

/// `moves` lead from the instance as it was read.
void InstanceSource::play(Posed& posed, std::vector<std::string> moves) const {
  if (!moves.empty()) {
    if (invocation_.options.distinct && posed.original->traits().kind == detail::Kind::tree)
      throw NotApplicable(
          "--distinct needs the whole tree, since a solution's mirror image may begin with other moves");
    try {
      posed.instance = detail::begun_after(*posed.original, moves);
    } catch (const Error& error) {
      throw Error(std::string("--after: ") + error.what());
    }
    posed.provenance.after = digest_of(fmt::format("{}", fmt::join(moves, " ")));
  }
  posed.after = std::move(moves);
}

Posed InstanceSource::next_walk() {
  const Walks& walks = *invocation_.walks;
  Posed posed = *walked_;
  const std::uint64_t number = walks_taken_++;
  if (walks_taken_ == walks.count) walked_.reset();

  const Options limits = posed.spent.taken_from(invocation_.options);
  Intake intake(limits);
  intake.begin();
  std::vector<std::string> moves = posed.after.value_or(std::vector<std::string>());
  for (std::string& word :
       random_walk(*posed.instance, walks.length, invocation_.seed.value_or(1), number, [&] { intake.poll(); }))
    moves.push_back(std::move(word));
  // The words are played again from the start, so that `--after` with them gives this very instance.
  play(posed, std::move(moves));
  const Spent walking = intake.end(false);
  posed.spent.bytes += walking.bytes;
  posed.spent.time += walking.time;
  return posed;
}

}  // namespace wend::cli
