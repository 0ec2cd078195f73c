#include "reading.hpp"

#include <algorithm>
#include <vector>

#include "target.hpp"

namespace wend::fuzz {
namespace {

std::vector<std::string> transcript(const std::string& text, const detail::InstanceInput::Options& options,
                                    const std::function<std::string(Reader&)>& read) {
  auto input = detail::InstanceInput::from_text(text, options, [](std::string_view) {});
  std::vector<std::string> results;
  for (;;) {
    require(results.size() <= text.size() + 2, "reading comes to an end");
    try {
      std::string result;
      if (!input.next([&](Reader& in) { result = read(in); })) break;
      results.push_back(result + input.last_text());
    } catch (const InputError& error) {
      const std::string& message = results.emplace_back(error.what());
      require(message.find(':') != std::string::npos && message.find('\n') == std::string::npos,
              "an error is one line that names its source", message);
    }
  }
  require(!results.empty(), "input gives an instance or an error");
  return results;
}

}  // namespace

void require_sound_reading(std::string_view bytes, const detail::InstanceInput::Options& options,
                           const std::function<std::string(Reader&)>& read) {
  const auto results = transcript(std::string(bytes), options, read);
  if (!std::ranges::all_of(bytes, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); })) return;
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char c : bytes) from_windows += c == '\n' ? "\r\n" : std::string(1, c);
  require(transcript(from_windows, options, read) == results, "a file from Windows reads the same");
}

}  // namespace wend::fuzz
