#include "resident.hpp"

#include <unistd.h>

#include <fstream>
#include <string>

namespace wend::cli {

std::uint64_t resident_bytes_of(pid_t process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident;
  return resident * static_cast<std::uint64_t>(getpagesize());
}

}  // namespace wend::cli
