#include "table_cache.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <filesystem>
#include <thread>

#include "table/cost_layers.hpp"
#include "wend/table/loaded_tables.hpp"

namespace wend::detail {
namespace {

constexpr std::uint64_t most_cached_table_bytes = std::uint64_t{8} << 30;

/// A hash of a table's shape, and of a walk through its moves. It proves nothing, but catches most names that are
/// wrongly shared.
Word shape_of_table(const TableSource& source, Budget& budget) {
  constexpr int walk_length = 128;
  Word hash = table_digest(source.name);
  const auto mix = [&](const auto& numbers) {
    for (const Word number : numbers) hash = hash_word(hash + number + 1);
    hash = hash_word(hash + 1);
  };
  mix(std::array<Word, 5>{source.ranks, source.hidden, source.least_bits, source.real ? 1U : 0U,
                          std::bit_cast<Word>(source.horizon)});
  Children children;
  const auto space = source.space(budget);
  space->roots(children);
  for (int step = 0; step < walk_length && children.keys.count != 0; ++step) {
    mix(children.keys.words);
    mix(children.weights);
    const Word key = children.keys.words[hash % children.keys.count];
    space->expand({&key, 1}, children);
    budget.spend(0, 0);
  }
  return hash;
}

std::string name_of_file(const TableSource& source, Word key) {
  std::string name = source.name.empty() ? "table" : source.name.substr(0, 64);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  std::array<char, 16> digits{};
  return name + "-" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), key, 16).ptr) + ".pdb";
}

}  // namespace

CachedTable::CachedTable(const Search& search, const TableSource& source)
    : loaded_(search.request.loaded_tables), identity_(identity_of_rules(search.request)) {
  // A file for each instance is worth its room only if building is slow.
  constexpr std::uint64_t slow_to_build = 1 << 20;
  const Request& request = search.request;
  if (source.name.empty()) identity_.instance = table_digest(request.provenance.text) + source.number;
  identity_.encoding = shape_of_table(source, search.budget);
  key_ = hash_key(std::bit_cast<std::array<Word, sizeof identity_ / sizeof(Word)>>(identity_));
  const bool is_known = !source.name.empty() || !request.provenance.text.empty();
  if (!is_known) loaded_ = nullptr;
  const bool is_filed = !source.name.empty() || (is_known && source.ranks >= slow_to_build);
  if (!is_filed) return;
  name_ = name_of_file(source, key_);
  if (!request.options.rules_name.empty() && !request.options.table_folder.empty())
    folder_ = request.options.table_folder;
  else
    is_in_cache_ = !request.provenance.rules.empty();
}

std::string CachedTable::path() const {
  if (!folder_) folder_ = is_in_cache_ ? cache_folder("patterns") : "";
  return folder_->empty() ? "" : *folder_ + "/" + name_;
}

std::shared_ptr<const CostTable> CachedTable::from_memory() const {
  if (!loaded_) return nullptr;
  const std::lock_guard lock(loaded_->mutex);
  const auto found = loaded_->tables.find(key_);
  return found == loaded_->tables.end() ? nullptr : found->second;
}

bool CachedTable::is_on_disk() const {
  std::error_code ignored;
  if (!is_in_cache_) return std::filesystem::exists(path(), ignored);
  if (!file_) file_ = hold_cached(path());
  return file_ != nullptr;
}

std::shared_ptr<const CostTable> CachedTable::obtain(Search& search, const TableSource& source) const {
  std::unique_lock<std::mutex> turn;
  std::shared_ptr<const CostTable> table;
  while (loaded_ && !turn) {
    turn = std::unique_lock(loaded_->building, std::try_to_lock);
    if ((table = from_memory())) return table;
    search.budget.spend(0, 0);
    if (!turn) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  table = load(source, search.budget);
  const bool is_new = !table;
  std::vector<std::uint64_t> layers;
  if (is_new) table = std::make_shared<CostTable>(spread_from_goals(search, source, layers));
  if (loaded_) {
    const std::lock_guard lock(loaded_->mutex);
    loaded_->tables[key_] = table;
  }
  if (is_new) save(*table, search.budget);
  return table;
}

/// The entries are copied, because look-ups at random are far quicker in huge pages than in those of a file.
std::shared_ptr<const CostTable> CachedTable::load(const TableSource& source, Budget& budget) const {
  if (!is_on_disk()) return nullptr;
  try {
    const TableImage image = open_table_file(path());
    const TableHeader& header = image.header;
    const std::size_t rows = image.rows.size() / TableImage::row_words;
    if (header.identity != identity_ || header.kind != TableHeader::heuristic || header.entries != source.entries() ||
        !std::has_single_bit(header.bits) || header.bits < source.least_bits)
      return nullptr;
    const auto table = std::make_shared<CostTable>();
    table->entries = header.entries;
    table->bits = static_cast<unsigned>(header.bits);
    Charge memory(budget);
    memory.add((image.codes.size() + rows) * sizeof(Word));
    table->codes.resize_exactly(image.codes.size());
    image.codes.copy_to(table->codes.data(), budget);
    for (std::size_t row = 0; row < rows; ++row)
      table->costs.push_back(std::bit_cast<double>(image.rows[row * TableImage::row_words]));
    return table;
  } catch (const Error&) {
    return nullptr;
  }
}

/// A failure only costs the next run its time.
void CachedTable::save(const CostTable& table, Budget& budget) const {
  if (path().empty()) return;
  std::vector<Word> rows;
  for (const double cost : table.costs) rows.insert(rows.end(), {std::bit_cast<Word>(cost), 0, 0});
  const TableImage image{.header = {.identity = identity_,
                                    .flags = TableHeader::real | TableHeader::by_rank,
                                    .ranks = table.entries,
                                    .key_words = 1,
                                    .entries = table.entries,
                                    .bits = table.bits},
                         .rows = TableSection(rows),
                         .codes = TableSection({table.codes.data(), table.codes.size()})};
  std::error_code ignored;
  std::filesystem::create_directories(*folder_, ignored);
  try {
    save_table_file(path(), image, budget);
  } catch (const Error&) {
    return;
  }
  if (!is_in_cache_) return;
  file_ = admit_to_cache(path());
  trim_cache(*folder_, most_cached_table_bytes);
}

}  // namespace wend::detail
