#include "wend/encoding/linear_ranker.hpp"

namespace wend::detail {

void order_terms(LinearTerm* terms, Radix* radices, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t other = 0; other < count; ++other)
      terms[i].place += std::pair(terms[other].weight, other) < std::pair(terms[i].weight, i) ? 1 : 0;
    radices[terms[i].place] = Radix(terms[i].values);
  }
}

}  // namespace wend::detail
