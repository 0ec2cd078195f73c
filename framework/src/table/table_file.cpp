#include "table_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <vector>

#include "store/disk/file.hpp"
#include "store/disk/page.hpp"
#include "wend/runtime/error.hpp"
#include "wend/store/cost_table.hpp"
#include "wend/table/whole_table.hpp"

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

bool is_coherent(const TableHeader& header) {
  constexpr Word most = Word{1} << 56;
  const auto [rows, codes, offsets, keys] = header.sizes;
  if (std::max({rows, codes, offsets, keys, header.entries}) > most || header.bits == 0 || header.bits > 32)
    return false;
  if (header.kind > TableHeader::expected || rows == 0 || rows % TableImage::row_words != 0) return false;
  if (codes != CostTable::words_for(header.entries, static_cast<unsigned>(header.bits))) return false;
  if (header.has(TableHeader::by_rank)) return header.entries == header.ranks && offsets == 0 && keys == 0;
  if (header.key_words == 0) return offsets == header.entries;
  return offsets == 0 && keys % header.key_words == 0 && keys / header.key_words == header.entries;
}

TableHeader read_header(const File& file) {
  const std::string& path = file.path();
  struct stat facts{};
  if (fstat(file.descriptor(), &facts) != 0 || !S_ISREG(facts.st_mode))
    throw Error(path + " is not a table: it is no ordinary file");
  const std::uint64_t bytes = file.size();
  TableHeader header;
  file.read(0, std::as_writable_bytes(std::span(&header, 1)));
  if (header.magic != table_magic) throw Error(path + " is not a table; `wend table` makes one");
  if (bytes < sizeof header) throw_damaged_table(path, "it is cut short, within its header");
  if (header.version != table_version)
    throw Error("the table " + path + " has format version " + std::to_string(header.version) +
                ", which this wend cannot read: it is damaged, or from a later wend");
  if (header.checksum != header_checksum(header)) throw_damaged_table(path, "its header fails its checksum");
  if (!is_coherent(header)) throw_damaged_table(path, "its header contradicts itself");
  std::uint64_t words = header_words;
  for (const Word size : header.sizes) words += size + blocks_in(size);
  if (bytes != words * sizeof(Word))
    throw_damaged_table(path, std::string(bytes < words * sizeof(Word) ? "it is cut short" : "it is too long") +
                                  ", with " + std::to_string(bytes) + " bytes for " +
                                  std::to_string(words * sizeof(Word)));
  return header;
}

void write_image(AppendBytes output, const TableImage& image, Budget& budget) {
  const std::array sections{&image.rows, &image.codes, &image.offsets, &image.keys};
  TableHeader header = image.header;
  header.magic = table_magic;
  header.version = table_version;
  for (std::size_t i = 0; i < sections.size(); ++i) header.sizes[i] = sections[i]->size();
  header.checksum = header_checksum(header);
  const auto append = [&](auto items) { output({reinterpret_cast<const char*>(items.data()), items.size_bytes()}); };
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
}

}  // namespace

/// A section of a file. A mapping would follow changes to the file, so blocks are read into memory of its own. Their
/// checksums are read at once, and hold every later read to the table that was opened.
class StoredWords {
  static constexpr std::size_t block = TableSection::block;

 public:
  StoredWords(std::shared_ptr<const File> file, std::uint64_t place, std::size_t size, Word seed)
      : file_(std::move(file)), place_(place), size_(size), seed_(seed), sums_(blocks_in(size)), has_(sums_.size()) {
    read_words(size, sums_);
    // A page costs nothing until its block is read.
    void* const room =
        mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (room == MAP_FAILED) file_->fail("read");
    madvise(room, bytes(), MADV_NOHUGEPAGE);
    copy_ = static_cast<Word*>(room);
  }
  StoredWords(const StoredWords&) = delete;
  StoredWords& operator=(const StoredWords&) = delete;
  ~StoredWords() { munmap(copy_, bytes()); }

