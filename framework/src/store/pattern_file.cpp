// A cached pattern database: five little-endian words, then a byte for each entry.
//
//   "wend-pdb" | format version | fingerprint of the rules | entries | XXH3 checksum of the entries

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "wend/store/pattern_tables.hpp"

namespace wend::detail {
namespace {

constexpr Word magic = 0x6264702d646e6577, format_version = 1;
using Header = std::array<char, 40>;

Header header_for(Word fingerprint, const Buffer<std::uint8_t>& entries) {
  const std::array<Word, 5> words{magic, format_version, fingerprint, entries.size(),
                                  XXH3_64bits(entries.data(), entries.size())};
  Header header{};
  for (std::size_t i = 0; i < header.size(); ++i) header[i] = static_cast<char>(words[i / 8] >> i % 8 * 8);
  return header;
}

}  // namespace

bool load_pattern_file(const std::string& path, Word fingerprint, Buffer<std::uint8_t>& entries) {
  std::ifstream file(path, std::ios::binary);
  Header header{};
  file.read(header.data(), header.size());
  file.read(reinterpret_cast<char*>(entries.data()), static_cast<std::streamsize>(entries.size()));
  return file && file.peek() == std::ifstream::traits_type::eof() && header == header_for(fingerprint, entries);
}

bool save_pattern_file(const std::string& path, Word fingerprint, const Buffer<std::uint8_t>& entries) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  // Each writer has a file of its own until the rename, so processes may build at once.
  std::string temporary = path + ".XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) return false;
  fchmod(descriptor, 0644);
  close(descriptor);
  std::ofstream file(temporary, std::ios::binary);
  const Header header = header_for(fingerprint, entries);
  file.write(header.data(), header.size());
  file.write(reinterpret_cast<const char*>(entries.data()), static_cast<std::streamsize>(entries.size()));
  file.close();
  if (file && std::rename(temporary.c_str(), path.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
}

}  // namespace wend::detail
