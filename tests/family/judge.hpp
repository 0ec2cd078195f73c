#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "truth.hpp"
#include "wend/search/search.hpp"

namespace family {

/// What is wrong with an answer.
struct Objection {
  std::string what, figures{};
};

/// Holds what wend says of one world against brute force. Each function throws an `Objection` if it is untrue.
class Judge {
 public:
  using Outcome = wend::detail::Outcome;
  using Request = wend::detail::Request;

  Judge(const World& world, const wend::detail::Instance& instance) : world_(world), instance_(instance) {}

  /// Null if they are too many.
  const std::vector<Walk>* solutions_for(const wend::Options& options);

  /// The moves of a line, which must be legal.
  Walk walk_of(const wend::detail::Line& line) const;
  /// The walk is a solution of this value.
  void solution(const Walk& walk, const wend::detail::Amount& value) const;
  /// All that an outcome claims, even that of a search that is inexact or unfinished.
  void claims(const Request& request, const Outcome& outcome) const;
  /// The end of a search, which passed on `listed`.
  void answer(const Request& request, const Outcome& outcome, std::vector<Walk> listed);

 private:
  void best_play(const Walk& walk) const;
  void count(const Request& request, const Outcome& outcome, std::vector<Walk> listed);

  const World& world_;
  const wend::detail::Instance& instance_;
  Number best_ = best_value(world_);
  std::map<std::pair<bool, bool>, std::optional<std::vector<Walk>>> solutions_;
};

}  // namespace family
