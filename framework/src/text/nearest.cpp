#include <wend/text/nearest.hpp>

#include <numeric>

#include "characters.hpp"

namespace wend::detail {
namespace {

std::string folded(std::string_view word) {
  std::string result(word);
  for (char& c : result) c = c == '_' || c == ' ' ? '-' : lower(c);
  return result;
}

}  // namespace

std::size_t edit_distance(std::string_view one, std::string_view other) {
  const std::string a = folded(one), b = folded(other);
  std::vector<std::size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

std::string nearest(std::string_view word, const std::vector<std::string>& choices) {
  const std::string wanted = folded(word);
  const std::size_t allowed = std::clamp<std::size_t>((wanted.size() + 1) / 3, 1, 3);
  // A choice that merely contains the word, as `water-jugs` does `jugs`, comes after every misspelling.
  const std::size_t contained = allowed + 1;
  std::string best;
  std::size_t least = contained + 1;
  for (const std::string& choice : choices) {
    const std::string candidate = folded(choice);
    std::size_t distance = wanted.size() >= 3 && candidate.find(wanted) != std::string::npos ? contained : least;
    if (wanted.size() <= candidate.size() + allowed && candidate.size() <= wanted.size() + allowed) {
      const std::size_t edits = edit_distance(wanted, candidate);
      if (edits <= allowed && edits < wanted.size()) distance = edits;
    }
    if (distance < least) {
      least = distance;
      best = choice;
    }
  }
  return best;
}

}  // namespace wend::detail
