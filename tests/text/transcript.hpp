#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include <wend/text/instance_input.hpp>

namespace wend::test {

using Transcript = std::vector<std::string>;

/// For each instance, what `read` made of it, or its error without the file's name.
template <class Read>
Transcript transcript(detail::InstanceInput input, Read read) {
  Transcript results;
  for (;;) {
    try {
      std::string result;
      if (!input.next([&](Reader& in) { result = read(in); })) return results;
      results.push_back(result);
    } catch (const InputError& error) {
      const std::string message = error.what();
      results.push_back(message.starts_with("<text>:") ? message.substr(7) : message);
    }
  }
}

template <class Read>
Transcript transcript(const std::string& text, Read read) {
  return transcript(detail::InstanceInput::from_text(text), read);
}

inline std::string read_jugs(Reader& in) {
  const int small = in.number("small", 1, 99), large = in.number("large", 1, 99), wanted = in.number("wanted", 0, 99);
  return std::to_string(small) + ' ' + std::to_string(large) + ' ' + std::to_string(wanted);
}

inline std::string read_maze(Reader& in) {
  std::string text;
  for (const std::string& row : in.grid("grid", ".#@abAB")) text += row + '/';
  return text;
}

inline std::string read_rows(Reader& in) {
  std::string text;
  for (const auto& row : in.rows("board", 0, 99)) {
    for (const int value : row) text += std::to_string(value) + ' ';
    text.back() = '/';
  }
  return text;
}

}  // namespace wend::test

template <>
struct doctest::StringMaker<wend::test::Transcript> {
  static String convert(const wend::test::Transcript& lines) {
    std::string text;
    for (const std::string& line : lines) text += '{' + line + '}';
    return text.c_str();
  }
};
