// The bytes as a cached pattern database of 16 entries.

#include <sys/mman.h>
#include <unistd.h>

#include <string>

#include "target.hpp"
#include "wend/store/pattern_tables.hpp"

void wend::fuzz::try_input(std::string_view bytes) {
  const int file = memfd_create("patterns", 0);
  require(file >= 0 && write(file, bytes.data(), bytes.size()) == std::ssize(bytes), "the input is in a file");
  detail::Buffer<std::uint8_t> entries(nullptr, 16);
  if (detail::load_pattern_file("/proc/self/fd/" + std::to_string(file), 42, entries)) {
    const std::string_view loaded(reinterpret_cast<const char*>(entries.data()), entries.size());
    require(bytes.starts_with("wend-pdb") && bytes.substr(40) == loaded, "a file that loads is a header and entries");
  }
  close(file);
}
