#include "sorted_run.hpp"

#include <algorithm>
#include <utility>

#include "key_order.hpp"

namespace wend::detail {

SortedRun SortedRun::whole(File file, const PageFormat& format) {
  const std::uint64_t pages = (file.size() + format.bytes() - 1) / format.bytes();
  return {std::make_shared<const File>(std::move(file)), format, 0, pages};
}

Key SortedRun::first_key(std::uint64_t page) const {
  Key key(format.words);
  file->read(page * format.bytes() + PageFormat::first_key_offset, std::as_writable_bytes(std::span(key)));
  return key;
}

RunReader::RunReader(SortedRun run, Budget& budget)
    : run_(std::move(run)),
      budget_(budget),
      decoder_(run_.format),
      page_(&budget, run_.format.bytes() + PageFormat::slack),
      chunk_(&budget, chunk_keys(run_.format.words) * run_.format.words) {}

KeyRun RunReader::next() {
  if (decoder_.keys_left() == 0 && run_.begin < run_.end) {
    budget_.spend(0, 0);
    const std::size_t bytes = run_.format.bytes();
    if (!decoder_.open(run_.file->read(run_.begin * bytes, {page_.data(), bytes})))
      throw_damaged(run_.file->path(), "the page at byte " + std::to_string(run_.begin * bytes) + " fails its check");
    ++run_.begin;
  }
  return {chunk_.data(), decoder_.decode(chunk_.data(), chunk_keys(run_.format.words))};
}

// A damaged first key cannot make this skip too far unnoticed, because the page that it lands on is checked.
void RunReader::skip_towards(const Word* key) {
  const auto begins_by_key = [&](std::uint64_t page) {
    return page < run_.end && !KeyOrder<>{run_.format.words}.less(key, run_.first_key(page).data());
  };
  if (decoder_.keys_left() != 0 || !begins_by_key(run_.begin + 1)) return;
  for (std::uint64_t beyond = run_.end; run_.begin + 1 < beyond;) {
    const std::uint64_t middle = run_.begin + (beyond - run_.begin) / 2;
    (begins_by_key(middle) ? run_.begin : beyond) = middle;
  }
}

std::uint64_t append(SortedRun& run, KeyStream& keys, Budget& budget) {
  PageEncoder encoder(run.format, &budget);
  const auto write_page = [&] {
    budget.spend(0, 0);
    run.file->write(run.end++ * run.format.bytes(), encoder.finish());
  };
  std::uint64_t count = 0;
  for (KeyRun chunk; (chunk = keys.next()).count != 0;) {
    count += chunk.count;
    while (!encoder.add(chunk)) write_page();
  }
  if (!encoder.empty()) write_page();
  return count;
}

void append(SortedRun& run, const SortedRun& rest, Budget& budget) {
  const std::size_t bytes = run.format.bytes();
  const Buffer<std::byte> page(&budget, bytes);
  for (std::uint64_t at = rest.begin; at < rest.end; ++at) {
    budget.spend(0, 0);
    run.file->write(run.end++ * bytes, rest.file->read(at * bytes, {page.data(), bytes}));
  }
}

void verify(const SortedRun& run, std::uint64_t count, Budget& budget) {
  const KeyOrder<> order{run.format.words};
  RunReader reader(run, budget);
  Key last;
  std::uint64_t found = 0;
  for (KeyRun chunk; (chunk = reader.next()).count != 0; found += chunk.count) {
    if (found != 0 && !order.less(last.data(), chunk.words)) throw_damaged(run.file->path(), "it is out of order");
    last.assign(chunk.words + (chunk.count - 1) * order.words(), chunk.words + chunk.count * order.words());
  }
  if (found != count)
    throw_damaged(run.file->path(), "it holds " + std::to_string(found) + " states, not " + std::to_string(count));
}

std::size_t reader_bytes(std::size_t words) {
  return PageFormat{words, 0}.bytes() + PageFormat::slack + 2 * chunk_keys(words) * words * sizeof(Word);
}

}  // namespace wend::detail
