#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "look_up_rows.hpp"
#include "space/fieldwise/field_moves.hpp"
#include "wend/encoding/radix.hpp"
#include "wend/strategy/idastar/rank_guide.hpp"

namespace wend::detail {
namespace {

/// Calls `visit(look_up, begins_estimate)` for each.
void for_each_look_up(const HeuristicTables& tables, auto visit) {
  for (const TableEstimate& estimate : tables.estimates)
    for (const TableLookUp& term : estimate.terms) visit(term, &term == estimate.terms.data());
}

void split_entry(Word entry, const std::vector<Word>& sizes, Word* digits) {
  for (std::size_t field = sizes.size(); field-- > 1; entry /= sizes[field]) digits[field] = entry % sizes[field];
  if (entry >= sizes[0]) throw NotFieldwise("a state was mapped to a rank that its smaller puzzle lacks");
  digits[0] = entry;
}

class LookUps final : public TabulatedLookUps {
 public:
  LookUps(const HeuristicTables& tables, std::shared_ptr<const LookUpRows> rows, Budget& budget)
      : tables_(tables), rows_(std::move(rows)), moves_(rows_->moves), memory_(budget) {
    memory_.add(rows_->bytes);
    for_each_look_up(tables, [&](const TableLookUp& term, bool begins_estimate) {
      const CostTable& table = *tables.tables[term.table];
      Stage stage{&table, begins_estimate, fields_.size(), term.field_sizes.size()};
      for (const double cost : table.costs)
        stage.costs.push_back(static_cast<std::uint32_t>(std::min<double>(cost, endless)));
      Word stride = table.entries;
      for (const Word size : term.field_sizes) {
        stride /= size;
        fields_.push_back({stride, rows_->next[fields_.size()]});
      }
      stages_.push_back(std::move(stage));
    });
    for (std::uint32_t move = 0; move < moves_; ++move) has_followers_ |= rows_->leaders[move] != move;
    has_followers_ &= tables.estimates.front().consistent;
  }

  Digits digits_of(const void* state) const override {
    std::array<Word, Digits().size()> digits{};
    read(tables_, state, 0, 1, digits.data());
    Digits rows{};
    for (std::size_t field = 0; field < fields_.size(); ++field)
      rows[field] = static_cast<std::uint32_t>(digits[field]) * moves_;
    return rows;
  }

  /// The rows that it comes to are fetched now, since the child is likely to be expanded soon.
  void follow(const Digits& parent, std::uint32_t move, Digits& child) const override {
    const std::uint32_t moves = moves_;
    for (std::size_t field = 0, count = fields_.size(); field < count; ++field) {
      const std::uint32_t* const next = fields_[field].next;
      const std::uint32_t row = next[parent[field] + move] * moves;
      child[field] = row;
      __builtin_prefetch(next + row, 0, 2);
      __builtin_prefetch(next + row + moves - 1, 0, 2);
    }
  }

  Sifted sift(Strided<Digits> nodes, Strided<std::uint32_t> parents, Strided<std::uint32_t> moves, std::size_t count,
              std::int64_t slack, std::uint32_t* kept) const override {
    const auto enough = static_cast<std::uint32_t>(std::min<std::int64_t>(slack, endless - 3));
    std::array<Offer, chunk> offers;
    std::uint32_t least_excess = ~0U;
    Sifted sifted;
    for (std::size_t first = 0; first < count; first += chunk) {
      const auto offer_at = [&](std::size_t i) {
        const std::uint32_t move = std::min(moves[first + i], moves_ - 1);  // In case the puzzle's claim is false.
        return Offer{nodes[parents[first + i]].data(), static_cast<std::uint16_t>(move), static_cast<std::uint16_t>(i),
                     0};
      };
      std::size_t live = std::min(chunk, count - first);
      if (has_followers_) {
        live = pass_leaders_first(offer_at, offers.data(), live, enough, least_excess);
      } else {
        for (std::size_t i = 0; i < live; ++i) offers[i] = offer_at(i);
      }
      for (const Stage& stage : std::span(stages_).subspan(has_followers_ ? 1 : 0))
        live = pass_through(stage, offers.data(), live, enough, least_excess);
      std::array<Word, chunk / 64> survivors{};
      for (std::size_t i = 0; i < live; ++i) survivors[offers[i].index / 64] |= Word{1} << offers[i].index % 64;
      for (std::size_t at = 0; at < survivors.size(); ++at)
        for (Word bits = survivors[at]; bits != 0; bits &= bits - 1)
          kept[sifted.kept++] = static_cast<std::uint32_t>(first + 64 * at + static_cast<Word>(std::countr_zero(bits)));
    }
    if (least_excess < endless - enough - 2) sifted.least_over = enough + 1 + least_excess;
    return sifted;
  }

