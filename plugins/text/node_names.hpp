#pragma once

// The names of a graph's nodes, in a few bytes more than their letters.

#include <functional>
#include <optional>

#include "problems/adjacency.hpp"
#include "words.hpp"

namespace wend::plugins {

using problems::Node;

class NameList {
 public:
  std::size_t size() const { return begins_.size() - 1; }
  std::string_view operator[](std::size_t node) const {
    return {letters_.data() + begins_[node], begins_[node + 1] - begins_[node]};
  }

  void add(std::string_view name, const Reader& in) {
    for (const char letter : name) append(letters_, letter, in);
    append(begins_, static_cast<std::uint32_t>(letters_.size()), in);
  }

 private:
  std::vector<char> letters_;
  std::vector<std::uint32_t> begins_{0};  // an instance's text is shorter than 4 GiB
};

/// Numbers names in the order in which they first appear.
class NodeNames {
 public:
  Node number(std::string_view name, const Reader& in) {
    if (2 * size() >= slots_.size()) grow(in);
    Node& slot = slots_[slot_of(name)];
    if (slot != vacant) return slot;
    list_.add(name, in);
    return slot = static_cast<Node>(size() - 1);
  }

  std::optional<Node> find(std::string_view name) const {
    const Node found = slots_[slot_of(name)];
    return found == vacant ? std::nullopt : std::optional(found);
  }

  std::size_t size() const { return list_.size(); }
  const NameList& list() const& { return list_; }
  NameList list() && {
    slots_ = std::vector<Node>();
    return std::move(list_);
  }

 private:
  static constexpr Node vacant = ~Node{0};
  static constexpr std::size_t names_between_polls = 1 << 16;

  std::size_t slot_of(std::string_view name) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = std::hash<std::string_view>{}(name)&mask;
    while (slots_[slot] != vacant && list_[slots_[slot]] != name) slot = (slot + 1) & mask;
    return slot;
  }

  void grow(const Reader& in) {
    if (size() >= names_between_polls) in.poll(2 * slots_.size() * sizeof(Node));
    slots_.assign(2 * slots_.size(), vacant);
    for (Node node = 0; node < size(); ++node) {
      slots_[slot_of(list_[node])] = node;
      if ((node + 1) % names_between_polls == 0) in.poll();
    }
  }

  NameList list_;
  std::vector<Node> slots_ = std::vector<Node>(16, vacant);
};

}  // namespace wend::plugins
