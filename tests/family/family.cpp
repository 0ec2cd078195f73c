#include "family.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "trials.hpp"

namespace family {
namespace {

constexpr int small = 12, middling = 300, large = 150'000;

struct Case {
  std::size_t member;
  std::uint64_t seed;
  int size;
};

/// What to say if the case that is running hangs. It changes only while no alarm is set.
std::string last_words;

void give_up(int /*signal*/) { _exit(write(STDERR_FILENO, last_words.data(), last_words.size()) < 0 ? 2 : 1); }

/// Runs cases, and reports each kind of fault once, at the smallest world that showed it.
class Campaign {
 public:
  explicit Campaign(const std::vector<Member>& members) : members_(members) { std::signal(SIGALRM, give_up); }

  void run(const Case& chosen) {
    constexpr unsigned seconds_to_hang = 300;
    const Member& member = members_.at(chosen.member % members_.size());
    std::ostringstream label;
    label << "WEND_FAMILY_CASE=" << chosen.member << ':' << chosen.seed << ':' << chosen.size << " ("
          << names_of(member.mould.hooks) << ')';
    INFO(label.str());
    last_words = "this case does not end: " + label.str() + '\n';
    alarm(seconds_to_hang);
    const World world = make_world(member.mould, chosen.seed * members_.size() + chosen.member,
                                   std::min(chosen.size, member.most_size));
    const Results results = run_trials(world, *member.make(world), chosen.seed);
    alarm(0);
    ++cases_;
    searches_ += results.searches;
    for (const Fault& fault : results.faults) {
      Example& example = examples_[fault.kind];
      if (example.times++ != 0 && example.size <= world.size()) continue;
      example.size = world.size();
      example.text = fault.details + '\n' + label.str() + '\n' + world.text();
    }
  }

  void report() const {
    MESSAGE(cases_, " cases, ", searches_, " searches");
    CHECK(searches_ > 0);
    for (const auto& entry : examples_)
      FAIL_CHECK(entry.first, " (", entry.second.times, " times)\n", entry.second.text);
  }

 private:
  struct Example {
    int times = 0, size = 0;
    std::string text;
  };

  const std::vector<Member>& members_;
  std::map<std::string, Example> examples_;
  std::uint64_t cases_ = 0, searches_ = 0;
};

void run_fixed_seeds(Campaign& campaign, std::size_t members) {
  constexpr std::uint64_t seeds = 12;
  for (std::size_t member = 0; member < members; ++member)
    for (std::uint64_t seed = 0; seed <= seeds; ++seed) campaign.run({member, seed, seed == seeds ? middling : small});
}

void run_fresh_seeds(Campaign& campaign, std::size_t members, std::chrono::seconds time) {
  const auto end = std::chrono::steady_clock::now() + time;
  for (std::uint64_t seed = std::random_device()(); std::chrono::steady_clock::now() < end; ++seed) {
    const int size = seed % 2003 == 0 ? large : seed % 53 == 0 ? middling : small;
    campaign.run({seed % members, seed, size});
  }
}

}  // namespace

void check_design(const std::vector<Member>& members) {
  std::vector<Hooks> design;
  for (const Member& member : members) {
    design.push_back(member.mould.hooks);
    const World world = make_world(member.mould, 0, small);
    std::vector<std::string> found = member.make(world)->traits().hook_names();
    std::ranges::sort(found);
    INFO(names_of(world.hooks));
    CHECK(found == rows_brought_by(world.hooks));
  }
  for (const std::string& gap : gaps_in(design)) FAIL_CHECK("no member has ", gap);

  std::set<std::string> known{"move_mask"};  // See lanes.hpp.
  for (const Hooks hooks : {Hooks{0}, ~Hooks{0}})
    for (const std::string& row : rows_brought_by(hooks)) known.insert(row);
#define WEND_DETAIL_HOOK(name, ...) CHECK_MESSAGE(known.contains(#name), #name " has yet to join the family");
#define WEND_DETAIL_CLAIM(name, ...) WEND_DETAIL_HOOK(name, )
#include "wend/rules/hook_table.def"
}

void hold_against_brute_force(const std::vector<Member>& members) {
  Campaign campaign(members);
  if (const char* const named = std::getenv("WEND_FAMILY_CASE")) {
    Case chosen{};
    char colon = 0;
    std::istringstream(named) >> chosen.member >> colon >> chosen.seed >> colon >> chosen.size;
    REQUIRE(chosen.size > 0);
    campaign.run(chosen);
  } else if (const char* const seconds = std::getenv("WEND_FAMILY_SECONDS")) {
    run_fresh_seeds(campaign, members.size(), std::chrono::seconds(std::stoi(seconds)));
  } else {
    run_fixed_seeds(campaign, members.size());
  }
  campaign.report();
}

}  // namespace family
