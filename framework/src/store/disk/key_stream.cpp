// The loops that compare two streams have no branch on the comparison, whose result no processor could guess.

#include "key_stream.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "key_order.hpp"

namespace wend::detail {
namespace {

/// How many of `keys` are less than `bound`.
std::size_t count_below(KeyRun keys, const Word* bound, KeyOrder<> order) {
  const auto indices = std::views::iota(std::size_t{0}, keys.count);
  const auto is_below = [&](std::size_t i) { return order.less(keys.words + i * order.words(), bound); };
  return keys.count == 0 || is_below(keys.count - 1) ? keys.count : *std::ranges::partition_point(indices, is_below);
}

class Borrowed final : public KeyStream {
 public:
  Borrowed(KeyRun keys, std::size_t words) : rest_(keys), words_(words) {}

  KeyRun next() override {
    const KeyRun chunk{rest_.words, std::min(rest_.count, chunk_keys(words_))};
    rest_ = after(rest_, chunk.count, {words_});
    return chunk;
  }
  void skip_towards(const Word* key) override { rest_ = after(rest_, count_below(rest_, key, {words_}), {words_}); }

 private:
  KeyRun rest_;
  std::size_t words_;
};

/// A stream and what is left of its last chunk.
struct Input {
  Stream stream;
  const Word *at = nullptr, *end = nullptr;

  /// False at the end.
  bool fill(std::size_t words) {
    if (at != end || !stream) return at != end;
    const KeyRun chunk = stream->next();
    at = chunk.words;
    end = at + chunk.count * words;
    if (chunk.count == 0) stream.reset();
    return chunk.count != 0;
  }
  KeyRun take_all(std::size_t words) {
    const Word* const from = std::exchange(at, end);
    return {from, static_cast<std::size_t>(end - from) / words};
  }
};

template <class Order>
class Union final : public KeyStream {
 public:
  Union(Stream first, Stream second, Order order, Budget& budget)
      : a_{std::move(first)},
        b_{std::move(second)},
        order_(order),
        chunk_(&budget, chunk_keys(order.words()) * order.words()) {}

  KeyRun next() override {
    const Order order = order_;
    const std::size_t words = order.words();
    Word *out = chunk_.begin(), *const full = chunk_.end();
    while (out != full && a_.fill(words) && b_.fill(words)) {
      const Word *a = a_.at, *b = b_.at, *const a_end = a_.end, *const b_end = b_.end;
      for (; a != a_end && b != b_end && out != full; out += words) {
        const std::size_t takes_a = !order.less(b, a), takes_b = !order.less(a, b);
        if constexpr (std::is_same_v<Order, KeyOrder<1>>)
          *out = std::min(*a, *b);
        else
          order.copy(takes_a != 0 ? a : b, out);
        a += takes_a * words;
        b += takes_b * words;
      }
      a_.at = a;
      b_.at = b;
    }
    if (out != chunk_.begin()) return {chunk_.begin(), static_cast<std::size_t>(out - chunk_.begin()) / words};
    Input& longer = a_.fill(words) ? a_ : b_;
    longer.fill(words);
    return longer.take_all(words);
  }

  void skip_towards(const Word* key) override {
    for (const Input* input : {&a_, &b_})
      if (input->stream) input->stream->skip_towards(key);
  }

 private:
  Input a_, b_;
  Order order_;
  Buffer<Word> chunk_;
};

template <class Order>
class Difference final : public KeyStream {
 public:
  Difference(Stream wanted, Stream unwanted, Order order, Budget& budget)
      : wanted_{std::move(wanted)},
        unwanted_{std::move(unwanted)},
        order_(order),
        chunk_(&budget, chunk_keys(order.words()) * order.words()) {}

  KeyRun next() override {
    const Order order = order_;
    const std::size_t words = order.words();
    Word *out = chunk_.begin(), *const full = chunk_.end();
    while (out != full && wanted_.fill(words) && fill_unwanted()) {
      const Word *a = wanted_.at, *b = unwanted_.at, *const a_end = wanted_.end, *const b_end = unwanted_.end;
      while (a != a_end && b != b_end && out != full) {
        const std::size_t keeps = order.less(a, b), passes_a = !order.less(b, a);
        order.copy(a, out);
        out += keeps * words;
        a += passes_a * words;
        b += (1 - keeps) * words;
      }
      wanted_.at = a;
      unwanted_.at = b;
    }
    if (out != chunk_.begin()) return {chunk_.begin(), static_cast<std::size_t>(out - chunk_.begin()) / words};
    return wanted_.take_all(words);
  }

 private:
  /// Skipping lets a thin layer be held against many old states without reading them all.
  bool fill_unwanted() {
    const std::size_t words = order_.words();
    while (unwanted_.at == unwanted_.end && unwanted_.stream) {
      unwanted_.stream->skip_towards(wanted_.at);
      if (unwanted_.fill(words) && order_.less(unwanted_.end - words, wanted_.at)) unwanted_.at = unwanted_.end;
    }
    return unwanted_.at != unwanted_.end;
  }

  Input wanted_, unwanted_;
  Order order_;
  Buffer<Word> chunk_;
};

class Between final : public KeyStream {
 public:
  Between(Stream stream, Key low, Key high, std::size_t words)
      : stream_(std::move(stream)), low_(std::move(low)), high_(std::move(high)), order_{words} {
    if (!low_.empty()) stream_->skip_towards(low_.data());
  }

  KeyRun next() override {
    KeyRun chunk = stream_->next();
    while (!low_.empty() && chunk.count != 0) {
      chunk = after(chunk, count_below(chunk, low_.data(), order_), {order_.words()});
      if (chunk.count != 0)
        low_.clear();
      else
        chunk = stream_->next();
    }
    if (!high_.empty()) chunk.count = count_below(chunk, high_.data(), order_);
    return chunk;
  }

 private:
  Stream stream_;
  Key low_, high_;
  KeyOrder<> order_;
};

}  // namespace

Stream stream_of(KeyRun sorted, std::size_t words) { return std::make_unique<Borrowed>(sorted, words); }

Stream merged(std::vector<Stream> streams, std::size_t words, Budget& budget) {
  if (streams.empty()) return stream_of({}, words);
  for (std::size_t i = 0; i + 1 < streams.size(); i += 2) {
    streams.push_back(with_order(words, [&]<class Order>(Order order) -> Stream {
      return std::make_unique<Union<Order>>(std::move(streams[i]), std::move(streams[i + 1]), order, budget);
    }));
  }
  return std::move(streams.back());
}

Stream without(Stream wanted, Stream unwanted, std::size_t words, Budget& budget) {
  return with_order(words, [&]<class Order>(Order order) -> Stream {
    return std::make_unique<Difference<Order>>(std::move(wanted), std::move(unwanted), order, budget);
  });
}

Stream between(Stream stream, Key low, Key high, std::size_t words) {
  return std::make_unique<Between>(std::move(stream), std::move(low), std::move(high), words);
}

}  // namespace wend::detail
