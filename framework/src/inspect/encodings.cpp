// Each encoding gives every stored state a key within its range, from which the same state is decoded.

#include <algorithm>
#include <unordered_map>

#include "audit.hpp"
#include "wend/solve/plan.hpp"

namespace wend::detail {
namespace {

using Id = Audit::Id;

class EncodingCheck {
 public:
  EncodingCheck(Audit& audit, NamedEncoding encoding)
      : audit_(audit),
        encoding_(std::move(encoding)),
        name_("the " + encoding_.name + " encoding"),
        reduces_(audit.traits.has(Hook::normalize) || audit.traits.has(Hook::canonical)) {}

  /// False if it failed. States go in batches, as in a search, since an encoding may treat a batch differently.
  bool run() {
    const auto states = audit_.routes.nearest_first();
    for (std::size_t first = 0, count = 0; first < states.size() && !audit_.must_stop(); first += count) {
      count = next_batch_size(states.subspan(first), count);
      const auto batch = states.subspan(first, count);
      const std::optional<Fault> fault = fault_in(batch);
      if (!fault) continue;
      const auto culprit = std::ranges::find_if(batch, [&](const Id& id) { return fault_in({&id, 1}).has_value(); });
      if (culprit != batch.end())
        report(*culprit, fault_in({&*culprit, 1}).value_or(*fault));
      else
        audit_.fail("encoding", batch[0], "in a batch that begins here, " + fault->message);
      return false;
    }
    return true;
  }

 private:
  struct Fault {
    bool is_range;
    std::string message;
  };

  /// Batches grow while they are quick and small, since nothing can stop one half way.
  std::size_t next_batch_size(std::span<const Id> states, std::size_t last_size) {
    constexpr std::size_t most_bytes = 1 << 18;
    const Audit::Clock::time_point now = Audit::Clock::now();
    const bool was_quick = now - std::exchange(batch_began_, now) < std::chrono::milliseconds(10);
    const std::size_t wanted = std::clamp<std::size_t>(was_quick ? 4 * last_size : last_size / 2, 1, batch_size);
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < std::min(wanted, states.size()) && bytes < most_bytes; ++count)
      bytes += audit_.at(states[count]).exact_identity().size();
    return count;
  }

  /// Solving stores the canonical form, and counting the normal form.
  void add_forms(Id id, std::vector<std::shared_ptr<const Position>>& forms) const {
    forms.push_back(reduces_ ? audit_.inspector->reduced(audit_.at(id), false) : audit_.graph[id].position);
    if (audit_.traits.has(Hook::canonical)) forms.push_back(audit_.inspector->reduced(audit_.at(id), true));
  }

  std::optional<Fault> fault_in(std::span<const Id> batch) {
    audit_.look();
    std::vector<std::shared_ptr<const Position>> forms;
    for (const Id id : batch) add_forms(id, forms);
    std::vector<const Position*> given;
    for (const auto& form : forms) given.push_back(form.get());
    std::optional<Fault> fault;
    std::size_t next = 0;
    try {
      audit_.inspector->recode(encoding_.encoding, given, keys_, [&](const Position& decoded) {
        const Position& original = *given[next++];
        if (fault || decoded.exact_identity() == original.exact_identity()) return;
        const std::string before = in_brief(original), after = in_brief(decoded);
        fault = {false, name_ + " does not round-trip: " + before + " is decoded " +
                            (before == after ? "with a change in a member that print does not show" : "as " + after)};
      });
    } catch (const Error& error) {
      return Fault{true, name_ + " cannot hold this state: " + error.what()};
    } catch (const std::exception& error) {
      return Fault{false, name_ + " throws: " + error.what()};
    }
    const std::uint64_t ranks = audit_.instance.encoding_facts().ranks_of(encoding_.encoding);
    for (std::size_t i = 0; ranks != 0 && i < keys_.count; ++i)
      if (keys_.words[i] >= ranks)
        return Fault{true, "the rank " + std::to_string(keys_.words[i]) + " is not below " + std::to_string(ranks)};
    return fault;
  }

  void report(Id id, const Fault& fault) {
    audit_.fail(fault.is_range ? "fields" : "encoding", id, fault.message);
    if (!fault.is_range) find_shared_key();
  }

  /// Where every state round-trips no two can share a key, so this looks only after a failure.
  void find_shared_key() {
    std::unordered_map<Word, Id> owners;
    audit_.for_each_state([&](Id id) {
      const auto form = audit_.inspector->reduced(audit_.at(id), false);
      const Position* const given = form.get();
      try {
        audit_.inspector->recode(encoding_.encoding, {&given, 1}, keys_, [](const Position& /*decoded*/) {});
      } catch (const std::exception&) {
        return;  // A state that has no key shares none.
      }
      const std::string key(reinterpret_cast<const char*>(keys_.words.data()), keys_.words.size() * sizeof(Word));
      const Id owner = owners.emplace(digest(key), id).first->second;
      if (!audit_.same_position(owner, id))
        audit_.fail("shared-key", id,
                    name_ + " gives this state the key of " + in_brief(audit_.at(owner)) + ", which is reached by " +
                        audit_.text(audit_.routes.line_to(owner)));
    });
  }

  Audit& audit_;
  NamedEncoding encoding_;
  std::string name_;
  bool reduces_;
  Keys keys_;
  Audit::Clock::time_point batch_began_;
};

}  // namespace

void check_encodings(Audit& audit) {
  // The author's own work comes first. Two encodings that are derived alike would only fail alike.
  std::vector<NamedEncoding> all = encodings(audit.instance);
  std::ranges::reverse(all);
  bool fields_hold = true, members_hold = true;
  for (const NamedEncoding& encoding : all) {
    if (!encoding.obstacle.empty()) continue;
    if (encoding.encoding >= Encoding::own) {
      EncodingCheck(audit, encoding).run();
    } else {
      bool& holds =
          encoding.encoding == Encoding::text || encoding.encoding == Encoding::bytes ? members_hold : fields_hold;
      holds = holds && EncodingCheck(audit, encoding).run();
    }
  }
}

}  // namespace wend::detail
