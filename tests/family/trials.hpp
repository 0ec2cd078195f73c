#pragma once

#include <string>
#include <vector>

#include "wend/space/instance.hpp"
#include "world.hpp"

namespace family {

struct Fault {
  std::string kind;  ///< The same wherever the same thing goes wrong.
  std::string details;
};

struct Results {
  std::uint64_t searches = 0;
  std::vector<Fault> faults;
};

/// Searches and checks one instance in every way that applies. `seed` chooses the options.
Results run_trials(const World& world, const wend::detail::Instance& instance, std::uint64_t seed);

}  // namespace family
