#pragma once

#include <memory>
#include <string>

#include "wend/runtime/whole_input.hpp"
#include "wend/search/search.hpp"

namespace wend::detail {

class Rounds;

/// The processes that mpirun or srun started. Rank 0 does what any wend does, and calls on the rest when it comes to a
/// search that can be divided.
class Cluster {
 public:
  /// Null unless this is one of several processes under mpirun, and `WEND_ALONE` is not 1. Throws an `Error` if MPI
  /// is needed and cannot be used.
  static std::unique_ptr<Cluster> join();

  explicit Cluster(std::unique_ptr<Rounds> rounds);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  /// On rank 0, dismisses the others.
  ~Cluster();

  bool leads() const;
  /// The first thing that every rank does. Throws an `Error` on rank 0 if their commands differ.
  void require_one_command(std::string_view command);
  /// Where `options` leave them open, gives this process its share of the host's cores and memory.
  void share_host(Options& options) const;

  /// On rank 0: one more input, which the others get. Throws an `Error` if one of them has another of its own.
  void share_input(WholeInput input);
  const std::vector<WholeInput>& inputs() const { return inputs_; }
  /// On rank 0: which of its instances the next search is of.
  void set_instance(std::size_t index) { index_ = index; }

  /// On the other ranks: joins each search that rank 0 calls them to, until it dismisses them. `prepare` gives the
  /// instance that has this index in the inputs, and sets the request's limits and provenance. What it throws, rank 0
  /// reports. `own_input` gives the bytes that this rank would read if it were alone, or none.
  void serve(FunctionRef<std::string(const WholeInput&)> own_input,
             FunctionRef<std::shared_ptr<const Instance>(std::size_t, Request&)> prepare,
             Outcome (*run)(const Instance&, const Request&));

  /// For a strategy: runs `work` on every rank. If it throws on one, it throws on all.
  void together(Search& search, FunctionRef<void(Rounds&)> work);

  /// Adds what the other ranks did in the search that has just ended.
  void add_others(Stats& stats);

 private:
  void summon(const Search& search);
  void require_same(std::string_view own, const char* what);

  std::unique_ptr<Rounds> rounds_;
  std::vector<WholeInput> inputs_;
  std::size_t index_ = 0;
  bool has_figures_ = false;
};

}  // namespace wend::detail
