#include "wend/engine/instance.hpp"

#include <cstring>
#include <utility>

#include "wend/engine/table_plan.hpp"

namespace wend::detail {

Traits::Traits(void (*describe)(Traits&)) {
  describe(*this);
  if (!heuristics.empty()) heuristics.push_back({"none", {}});
}

Traits::~Traits() = default;

void Traits::add_hook(const char* name) { hooks.emplace_back(name); }
void Traits::add_ignored_hook(const char* name, const char* advice) { ignored_hooks.push_back({name, advice}); }

void Traits::add_own_encoding(const char* name) { own_encodings.push_back(name); }

void Traits::add_heuristic(std::string_view name, const HeuristicChoice& choice) {
  (choice.is_guess ? guesses : heuristics).push_back({std::string(name), choice});
}

void Traits::add_tables(bool beat_own) {
  const std::string own = heuristics.empty() || beat_own ? "" : heuristics.front().name;
  heuristics.insert(heuristics.begin(), {"pdb", {HeuristicChoice::patterns}});
  if (own.empty()) return;
  heuristics.insert(heuristics.begin(), {"pdb+" + own, {.kind = HeuristicChoice::patterns, .with_own = true}});
}

void Transcript::add_move(std::string word) { moves.push_back(std::move(word)); }
void Transcript::add_picture(std::string picture) { pictures.push_back(std::move(picture)); }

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
  for (const IgnoredHook& hook : traits().ignored_hooks)
    if (unused_hooks_ == nullptr || std::strstr(unused_hooks_, (std::string(" ") + hook.name + " ").c_str()) != nullptr)
      throw Error(hook.advice);
  if (!traits().has_payoff)
    throw Error(
        "this game can only be drawn, since no move gives a reward; add `int outcome(const State&) const`, the worth "
        "of a finished game");
}

void Instance::keep_alive(const void* object, void (*destroy)(const void*)) { kept_alive_.reset(object, destroy); }

void Instance::add_part(const Part& part) { parts_.push_back(part); }

void (*Instance::find_part(std::string_view name) const)() {
  for (auto part = parts_.rbegin(); part != parts_.rend(); ++part)
    if (part->name == name) return part->function;
  return nullptr;
}

}  // namespace wend::detail
