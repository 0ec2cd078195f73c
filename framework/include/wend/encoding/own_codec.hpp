#pragma once

// The encodings that a puzzle brings: its `encode` and `decode`, and then those of `own_encodings()`.

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/encoding/field_codec.hpp"
#include "wend/rules/encoding_of.hpp"
#include "wend/rules/hooks.hpp"
#include "wend/runtime/slots.hpp"

namespace wend::detail {

template <class P>
constexpr const char* own_encoding_name() {
  if constexpr (!HasEncode<P>)
    return nullptr;
  else if constexpr (requires { P::encoding_name; })
    return std::string_view(P::encoding_name).data();
  else
    return "own";
}

/// The hooks `encode` and `decode`, as an `EncodingOf` the state.
template <class P>
struct HookEncoding {
  static constexpr const char* name = own_encoding_name<P>();
  static constexpr bool lossless = HasLosslessEncoding<P>;
  const P* problem;

  Word encode(const StateOf<P>& state) const { return static_cast<Word>(problem->encode(state)); }
  StateOf<P> decode(Word key) const { return problem->decode(key); }
};

/// Whether `--encoding` can tell these names apart, and from `own` and those of the derived encodings.
constexpr bool are_new_names(const char* own, std::initializer_list<std::string_view> names) {
  const std::string_view taken[] = {"", "text", "bytes", "packed", "ranked", own == nullptr ? "" : own};
  for (const std::string_view name : names) {
    if (std::count(names.begin(), names.end(), name) + std::count(std::begin(taken), std::end(taken), name) != 1)
      return false;
  }
  return true;
}

template <class P, class... E>
constexpr bool has_new_names(std::tuple<E...>* /*listed*/) {
  return are_new_names(own_encoding_name<P>(), {E::name...});
}

template <class P>
auto own_encodings_of(const P& problem) {
  if constexpr (HasOwnEncodings<P>)
    static_assert(has_new_names<P>(static_cast<decltype(problem.own_encodings())*>(nullptr)),
                  "wend: each of `own_encodings` needs a `static constexpr` name that no other encoding has");
  if constexpr (HasEncode<P> && HasOwnEncodings<P>)
    return std::tuple_cat(std::tuple(HookEncoding<P>{&problem}), problem.own_encodings());
  else if constexpr (HasOwnEncodings<P>)
    return problem.own_encodings();
  else if constexpr (HasEncode<P>)
    return std::tuple(HookEncoding<P>{&problem});
  else
    return std::tuple<>();
}

template <class P>
using OwnEncodings = decltype(own_encodings_of(std::declval<const P&>()));

template <class E, class S>
using KeyOf = std::remove_cvref_t<decltype(std::declval<const E&>().encode(std::declval<const S&>()))>;

/// A dense encoding, as one field that holds the whole state.
template <class S, class E>
struct WholeStateField {
  static constexpr bool lossless = Lossless<E>;
  E encoding;

  Word size() const { return static_cast<Word>(encoding.ranks()); }
  Word rank(const S& state) const { return static_cast<Word>(encoding.encode(state)); }
  void unrank(Word rank, S& state) const { state = encoding.decode(static_cast<KeyOf<E, S>>(rank)); }
};

template <class S, class E>
auto as_fields(const E& encoding) {
  OwnField<WholeStateField<S, E>> field({encoding});
  field.name = {.given = E::name, .kind = "encoding"};
  return FieldList<decltype(field)>(std::move(field));
}

/// Throws unless `key` decodes to `state`, or the encoding is said to lose nothing.
template <class E, class S>
void test_key([[maybe_unused]] const E& encoding, [[maybe_unused]] const KeyOf<E, S>& key,
              [[maybe_unused]] const S& state) {
  if constexpr (!Lossless<E>) require_same<S>(encoding.decode(key), state, E::name, true);
}

/// An encoding that is not dense. A key that is more than a word is stored as `bytes` would store it.
template <class S, class E>
class OwnCodec final : public Codec<S> {
  using Given = KeyOf<E, S>;
  static constexpr bool is_word = std::is_same_v<Given, Word>;

 public:
  explicit OwnCodec(const E& encoding) : encoding_(encoding) {
    this->bits = 64;
    if constexpr (!is_word) {
      this->format = bytes_.format;
      this->bits = bytes_.bits;
    }
  }

  void encode(const S* states, std::size_t count, Keys& keys) override {
    if constexpr (is_word) {
      Word* const out = this->make_room(keys, count);
      for (std::size_t i = 0; i < count; ++i) out[i] = encoding_.encode(states[i]);
      for (std::size_t i = 0; i < count; ++i) test_key(encoding_, out[i], states[i]);
    } else {
      given_.reserve(count, Given{});
      for (std::size_t i = 0; i < count; ++i) given_[i] = encoding_.encode(states[i]);
      bytes_.encode(given_.data(), count, keys);
      for (std::size_t i = 0; i < count; ++i) test_key(encoding_, given_[i], states[i]);
    }
  }

  void decode(KeyRun keys, S* states) override {
    if constexpr (is_word) {
      for (std::size_t i = 0; i < keys.count; ++i) states[i] = encoding_.decode(keys.words[i]);
    } else {
      given_.reserve(keys.count, Given{});
      bytes_.decode(keys, given_.data());
      for (std::size_t i = 0; i < keys.count; ++i) states[i] = encoding_.decode(given_[i]);
    }
  }

 private:
  E encoding_;
  std::conditional_t<is_word, std::tuple<>, SerialCodec<Given, AsBytes>> bytes_;
  Slots<Given> given_;
};

}  // namespace wend::detail
