#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "task.hpp"

namespace wend::problems::pddl {

/// Lists that lie end to end.
template <class T = Id>
class Lists {
 public:
  Id size() const { return static_cast<Id>(begins_.size() - 1); }
  std::size_t item_count() const { return items_.size(); }
  std::span<const T> operator[](Id list) const {
    return {items_.data() + begins_[list], items_.data() + begins_[list + 1]};
  }

  /// Adds to the list that `close` then ends and numbers.
  void add(const T& item) { items_.push_back(item); }
  Id close() {
    if (items_.size() >= none) throw Error("the grounded task has more than 2^32 conditions or effects");
    begins_.push_back(static_cast<Id>(items_.size()));
    return size() - 1;
  }

  Id add_list(std::span<const T> list) {
    items_.insert(items_.end(), list.begin(), list.end());
    return close();
  }

  /// For each number below `count`, the lists that hold it.
  Lists inverse(std::size_t count) const {
    Lists holders;
    holders.begins_.assign(count + 1, 0);
    for (const Id item : items_) ++holders.begins_[item];
    std::partial_sum(holders.begins_.begin(), holders.begins_.end(), holders.begins_.begin());
    holders.items_.resize(items_.size());
    for (Id list = size(); list-- > 0;)
      for (const Id item : (*this)[list]) holders.items_[--holders.begins_[item]] = list;
    return holders;
  }

 private:
  std::vector<T> items_;
  std::vector<Id> begins_{0};
};

}  // namespace wend::problems::pddl
