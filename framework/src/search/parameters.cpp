#include "wend/search/parameters.hpp"

#include <algorithm>
#include <charconv>

#include "wend/rules/sums.hpp"
#include "wend/runtime/error.hpp"

namespace wend {
namespace {

template <class T>
bool parses_whole(const std::string& text, T& number) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end;
}

/// An end that only the member's type sets is not worth saying.
template <class T>
std::string range_text(std::string noun, T low, T high) {
  constexpr T huge = std::numeric_limits<std::int32_t>::max();
  if (low > -huge) noun += " from " + detail::to_text(low);
  if (high < huge) noun += (low > -huge ? " to " : " up to ") + detail::to_text(high);
  return noun;
}

}  // namespace

Parameters::Parameters(std::string_view strategy, std::string_view arguments) : strategy_(strategy) {
  while (!arguments.empty()) {
    const std::string_view argument = arguments.substr(0, arguments.find(':'));
    arguments.remove_prefix(std::min(arguments.size(), argument.size() + 1));
    const std::size_t equals = argument.find('=');
    if (equals == 0 || equals == std::string_view::npos)
      throw NotApplicable(strategy_ + ": '" + std::string(argument) + "' is no parameter; write NAME=VALUE");
    const std::string name(argument.substr(0, equals));
    if (std::ranges::count(given_, name, [](const auto& pair) { return pair.first; }) != 0)
      throw NotApplicable(strategy_ + ": " + name + " is given twice");
    given_.emplace_back(name, argument.substr(equals + 1));
  }
}

std::optional<std::string> Parameters::given(detail::ParameterHelp parameter) {
  known_.push_back(std::move(parameter));
  for (const auto& [name, text] : given_)
    if (name == known_.back().name) return text;
  return std::nullopt;
}

void Parameters::refuse_last(const std::string& text) const {
  throw NotApplicable(strategy_ + ": " + known_.back().name + " must be " + known_.back().takes + ", not '" + text +
                      "'");
}

std::int64_t Parameters::whole(const char* name, std::int64_t usual, const char* help, std::int64_t low,
                               std::int64_t high) {
  const auto text = given({name, std::to_string(usual), range_text("a whole number", low, high), help});
  std::int64_t number = usual;
  if (!text || (parses_whole(*text, number) && number >= low && number <= high)) return number;
  if (number > high) known_.back().takes = "at most " + std::to_string(high);
  refuse_last(*text);
}

double Parameters::real(const char* name, double usual, const char* help, double low, double high) {
  const auto text = given({name, detail::to_text(usual), range_text("a number", low, high), help});
  double number = usual;
  if (text && !(parses_whole(*text, number) && number >= low && number <= high)) refuse_last(*text);
  return number;
}

void Parameters::add(const char* name, bool& value, const char* help) {
  const auto text = given({name, value ? "true" : "false", "true or false", help});
  if (!text) return;
  value = text == "true" || text == "1";
  if (!value && text != "false" && text != "0") refuse_last(*text);
}

void Parameters::add(const char* name, std::string& value, const char* help, std::vector<std::string> words) {
  std::string takes;
  for (const std::string& word : words) takes += (takes.empty() ? "" : &word == &words.back() ? " or " : ", ") + word;
  const auto text = given({name, value, words.empty() ? "a word" : takes, help, words});
  if (text && !words.empty() && std::ranges::count(words, *text) == 0) refuse_last(*text);
  value = text.value_or(value);
}

void Parameters::require_all_known() const {
  for (const auto& [name, text] : given_) {
    if (std::ranges::count(known_, name, &detail::ParameterHelp::name) != 0) continue;
    std::string names;
    for (const detail::ParameterHelp& parameter : known_) names += (names.empty() ? "it has " : ", ") + parameter.name;
    throw NotApplicable(strategy_ + " has no parameter '" + name + "'; " + (names.empty() ? "it has none" : names));
  }
}

}  // namespace wend
