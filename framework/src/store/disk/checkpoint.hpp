#pragma once

#include <optional>
#include <string>
#include <vector>

#include "journal.hpp"
#include "sorted_run.hpp"

namespace wend::detail {

/// The layers from `begin` up to but not including `end`.
struct Depths {
  std::size_t begin, end;
  bool operator==(const Depths&) const = default;
};

/// The folder of one search: a journal, and a file for each run of finished layers. Which files there are follows
/// from the number of layers alone. A layer counts once the journal has it, and that is written last, so the process
/// may die at any moment.
///
/// Where the journal cannot tell the rules, a second one binds the folder to them: `rules.FINGERPRINT.wend`. For a
/// journal of version 1 it has today's fingerprint. For a search that replays, its records are for each layer a digest
/// of the moves that made it.
class Checkpoint {
 public:
  /// Checks every file that the search will need, before anything is changed.
  Checkpoint(const std::string& folder, const Fingerprint& fingerprint, const StoreSpec& spec, Budget& budget);

  const std::vector<std::uint64_t>& layers() const { return journal_.layers(); }
  /// Throws an `Error` unless these are the moves that made the layer at `depth`.
  void require_same_moves(std::size_t depth, Word moves) const;

  /// The runs that hold every state which a child of the first `count` layers could repeat.
  std::vector<Depths> seen(std::size_t count) const;

  SortedRun open(Depths depths) const { return SortedRun::whole(File::open(path_of(depths)), format_of(depths)); }
  SortedRun create(Depths depths) const { return SortedRun::whole(File::create(path_of(depths)), format_of(depths)); }

  /// Makes `layer`, which has been written, the next. The digest of its `moves` is kept if the search replays.
  void commit(const SortedRun& layer, std::uint64_t states, std::optional<Word> moves);
  /// Deletes what the last layer made needless. Until then that layer can be taken back.
  void delete_needless();
  void take_back_to(std::size_t count);

 private:
  void open_binding(const Fingerprint& fingerprint);
  std::string marked_path(const std::string& name) const;
  std::string path_of(Depths depths) const;
  PageFormat format_of(Depths depths) const;
  std::vector<Depths> needed(std::size_t count) const;
  /// Every file that a search of `count` layers keeps.
  std::vector<Depths> kept(std::size_t count) const;
  void check(Depths depths) const;
  void sync_files(std::size_t count);

  std::string folder_;
  StoreSpec spec_;
  Budget& budget_;
  Journal journal_;
  std::optional<Journal> binding_;
  bool was_resumed_, has_synced_ = false;
};

}  // namespace wend::detail
