#pragma once

#include <deque>

#include "wend/runtime/charged.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {

/// A `T` for each state that it is asked about, charged to the budget. References stay valid until `clear`.
template <class T>
class StateTable {
 public:
  // Its ranks are hashed too, so that a table costs only what it holds.
  StateTable(const KeyFormat& format, Budget& budget)
      : budget_(budget), keys_({format.words}, budget), values_(&budget) {}

  /// Begins as `T{}`.
  T& operator[](const auto& state) {
    const auto [id, is_new] = keys_.insert(state.key());
    if (is_new) {
      values_.emplace_back();
      budget_.add_stored(1);
    }
    return values_[id];
  }

  /// Null if there is none.
  T* find(const auto& state) {
    const KeyTable::Id id = keys_.find(state.key());
    return id == KeyTable::none ? nullptr : &values_[id];
  }
  bool contains(const auto& state) const { return keys_.find(state.key()) != KeyTable::none; }
  std::size_t size() const { return keys_.size(); }

  void clear() {
    keys_.clear();
    values_.clear();
  }

 private:
  Budget& budget_;
  KeyTable keys_;
  std::deque<T, Charged<T>> values_;
};

}  // namespace wend::detail
