// The bytes as a checkpoint's journal, and as a page of a layer.

#include <cstring>
#include <vector>

#include "../../framework/src/store/disk/journal.hpp"
#include "../../framework/src/store/disk/page.hpp"
#include "target.hpp"
#include "wend/runtime/error.hpp"

namespace {

using namespace wend::detail;
using wend::fuzz::require;

void try_journal(std::span<const std::byte> bytes) {
  try {
    require(parse_journal(bytes, "journal").layers.size() == (bytes.size() - 32) / 16, "each whole record is a layer");
  } catch (const wend::Error& error) {
    require(std::string_view(error.what()).starts_with("journal"), "an error names the file", error.what());
  }
}

/// The checksum is made right first, or nothing that a fuzzer changed would be decoded.
void try_page(std::span<const std::byte> bytes, std::size_t words) {
  std::vector<std::byte> page(bytes.begin(), bytes.end());
  page.resize(bytes.size() + PageFormat::slack);
  const Word sum = checksum(bytes.subspan(std::min(bytes.size(), sizeof(Word))), 0);
  std::memcpy(page.data(), &sum, sizeof sum);
  PageDecoder decoder({words, 0});
  if (!decoder.open({page.data(), bytes.size()})) return;
  const std::size_t promised = decoder.keys_left();
  std::size_t decoded = 0;
  for (std::vector<Word> keys(3 * words); decoder.keys_left() != 0;) decoded += decoder.decode(keys.data(), 3);
  require(decoded == promised && decoded != 0, "a page holds the keys that it says");
}

}  // namespace

void wend::fuzz::try_input(std::string_view bytes) {
  try_journal(std::as_bytes(std::span(bytes)));
  for (std::size_t words = 1; words <= 3; ++words) try_page(std::as_bytes(std::span(bytes)), words);
}
