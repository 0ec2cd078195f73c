#include "rounds.hpp"

#include <algorithm>
#include <chrono>
#include <new>
#include <thread>

#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

using Stage = Rounds::Stage;

/// MPI would spin. A rank that has waited long sleeps, and leaves its core to those that work.
void wait_for(Transport& transport) {
  using namespace std::chrono_literals;
  for (const auto began = Budget::Clock::now(); !transport.arrived();) {
    const auto waited = Budget::Clock::now() - began;
    if (waited < 5ms)
      std::this_thread::yield();
    else
      std::this_thread::sleep_for(std::min<Budget::Clock::duration>(waited / 32, 5ms));
  }
}

}  // namespace

Rounds::Rounds(std::unique_ptr<Transport> transport)
    : transport_(std::move(transport)), told_(size()), heard_(size()), nothing_(size()), places_(size()) {}

void Rounds::exchange(Stage stage, Word value, std::span<const Transport::Words> out, Buffer<Word>& in) {
  if (is_posted_) complete(nothing_, received_);
  throw_if_stopped();
  if (out.empty()) out = nothing_;
  post({.stage = stage, .value = value}, out);
  complete(out, in);
  throw_if_stopped();
}

void Rounds::look_in() {
  if (is_posted_ && transport_->arrived()) complete(nothing_, received_);
  throw_if_stopped();
  if (!is_posted_) post({}, nothing_);
}

void Rounds::post(Note note, std::span<const Transport::Words> out) {
  if (budget_ != nullptr) note.stats = budget_->stats();
  for (unsigned other = 0; other < size(); ++other) {
    note.words = out[other].size();
    told_[other] = note;
  }
  transport_->post(told_.data(), heard_.data(), sizeof(Note));
  is_posted_ = true;
}

void Rounds::complete(std::span<const Transport::Words> out, Buffer<Word>& in) {
  wait_for(*transport_);
  is_posted_ = false;
  std::size_t total = 0;
  for (const Note& note : heard_) total += note.words;
  try {
    in.resize(total);
  } catch (const LimitReached&) {
    // In the middle of a round there is no telling the others.
    transport_->abort(3);
  }
  Word* at = in.data();
  for (unsigned other = 0; other < size(); at += heard_[other++].words) places_[other] = {at, heard_[other].words};
  transport_->swap(out, places_);
  if (failure_ = failure_in(); failure_) is_open_ = false;
}

/// An error outranks a limit.
std::exception_ptr Rounds::failure_in() const {
  if (const auto failed = std::ranges::find(heard_, Stage::failed, &Note::stage); failed != heard_.end()) {
    const auto other = static_cast<std::size_t>(failed - heard_.begin());
    Transport::Words message = places_[other];
    return std::make_exception_ptr(Error("rank " + std::to_string(other) + ": " + take_text(message)));
  }
  const auto limited = std::ranges::find(heard_, Stage::limited, &Note::stage);
  if (limited == heard_.end()) return nullptr;
  if (limited->limit == Limit::interrupt) interrupt();
  return std::make_exception_ptr(LimitReached{limited->limit, limited->value});
}

void Rounds::throw_if_stopped() const {
  if (failure_) std::rethrow_exception(failure_);
  if (!is_open_ || is_posted_) return;
  std::uint64_t generated = 0;
  for (const Note& note : heard_) generated += note.stats.generated;
  if (generated > max_states_) throw LimitReached{Limit::states};
}

std::size_t Rounds::count(Stage stage) const {
  return static_cast<std::size_t>(std::ranges::count(heard_, stage, &Note::stage));
}

Word Rounds::sum_of_values() const {
  Word sum = 0;
  for (const Note& note : heard_) sum += note.value;
  return sum;
}

void Rounds::exchange_with_all(Transport::Words words) {
  exchange(Stage::working, 0, std::vector(size(), words), received_);
}

Key Rounds::first(const Key& words) {
  exchange_with_all(words);
  for (const std::span<Word> place : places_)
    if (!place.empty()) return {place.begin(), place.end()};
  return {};
}

std::vector<Word> Rounds::sums(Transport::Words words) {
  exchange_with_all(words);
  std::vector<Word> totals(words.size());
  for (std::size_t i = 0; i < received_.size(); ++i) totals[i % totals.size()] += received_[i];
  return totals;
}

void Rounds::close() {
  if (is_open_) {
    watch(budget_, ~std::uint64_t{0});
    exchange(Stage::done);
  }
  is_open_ = false;
}

void Rounds::stop() noexcept {
  Note note{.stage = Stage::failed};
  Key message;
  try {
    throw;
  } catch (const LimitReached& reached) {
    note = {.stage = Stage::limited, .value = reached.bytes_wanted, .limit = reached.limit};
  } catch (const std::bad_alloc&) {
    note = {.stage = Stage::limited, .limit = Limit::memory};
  } catch (const std::exception& error) {
    put_text(message, error.what());
  } catch (...) {
    put_text(message, "the plugin threw something that is no std::exception");
  }
  if (is_posted_) complete(nothing_, received_);
  if (is_open_) {
    const std::vector<Transport::Words> out(size(), message);
    post(note, out);
    complete(out, received_);
  }
  failure_ = nullptr;
}

void put_text(Key& message, std::string_view text) {
  message.push_back(text.size());
  const std::size_t at = message.size();
  message.resize(at + (text.size() + 7) / 8);
  text.copy(reinterpret_cast<char*>(message.data() + at), text.size());
}

std::string take_text(Transport::Words& message) {
  std::string text(reinterpret_cast<const char*>(message.data() + 1), message[0]);
  message = message.subspan(1 + (text.size() + 7) / 8);
  return text;
}

}  // namespace wend::detail
