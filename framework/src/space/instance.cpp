#include "wend/space/instance.hpp"

#include <bit>
#include <utility>

#include "wend/space/table_plan.hpp"

namespace wend::detail {

Traits::Traits(void (*describe)(Traits&)) {
  describe(*this);
  if (!heuristics.empty()) heuristics.push_back({"none", {}});
}

Traits::~Traits() = default;

std::vector<std::string> Traits::hook_names() const {
  std::vector<std::string> names;
#define WEND_DETAIL_HOOK(name, ...) \
  if (has(Hook::name)) names.emplace_back(#name);
#define WEND_DETAIL_CLAIM(name, ...) WEND_DETAIL_HOOK(name, )
#include "wend/rules/hook_table.def"
  return names;
}

const NamedHeuristic& Traits::plain_heuristic() const {
  static const NamedHeuristic none;
  for (const NamedHeuristic& heuristic : heuristics)
    if (heuristic.choice.kind != HeuristicChoice::pdb) return heuristic;
  return none;
}

void Traits::add_ignored_hook(Hook hook, const char* advice) { ignored_hooks.push_back({hook, advice}); }

void Traits::set_compound_moves(bool with_splits, bool with_chance) {
  splits = with_splits;
  has_chance = with_chance;
  if (has(Hook::answer) && (splits || has_chance))
    add_ignored_hook(Hook::answer,
                     "with `wend::split` or `wend::chance` no one state ends a solution, so remove `answer`");
  if (has(Hook::board) && has_chance)
    add_ignored_hook(Hook::board, "with `wend::chance` a solution is a policy, which has no `board`; write `print`");
}

void Traits::add_own_encoding(const char* name) { own_encodings.push_back(name); }

void Traits::add_heuristic(std::string_view name, const HeuristicChoice& choice) {
  (choice.is_guess ? guesses : heuristics).push_back({std::string(name), choice});
}

void Traits::add_tables() {
  const std::string own = heuristics.empty() ? "" : heuristics.front().name;
  heuristics.insert(heuristics.begin(), {"pdb", {HeuristicChoice::pdb}});
  if (own.empty()) return;
  heuristics.insert(heuristics.begin(), {"pdb+" + own, {.kind = HeuristicChoice::pdb, .with_own = true}});
}

Amount amount_of(Word bits, const Traits& traits) {
  return traits.real ? Amount(std::bit_cast<double>(bits)) : Amount(std::bit_cast<std::int64_t>(bits));
}

void Transcript::add_move(std::string word, const Link& link, const Line& line) {
  moves.push_back(line.is_policy ? std::move(word) : word_for_outcome(word, link));
}

void Transcript::add_picture(std::string picture) { pictures.push_back(std::move(picture)); }

void Transcript::add_child(const std::string& picture, Link::Kind kind, std::size_t index, std::size_t count) {
  std::string& whole = pictures.back();
  if (index == 0) whole.insert(0, "from:\n");
  if (!whole.ends_with('\n')) whole += '\n';
  whole += count == 1 ? "to" : (kind == Link::part ? "part " : "outcome ") + std::to_string(index + 1);
  whole += ":\n" + picture;
}

Instance::Instance() { parts_.reserve(12); }
Instance::Instance(const Instance& other) = default;
Instance& Instance::operator=(const Instance& other) = default;
Instance::~Instance() = default;

std::unique_ptr<Space> Instance::space(const SpaceSpec& spec) const { return make_space(spec); }

TablePlan Instance::table_plan(std::uint64_t room) const {
  TablePlan plan;
  plan_tables(plan, room);
  return plan;
}

std::vector<std::shared_ptr<const Position>> Instance::starts(View view) const {
  std::vector<std::shared_ptr<const Position>> positions(start_count());
  for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = shared(make_start(i, view));
  return positions;
}

std::unique_ptr<Instance> Instance::from(const Position& position) const { return make_from(position); }
std::unique_ptr<Instance> Instance::after(std::span<const Line> lines) const { return make_after(lines); }

Transcript Instance::transcribe(const Line& line, bool pictures) const {
  Transcript transcript;
  write_transcript(line, pictures, transcript);
  return transcript;
}

void Instance::refuse_slips() const {
  for (const auto& [hook, advice] : traits().ignored_hooks)
    if (is_unused_ == nullptr || is_unused_(hook)) throw Error(advice);
  if (traits().splits && traits().has_chance) throw Error("a puzzle cannot have both `wend::split` and `wend::chance`");
  if (!traits().has_payoff)
    throw Error(
        "this game can only be drawn, since no move gives a reward; add `int outcome(const State&) const`, the worth "
        "of a finished game");
}

void Instance::keep_alive(const void* object, void (*destroy)(const void*)) { kept_alive_.reset(object, destroy); }

void Instance::add_part(const std::type_info& key, AnyFunction function) { parts_.push_back({&key, function}); }

Instance::AnyFunction Instance::find_part(const std::type_info& key) const {
  for (auto part = parts_.rbegin(); part != parts_.rend(); ++part)
    if (*part->key == key) return part->function;
  return nullptr;
}

std::vector<NamedEncoding> encodings(const Instance& instance) {
  constexpr std::string_view no_fields = "there is no list of fields; add `fields()`";
  constexpr std::string_view too_many = "this instance has too many possible states to number in 63 bits";
  const EncodingFacts facts = instance.encoding_facts();
  const std::string_view no_ranks = facts.field_ranks == 0 ? too_many : "";
  std::vector<NamedEncoding> all{{"text", Encoding::text, ""},
                                 {"bytes", Encoding::bytes, ""},
                                 {"packed", Encoding::packed, facts.has_fields ? "" : no_fields},
                                 {"ranked", Encoding::ranked, facts.has_fields ? no_ranks : no_fields}};
  for (std::size_t i = 0; i < facts.own.size(); ++i)
    all.push_back({facts.own[i].name, own_encoding(i), facts.own[i].ranks == 0U ? too_many : ""});
  return all;
}

}  // namespace wend::detail
