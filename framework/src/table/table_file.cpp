#include "table_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "../store/disk/file.hpp"
#include "../store/disk/page.hpp"
#include "wend/runtime/error.hpp"
#include "wend/store/cost_table.hpp"

namespace wend::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr Word table_magic = 0x6261742d646e6577;  // "wend-tab"
constexpr Word table_version = 1;
constexpr std::size_t header_words = sizeof(TableHeader) / sizeof(Word);
/// How much is copied between two looks at the limits.
constexpr std::size_t words_at_once = 256 * TableSection::block;

std::size_t blocks_in(std::size_t words) { return (words + TableSection::block - 1) / TableSection::block; }

Word block_checksum(std::span<const Word> words, std::size_t block, Word seed) {
  const std::span<const Word> rest = words.subspan(block * TableSection::block);
  return checksum(std::as_bytes(rest.first(std::min(TableSection::block, rest.size()))), seed + block);
}

Word section_seed(const TableHeader& header, std::size_t section) { return hash_word(header.checksum + section); }

Word header_checksum(const TableHeader& header) {
  return checksum(std::as_bytes(std::span(&header, 1)).first(sizeof header - sizeof(Word)), 0);
}

[[noreturn]] void fail_on_table(const char* action, const std::string& path) {
  throw Error("cannot " + std::string(action) + " the table " + path + ": " + std::generic_category().message(errno));
}

struct TableMapping {
  explicit TableMapping(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) fail_on_table("open", path);
    struct stat facts{};
    const bool is_file = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    size = is_file ? static_cast<std::size_t>(facts.st_size) : 0;
    if (size != 0) data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (!is_file) throw Error(path + " is not a table: it is no ordinary file");
    if (data == MAP_FAILED) fail_on_table("map", path);
  }
  TableMapping(const TableMapping&) = delete;
  TableMapping& operator=(const TableMapping&) = delete;
  ~TableMapping() {
    if (data != nullptr) munmap(data, size);
  }

  void* data = nullptr;
  std::size_t size = 0;
};

bool is_coherent(const TableHeader& header) {
  constexpr Word most = Word{1} << 56;
  const auto [rows, codes, offsets, keys] = header.sizes;
  if (std::max({rows, codes, offsets, keys, header.entries}) > most || header.bits == 0 || header.bits > 32)
    return false;
  if (header.kind > TableHeader::total || rows == 0 || rows % TableImage::row_words != 0) return false;
  if (codes != CostTable::words_for(header.entries, static_cast<unsigned>(header.bits))) return false;
  if (header.has(TableHeader::by_rank)) return header.entries == header.ranks && offsets == 0 && keys == 0;
  if (header.key_words == 0) return offsets == header.entries;
  return offsets == 0 && keys % header.key_words == 0 && keys / header.key_words == header.entries;
}

TableHeader read_header(const TableMapping& file, const std::string& path) {
  TableHeader header;
  if (file.size != 0) std::memcpy(static_cast<void*>(&header), file.data, std::min(file.size, sizeof header));
  if (header.magic != table_magic) throw Error(path + " is not a table; `wend table` makes one");
  if (file.size < sizeof header) throw_damaged_table(path, "it is cut short, within its header");
  if (header.version != table_version)
    throw Error("the table " + path + " has format version " + std::to_string(header.version) +
                ", which this wend cannot read: it is damaged, or from a later wend");
  if (header.checksum != header_checksum(header)) throw_damaged_table(path, "its header fails its checksum");
  if (!is_coherent(header)) throw_damaged_table(path, "its header contradicts itself");
  std::uint64_t words = header_words;
  for (const Word size : header.sizes) words += size + blocks_in(size);
  if (file.size != words * sizeof(Word))
    throw_damaged_table(path, std::string(file.size < words * sizeof(Word) ? "it is cut short" : "it is too long") +
                                  ", with " + std::to_string(file.size) + " bytes for " +
                                  std::to_string(words * sizeof(Word)));
  return header;
}

