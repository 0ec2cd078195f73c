#pragma once

#include <exception>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "transport.hpp"
#include "wend/encoding/keys.hpp"

namespace wend::detail {

/// All that ranks ever do together is one kind of round, in which each tells every other how it stands and sends it
/// any words. So a rank that must stop can say so in the next round, whatever the others meant that for, and all
/// learn of it at once: none is left waiting. One thread at a time may call it.
class Rounds {
 public:
  enum class Stage : Word { working, done, found, limited, failed };

  struct Note {
    Stage stage = Stage::working;
    Word value = 0, words = 0;
    Limit limit = Limit::none;
    Stats stats{};
  };

  explicit Rounds(std::unique_ptr<Transport> transport);

  unsigned rank() const { return transport_->rank; }
  unsigned size() const { return transport_->size; }
  unsigned on_this_host() const { return transport_->on_this_host; }
  unsigned on_these_processors() const { return transport_->on_these_processors; }

  /// Sends each rank its part of `out`, or nothing if that is empty, and puts all that arrives in `in`, by rank.
  /// If a rank has stopped, throws what it did.
  void exchange(Stage stage, Word value, std::span<const Transport::Words> out, Buffer<Word>& in);
  void exchange(Stage stage, Word value = 0) { exchange(stage, value, {}, received_); }
  /// Takes part in a round as `working`, and never waits for it.
  void look_in();

  /// Of the last round, by rank.
  const std::vector<Note>& notes() const { return heard_; }
  std::size_t count(Stage stage) const;
  Word sum_of_values() const;

  /// The words of the lowest rank that gives any.
  Key first(const Key& words);
  /// Every rank gives as many words, and gets the sum of each.
  std::vector<Word> sums(Transport::Words words);

  /// A job lasts from `open` until `close`, or until a round in which a rank stops.
  void open() { is_open_ = true; }
  bool is_open() const { return is_open_; }
  /// Makes the notes carry this budget's figures, and holds all ranks together to one limit on states.
  void watch(const Budget* budget, std::uint64_t max_states) {
    budget_ = budget;
    max_states_ = max_states;
  }
  void close();
  /// Tells the others of the exception being handled, unless the job is over.
  void stop() noexcept;

 private:
  void post(Note note, std::span<const Transport::Words> out);
  void complete(std::span<const Transport::Words> out, Buffer<Word>& in);
  void throw_if_stopped() const;
  void exchange_with_all(Transport::Words words);
  std::exception_ptr failure_in() const;

  std::unique_ptr<Transport> transport_;
  std::vector<Note> told_, heard_;
  std::vector<Transport::Words> nothing_;
  std::vector<std::span<Word>> places_;
  Buffer<Word> received_;
  const Budget* budget_ = nullptr;
  std::uint64_t max_states_ = ~std::uint64_t{0};
  bool is_posted_ = false, is_open_ = false;
  std::exception_ptr failure_;
};

/// Adds text to a message, or takes it from the front of one.
void put_text(Key& message, std::string_view text);
std::string take_text(Transport::Words& message);

}  // namespace wend::detail
