#include "page.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace wend::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "pages are read and written a word at a time");

struct Header {
  Word checksum;
  std::uint16_t version, keys;
  std::uint32_t difference_bytes;
};
static_assert(sizeof(Header) == PageFormat::first_key_offset);

constexpr auto low_bytes = [] {
  std::array<Word, sizeof(Word) + 1> masks{};
  for (std::size_t i = 1; i < masks.size(); ++i) masks[i] = masks[i - 1] << 8 | 0xff;
  return masks;
}();

std::size_t length_at(const std::byte* lengths, std::size_t i) {
  return std::to_integer<std::size_t>(lengths[i / 2]) >> i % 2 * 4 & 15;
}

/// Whether the lengths are all possible and add up to `total`, so that decoding stays within the page.
bool lengths_fit(std::span<const std::byte> lengths, std::size_t total) {
  unsigned sum = 0;
  std::uint8_t longest = 0;
  for (const std::byte pair : lengths) {
    const auto low = std::to_integer<std::uint8_t>(pair & std::byte{15}),
               high = std::to_integer<std::uint8_t>(pair >> 4);
    sum += low + high;
    longest = std::max({longest, low, high});
  }
  return longest <= sizeof(Word) && sum == total;
}

}  // namespace

Word checksum(std::span<const std::byte> bytes, Word seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

PageEncoder::PageEncoder(const PageFormat& format, Budget* budget)
    : format_(format),
      page_(budget, format.bytes() + PageFormat::slack),
      lengths_(budget, format.bytes() + 1),
      last_(format.words) {}

bool PageEncoder::add(KeyRun& keys) {
  const std::size_t words = format_.words;
  if (keys.count != 0 && empty()) {
    std::copy_n(keys.words, words, last_.begin());
    std::memcpy(page_.data() + sizeof(Header), keys.words, words * sizeof(Word));
    used_ = sizeof(Header) + words * sizeof(Word);
  }
  while (keys.count != 0) {
    // So many fit even if every difference takes a whole word.
    const std::size_t room = format_.bytes() - used_ - (values_ + 1) / 2;
    const std::size_t count = std::min({keys.count, room / (9 * words), (format_.bytes() - values_) / words});
    if (count == 0) return false;
    std::byte* out = page_.data() + used_;
    std::uint8_t* length = lengths_.data() + values_;
    const auto put = [&](Word difference) {
      std::memcpy(out, &difference, sizeof difference);
      out += * length++ = static_cast<std::uint8_t>((std::bit_width(difference) + 7) / 8);
    };
    const Word* const from = keys.words;
    for (std::size_t i = 0; i < words; ++i) put(from[i] - last_[i]);
    for (std::size_t i = words; i < count * words; ++i) put(from[i] - from[i - words]);
    std::copy_n(from + (count - 1) * words, words, last_.begin());
    used_ = static_cast<std::size_t>(out - page_.data());
    values_ += count * words;
    keys = {from + count * words, keys.count - count};
  }
  return true;
}

std::span<const std::byte> PageEncoder::finish() {
  const std::size_t pairs = (values_ + 1) / 2;
  std::uint8_t* const lengths = lengths_.data();
  std::byte* const packed = page_.data() + used_;
  lengths[values_] = 0;
  for (std::size_t i = 0; i < pairs; ++i) packed[i] = static_cast<std::byte>(lengths[2 * i] | lengths[2 * i + 1] << 4);
  const std::span page(page_.data(), used_ + pairs);
  Header header{0, page_version, static_cast<std::uint16_t>(values_ / format_.words),
                static_cast<std::uint32_t>(used_ - sizeof(Header) - format_.words * sizeof(Word))};
  std::memcpy(page.data(), &header, sizeof header);
  header.checksum = checksum(page.subspan(sizeof(Word)), format_.seed);
  std::memcpy(page.data(), &header, sizeof header);
  values_ = 0;
  return page;
}

bool PageDecoder::open(std::span<const std::byte> page) {
  values_ = next_ = 0;
  Header header{};
  if (page.size() < sizeof header) return false;
  std::memcpy(&header, page.data(), sizeof header);
  const std::size_t values = header.keys * format_.words, begin = sizeof header + format_.words * sizeof(Word);
  const std::size_t middle = begin + header.difference_bytes, end = middle + (values + 1) / 2;
  if (header.version != page_version || values == 0 || end > page.size()) return false;
  if (!lengths_fit(page.first(end).subspan(middle), header.difference_bytes)) return false;
  if (checksum(page.first(end).subspan(sizeof(Word)), format_.seed) != header.checksum) return false;
  std::memcpy(last_.data(), &page[sizeof header], format_.words * sizeof(Word));
  differences_ = &page[begin];
  lengths_ = &page[middle];
  values_ = values;
  return true;
}

std::size_t PageDecoder::decode(Word* keys, std::size_t most) {
  const std::size_t words = format_.words, count = std::min(most, keys_left()), first = next_;
  if (count == 0) return 0;
  const std::byte *in = differences_, *const lengths = lengths_;
  const auto difference = [&](std::size_t i) {
    const std::size_t length = length_at(lengths, first + i);
    Word word = 0;
    std::memcpy(&word, in, sizeof word);
    in += length;
    return word & low_bytes[length];
  };
  if (Word key = last_[0]; words == 1) {
    for (std::size_t i = 0; i < count; ++i) keys[i] = key += difference(i);
  } else {
    for (std::size_t i = 0; i < count * words; ++i) keys[i] = (i < words ? last_[i] : keys[i - words]) + difference(i);
  }
  std::copy_n(keys + (count - 1) * words, words, last_.begin());
  differences_ = in;
  next_ += count * words;
  return count;
}

}  // namespace wend::detail
