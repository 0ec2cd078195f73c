#include "origin.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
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
  utsname system{};
  uname(&system);
  const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(getpagesize());
  const unsigned cores = detail::core_count(), threads = invocation.options.threads;
  return {
      {"Command", invocation.as_typed()},
      {"Machine", fmt::format("{}, {} core{}, {}", processor(system), cores, cores == 1 ? "" : "s", in_bytes(memory))},
      {"Threads", std::to_string(threads != 0 ? threads : cores)},
      {"System", fmt::format("{} {}", +system.sysname, +system.release)},
      {"Compiler", compiler},
      {"Version", fmt::format("wend {}", detail::version)},
      {"Date", today()}};
}

}  // namespace wend::cli
