#include "machine.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>

#include "output/text.hpp"
#include "wend/runtime/workers.hpp"

namespace wend::cli {
namespace {

#ifdef __clang__
constexpr const char* own_compiler = __VERSION__;
#else
constexpr const char* own_compiler = "g++ " __VERSION__;
#endif

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

std::string read_processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);)
    if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
      return line.substr(colon + 2);
  return system_names().machine;
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %H:%M UTC", gmtime_r(&now, &parts))};
}

}  // namespace

const std::string& processor_name() {
  static const std::string name = read_processor_name();
  return name;
}

std::vector<std::pair<std::string, std::string>> machine_facts() {
  const utsname system = system_names();
  const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(getpagesize());
  return {
      {"Machine", fmt::format("{}, {}, {}", processor_name(), counted(detail::core_count(), "core"), in_bytes(memory))},
      {"System", fmt::format("{} {}", +system.sysname, +system.release)},
      {"Compiler", own_compiler},
      {"Date", today()}};
}

}  // namespace wend::cli
