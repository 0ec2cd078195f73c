#include "instances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <optional>
#include <vector>

#include "arguments.hpp"
#include "output/console.hpp"
#include "output/result.hpp"
#include "output/text.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/walk/cluster.hpp"

namespace wend::cli {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

Puzzle open_with_options(const Invocation& invocation) {
  Puzzle puzzle = open_puzzle(invocation.puzzle);
  const detail::Plugin& plugin = puzzle.plugin;
  explain_crashes(invocation, plugin->name);
  std::vector<std::string> known;
  for (const Option& option : plugin.options()) known.emplace_back(option.key);
  for (const auto& [key, value] : invocation.puzzle_options) {
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    const std::string help = fmt::format("`wend list {}` shows what it has", invocation.puzzle);
    throw Error(fmt::format("{} has no option '{}'; {}", plugin->name, key, did_you_mean(key, known, help)));
  }
  return puzzle;
}

const std::vector<detail::WholeInput>* inputs_for_all_ranks(const Invocation& invocation,
                                                            const detail::Plugin& plugin) {
  if (invocation.cluster == nullptr || !plugin->takes_input) return nullptr;
  for (const std::string& input : invocation.inputs_to_read())
    invocation.cluster->share_input(detail::InstanceInput::read_whole(input));
  return &invocation.cluster->inputs();
}

class InputRun {
 public:
  InputRun(const Invocation& invocation, Order order, detail::FunctionRef<Answer(const Task&)> answer)
      : invocation_(invocation),
        puzzle_(open_with_options(invocation)),
        source_(invocation, puzzle_, inputs_for_all_ranks(invocation, puzzle_.plugin), order == Order::one_by_one),
        answer_(answer),
        order_(order),
        threads_(detail::thread_count(invocation.options)) {}

  Exit run() {
    const auto began = Clock::now();
    // A limit on memory is a promise about the whole process, so it is not shared out.
    const bool may_share = order_ == Order::side_by_side && threads_ > 1 && !invocation_.options.max_memory &&
                           invocation_.options.disk.empty() && invocation_.cluster == nullptr;
    while (read_some(may_share && Clock::now() - began > milliseconds(2) ? 4096 : 1)) {
      if (items_.size() >= 2 * std::size_t{threads_}) answer_side_by_side();
      for (; printed_ < items_.size() && !(detail::interrupted() && items_[printed_].loaded); flush()) {
        Item& item = items_[printed_++];
        if (invocation_.cluster != nullptr) invocation_.cluster->set_instance(item.index);
        if (!item.is_answered()) item.answer = attempt(item, invocation_.options);
        deliver(item);
      }
    }
    return exit_;
  }

 private:
  struct Item {
    std::size_t index = 0;
    Place place{};
    std::optional<LoadedInstance> loaded{};  // None if it could not be read.
    std::optional<Answer> answer{};

    bool is_answered() const { return answer && !(loaded && answer->wants_more_memory); }
  };

  /// The answer for an instance that has no outcome. `object` is what JSON says of it.
  Answer without_outcome(const json::Object& object, const char* word, Exit exit, std::string complaint) const {
    Answer answer{.out = {}, .exit = exit, .complaint = std::move(complaint)};
    if (invocation_.format == Format::json) answer.out = object.line();
    if (invocation_.format == Format::judge) answer.out = fmt::format("{}\n", word);
    return answer;
  }

  Answer invalid(const Item& item, const std::string& cause) const {
    json::Object object = json_about(puzzle_.plugin, item.place, item.loaded ? item.loaded->after : std::nullopt);
    object.text("status", "invalid").raw("value", "null").text("error", cause);
    return without_outcome(object, "invalid", Exit::bad_input, cause);
  }

  Answer stopped(const Item& item, const detail::LimitReached& reached) const {
    json::Object object = json_about(puzzle_.plugin, item.place, item.loaded ? item.loaded->after : std::nullopt);
    object.raw("strategy", "null").raw("encoding", "null").text("status", "limit").text("limit", name(reached.limit));
    object.raw("value", "null").flag("optimal", false).raw("moves", "[]").raw("stats", stats_json({}));
    std::string text = stop_text(reached.limit);
    if (!item.loaded) text += fmt::format(" while reading instance {}", item.place.number);
    if (reached.bytes_wanted != 0) text += fmt::format("; it needed at least {}", in_bytes(reached.bytes_wanted));
    Answer answer = without_outcome(object, "limit", Exit::limit, text);
    answer.wants_more_memory = reached.limit == Limit::memory;
    return answer;
  }

