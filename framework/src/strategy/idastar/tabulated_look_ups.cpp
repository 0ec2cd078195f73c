#include <algorithm>

#include "../../engine/fieldwise/field_moves.hpp"
#include "look_up_rows.hpp"
#include "wend/encoding/radix.hpp"
#include "wend/strategy/idastar/rank_guide.hpp"

namespace wend::detail {
namespace {

/// Calls `visit(look_up, begins_estimate)` for each.
void for_each_look_up(const HeuristicTables& tables, auto visit) {
  for (const TableEstimate& estimate : tables.estimates)
    for (const TableLookUp& term : estimate.terms) visit(term, &term == estimate.terms.data());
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
        fields_.push_back({stride, rows_->next[fields_.size()].data()});
      }
      stages_.push_back(std::move(stage));
    });
  }

  Digits digits_of(const void* state) const override {
    std::array<Word, Digits().size()> digits{};
    read(tables_, state, 0, 1, digits.data());
    Digits rows{};
    for (std::size_t field = 0; field < fields_.size(); ++field)
      rows[field] = static_cast<std::uint32_t>(digits[field]) * moves_;
    return rows;
  }

  void follow(const Digits& parent, std::uint32_t move, Digits& child) const override {
    const std::uint32_t moves = moves_;
    for (std::size_t field = 0, count = fields_.size(); field < count; ++field)
      child[field] = fields_[field].next[parent[field] + move] * moves;
  }

  Sifted sift(Strided<Digits> nodes, Strided<std::uint32_t> parents, Strided<std::uint32_t> moves, std::size_t count,
              std::int64_t slack, std::uint32_t* kept) const override {
    const auto enough = static_cast<std::uint32_t>(std::min<std::int64_t>(slack, endless - 1));
    std::array<Offer, chunk> offers;
    std::uint32_t least_excess = ~0U;
    Sifted sifted;
    for (std::size_t first = 0; first < count; first += chunk) {
      std::size_t live = std::min(chunk, count - first);
      for (std::size_t i = 0; i < live; ++i) {
        const std::uint32_t move = std::min(moves[first + i], moves_ - 1);  // In case the puzzle's claim is false.
        offers[i] = {nodes[parents[first + i]].data(), static_cast<std::uint16_t>(move), static_cast<std::uint16_t>(i),
                     0};
      }
      for (const Stage& stage : stages_) {
        live = stage.fields == 2 ? pass_through<2>(stage, fields_.data(), offers.data(), live, enough, least_excess)
                                 : pass_through<0>(stage, fields_.data(), offers.data(), live, enough, least_excess);
      }
      for (std::size_t i = 0; i < live; ++i) kept[sifted.kept++] = static_cast<std::uint32_t>(first + offers[i].index);
    }
    if (least_excess < endless - enough - 1) sifted.least_over = enough + 1 + least_excess;
    return sifted;
  }

 private:
  static constexpr std::uint32_t endless = 1 << 29;
  static constexpr std::size_t chunk = 2048;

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

  /// Moves to the front the offers that one look-up leaves at `enough` or less, and returns how many. Each entry is
  /// asked for some time before it is read. `Fields` is 0 unless their number is known.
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
  for_each_look_up(tables,
                   [&](const TableLookUp& term, bool /*begins_estimate*/) { width += term.field_sizes.size(); });
  for_each_look_up(tables, [&](const TableLookUp& term, bool /*begins_estimate*/) {
    for (std::uint32_t state = 0; state < count; ++state) {
      Word entry = 0;
      term.find({states, stride, &state, 1}, &entry);
      for (std::size_t field = term.field_sizes.size(); field-- > 0; entry /= term.field_sizes[field])
        digits[state * width + first + field] = entry % term.field_sizes[field];
      if (entry != 0) throw NotFieldwise("a state was mapped to a rank that its smaller puzzle lacks");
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
