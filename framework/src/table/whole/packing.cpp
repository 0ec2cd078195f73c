#include "packing.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "wend/encoding/radix.hpp"

namespace wend::detail {
namespace {

/// The sections of a table in the making. They outlive the budget, so they are charged to it apart.
class Packer {
 public:
  Packer(const TableHeader& header, Budget& budget) : header_(header), budget_(budget), memory_(budget) {
    sections_->rows.resize(TableImage::row_words);
  }

  TableImage from_keys(const KeyTable& keys, FunctionRef<TableEntry(KeyTable::Id)> entry_of) {
    const Buffer<std::uint32_t> codes = list_rows(keys.size(), entry_of);
    const unsigned bits = choose_bits();
    const std::uint64_t keyed_words = keys.size() + CostTable::words_for(keys.size(), bits);
    const bool by_rank = header_.ranks != 0 && CostTable::words_for(header_.ranks, bits) <= 4 * keyed_words + 4096;
    header_.flags |= by_rank ? Word{TableHeader::by_rank} : 0;
    header_.entries = by_rank ? header_.ranks : keys.size();
    allocate(sections_->codes, CostTable::words_for(header_.entries, bits));
    const Buffer<KeyTable::Id> order = by_rank ? Buffer<KeyTable::Id>() : sort_keys(keys);
    for (KeyTable::Id i = 0; i < keys.size(); ++i) {
      put_bits(sections_->codes.data(), (by_rank ? keys.key(i)[0] : i) * bits, bits, codes[by_rank ? i : order[i]]);
      step();
    }
    return image();
  }

  TableImage from_ranks(CostTable costs) {
    memory_.add(costs.bytes());
    for (std::size_t code = 1; code < costs.costs.size(); ++code)
      add_row({static_cast<std::int64_t>(costs.costs[code])});
    const unsigned bits = choose_bits();
    // In place: no code grows, so a word is written only after it has been read.
    Word* const rows = sections_->rows.data();
    for (Word first = 0; first < costs.entries; first += 64) {
      std::array<Word, 32> packed{};
      const Word count = std::min<Word>(64, costs.entries - first);
      for (Word i = 0; i < count; ++i) {
        const Word code = costs.code(first + i);
        put_bits(packed.data(), i * bits, bits, code);
        ++rows[code * TableImage::row_words + 2];
      }
      std::copy_n(packed.begin(), CostTable::words_for(count, bits), &costs.codes[first / 64 * bits]);
      step();
    }
    rows[2] = 0;
    header_.flags |= TableHeader::by_rank;
    header_.entries = costs.entries;
    sections_->codes = std::move(costs.codes);
    sections_->codes.resize(CostTable::words_for(header_.entries, bits));
    return image();
  }

 private:
  struct Sections {
    Buffer<Word> rows, codes, offsets, keys;
  };

  void step() {
    if (++steps_ % (1 << 14) == 0) budget_.spend(0, 0);
  }

  void allocate(Buffer<Word>& section, std::uint64_t words) {
    memory_.add(words * sizeof(Word));
    section.resize_exactly(words);
  }

  void add_row(const TableEntry& entry) {
    memory_.add(TableImage::row_words * sizeof(Word));
    sections_->rows.append(row_of(entry).data(), 2);
    sections_->rows.push_back(0);
  }

  /// Gives each state's code.
  Buffer<std::uint32_t> list_rows(KeyTable::Id states, FunctionRef<TableEntry(KeyTable::Id)> entry_of) {
    Buffer<std::uint32_t> codes(&budget_, states);
    KeyTable known({.words = 2}, budget_);
    for (KeyTable::Id id = 0; id < states; ++id) {
      const TableEntry entry = entry_of(id);
      const KeyTable::Entry row = known.insert(row_of(entry));
      if (row.is_new) add_row(entry);
      codes[id] = row.id + 1;
      ++sections_->rows[codes[id] * TableImage::row_words + 2];
      step();
    }
    return codes;
  }

  unsigned choose_bits() {
    header_.bits = std::max<Word>(1, std::bit_width(sections_->rows.size() / TableImage::row_words - 1));
    return static_cast<unsigned>(header_.bits);
  }

  /// Writes the keys in order, and returns that order.
  Buffer<KeyTable::Id> sort_keys(const KeyTable& keys) {
    Buffer<KeyTable::Id> order(&budget_, keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::uint64_t words = 0;
    for (const KeyTable::Id id : order) words += keys.key(id).size();
    allocate(sections_->keys, words);
    allocate(sections_->offsets, header_.key_words == 0 ? keys.size() : 0);
    std::ranges::sort(order, [&](KeyTable::Id a, KeyTable::Id b) {
      step();
      return std::ranges::lexicographical_compare(keys.key(a), keys.key(b));
    });
    Word offset = 0;
    for (KeyTable::Id i = 0; i < keys.size(); ++i) {
      if (header_.key_words == 0) sections_->offsets[i] = offset;
      std::ranges::copy(keys.key(order[i]), &sections_->keys[offset]);
      offset += keys.key(order[i]).size();
      step();
    }
    return order;
  }

  TableImage image() const {
    const auto section = [](const Buffer<Word>& words) { return TableSection({words.data(), words.size()}); };
    return {header_,
            section(sections_->rows),
            section(sections_->codes),
            section(sections_->offsets),
            section(sections_->keys),
            sections_};
  }

  TableHeader header_;
  Budget& budget_;
  Charge memory_;
  std::shared_ptr<Sections> sections_ = std::make_shared<Sections>();
  std::uint64_t steps_ = 0;
};

}  // namespace

TableImage pack_table(const TableHeader& header, const KeyTable& keys, FunctionRef<TableEntry(KeyTable::Id)> entry_of,
                      Budget& budget) {
  return Packer(header, budget).from_keys(keys, entry_of);
}

TableImage pack_table(const TableHeader& header, CostTable costs, Budget& budget) {
  return Packer(header, budget).from_ranks(std::move(costs));
}

}  // namespace wend::detail