 private:
  static constexpr std::uint32_t endless = 1 << 29;
  static constexpr std::size_t chunk = 4096;

  struct Field {
    Word stride;
    const std::uint32_t* next;  ///< A row for each digit. A node keeps where its row begins.
  };
  struct Stage {
    const CostTable* table;
    bool begins_estimate;
    std::size_t first_field, fields;
    std::vector<std::uint32_t> costs{};  ///< By code.
  };
  struct Offer {
    const std::uint32_t* rows;
    std::uint16_t move, index;
    std::uint32_t sum;  ///< Of the look-ups of this estimate so far.
  };

  /// The first look-up for `count` offers, which leaves those that pass in `offers`, in no order. A child that is two
  /// over the bound settles those that are one move from it, which then need no look-up.
  std::size_t pass_leaders_first(auto offer_at, Offer* offers, std::size_t count, std::uint32_t enough,
                                 std::uint32_t& least_excess) const {
    const std::uint32_t* const leaders = rows_->leaders.data();
    std::array<Offer, chunk + 1> heads;
    std::array<bool, chunk + 1> follows;
    std::size_t live = 0;
    Offer previous{};
    bool has_leader = false;
    for (std::size_t i = 0; i < count; ++i) {
      const Offer offer = offer_at(i);
      const bool is_leader = leaders[offer.move] == offer.move;
      follows[i] = has_leader & !is_leader & (offer.rows == previous.rows) & (offer.move == previous.move + 1);
      has_leader = is_leader | follows[i];
      heads[live] = previous = offer;
      live += follows[i] ? 0 : 1;
    }
    follows[count] = false;
    live = pass_through(stages_[0], heads.data(), live, enough + 1, least_excess);

    std::size_t kept = 0;
    for (const Offer& head : std::span(heads.data(), live))
      for (std::size_t i = head.index + 1U; follows[i]; ++i) offers[kept++] = offer_at(i);
    kept = pass_through(stages_[0], offers, kept, enough, least_excess);
    const std::size_t all_kept = kept + live;
    for (const Offer& head : std::span(heads.data(), live)) {
      offers[kept] = head;
      kept += head.sum <= enough ? 1 : 0;
    }
    if (kept != all_kept) least_excess = 0;
    return kept;
  }

  /// Moves to the front the offers that one look-up leaves at `enough` or less, and returns how many.
  std::size_t pass_through(const Stage& stage, Offer* offers, std::size_t count, std::uint32_t enough,
                           std::uint32_t& least_excess) const {
    return stage.fields == 2 ? pass_through<2>(stage, fields_.data(), offers, count, enough, least_excess)
                             : pass_through<0>(stage, fields_.data(), offers, count, enough, least_excess);
  }

