#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/search/handles.hpp"
#include "wend/search/run_trace.hpp"
#include "wend/store/open_list.hpp"

namespace wend {
namespace detail {

/// A priority is shown if it is a number, or begins with one.
template <class Priority>
[[gnu::noinline, gnu::cold]] void trace_push([[maybe_unused]] Tracer& tracer, [[maybe_unused]] Node node,
                                             [[maybe_unused]] const Priority& priority) {
  if constexpr (std::is_arithmetic_v<Priority>)
    trace_priority(tracer, node, static_cast<Widened<Priority>>(priority));
  else if constexpr (requires {
                       std::get<0>(priority);
                       std::tuple_size<Priority>::value;
                     })
    trace_push(tracer, node, std::get<0>(priority));
}

}  // namespace detail

/// Items in order of priority, the lowest first. A priority is anything with `<`, such as a number or a pair. Of equal
/// ones the later mostly comes first. It is charged to the budget.
template <class Priority, class Item = Node>
class Queue {
 public:
  Queue(detail::Budget& budget, detail::Tracer* tracer) : heap_(&budget), tracer_(tracer) {}

  bool empty() const { return heap_.empty(); }
  std::size_t size() const { return heap_.size(); }
  void clear() { heap_.clear(); }

  void push(Priority priority, Item item) {
    if constexpr (std::is_same_v<Item, Node>) {
      if (tracer_ != nullptr) [[unlikely]]
        detail::trace_push(*tracer_, item, priority);
    }
    heap_.push_back({std::move(priority), std::move(item), ++pushed_});
    std::push_heap(heap_.begin(), heap_.end(), is_later);
  }

  /// These three need a queue that is not empty.
  const Item& top() { return heap_.front().item; }
  const Priority& top_priority() { return heap_.front().priority; }
  Item pop() {
    std::pop_heap(heap_.begin(), heap_.end(), is_later);
    Item item = std::move(heap_.back().item);
    heap_.pop_back();
    return item;
  }

 private:
  struct Entry {
    Priority priority;
    Item item;
    std::uint64_t turn;
  };

  static bool is_later(const Entry& a, const Entry& b) {
    return b.priority < a.priority || (!(a.priority < b.priority) && a.turn < b.turn);
  }

  detail::ChargedVector<Entry> heap_;
  detail::Tracer* tracer_;
  std::uint64_t pushed_ = 0;
};

/// Nodes under plain numbers take constant time each, as a rule.
template <class Priority>
  requires(std::is_arithmetic_v<Priority> && sizeof(Priority) <= 8 &&
           (std::is_signed_v<Priority> || sizeof(Priority) < 8))
class Queue<Priority, Node> {
 public:
  Queue(detail::Budget& budget, detail::Tracer* tracer) : list_(budget), tracer_(tracer) {}

  bool empty() const { return list_.empty(); }
  std::size_t size() const { return list_.size(); }
  void clear() { list_.clear(); }

  void push(Priority priority, Node node) {
    if (tracer_ != nullptr) [[unlikely]]
      detail::trace_push(*tracer_, node, Priority(priority));
    list_.push(priority, ~node.id, node.id);
  }
  /// Wend's own: of equal priorities that are not small whole numbers, the lower `tie` comes first. It is not traced.
  void push(Priority priority, Node node, std::uint32_t tie) { list_.push(priority, tie, node.id); }

  /// Wend's own: from now on `tie` decides among all equal priorities.
  void heed_ties() { list_.heed_ties(); }

  Node top() { return {list_.top()}; }
  Priority top_priority() {
    list_.top();
    return static_cast<Priority>(list_.top_priority());
  }
  Node pop() {
    const Node node = top();
    list_.pop();
    return node;
  }

 private:
  detail::OpenList<detail::Widened<Priority>> list_;
  detail::Tracer* tracer_;
};

}  // namespace wend
