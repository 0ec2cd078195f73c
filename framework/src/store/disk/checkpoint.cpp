#include "checkpoint.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <numeric>

#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

/// Once a search has run this long, it is worth the wait for the disk to hold each layer through a power cut.
/// Nothing tells how long a resumed one has run, so it always waits.
constexpr double costly_seconds = 60;

std::string journal_in(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Error("cannot use " + folder + " as a folder: " + error.message());
  return folder + "/journal.wend";
}

}  // namespace

Checkpoint::Checkpoint(const std::string& folder, const Fingerprint& fingerprint, const StoreSpec& spec, Budget& budget)
    : folder_(folder),
      spec_(spec),
      budget_(budget),
      journal_(journal_in(folder), fingerprint),
      was_resumed_(!layers().empty()) {
  const bool needs_binding = journal_.version() == 1 || fingerprint.replays();
  if (needs_binding && !fingerprint.is_vouched_for) open_binding(fingerprint);
  for (const Depths depths : kept(layers().size())) check(depths);
  if (needs_binding && fingerprint.is_vouched_for) {
    binding_.emplace(marked_path("rules"), fingerprint);
    binding_->sync();
  }
}

void Checkpoint::open_binding(const Fingerprint& fingerprint) {
  const std::string path = marked_path("rules");
  std::error_code absent;
  const bool is_bound = std::filesystem::file_size(path, absent) != 0 && !absent;
  if (is_bound || (journal_.version() != 1 && !was_resumed_)) binding_.emplace(path, fingerprint);
  if (!binding_ || (fingerprint.replays() && binding_->layers().size() < layers().size())) {
    throw Error("the checkpoint in " + folder_ + (journal_.version() == 1 ? " has version 1 of the format, and" : "") +
                " cannot show that the rules and their files are still the same; if they are, " +
                (fingerprint.covers_rules ? "add --adopt-checkpoint" : "set Options::adopt_checkpoint") +
                ", and if not, begin in an empty folder");
  }
  if (fingerprint.replays()) binding_->shorten(layers().size());
}

void Checkpoint::require_same_moves(std::size_t depth, Word moves) const {
  if (binding_ && binding_->layers()[depth] == moves) return;
  throw Error("the checkpoint in " + folder_ + " belongs to another search, whose moves to depth " +
              std::to_string(depth) + " are not these; give Options::disk another folder");
}

// Without reversible moves every old state matters. Layers are then joined as in counting in binary, so that 13 of
// them lie in three runs, of 8, 4 and 1, and a deep search reads few files.
std::vector<Depths> Checkpoint::seen(std::size_t count) const {
  std::vector<Depths> runs;
  for (std::size_t end = count; end != 0 && (!spec_.reversible || runs.size() < 2); end = runs.back().begin)
    runs.push_back({spec_.reversible ? end - 1 : end & (end - 1), end});
  return runs;
}

std::vector<Depths> Checkpoint::needed(std::size_t count) const {
  std::vector<Depths> runs = seen(count);
  if (count != 0 && runs[0].begin != count - 1) runs.push_back({count - 1, count});
  return runs;
}

std::vector<Depths> Checkpoint::kept(std::size_t count) const {
  std::vector<Depths> runs = needed(count);
  for (std::size_t depth = 0; spec_.keep_layers && depth < count; ++depth) runs.push_back({depth, depth + 1});
  return runs;
}

/// Makes the files of `count` layers, and their names, outlast a power cut.
void Checkpoint::sync_files(std::size_t count) {
  for (const Depths depths : has_synced_ ? needed(count) : kept(count)) open(depths).file->sync();
  if (binding_) binding_->sync();
  sync_folder(folder_);
  if (!has_synced_) sync_folder(folder_ + "/..");
  has_synced_ = true;
}

void Checkpoint::commit(const SortedRun& layer, std::uint64_t states, std::optional<Word> moves) {
  const std::size_t depth = layers().size();
  layer.file->flush();
  if (const Depths joined = seen(depth + 1)[0]; joined.begin != depth) {
    std::vector<Stream> parts;
    parts.push_back(std::make_unique<RunReader>(layer, budget_));
    for (const Depths part : seen(depth))
      if (part.begin >= joined.begin) parts.push_back(std::make_unique<RunReader>(open(part), budget_));
    SortedRun run = create(joined);
    append(run, *merged(std::move(parts), spec_.format.words, budget_), budget_);
    run.file->flush();
  }
  if (binding_ && moves) binding_->add(*moves);
  const bool is_costly = was_resumed_ || budget_.stats().seconds > costly_seconds;
  if (is_costly) sync_files(depth + 1);
  journal_.add(states);
  if (is_costly) journal_.sync();
}

void Checkpoint::delete_needless() {
  if (layers().empty()) return;
  // The earlier process may have died with its last layer still in memory.
  if (was_resumed_ && !has_synced_) {
    sync_files(layers().size());
    journal_.sync();
  }
  const std::vector<Depths> wanted = needed(layers().size());
  for (const Depths depths : needed(layers().size() - 1)) {
    const bool is_on_path = spec_.keep_layers && depths.begin + 1 == depths.end;
    if (!is_on_path && std::find(wanted.begin(), wanted.end(), depths) == wanted.end()) unlink(path_of(depths).c_str());
  }
}

void Checkpoint::take_back_to(std::size_t count) {
  if (count == layers().size()) return;
  for (const Depths depths : needed(count)) check(depths);
  journal_.shorten(count);
  journal_.sync();
}

/// The fingerprint in the name shows that a file is this search's own, and so may be replaced or deleted.
std::string Checkpoint::marked_path(const std::string& name) const {
  std::array<char, 16> digits{};
  const std::string mark(digits.data(), std::to_chars(digits.begin(), digits.end(), journal_.fingerprint(), 16).ptr);
  return folder_ + "/" + name + "." + mark + ".wend";
}

std::string Checkpoint::path_of(Depths depths) const {
  const std::string last = depths.begin + 1 == depths.end ? "" : "-to-" + std::to_string(depths.end - 1);
  return marked_path("layer-" + std::to_string(depths.begin) + last);
}

PageFormat Checkpoint::format_of(Depths depths) const {
  const std::array<Word, 2> bounds{depths.begin, depths.end};
  return {spec_.format.words, checksum(std::as_bytes(std::span(bounds)), journal_.fingerprint())};
}

void Checkpoint::check(Depths depths) const {
  const std::uint64_t* const sizes = layers().data();
  verify(open(depths), std::accumulate(sizes + depths.begin, sizes + depths.end, std::uint64_t{0}), budget_);
}

}  // namespace wend::detail
