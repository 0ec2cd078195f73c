#pragma once

// From a command's PUZZLE and INPUT to one answer for each instance.

#include <optional>
#include <string>
#include <vector>

#include "invocation.hpp"
#include "plugins.hpp"
#include "wend/search/search.hpp"
#include "wend/solve/solve.hpp"

namespace wend::cli {

/// One instance to answer.
struct Task {
  const Invocation& invocation;
  const detail::Plugin& plugin;
  const detail::Instance& instance;  ///< Begun at the end of `after`.
  const detail::Instance& original;  ///< As it was read.
  const std::optional<std::vector<std::string>>&
      after;  ///< The moves of `--after` and of the walk, if either was asked for.
  const detail::Provenance& provenance;
  Options options;            ///< The invocation's, with the threads, memory and time that this instance may use.
  std::size_t index;          ///< From 0, bad instances and walks included.
  const std::string& text;    ///< The instance on one line and shortened; only for `Order::one_by_one`.
  const std::string& origin;  ///< See `Request::origin`; only with `--disk`.
};

struct Answer {
  std::string out;
  Exit exit = Exit::answered;
  std::string complaint{};
  bool wants_more_memory = false;
};

enum class Order : std::uint8_t {
  one_by_one,    ///< `answer` may print by itself, and is called on this thread.
  side_by_side,  ///< Instances may be answered at once, on threads. Their answers still appear in order.
};

/// Prints each instance's answer. One that cannot be read, or whose `answer` throws, is reported as invalid, and the
/// rest go on.
Exit for_each_instance(const Invocation& invocation, Order order, detail::FunctionRef<Answer(const Task&)> answer);

}  // namespace wend::cli
