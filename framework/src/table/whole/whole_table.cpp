#include "wend/table/whole_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "packing.hpp"
#include "table/table_file.hpp"
#include "wend/encoding/radix.hpp"
#include "wend/store/key_table.hpp"

namespace wend::detail {
namespace {

Word code_in(const TableImage& image, Word entry) {
  const Word bits = image.header.bits, offset = entry * bits % 64;
  return get_bits(image.codes.read(entry * bits / 64, offset + bits > 64 ? 2 : 1).data(), offset,
                  static_cast<unsigned>(bits));
}

std::span<const Word> row_in(const TableImage& image, Word code) {
  return image.rows.read(code * TableImage::row_words, TableImage::row_words);
}

TableEntry entry_in(const TableImage& image, Word code) {
  return entry_of_row(row_in(image, code), image.header.has(TableHeader::real));
}

KeyView key_in(const TableImage& image, Word entry) {
  const Word words = image.header.key_words;
  if (words != 0) return image.keys.read(entry * words, words);
  const Word offset = image.offsets[entry], bytes = image.keys[offset];
  return image.keys.read(offset, 1 + bytes / 8 + (bytes % 8 != 0 ? 1 : 0));
}

std::optional<Word> place_of_key(const TableImage& image, KeyView key) {
  if (image.header.has(TableHeader::by_rank))
    return key[0] < image.header.entries ? std::optional(key[0]) : std::nullopt;
  Word low = 0;
  for (Word high = image.header.entries; low < high;) {
    const Word middle = low + (high - low) / 2;
    if (std::ranges::lexicographical_compare(key_in(image, middle), key))
      low = middle + 1;
    else
      high = middle;
  }
  return low < image.header.entries && equal_keys(key_in(image, low), key) ? std::optional(low) : std::nullopt;
}

TableIdentity identity_of_table(const Instance& instance, const Request& request, Word encoding) {
  TableIdentity identity = identity_of_rules(request);
  std::string text = "as written " + request.provenance.text;
  if (const std::optional<std::string> shared = instance.shared_rules()) {
    text = "shared " + *shared;
  } else if (request.provenance.rules.empty()) {
    for (const auto& start : instance.starts(View::legal)) text += start->exact_identity();
  }
  identity.instance = table_digest(text);
  identity.encoding = encoding;
  return identity;
}

/// A library call has only a name to tell its rules by, which instances share. So its table is also marked with the
/// moves that lie nearest to the start: as many as take a few milliseconds, which are all those of a small puzzle.
Word digest_of_moves(const Instance& instance, const SpaceSpec& spec, const TableHeader& header) {
  constexpr std::uint64_t most_moves = 1 << 18;
  const Traits& traits = instance.traits();
  const bool passes_goals = traits.kind != Kind::tree &&
                            (header.kind < TableHeader::total || traits.kind == Kind::game || traits.passes_goals);
  Budget budget({});
  const auto space = instance.space(spec);
  KeyTable states(space->format, budget);
  Children children;
  Word digest = 0;
  std::uint64_t moves = 0;
  const auto add_children = [&](Word parent) {
    std::uint32_t child = 0;
    for_each_key(children.keys.run(), space->format, [&](KeyView key) {
      const bool is_goal = std::ranges::binary_search(children.goals, child);
      const Word weight = children.weights.empty() ? 1 : children.weights[child];
      digest +=
          hash_key(std::array<Word, 5>{parent, hash_key(key), weight, is_goal, is_goal ? space->goal_worth(child) : 0});
      if (const Link link = children.link_to(child); link.kind != Link::sole)
        digest +=
            hash_key(std::array<Word, 4>{parent, hash_key(key), link.index, std::bit_cast<Word>(link.probability)});
      if (!is_goal || passes_goals) states.insert(key);
      ++child;
    });
    moves += child;
  };
  space->roots(children);
  add_children(0);
  for (KeyTable::Id id = 0; id < states.size() && moves < most_moves; ++id) {
    space->expand({states.key(id).data(), 1}, children);
    Word parent = hash_key(states.key(id));
    if (traits.kind == Kind::game)
      parent += children.keys.count == 0 ? static_cast<Word>(space->outcome(0)) : Word{space->maximizing(0)};
    digest += hash_word(parent);
    add_children(parent);
  }
  return digest;
}

/// With `shared_rules` the puzzle itself says which instances are alike.
bool is_marked_by_moves(const Instance& instance, const Request& request) {
  return request.provenance.rules.empty() && !instance.shared_rules();
}

std::optional<SpaceSpec> spec_of_keys(const Instance& instance, const TableHeader& header) {
  for (const NamedEncoding& offered : encodings(instance)) {
    if (!offered.obstacle.empty() || table_digest(offered.name) != header.identity.encoding) continue;
    const SpaceSpec spec{.encoding = offered.encoding,
                         .view = header.has(TableHeader::searched) ? View::searched : View::legal,
                         .symmetric = header.has(TableHeader::symmetric),
                         .any_sign = true};
    const KeyFormat format = instance.space(spec)->format;
    if (format.ranks == header.ranks && format.words == header.key_words) return spec;
  }
  return std::nullopt;
}

const char* difference_between(const TableIdentity& saved, const TableIdentity& asked) {
  if (saved.rules != asked.rules) return "by other rules: another puzzle, or another version of this one";
  if (saved.options != asked.options) return "with other options";
  if (saved.files != asked.files) return "from files that have since changed";
  if (saved.instance != asked.instance)
    return "for another instance; give the input that it was made from, and reach other positions with --after";
  return nullptr;
}

}  // namespace

WholeTable WholeTable::open(const std::string& path) {
  constexpr std::size_t tested_at_once = 2 << 20;
  auto image = std::make_shared<const TableImage>(open_table_file(path));
  if (image->header.kind == TableHeader::heuristic)
    throw Error(path + " is a heuristic's cache, which answers no questions; `wend table` makes a table that does");
  const std::array sections{&image->rows, &image->codes, &image->offsets, &image->keys};
  std::size_t words = 0;
  for (const TableSection* const section : sections) words += section->size();
  if (words <= tested_at_once) std::ranges::for_each(sections, &TableSection::test);
  return WholeTable(std::move(image));
}

void WholeTable::save(const std::string& path, const Instance& instance, const Request& request, Budget& budget) const {
  TableImage marked = *image_;
  marked.header.identity = identity_of_table(instance, request, marked.header.identity.encoding);
  if (const auto spec = is_marked_by_moves(instance, request) ? spec_of_keys(instance, marked.header) : std::nullopt)
    marked.header.identity.files = digest_of_moves(instance, *spec, marked.header);
  save_table_file(path, marked, budget);
}

SpaceSpec WholeTable::spec_for(const Instance& instance, const Request& request) const {
  const TableHeader& header = image_->header;
  const auto refuse = [&](const std::string& cause) {
    return Error("the table " + image_->path + " was made " + cause);
  };
  TableIdentity saved = header.identity;
  const Word no_files = table_digest("");
  // The digest of the moves stands in the place of that of the files. An earlier wend wrote none.
  const Word saved_moves = is_marked_by_moves(instance, request) ? std::exchange(saved.files, no_files) : no_files;
  if (!image_->path.empty()) {
    const char* const difference = difference_between(saved, identity_of_table(instance, request, 0));
    if (difference != nullptr) throw refuse(difference);
  }
  const Traits& traits = instance.traits();
  const bool is_plain_game = traits.kind == Kind::game && !traits.has_chance;
  if ((header.kind == TableHeader::game) != is_plain_game ||
      (header.kind == TableHeader::expected) != traits.has_chance ||
      header.has(TableHeader::real) != traits.has_real_values())
    throw refuse("for another kind of puzzle");
  const std::optional<SpaceSpec> spec = spec_of_keys(instance, header);
  if (!spec) throw refuse("with an encoding that this puzzle no longer has");
  if (!image_->path.empty() && saved_moves != no_files && saved_moves != digest_of_moves(instance, *spec, header))
    throw refuse("for another instance: it does not agree with these moves, costs and goals");
  return *spec;
}

std::optional<TableEntry> WholeTable::find(KeyView key) const {
  const std::optional<Word> place = place_of_key(*image_, key);
  const Word code = place ? code_in(*image_, *place) : 0;
  if (code != 0) return entry_in(*image_, code);
  return image_->header.has(TableHeader::every_start) ? std::optional(TableEntry{}) : std::nullopt;
}

void WholeTable::for_each(FunctionRef<void(KeyView, const TableEntry&)> visit) const {
  const bool by_rank = image_->header.has(TableHeader::by_rank);
  for (Word entry = 0; entry < image_->header.entries; ++entry)
    if (const Word code = code_in(*image_, entry); code != 0)
      visit(by_rank ? KeyView(&entry, 1) : key_in(*image_, entry), entry_in(*image_, code));
}

std::vector<WholeTable::Tally> WholeTable::tallies() const {
  std::vector<Tally> rows, merged;
  for (Word code = 1; code < image_->rows.size() / TableImage::row_words; ++code) {
    const TableEntry entry = entry_in(*image_, code);
    const bool counts_moves = image_->header.kind != TableHeader::expected;
    rows.push_back({entry.value, row_in(*image_, code)[2], counts_moves ? entry.distance : std::nullopt});
  }
  std::ranges::stable_sort(rows, {}, [](const Tally& row) { return std::pair(!row.value, row.value); });
  for (const Tally& row : rows) {
    const bool is_same = !merged.empty() && row.value.has_value() == merged.back().value.has_value() &&
                         (!row.value || equal_amounts(*row.value, *merged.back().value));
    if (!is_same) merged.push_back({row.value});
    merged.back().states += row.states;
    merged.back().farthest = std::max(merged.back().farthest, row.farthest);
  }
  return merged;
}

std::uint64_t WholeTable::valued_states() const {
  std::uint64_t states = 0;
  for (Word code = 1; code < image_->rows.size() / TableImage::row_words; ++code)
    states += entry_in(*image_, code).value ? row_in(*image_, code)[2] : 0;
  return states;
}

bool WholeTable::holds_costs() const { return image_->header.kind == TableHeader::path; }
unsigned WholeTable::bits_per_entry() const { return static_cast<unsigned>(image_->header.bits); }

}  // namespace wend::detail