  /// Runs `work` on `item`, and gives the answer for its failure if it fails.
  std::optional<Answer> guarded(const Item& item, detail::FunctionRef<void()> work) const {
    try {
      work();
      return std::nullopt;
    } catch (const InputError& error) {
      return invalid(item, error.what());
    } catch (const Error& error) {
      return invalid(item, fmt::format("{}: {}", puzzle_.plugin->name, error.what()));
    } catch (const detail::LimitReached& reached) {
      return stopped(item, reached);
    } catch (const std::bad_alloc&) {
      return stopped(item, {Limit::memory});
    } catch (const std::exception& error) {
      return invalid(item, fmt::format("{}: the plugin threw an exception: {}", puzzle_.plugin->name, error.what()));
    }
  }

  /// It gets its place even if it cannot be read.
  void read_into(Item& item) {
    try {
      item.loaded = source_.next();
    } catch (...) {
      item.place = source_.place();
      throw;
    }
    item.place = source_.place();
  }

  /// Reads one instance, and up to `most` while that takes no waiting. False if there was none.
  bool read_some(std::size_t most) {
    items_.clear();
    printed_ = 0;
    const auto began = most > 1 ? Clock::now() : Clock::time_point();
    while (!at_end_ && !detail::interrupted()) {
      Item item{read_++};
      item.answer = guarded(item, [&] { read_into(item); });
      // Ctrl-C breaks a wait for input, which is no fault of the input.
      const bool was_waiting = detail::interrupted() && item.answer && item.answer->exit == Exit::bad_input;
      at_end_ = was_waiting || (!item.loaded && !item.answer);
      if (at_end_) break;
      items_.push_back(std::move(item));
      if (items_.size() >= most || !source_.is_ready() || Clock::now() - began > milliseconds(20)) break;
    }
    return !items_.empty();
  }

  Answer attempt(const Item& item, const Options& options) const {
    const Task task{invocation_, puzzle_, *item.loaded, item.loaded->spent.taken_from(options), item.index, item.place};
    Answer answer;
    std::optional<Answer> failure = guarded(item, [&] { answer = answer_(task); });
    return std::move(failure ? *failure : answer);
  }

  /// Each thread takes whole instances and a share of the memory. One that needs more is left to be done alone.
  void answer_side_by_side() {
    Options options = invocation_.options;
    options.threads = 1;
    options.max_memory = detail::default_memory_limit() / threads_;
    std::atomic<std::size_t> next = 0;
    std::mutex printing;
    detail::Budget cancellation(Options{});
    detail::in_parallel(threads_, cancellation, [&](unsigned /*worker*/) {
      for (std::size_t i = 0; !detail::interrupted() && (i = next++) < items_.size();) {
        if (!items_[i].loaded) continue;
        Answer answer = attempt(items_[i], options);
        const std::lock_guard lock(printing);
        items_[i].answer = std::move(answer);
        while (printed_ < items_.size() && items_[printed_].is_answered()) deliver(items_[printed_++]);
        try {
          flush();
        } catch (...) {
          next = items_.size();
          throw;
        }
      }
    });
  }

  void deliver(const Item& item) {
    const Answer& answer = *item.answer;
    if (!answer.complaint.empty()) {
      flush();
      const bool lacks_file =
          invocation_.inputs.size() > 1 && answer.complaint.find(item.place.file) == std::string::npos;
      complain(lacks_file ? item.place.text() + ": " + answer.complaint : answer.complaint);
    }
    print(answer.out);
    exit_ = std::max(exit_, answer.exit);
  }

  const Invocation& invocation_;
  Puzzle puzzle_;
  InstanceSource source_;
  detail::FunctionRef<Answer(const Task&)> answer_;
  Order order_;
  unsigned threads_;
  std::vector<Item> items_;
  std::size_t read_ = 0, printed_ = 0;
  bool at_end_ = false;
  Exit exit_ = Exit::answered;
};

}  // namespace

Exit for_each_instance(const Invocation& invocation, Order order, detail::FunctionRef<Answer(const Task&)> answer) {
  return InputRun(invocation, order, answer).run();
}

}  // namespace wend::cli
