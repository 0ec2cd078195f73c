#include "wend/walk/fold/counts.hpp"

#include <algorithm>
#include <vector>

namespace wend::detail {

void Counts::set(std::size_t cell, Word count) {
  at(cell)[0] = modulus_ != 0 ? count % modulus_ : count;
  std::fill(at(cell) + 1, at(cell + 1), 0);
}

void Counts::add_slowly(std::size_t to, const Counts& source, std::size_t from, Word ways, Old old) {
  if (source.width_ > width_) widen(source.width_);
  Word* const target = at(to);
  const Word* const more = source.at(from);
  if (old == Old::dropped) std::fill_n(target, width_, 0);
  if (modulus_ != 0) {
    target[0] = static_cast<Word>((DoubleWord{more[0]} * ways + target[0]) % modulus_);
    return;
  }
  Word carry = 0;
  for (std::size_t i = 0; i < width_; ++i) {
    const DoubleWord sum = DoubleWord{i < source.width_ ? more[i] : 0} * ways + target[i] + carry;
    target[i] = static_cast<Word>(sum);
    carry = static_cast<Word>(sum >> 64);
  }
  if (carry != 0) carry_out(to, carry);
}

void Counts::set_product(const Counts& source, std::span<const std::size_t> cells) {
  cells_ = width_ = 1;
  words_.resize(1);
  words_[0] = source.at(cells[0])[0];
  if (modulus_ != 0) {
    for (const std::size_t cell : cells.subspan(1))
      words_[0] = static_cast<Word>(DoubleWord{words_[0]} * source.at(cell)[0] % modulus_);
    return;
  }
  words_[0] = 1;
  for (const std::size_t cell : cells) multiply({source.at(cell), source.width_});
}

/// Long multiplication of the only cell, in place: each of its words, the highest first, gives way to its product.
void Counts::multiply(KeyView factor) {
  while (factor.size() > 1 && factor.back() == 0) factor = factor.first(factor.size() - 1);
  words_.resize(width_ + factor.size());
  std::fill(words_.begin() + width_, words_.end(), 0);
  for (std::size_t i = width_; i-- > 0;) {
    const Word digit = std::exchange(words_[i], 0);
    Word carry = 0;
    for (std::size_t j = 0; j < factor.size() || carry != 0; ++j) {
      const DoubleWord sum = DoubleWord{j < factor.size() ? factor[j] : 0} * digit + words_[i + j] + carry;
      words_[i + j] = static_cast<Word>(sum);
      carry = static_cast<Word>(sum >> 64);
    }
  }
  while (words_.size() > 1 && words_.back() == 0) words_.pop_back();
  width_ = words_.size();
}

void Counts::carry_out(std::size_t cell, Word carry) {
  const std::size_t top = width_;
  widen(width_ + 1 + width_ / 4);
  at(cell)[top] = carry;
}

void Counts::widen(std::size_t width) {
  words_.resize(cells_ * width);
  for (std::size_t cell = cells_; cell-- > 0;) {
    Word* const wider = words_.data() + cell * width;
    std::memmove(wider, at(cell), bytes_a_cell());
    std::fill(wider + width_, wider + width, 0);
  }
  width_ = width;
}

std::string Counts::text(std::size_t cell) const {
  if (width_ == 1) return std::to_string(words_[cell]);
  constexpr Word chunk = 1'000'000'000'000'000'000;
  constexpr std::size_t chunk_digits = 18;
  std::vector<Word> rest(at(cell), at(cell + 1));
  std::string backward;
  while (!rest.empty()) {
    Word low = 0;
    for (auto word = rest.rbegin(); word != rest.rend(); ++word) {
      const DoubleWord part = join(*word, low);
      *word = static_cast<Word>(part / chunk);
      low = static_cast<Word>(part) - *word * chunk;
    }
    for (std::size_t i = 0; i < chunk_digits; ++i) {
      backward += static_cast<char>('0' + low % 10);
      low /= 10;
    }
    while (!rest.empty() && rest.back() == 0) rest.pop_back();
  }
  while (backward.size() > 1 && backward.back() == '0') backward.pop_back();
  return {backward.rbegin(), backward.rend()};
}

}  // namespace wend::detail
