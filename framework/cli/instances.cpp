#include "instances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <optional>
#include <vector>

#include "compile.hpp"
#include "console.hpp"
#include "json.hpp"
#include "wend/engine/cluster.hpp"
#include "wend/runtime/workers.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

void check_option_keys(const Invocation& invocation, const detail::Plugin& plugin) {
  std::vector<std::string> known;
  for (const Option& option : plugin.options()) known.emplace_back(option.key);
  for (const auto& [key, value] : invocation.puzzle_options) {
    if (std::find(known.begin(), known.end(), key) != known.end()) continue;
    const std::string close = detail::nearest(key, known);
    throw Error(fmt::format("{} has no option '{}'; {}", plugin->name, key,
                            close.empty() ? fmt::format("`wend list {}` shows what it has", invocation.puzzle)
                                          : fmt::format("did you mean {}?", close)));
  }
}

class InputRun {
 public:
  InputRun(const Invocation& invocation, Order order, detail::FunctionRef<Answer(const Task&)> answer)
      : invocation_(invocation),
        plugin_(load_puzzle(invocation.puzzle)),
        answer_(answer),
        order_(order),
        threads_(invocation.options.threads != 0 ? invocation.options.threads : detail::core_count()) {
    check_option_keys(invocation, plugin_);
    if (plugin_->takes_input && invocation.cluster != nullptr)
      input_.emplace(invocation.cluster->share_input(detail::InstanceInput::read_whole(invocation.input.value_or("-"))),
                     invocation.puzzle_options, complain);
    else if (plugin_->takes_input)
      input_.emplace(invocation.input.value_or("-"), invocation.puzzle_options, complain);
    else if (invocation.input.value_or("-") != "-" && !invocation.input->empty())
      throw Error(fmt::format("{} takes no input", plugin_->name));
  }

  Exit run() {
    const auto began = Clock::now();
    // A limit on memory is a promise about the whole process, so it is not shared out.
    const bool may_share = order_ == Order::side_by_side && threads_ > 1 && !invocation_.options.max_memory &&
                           invocation_.options.disk.empty() && invocation_.cluster == nullptr;
    while (read_some(may_share && Clock::now() - began > milliseconds(2) ? 4096 : 1)) {
      if (items_.size() >= 2 * std::size_t{threads_}) answer_side_by_side();
      for (; printed_ < items_.size() && !detail::interrupted(); flush()) {
        Item& item = items_[printed_++];
        if (invocation_.cluster != nullptr) invocation_.cluster->set_instance(item.index);
        if (!item.answer || item.answer->wants_more_memory) item.answer = attempt(item, invocation_.options);
        deliver(item);
      }
    }
    return exit_;
  }

 private:
  struct Item {
    std::unique_ptr<detail::Instance> instance;
    std::size_t index = 0;
    std::string text;
    std::optional<Answer> answer;
    std::string origin{};
  };

  std::string origin() const {
    std::string text = plugin_->name;
    for (const auto& [key, value] : invocation_.puzzle_options) text += fmt::format("\n{}={}", key, value);
    return text.append("\n").append(input_ ? input_->last_lines() : "");
  }

  Answer invalid(const std::string& cause) const {
    json::Object object;
    object.text("puzzle", plugin_->name).text("status", "invalid").raw("value", "null").text("error", cause);
    const Format format = invocation_.format;
    return {format == Format::json    ? object.line()
            : format == Format::judge ? "invalid\n"
                                      : "",
            Exit::bad_input, cause};
  }

  /// Runs `work`, and gives the answer for its failure if it fails.
  std::optional<Answer> guarded(detail::FunctionRef<void()> work) const {
    try {
      work();
      return std::nullopt;
    } catch (const InputError& error) {
      return invalid(error.what());
    } catch (const Error& error) {
      return invalid(fmt::format("{}: {}", plugin_->name, error.what()));
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      return invalid(fmt::format("{}: the plugin threw an exception: {}", plugin_->name, error.what()));
    }
  }

  /// Reads one instance, and up to `most` while that takes no waiting. False if there was none.
  bool read_some(std::size_t most) {
    items_.clear();
    printed_ = 0;
    const auto began = Clock::now();
    while (!at_end_ && !detail::interrupted()) {
      Item item{nullptr, read_++, {}, {}};
      item.answer = guarded([&] { item.instance = input_ ? plugin_.read(*input_) : plugin_.parse(""); });
      at_end_ = !input_ || (!item.instance && !item.answer);
      if (item.instance && input_ && order_ == Order::one_by_one) item.text = input_->last_text();
      if (item.instance && !invocation_.options.disk.empty()) item.origin = origin();
      if (item.instance || item.answer) items_.push_back(std::move(item));
      if (at_end_ || items_.size() >= most || !input_->buffered() || Clock::now() - began > milliseconds(20)) break;
    }
    return !items_.empty() && !detail::interrupted();
  }

  Answer attempt(const Item& item, const Options& options) const {
    Answer answer;
    return guarded([&] {
             answer = answer_({invocation_, plugin_, *item.instance, options, item.index, item.text, item.origin});
           })
        .value_or(std::move(answer));
  }

  /// Each thread takes whole instances and a share of the memory. One that needs more is left to be done alone.
  void answer_side_by_side() {
    Options options = invocation_.options;
    options.threads = 1, options.max_memory = detail::default_memory_limit() / threads_;
    std::atomic<std::size_t> next = 0;
    std::mutex printing;
    detail::Budget cancellation(Options{});
    detail::in_parallel(threads_, cancellation, [&](unsigned /*worker*/) {
      for (std::size_t i = 0; !detail::interrupted() && (i = next++) < items_.size();) {
        if (!items_[i].instance) continue;
        Answer answer = attempt(items_[i], options);
        const std::lock_guard lock(printing);
        items_[i].answer = std::move(answer);
        while (printed_ < items_.size() && items_[printed_].answer && !items_[printed_].answer->wants_more_memory)
          deliver(items_[printed_++]);
        try {
          flush();
        } catch (...) {
          next = items_.size();
          throw;
        }
      }
    });
  }

  void deliver(Item& item) {
    const Answer& answer = *item.answer;
    if (!answer.complaint.empty()) flush(), complain(answer.complaint);
    print(answer.out);
    exit_ = std::max(exit_, answer.exit);
  }

  const Invocation& invocation_;
  detail::Plugin plugin_;
  detail::FunctionRef<Answer(const Task&)> answer_;
  Order order_;
  unsigned threads_;
  std::optional<detail::InstanceInput> input_;
  std::vector<Item> items_;
  std::size_t read_ = 0, printed_ = 0;
  bool at_end_ = false;
  Exit exit_ = Exit::answered;
};

}  // namespace

detail::Plugin load_puzzle(const std::string& puzzle) {
  if (is_source(puzzle)) return load_source(puzzle);
  const bool is_path = puzzle.find('/') != std::string::npos || puzzle.ends_with(".so");
  return is_path ? detail::Plugin::open(puzzle) : detail::Plugin::named(puzzle);
}

Exit for_each_instance(const Invocation& invocation, Order order, detail::FunctionRef<Answer(const Task&)> answer) {
  return InputRun(invocation, order, answer).run();
}

}  // namespace wend::cli
