#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace wend {
namespace detail {

struct ParameterHelp {
  std::string name, usual, takes, help;
  std::vector<std::string> words{};  ///< Those that it may be, if they are listed.
};

}  // namespace detail

/// What a strategy's `void parameters(wend::Parameters&)` adds its members to. Each keeps its value unless the user
/// gives another, as in `beam:width=10`.
class Parameters {
 public:
  template <std::integral T>
  void add(const char* name, T& value, const char* help, std::type_identity_t<T> low = std::numeric_limits<T>::min(),
           std::type_identity_t<T> high = std::numeric_limits<T>::max()) {
    value = static_cast<T>(whole(name, clamped(value), help, clamped(low), clamped(high)));
  }
  template <std::floating_point T>
  void add(const char* name, T& value, const char* help, std::type_identity_t<T> low = std::numeric_limits<T>::lowest(),
           std::type_identity_t<T> high = std::numeric_limits<T>::max()) {
    value = static_cast<T>(real(name, value, help, low, high));
  }
  void add(const char* name, bool& value, const char* help);
  /// With `words`, it must be one of them.
  void add(const char* name, std::string& value, const char* help, std::vector<std::string> words = {});

  // The rest is wend's own.

  /// `arguments` is what followed the name, as in "seed=1:rounds=500". Throws `NotApplicable` if it is ill-formed.
  Parameters(std::string_view strategy, std::string_view arguments);
  /// Throws `NotApplicable` if one was given that nobody added.
  void require_all_known() const;
  const std::vector<detail::ParameterHelp>& known() const { return known_; }

 private:
  template <class T>
  static std::int64_t clamped(T number) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    return std::cmp_greater(+number, most) ? most : static_cast<std::int64_t>(number);
  }

  std::int64_t whole(const char* name, std::int64_t usual, const char* help, std::int64_t low, std::int64_t high);
  double real(const char* name, double usual, const char* help, double low, double high);
  /// Lists the parameter, and gives the user's text for it.
  std::optional<std::string> given(detail::ParameterHelp parameter);
  [[noreturn]] void refuse_last(const std::string& text) const;

  std::string strategy_;
  std::vector<std::pair<std::string, std::string>> given_;
  std::vector<detail::ParameterHelp> known_;
};

}  // namespace wend
