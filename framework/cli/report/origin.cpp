#include "origin.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>
#include <fstream>

#include "../figures.hpp"
#include "wend/plugin/interface.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::cli {
namespace {

#ifdef __clang__
constexpr const char* compiler = __VERSION__;
#else
constexpr const char* compiler = "g++ " __VERSION__;
#endif

/// As a shell would need it, so that the command can be pasted.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./,=:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string processor(const utsname& system) {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);)
    if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
      return line.substr(colon + 2);
  return system.machine;
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %H:%M UTC", gmtime_r(&now, &parts))};
}

}  // namespace

std::vector<std::pair<std::string, std::string>> origin_of(const Invocation& invocation) {
  std::string command = "wend";
  for (const std::string& word : invocation.words) command += ' ' + shell_word(word);
  utsname system{};
  uname(&system);
  const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(getpagesize());
  const unsigned cores = detail::core_count(), threads = invocation.options.threads;
  return {
      {"Command", command},
      {"Machine", fmt::format("{}, {} core{}, {}", processor(system), cores, cores == 1 ? "" : "s", in_bytes(memory))},
      {"Threads", std::to_string(threads != 0 ? threads : cores)},
      {"System", fmt::format("{} {}", +system.sysname, +system.release)},
      {"Compiler", compiler},
      {"Version", fmt::format("wend {}", detail::version)},
      {"Date", today()}};
}

}  // namespace wend::cli