  /// Each entry is asked for some time before it is read. `Fields` is 0 unless their number is known.
  template <std::size_t Fields>
  static std::size_t pass_through(const Stage& stage, const Field* all, Offer* offers, std::size_t count,
                                  std::uint32_t enough, std::uint32_t& least_excess) {
    constexpr std::size_t ahead = 64;
    const Field* const fields = all + stage.first_field;
    const std::size_t first = stage.first_field, field_count = Fields != 0 ? Fields : stage.fields;
    const Word* const codes = stage.table->codes.data();
    const Word bits = stage.table->bits, mask = low_bits(stage.table->bits);
    const std::uint32_t* const costs = stage.costs.data();
    const std::uint32_t carried = stage.begins_estimate ? 0 : ~0U;
    std::array<Word, ahead> places;  // In bits.
    std::uint32_t least = least_excess;
    std::size_t kept = 0;
    const auto ask = [&](std::size_t i) {
      Word entry = 0;
      for (std::size_t at = 0; at < field_count; ++at)
        entry += fields[at].next[offers[i].rows[first + at] + offers[i].move] * fields[at].stride;
      places[i % ahead] = entry * bits;
      __builtin_prefetch(codes + entry * bits / 64);
    };
    const auto judge = [&](std::size_t i) {
      const Word place = places[i % ahead];
      const std::uint32_t sum = (offers[i].sum & carried) + costs[codes[place / 64] >> place % 64 & mask];
      // A sum that is low enough wraps round to a huge excess, so the minimum needs no branch.
      const std::uint32_t excess = sum - enough - 1;
      least = std::min(least, excess);
      offers[kept] = offers[i];
      offers[kept].sum = sum;
      kept += excess >> 31;
    };
    for (std::size_t i = 0; i < std::min(ahead, count); ++i) ask(i);
    std::size_t i = 0;
    for (; i + ahead < count; ++i) {
      judge(i);
      ask(i + ahead);
    }
    for (; i < count; ++i) judge(i);
    least_excess = least;
    return kept;
  }

  const HeuristicTables& tables_;
  std::shared_ptr<const LookUpRows> rows_;
  std::uint32_t moves_;
  Charge memory_;
  std::vector<Field> fields_;
  std::vector<Stage> stages_;
  bool has_followers_ = false;
};

}  // namespace

std::vector<Word> TabulatedLookUps::field_sizes(const HeuristicTables& tables) {
  std::vector<Word> sizes;
  bool suits = true;
  for_each_look_up(tables, [&](const TableLookUp& term, bool /*begins_estimate*/) {
    suits &= !term.field_sizes.empty() && std::ranges::max(term.field_sizes) <= most_field_values;
    sizes.insert(sizes.end(), term.field_sizes.begin(), term.field_sizes.end());
  });
  if (!suits || sizes.size() > Digits().size()) sizes.clear();
  return sizes;
}

void TabulatedLookUps::read(const HeuristicTables& tables, const void* states, std::size_t stride, std::size_t count,
                            Word* digits) {
  std::size_t width = 0, first = 0;
  std::array<std::uint32_t, TableLookUp::batch> chosen;
  std::array<Word, TableLookUp::batch> entries;
  for_each_look_up(tables,
                   [&](const TableLookUp& term, bool /*begins_estimate*/) { width += term.field_sizes.size(); });
  for_each_look_up(tables, [&](const TableLookUp& term, bool /*begins_estimate*/) {
    for (std::size_t done = 0; done < count; done += chosen.size()) {
      const std::size_t size = std::min(chosen.size(), count - done);
      std::iota(chosen.begin(), chosen.begin() + size, static_cast<std::uint32_t>(done));
      term.find({states, stride, chosen.data(), size}, entries.data());
      for (std::size_t i = 0; i < size; ++i)
        split_entry(entries[i], term.field_sizes, digits + (done + i) * width + first);
    }
    first += term.field_sizes.size();
  });
}

bool TabulatedLookUps::is_due(const std::vector<Word>& sizes, std::uint64_t generated) {
  return generated >= price_of_tabulating(sizes) / 16;
}

std::unique_ptr<const TabulatedLookUps> TabulatedLookUps::make(const HeuristicTables& tables, FieldWalk& walk,
                                                               Budget& budget) {
  try {
    std::shared_ptr<const LookUpRows> rows = rows_for(walk, *tables.tables.front()->kept, budget);
    return rows ? std::make_unique<LookUps>(tables, std::move(rows), budget) : nullptr;
  } catch (const NotFieldwise&) {
    // A look-up need not follow moves: one at the inverse of a state does not.
    return nullptr;
  }
}

}  // namespace wend::detail
