#include "resident.hpp"

#include <unistd.h>

#include <fstream>
#include <string>

namespace wend::cli {
namespace {

std::uint64_t own_status(const std::string& name) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with(name)) return std::stoull(line.substr(name.size()));
  return 0;
}

}  // namespace

std::uint64_t own_peak_bytes() { return own_status("VmHWM:") << 10; }

void forget_peak_bytes() { std::ofstream("/proc/self/clear_refs") << "5"; }

std::uint64_t own_threads() { return own_status("Threads:"); }

std::uint64_t resident_bytes_of(pid_t process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
  return resident * static_cast<std::uint64_t>(getpagesize());
}

}  // namespace wend::cli
