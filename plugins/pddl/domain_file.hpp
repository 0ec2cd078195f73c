#pragma once

// Finds the file of a problem's domain: among the inputs, or else beside the problem.

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "expression.hpp"

namespace wend::plugins::pddl {

/// The names that collections give to the domain of this problem, the most particular first.
inline std::vector<std::string> usual_domain_paths(const std::filesystem::path& problem) {
  if (problem.empty()) return {};
  const std::string stem = problem.stem().string();
  std::vector<std::string> paths;
  for (const std::string& name : {stem + "-domain", stem + "_domain", "domain-" + stem, "domain_" + stem,
                                  stem.substr(0, stem.find('-')) + "-domain", std::string("domain")})
    paths.push_back((problem.parent_path() / (name + ".pddl")).string());
  return paths;
}

/// What a file begins with, as in `(define (domain NAME)`. Both are empty if that cannot be seen.
struct Title {
  std::string kind{}, name{};
};

inline Title title_of(Reader& in, const std::string& path) {
  std::error_code ignored;
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return {};
  std::vector<std::string> tokens;
  const auto has_name = [&] { return tokens.size() > 3 && tokens[tokens.size() - 4] == "define"; };
  const auto read_title = [&](Reader& file) {
    constexpr std::size_t most_tokens = 16;
    const auto take = [&](std::string_view token, Place /*place*/) {
      tokens.push_back(lowered(token));
      return !has_name();
    };
    for (std::optional<Line> line; !has_name() && tokens.size() < most_tokens && (line = file.line());)
      for_each_token(*line, take);
  };
  try {
    in.peek(path, read_title);
  } catch (const InputError&) {
    return {};  // It is reported in its own turn.
  }
  return has_name() ? Title{tokens[tokens.size() - 2], tokens.back()} : Title();
}

/// `name` is where the problem names its domain.
inline std::string find_domain(Reader& in, const Expression& name) {
  namespace fs = std::filesystem;
  const std::vector<std::string>& inputs = in.other_inputs();
  std::error_code ignored;
  std::vector<std::string> beside = usual_domain_paths(in.path());
  std::erase_if(beside, [&](const std::string& path) { return !fs::is_regular_file(path, ignored); });
  for (const std::string& path : beside)
    if (std::ranges::count(inputs, path) != 0 && title_of(in, path).name == name.word) return path;

  std::vector<std::string> named, others, unknown;
  for (const std::string& input : inputs) {
    const Title title = title_of(in, input);
    const auto is_same = [&](const std::string& path) { return fs::equivalent(path, input, ignored); };
    if (title.kind == "problem" || std::ranges::any_of(named, is_same)) continue;
    (title.kind != "domain" ? unknown : title.name == name.word ? named : others).push_back(input);
  }
  if (named.size() > 1) fail(name, "both " + named[0] + " and " + named[1] + " define this domain; give only one");
  if (!named.empty()) return named[0];
  if (!unknown.empty())
    fail(name, (unknown[0] == "-" ? "standard input" : unknown[0]) +
                   " may be meant as this domain, but is no file that begins with (define (domain");
  // Its name is then found to differ, which says more than that there is none.
  if (!others.empty() && (beside.empty() || inputs.size() == 1)) return others[0];
  if (beside.empty())
    fail(name, "the domain " + name.quoted() +
                   " is in none of the files given, and there is no domain.pddl beside the problem");
  if (!others.empty()) in.note("none of the files given defines " + name.quoted() + ", so " + beside[0] + " is used");
  return beside[0];
}

}  // namespace wend::plugins::pddl