void write_image(const File& file, const TableImage& image, Budget& budget) {
  const std::array sections{&image.rows, &image.codes, &image.offsets, &image.keys};
  TableHeader header = image.header;
  header.magic = table_magic;
  header.version = table_version;
  for (std::size_t i = 0; i < sections.size(); ++i) header.sizes[i] = sections[i]->size();
  header.checksum = header_checksum(header);
  std::uint64_t offset = 0;
  const auto append = [&](auto items) {
    file.write(offset, std::as_bytes(items));
    offset += items.size_bytes();
  };
  append(std::span(&header, 1));
  for (std::size_t i = 0; i < sections.size(); ++i) {
    std::vector<Word> sums;
    for (std::size_t done = 0; done < sections[i]->size(); done += words_at_once) {
      const std::span<const Word> words = sections[i]->read(done, std::min(words_at_once, sections[i]->size() - done));
      const Word seed = section_seed(header, i) + sums.size();
      for (std::size_t block = 0; block < blocks_in(words.size()); ++block)
        sums.push_back(block_checksum(words, block, seed));
      append(words);
      budget.spend(0, 0);
    }
    append(std::span(sums));
  }
  // A cache that a power cut spoils is only built again.
  if (header.kind != TableHeader::heuristic) file.sync();
}

}  // namespace

Word table_digest(std::string_view text) { return checksum(std::as_bytes(std::span(text)), 0); }

void throw_damaged_table(const std::string& path, const std::string& cause) {
  throw Error("the table " + path + " is damaged: " + cause + "; make it again with `wend table`");
}

TableSection::TableSection(std::span<const Word> words, Word seed, std::string path)
    : words_(words), seed_(seed), path_(std::move(path)), tested_(new std::atomic<bool>[blocks_in(words.size())]()) {}

std::span<const Word> TableSection::read(std::size_t first, std::size_t count) const {
  if (first > size() || count > size() - first) throw_damaged_table(path_, "it points outside itself");
  const Word* const sums = words_.data() + size();
  for (std::size_t at = first / block; tested_ && count != 0 && at <= (first + count - 1) / block; ++at) {
    std::atomic<bool>& tested = tested_[static_cast<std::ptrdiff_t>(at)];
    if (tested.load(std::memory_order_relaxed)) continue;
    if (block_checksum(words_, at, seed_) != sums[at]) throw_damaged_table(path_, "a block fails its checksum");
    tested.store(true, std::memory_order_relaxed);
  }
  return words_.subspan(first, count);
}

void TableSection::copy_to(Word* target, Budget& budget) const {
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  for (std::size_t done = 0; done < size(); done += words_at_once) {
    const std::span<const Word> words = read(done, std::min(words_at_once, size() - done));
    std::ranges::copy(words, target + done);
    char* const bytes = reinterpret_cast<char*>(const_cast<Word*>(words.data()));
    if (tested_) madvise(bytes - reinterpret_cast<std::uintptr_t>(bytes) % page, words.size_bytes(), MADV_DONTNEED);
    budget.spend(0, 0);
  }
}

TableImage open_table_file(const std::string& path) {
  const auto file = std::make_shared<const TableMapping>(path);
  TableImage image{.header = read_header(*file, path), .owner = file, .path = path};
  const Word* next = static_cast<const Word*>(file->data) + header_words;
  std::size_t number = 0;
  for (TableSection* const section : {&image.rows, &image.codes, &image.offsets, &image.keys}) {
    const std::size_t size = image.header.sizes[number];
    *section = TableSection({next, size}, section_seed(image.header, number++), path);
    next += size + blocks_in(size);
  }
  return image;
}

void save_table_file(const std::string& path, const TableImage& image, Budget& budget) {
  std::error_code absent;
  if (const auto there = std::filesystem::status(path, absent); exists(there) && !is_regular_file(there))
    throw Error("cannot write the table " + path + ": it is no ordinary file");
  // Each writer has a file of its own until the rename, so processes may build at once.
  std::string temporary = path + ".XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) fail_on_table("write", path);
  fchmod(descriptor, 0644);
  close(descriptor);
  try {
    write_image(File::create(temporary), image, budget);
    if (std::rename(temporary.c_str(), path.c_str()) != 0) fail_on_table("write", path);
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
}

}  // namespace wend::detail
