#pragma once

// Keys in which dominance can be seen without the rules:
//
//   | the state with a sample's resources, in any encoding | level | level | ... |
//
// A level is a word for one number of a resource, and the lower is the better. States are rivals if their keys are
// the same up to the levels.

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "wend/encoding/codec.hpp"
#include "wend/rules/resources.hpp"
#include "wend/runtime/slots.hpp"

namespace wend::detail {

[[noreturn]] void throw_uneven_resource(std::size_t length, std::size_t at_start);

inline constexpr Word top_bit = Word{1} << 63;

/// A word that orders as the number does.
template <class T>
Word ordered_word(T number) {
  if constexpr (std::is_enum_v<T>) {
    return ordered_word(static_cast<std::underlying_type_t<T>>(number));
  } else if constexpr (std::is_floating_point_v<T>) {
    const auto bits = std::bit_cast<Word>(static_cast<double>(number) + 0.0);
    return (bits & top_bit) != 0 ? ~bits : bits | top_bit;
  } else {
    return static_cast<Word>(number) ^ (std::is_signed_v<T> ? top_bit : 0);
  }
}

template <class T>
T from_ordered_word(Word word) {
  if constexpr (std::is_enum_v<T>)
    return static_cast<T>(from_ordered_word<std::underlying_type_t<T>>(word));
  else if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(std::bit_cast<double>((word & top_bit) != 0 ? word ^ top_bit : ~word));
  else
    return static_cast<T>(word ^ (std::is_signed_v<T> ? top_bit : 0));
}

/// Takes the resources out of states, and puts them back.
template <class S, class List>
class ResourceLevels {
 public:
  ResourceLevels(const List& list, const S& sample) : list_(list), sample_(sample) {
    for_each_resource(list_, [&]<class R>(const R& resource) {
      if constexpr (Level<MemberOf<R>>)
        ++count_;
      else
        count_ += (sample.*resource.member).size();
    });
  }

  std::size_t count() const { return count_; }

  /// Writes the levels, and leaves the state with the sample's.
  void take(S& state, Word* levels) const {
    for_each_resource(list_, [&]<class R>(const R& resource) {
      auto& held = state.*resource.member;
      const auto& usual = sample_.*resource.member;
      if constexpr (Level<MemberOf<R>>) {
        *levels++ = ordered_word(held) ^ flip<R>;
      } else {
        if (held.size() != usual.size()) throw_uneven_resource(held.size(), usual.size());
        for (const typename MemberOf<R>::value_type number : held) *levels++ = ordered_word(number) ^ flip<R>;
      }
    });
    for_each_resource(list_, [&](const auto& resource) { state.*resource.member = sample_.*resource.member; });
  }

  void put(const Word* levels, S& state) const {
    for_each_resource(list_, [&]<class R>(const R& resource) {
      auto& held = state.*resource.member;
      if constexpr (Level<MemberOf<R>>) {
        held = from_ordered_word<MemberOf<R>>(*levels++ ^ flip<R>);
      } else {
        for (auto&& number : held) number = from_ordered_word<typename MemberOf<R>::value_type>(*levels++ ^ flip<R>);
      }
    });
  }

 private:
  template <class R>
  using MemberOf = std::remove_cvref_t<decltype(std::declval<S&>().*std::declval<R>().member)>;
  template <class R>
  static constexpr Word flip = R::more_is_better ? ~Word{0} : 0;

  static void for_each_resource(const auto& list, const auto& visit) {
    if constexpr (requires { list.member; })
      visit(list);
    else
      std::apply([&](const auto&... each) { (for_each_resource(each, visit), ...); }, list);
  }

  List list_;
  S sample_;
  std::size_t count_ = 0;
};

template <class S, class List>
class ResourceCodec final : public Codec<S> {
 public:
  ResourceCodec(Owned<Codec<S>> inner, const List& list, const S& sample)
      : inner_(std::move(inner)), levels_(list, sample), header_(inner_->format.words == 0 ? 1 : 0) {
    this->format.words = header_ != 0 ? 0 : inner_->format.words + levels_.count();
    this->format.levels = levels_.count();
    this->bits = 64 * this->format.words;
  }

  void encode(const S* states, std::size_t count, Keys& keys) override {
    const std::size_t levels = levels_.count();
    bare_.reserve(count, S{});
    taken_.resize(count * levels);
    for (std::size_t i = 0; i < count; ++i) {
      bare_[i] = states[i];
      levels_.take(bare_[i], taken_.data() + i * levels);
    }
    inner_->encode(bare_.data(), count, inner_keys_);
    keys.words.resize(inner_keys_.words.size() + count * (header_ + levels));
    keys.count = count;
    Word* out = keys.words.data();
    const Word* level = taken_.data();
    for_each_key(inner_keys_.run(), inner_->format, [&](KeyView key) {
      if (header_ != 0) *out++ = sizeof(Word) * (key.size() + levels);
      out = copy_words(key, out);
      out = copy_words({level, levels}, out);
      level += levels;
    });
  }

  void decode(KeyRun keys, S* states) override {
    const std::size_t levels = levels_.count();
    inner_keys_.clear();
    for_each_key(keys, this->format,
                 [&](KeyView key) { inner_keys_.add(key.first(key.size() - levels).subspan(header_)); });
    inner_->decode(inner_keys_.run(), states);
    for_each_key(keys, this->format, [&](KeyView key) { levels_.put(key.last(levels).data(), *states++); });
  }

 private:
  Owned<Codec<S>> inner_;
  ResourceLevels<S, List> levels_;
  std::size_t header_;  // The word that gives the size of a key, where that varies.
  Slots<S> bare_;
  Buffer<Word> taken_;
  Keys inner_keys_;
};

}  // namespace wend::detail
