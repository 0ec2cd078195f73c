#pragma once

// From a command's PUZZLE and INPUT to one answer for each instance.

#include <string>

#include "input/instance_source.hpp"
#include "wend/solve/solve.hpp"

namespace wend::cli {

/// One instance to answer.
struct Task {
  const Invocation& invocation;
  const Puzzle& puzzle;
  const LoadedInstance& loaded;
  Options options;    ///< The invocation's, with the threads, memory and time that this instance may use.
  std::size_t index;  ///< From 0 over all inputs, bad instances and walks included.
  const Place& place;
  const detail::Plugin& plugin = puzzle.plugin;
  const detail::Instance& instance = *loaded.instance;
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
