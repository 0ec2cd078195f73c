#pragma once

// Every encoding of one instance, measured in turns.

#include <optional>
#include <string>
#include <vector>

#include "encoding_profile.hpp"
#include "instances.hpp"
#include "measurement.hpp"
#include "wend/solve/lineup.hpp"

namespace wend::cli {

/// A quantity between two bounds; the upper is infinite if there is none.
struct Range {
  double least, most;

  bool is_exact() const { return least == most; }
};

/// One time, as each round found it.
struct Readings {
  std::vector<double> rounds{};

  std::optional<double> middle() const;
  std::optional<double> spread() const;
};

struct SurveyedEncoding {
  std::string name;
  std::string error{};  ///< Why it has no figures.
  Fate fate = Fate::returned;
  Profile profile{};  ///< The first round's.
  Readings encode_ns{}, decode_ns{}, hash_ns{}, lookup_ns{}, search_seconds{};
  Measurement search{};
  std::string search_error{};  ///< Why the search has no time.
};

struct Survey {
  std::vector<SurveyedEncoding> encodings{};  ///< Empty after Ctrl-C; else at least one has no error.
  std::vector<detail::Omission> omissions{};
  Range reachable{};
  std::string search{};  ///< What the search does, in words.

  /// The encoding with the least time, and those that tie with it.
  std::vector<std::string> fastest(Readings SurveyedEncoding::* time) const;
};

Survey survey_encodings(const Task& task);

}  // namespace wend::cli
