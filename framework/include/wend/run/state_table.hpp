#pragma once

#include <deque>

#include "wend/runtime/charged.hpp"
#include "wend/search/recorder.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// A `T` for each state that it is asked about, charged to the budget. A reference is valid until its state is erased.
template <class T, class Sum>
class StateTable {
 public:
  // Its ranks are hashed too, so that a table costs only what it holds.
  StateTable(Recorder& recorder, Space& space)
      : recorder_(recorder),
        space_(space),
        keys_({space.format.words}, recorder.budget()),
        values_(&recorder.budget()),
        is_erased_(&recorder.budget()) {}

  /// Begins as `T{}`.
  T& operator[](const HeldState<Sum>& state) {
    const auto [id, is_new] = keys_.insert(state.key());
    if (is_new && id == values_.size()) {
      values_.emplace_back();
      recorder_.budget().add_stored(1);
    } else if (is_new) {
      is_erased_[id] = false;
      --erased_;
    }
    return values_[id];
  }

  /// Null if there is none.
  T* find(const HeldState<Sum>& state) {
    const KeyTable::Id id = keys_.find(state.key());
    return id == KeyTable::none ? nullptr : &values_[id];
  }
  bool contains(const HeldState<Sum>& state) const { return keys_.find(state.key()) != KeyTable::none; }
  std::size_t size() const { return keys_.size() - erased_; }

  /// False if it was not there.
  bool erase(const HeldState<Sum>& state) {
    const KeyTable::Id id = keys_.find(state.key());
    if (id == KeyTable::none) return false;
    is_erased_.resize(keys_.size());
    keys_.hide(id);
    keys_.recycle(id);
    values_[id] = T{};
    is_erased_[id] = true;
    ++erased_;
    return true;
  }

  /// Calls `visit(state, value)` for each, which may erase any of them.
  template <class F>
  void for_each(F visit) {
    for (KeyTable::Id id = 0; id < keys_.size(); ++id)
      if (id >= is_erased_.size() || !is_erased_[id]) visit(recorder_.hold<Sum>(space_, keys_.key(id)), values_[id]);
  }

  void clear() {
    keys_.clear();
    values_.clear();
    is_erased_.release();
    erased_ = 0;
  }

 private:
  Recorder& recorder_;
  Space& space_;
  KeyTable keys_;
  std::deque<T, Charged<T>> values_;
  Buffer<bool> is_erased_;  // None beyond its end is.
  std::size_t erased_ = 0;
};

}  // namespace wend::detail
