#pragma once

// A growing set of ground atoms, which can be asked for those that fit a pattern.

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "task.hpp"

namespace wend::problems::pddl {

class AtomTable {
 public:
  explicit AtomTable(std::size_t symbols) : listed_(symbols), indexes_(symbols) {}

  Id size() const { return static_cast<Id>(atoms_.size()); }
  TupleView operator[](Id id) const { return atoms_[id]; }

  Id find(const Tuple& atom) const {
    const auto found = ids_.find(atom);
    return found == ids_.end() ? none : found->second;
  }
  void insert(const Tuple& atom) {
    if (ids_.contains(atom)) return;
    char32_t* const copy = std::pmr::polymorphic_allocator<char32_t>(&arena_).allocate(atom.size());
    std::ranges::copy(atom, copy);
    ids_.emplace(TupleView(copy, atom.size()), size());
    atoms_.emplace_back(copy, atom.size());
  }

  /// From now on `matching` gives it.
  void list(Id id) { listed_[atoms_[id][0]].push_back(id); }
  std::span<const Id> listed(Id symbol) const { return listed_[symbol]; }

  /// The atoms that agree with the pattern wherever that is not `none`. They last until another is listed.
  std::span<const Id> matching(const Tuple& pattern) {
    const std::vector<Id>& all = listed_[pattern[0]];
    Index& index = index_for(pattern);
    for (Tuple key; index.size < all.size(); ++index.size) {
      key = atoms_[all[index.size]];
      for (std::size_t i = 1; i < key.size(); ++i) key[i] = pattern[i] == none ? none : key[i];
      index.buckets[key].push_back(all[index.size]);
    }
    const auto found = index.buckets.find(pattern);
    return found == index.buckets.end() ? std::span<const Id>() : found->second;
  }

 private:
  struct Index {
    Tuple example;
    std::unordered_map<Tuple, std::vector<Id>> buckets{};
    std::size_t size = 0;
  };

  Index& index_for(const Tuple& pattern) {
    const auto are_alike = [](Id a, Id b) { return (a == none) == (b == none); };
    for (Index& index : indexes_[pattern[0]])
      if (std::ranges::equal(index.example, pattern, are_alike)) return index;
    return indexes_[pattern[0]].emplace_back(Index{pattern});
  }

  std::pmr::monotonic_buffer_resource arena_;
  std::vector<TupleView> atoms_;
  std::pmr::unordered_map<TupleView, Id> ids_{&arena_};
  std::vector<std::vector<Id>> listed_;
  std::vector<std::deque<Index>> indexes_;
};

}  // namespace wend::problems::pddl
