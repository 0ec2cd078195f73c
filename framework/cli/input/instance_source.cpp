#include "instance_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <optional>
#include <random>

#include "compile/compile.hpp"
#include "compile/digest.hpp"
#include "output/console.hpp"
#include "wend/inspect/verdict.hpp"

namespace wend::cli {
namespace {

std::string options_digest(const detail::InstanceInput::Options& options) {
  std::string text;
  for (const auto& [key, value] : options) text += key + '\0' + value + '\0';
  return text.empty() ? "" : digest_of(text);
}

/// Spaces at the front may be cells of a grid, so they stay.
std::string_view without_blank_lines(std::string_view lines) {
  lines.remove_prefix(std::min(lines.find_first_not_of('\n'), lines.size()));
  return lines.substr(0, lines.find_last_not_of('\n') + 1);
}

using Step = detail::Position::Step;

/// Takes each of the steps that it is shown with equal chance, and holds one at a time.
class ReservoirSample {
 public:
  void show(Step step, std::mt19937_64& random) {
    // The standard's distributions differ between libraries.
    if (random() % ++shown_ == 0) drawn = std::move(step);
  }

  std::optional<Step> drawn;

 private:
  std::uint64_t shown_ = 0;
};

/// Up to `length` legal moves from one of the starts, each chosen at random, but never straight back where there is
/// another. It ends early where nobody can move, and at a goal of a tree. The same `seed` and `number` give the same
/// walk on every machine. `poll` is called for each move, and may throw.
std::vector<std::string> random_walk(const detail::Instance& instance, std::uint64_t length, std::uint64_t seed,
                                     std::uint64_t number, detail::FunctionRef<void()> poll) {
  std::seed_seq halves{seed, seed >> 32, number, number >> 32};
  std::mt19937_64 random(halves);
  const auto starts = instance.starts(detail::View::legal);
  if (starts.empty()) return {};
  std::shared_ptr<const detail::Position> position = starts[random() % starts.size()];
  const bool ends_at_goals = instance.traits().kind == detail::Kind::tree;
  std::optional<std::string> previous;
  std::vector<std::string> words;
  while (words.size() < length && !(ends_at_goals && position->is_goal())) {
    ReservoirSample onward;
    ReservoirSample back;
    position->for_each_step(detail::View::legal, [&](Step step) {
      poll();
      ReservoirSample& kind = previous == step.next->identity(false) ? back : onward;
      kind.show(std::move(step), random);
    });
    const std::optional<Step>& step = onward.drawn ? onward.drawn : back.drawn;
    if (!step) break;
    words.push_back(detail::word_for_outcome(step->word, step->link));
    previous = position->identity(false);
    position = step->next;
  }
  return words;
}

}  // namespace

std::string Place::text() const { return fmt::format("{}{}instance {}", file, file.empty() ? "" : ", ", number); }

InstanceSource::InstanceSource(const Invocation& invocation, const Puzzle& puzzle,
                               const std::vector<detail::WholeInput>* wholes, bool wants_text)
    : invocation_(invocation),
      puzzle_(puzzle),
      arguments_(invocation.inputs_to_read()),
      wholes_(wholes),
      wants_text_(wants_text),
      limits_(invocation.options) {
  if (puzzle.plugin->takes_input)
    open_next_input();
  else if (arguments_.size() > 1 || (arguments_[0] != "-" && !arguments_[0].empty()))
    throw Error(fmt::format("{} takes no input", puzzle.plugin->name));
}

void InstanceSource::open_next_input() {
  const std::size_t index = opened_++;
  const std::string& argument = arguments_[index];
  has_left_input_open_ = input_.use_count() > 1;
  input_.reset();
  earlier_text_.clear();
  std::error_code ignored;
  place_ = {argument != "-" && std::filesystem::exists(argument, ignored) ? argument : "", index == 0 ? 0U : 1U};
  if (argument == "-" && invocation_.is_input_withheld) abandon_draft_run();
  const detail::InstanceInput::Note note = invocation_.is_silent ? nullptr : complain;
  if (wholes_ != nullptr)
    input_ = std::make_shared<detail::InstanceInput>(wholes_->at(index), invocation_.puzzle_options, note);
  else
    input_ = std::make_shared<detail::InstanceInput>(argument, invocation_.puzzle_options, note);
  input_->set_encoding(invocation_.input_encoding);
  std::vector<std::string> others = arguments_;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
  input_->set_other_inputs(std::move(others));
  input_->set_poll([this](std::size_t bytes_wanted) {
    limits_.note_wait(input_->last_waited());
    limits_.poll(bytes_wanted);
  });
}

std::optional<LoadedInstance> InstanceSource::next() {
  const bool is_first = !std::exchange(has_begun_, true);
  ++place_.number;
  has_left_input_open_ = false;
  if (walked_) return next_walk();
  std::optional<LoadedInstance> loaded = read();
  while (!loaded && opened_ != 0 && opened_ < arguments_.size()) {
    open_next_input();
    loaded = read();
  }
  if (!loaded && is_first && input_) throw InputError(input_->cause_if_none());
  if (!loaded) return loaded;
  if (invocation_.after) play(*loaded, puzzle_.plugin->split_into_moves(*invocation_.after));
  if (!invocation_.walks) return loaded;
  walked_ = std::move(loaded);
  walks_taken_ = 0;
  return next_walk();
}

std::optional<LoadedInstance> InstanceSource::read() {
  if (std::exchange(has_read_, true) && !input_) return std::nullopt;
  limits_.begin();
  LoadedInstance loaded{nullptr, input_ ? puzzle_.plugin.read(*input_) : puzzle_.plugin.parse("")};
  if (!loaded.original) return std::nullopt;
  loaded.instance = loaded.original;
  describe(loaded);
  if (input_) limits_.note_wait(input_->last_waited());
  loaded.spent = limits_.end(!earlier_text_.empty());
  return loaded;
}

void InstanceSource::describe(LoadedInstance& loaded) {
  const std::string_view lines = input_ ? input_->last_lines() : "";
  const auto options = input_ ? input_->last_options() : invocation_.puzzle_options;
  loaded.provenance = {
      .rules = puzzle_.rules, .options = options_digest(options), .text = digest_of(without_blank_lines(lines))};
  if (!invocation_.options.disk.empty()) {
    loaded.origin = puzzle_.plugin->name;
    for (const auto& [key, value] : options) loaded.origin += fmt::format("\n{}={}", key, value);
    loaded.origin.append("\n").append(lines);
  }
  if (!input_) return;
  if (wants_text_) loaded.text = input_->last_text();
  loaded.provenance.files = input_->last_files();
  if (!earlier_text_.empty()) loaded.provenance.text = digest_of(earlier_text_ + loaded.provenance.text);
  if (input_->keeps_state()) {
    earlier_text_ = loaded.provenance.text;
    loaded.input = input_;
  }
  input_->forget_last();
}

/// `moves` lead from the instance as it was read.
void InstanceSource::play(LoadedInstance& loaded, std::vector<std::string> moves) const {
  if (!moves.empty()) {
    if (invocation_.options.distinct && loaded.original->traits().kind == detail::Kind::tree)
      throw NotApplicable(
          "--distinct needs the whole tree, since a solution's mirror image may begin with other moves");
    try {
      loaded.instance = detail::begun_after(*loaded.original, moves);
    } catch (const Error& error) {
      throw Error(std::string("--after: ") + error.what());
    }
    loaded.provenance.after = digest_of(fmt::format("{}", fmt::join(moves, " ")));
  }
  loaded.after = std::move(moves);
}

LoadedInstance InstanceSource::next_walk() {
  const Walks& walks = *invocation_.walks;
  LoadedInstance loaded = *walked_;
  const std::uint64_t number = walks_taken_++;
  if (walks_taken_ == walks.count) walked_.reset();

  const Options left = loaded.spent.taken_from(invocation_.options);
  ReadingLimits limits(left);
  limits.begin();
  std::vector<std::string> moves = loaded.after.value_or(std::vector<std::string>());
  for (std::string& word :
       random_walk(*loaded.instance, walks.length, invocation_.seed.value_or(1), number, [&] { limits.poll(); }))
    moves.push_back(std::move(word));
  // The words are played again from the start, so that `--after` with them gives this very instance.
  play(loaded, std::move(moves));
  const ReadingCost walking = limits.end(false);
  loaded.spent.bytes += walking.bytes;
  loaded.spent.time += walking.time;
  loaded.spent.cpu_time += walking.cpu_time;
  return loaded;
}

}  // namespace wend::cli
