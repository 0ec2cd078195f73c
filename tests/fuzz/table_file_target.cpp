// The bytes as a saved table: as they are, and again with right checksums, so that what lies behind those is tried too.

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "../../framework/src/table/table_file.hpp"
#include "target.hpp"
#include "wend/table/whole_table.hpp"

namespace {

using namespace wend::detail;

void ask_everything(const std::string& path) {
  try {
    const WholeTable table = WholeTable::open(path);
    std::uint64_t tallied = 0;
    for (const WholeTable::Tally& tally : table.tallies()) tallied += tally.value ? tally.states : 0;
    wend::fuzz::require(tallied == table.valued_states(), "the tallies add up");
    table.for_each([&](KeyView key, const TableEntry& /*entry*/) { table.find(key); });
  } catch (const wend::Error& error) {
    wend::fuzz::require(std::string_view(error.what()).find(path) != std::string_view::npos, "a refusal names the file",
                        error.what());
  }
}

void reseal(std::string_view bytes, const std::string& path) {
  TableImage image{};
  std::memcpy(static_cast<void*>(&image.header), bytes.data(), sizeof image.header);
  bytes.remove_prefix(sizeof image.header);
  std::vector<Word> words(bytes.size() / sizeof(Word) + 1);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  std::span<const Word> rest(words);
  std::size_t number = 0;
  for (TableSection* const section : {&image.rows, &image.codes, &image.offsets, &image.keys}) {
    const std::size_t size = std::min<std::size_t>(image.header.sizes[number++], rest.size());
    *section = TableSection(rest.first(size));
    rest = rest.subspan(std::min(rest.size(), size + (size + TableSection::block - 1) / TableSection::block));
  }
  Budget budget({.max_memory = 1 << 20});
  std::filesystem::remove(path);
  save_table_file(path, image, budget);
}

}  // namespace

void wend::fuzz::try_input(std::string_view bytes) {
  const std::string path = std::filesystem::temp_directory_path() / ("wend-fuzz-table-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << bytes;
  ask_everything(path);
  if (bytes.size() >= sizeof(TableHeader)) {
    reseal(bytes, path);
    ask_everything(path);
  }
  std::filesystem::remove(path);
}
