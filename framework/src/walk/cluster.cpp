// A summons is:   job | instance | moves wanted | strategy | encoding | folder | origin
// or:             `input_follows` | the input
// and an empty one dismisses.

#include "wend/walk/cluster.hpp"

#include <utility>

#include "fingerprint.hpp"
#include "runtime/machine.hpp"
#include "store/cluster/rounds.hpp"
#include "store/disk/page.hpp"

namespace wend::detail {
namespace {

constexpr Word input_follows = ~Word{0};

/// Each host has its own copy of the plugin, and of any file that the input names.
void require_one_instance(Search search, Rounds& rounds) {
  search.spec.encoding = Encoding::bytes;
  rounds.exchange(Rounds::Stage::working, fingerprint_of(search).whole);
  for (unsigned rank = 0; rank < rounds.size(); ++rank) {
    if (rounds.notes()[rank].value == rounds.notes()[0].value) continue;
    throw Error("rank " + std::to_string(rank) + " does not see the instance as rank 0 does; every host needs the " +
                "same command, plugin and files");
  }
}

}  // namespace

Cluster::Cluster(std::unique_ptr<Rounds> rounds) : rounds_(std::move(rounds)) {}

Cluster::~Cluster() {
  if (leads()) rounds_->exchange(Rounds::Stage::working);
}

bool Cluster::leads() const { return rounds_->rank() == 0; }

/// A rank that gives nothing agrees with any.
void Cluster::require_same(std::string_view own, const char* what) {
  rounds_->exchange(Rounds::Stage::working, own.empty() && !leads() ? 0 : checksum(std::as_bytes(std::span(own)), 0));
  const std::vector<Rounds::Note>& notes = rounds_->notes();
  for (unsigned rank = 1; leads() && rank < rounds_->size(); ++rank) {
    if (notes[rank].value == 0 || notes[rank].value == notes[0].value) continue;
    throw Error("rank " + std::to_string(rank) + " has another " + what + " than rank 0, but the ranks are one job; " +
                "give all the same, or set WEND_ALONE=1 to run a separate job on each");
  }
}

void Cluster::require_one_command(std::string_view command) { require_same(command, "command"); }

void Cluster::share_input(WholeInput input) {
  const WholeInput& shared = inputs_.emplace_back(std::move(input));
  Key summons{input_follows};
  for (const auto* text : {&shared.name, &shared.path, &shared.bytes}) put_text(summons, *text);
  rounds_->first(summons);
  require_same(shared.bytes, "input");
}

void Cluster::share_host(Options& options) const {
  const unsigned ranks = rounds_->on_this_host();
  if (options.threads == 0) options.threads = share_of_processors(ranks, rounds_->on_these_processors());
  if (!options.max_memory) options.max_memory = default_memory_limit() / ranks;
}

void Cluster::summon(const Search& search) {
  const Request& request = search.request;
  Key summons{static_cast<Word>(request.job), index_, request.options.moves};
  for (const auto* text : {&search.outcome.strategy, &search.outcome.encoding}) put_text(summons, *text);
  for (const auto* text : {&request.options.disk, &request.origin}) put_text(summons, *text);
  rounds_->first(summons);
  rounds_->open();
}

void Cluster::serve(FunctionRef<std::string(const WholeInput&)> own_input,
                    FunctionRef<std::shared_ptr<const Instance>(std::size_t, Request&)> prepare,
                    Outcome (*run)(const Instance&, const Request&)) {
  for (Key summons; !(summons = rounds_->first({})).empty();) {
    if (summons[0] == input_follows) {
      Transport::Words texts = std::span(summons).subspan(1);
      inputs_.push_back({take_text(texts), take_text(texts), take_text(texts)});
      require_same(own_input(inputs_.back()), "input");
      continue;
    }
    rounds_->open();
    try {
      Request request{.job = static_cast<Job>(summons[0]), .trusts_proof = false, .cluster = this};
      Transport::Words rest = std::span(summons).subspan(3);
      const std::string strategy = take_text(rest), encoding = take_text(rest), disk = take_text(rest);
      request.origin = take_text(rest);
      const std::shared_ptr<const Instance> instance = prepare(summons[1], request);
      request.options.moves = summons[2] != 0;
      request.options.strategy = strategy;
      request.options.encoding = encoding;
      request.options.disk = disk;
      const Outcome outcome = run(*instance, request);
      if (!rounds_->is_open()) continue;
      // This rank never came to the divided work, where the others wait for it.
      if (outcome.status == Status::limit) throw LimitReached{outcome.limit, outcome.bytes_wanted};
      throw Error("every host needs the same command");
    } catch (...) {
      rounds_->stop();
    }
  }
}

void Cluster::together(Search& search, FunctionRef<void(Rounds&)> work) {
  if (leads()) summon(search);
  has_figures_ = true;
  rounds_->watch(&search.budget, search.options().max_states.value_or(no_limit));
  try {
    require_one_instance(search, *rounds_);
    work(*rounds_);
    rounds_->close();
  } catch (...) {
    rounds_->stop();
    rounds_->watch(nullptr, no_limit);
    throw;
  }
  rounds_->watch(nullptr, no_limit);
}

void Cluster::add_others(Stats& stats) {
  if (!std::exchange(has_figures_, false)) return;
  for (unsigned rank = 0; rank < rounds_->size(); ++rank) {
    if (rank == rounds_->rank()) continue;
    const Stats& other = rounds_->notes()[rank].stats;
    stats.expanded += other.expanded;
    stats.generated += other.generated;
    stats.stored += other.stored;
    stats.peak_bytes += other.peak_bytes;
    stats.cpu_seconds += other.cpu_seconds;
  }
}

}  // namespace wend::detail