  const std::string& path() const { return file_->path(); }
  std::span<const Word> copy() const { return {copy_, size_}; }

  void read_block(std::size_t number, Word* target) const {
    const std::span words(target, std::min(block, size_ - number * block));
    read_words(number * block, words);
    if (block_checksum(words, 0, seed_ + number) != sums_[number]) fail("a block fails its checksum");
  }

  void keep_block(std::size_t number) {
    if (has_[number].load(std::memory_order_acquire)) return;
    const std::lock_guard lock(reading_);
    if (!has_[number]) read_block(number, copy_ + number * block);
    has_[number] = true;
  }

 private:
  std::size_t bytes() const { return std::max<std::size_t>(size_, 1) * sizeof(Word); }

  void read_words(std::size_t first, std::span<Word> room) const {
    if (file_->read((place_ + first) * sizeof(Word), std::as_writable_bytes(room)).size() != room.size_bytes())
      fail("it is cut short");
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error("the table " + path() + " has changed while in use, or is damaged: " + cause +
                "; open it again, or make it again with `wend table`");
  }

  std::shared_ptr<const File> file_;
  std::uint64_t place_;
  std::size_t size_;
  Word seed_;
  std::vector<Word> sums_;
  std::vector<std::atomic<bool>> has_;
  std::mutex reading_;
  Word* copy_ = nullptr;
};

constinit const OutputKind table_output{"a table", [](std::string_view head) { return head.starts_with("wend-tab"); }};

Word table_digest(std::string_view text) { return checksum(std::as_bytes(std::span(text)), 0); }

TableIdentity identity_of_rules(const Request& request) {
  const Provenance& made = request.provenance;
  return {.rules = table_digest(made.rules.empty() ? request.options.rules_name : made.rules),
          .options = table_digest(made.options),
          .files = table_digest(made.files)};
}

void throw_damaged_table(const std::string& path, const std::string& cause) {
  throw Error("the table " + path + " is damaged: " + cause + "; make it again with `wend table`");
}

TableSection::TableSection(std::shared_ptr<StoredWords> stored) : words_(stored->copy()), stored_(std::move(stored)) {}

std::span<const Word> TableSection::read(std::size_t first, std::size_t count) const {
  if (first > size() || count > size() - first)
    throw_damaged_table(stored_ ? stored_->path() : "", "it points outside itself");
  for (std::size_t at = first / block; stored_ && count != 0 && at <= (first + count - 1) / block; ++at)
    stored_->keep_block(at);
  return words_.subspan(first, count);
}

void TableSection::test() const {
  std::array<Word, block> scratch{};
  for (std::size_t at = 0; at < blocks_in(size()); ++at) stored_->read_block(at, scratch.data());
}

void TableSection::copy_to(Word* target, Budget& budget) const {
  for (std::size_t at = 0; at < blocks_in(size()); ++at) {
    stored_->read_block(at, target + at * block);
    budget.spend(0, 0);
  }
}

TableImage open_table_file(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const auto file = std::make_shared<const File>(path, descriptor, "open the table");
  TableImage image{.header = read_header(*file), .path = path};
  std::uint64_t place = header_words;
  std::size_t number = 0;
  for (TableSection* const section : {&image.rows, &image.codes, &image.offsets, &image.keys}) {
    const std::size_t size = image.header.sizes[number];
    *section = TableSection(std::make_shared<StoredWords>(file, place, size, section_seed(image.header, number++)));
    place += size + blocks_in(size);
  }
  return image;
}

void save_table_file(const std::string& path, const TableImage& image, Budget& budget) {
  OutputKind kind = table_output;
  if (image.header.kind == TableHeader::heuristic) {
    // The digest in a cache's name shows that the file is wend's, however damaged. A spoiled one is only built again.
    unlink(path.c_str());
    kind.is_durable = false;
  }
  write_output(path, kind, [&](AppendBytes output) { write_image(output, image, budget); });
}

}  // namespace wend::detail
