#include "ranks.hpp"

#include <optional>

#include "commands.hpp"
#include "instances.hpp"

namespace wend::cli {
namespace {

/// Reads the same input as rank 0, since an instance may depend on those before it.
class Follower {
 public:
  Follower(int argc, char** argv) : invocation(parse_arguments(argc, argv)), plugin_(load_puzzle(invocation.puzzle)) {}

  std::unique_ptr<detail::Instance> instance(const detail::InstanceInput::Whole& whole, std::size_t index) {
    if (!plugin_->takes_input) return plugin_.parse("");
    if (!input_) input_.emplace(whole, invocation.puzzle_options, nullptr);
    while (read_++ < index) {
      try {
        plugin_.read(*input_);
      } catch (const Error&) {
        continue;  // Rank 0 has reported it.
      }
    }
    std::unique_ptr<detail::Instance> found = plugin_.read(*input_);
    if (!found) throw Error("the input ends too soon; every host needs the same command, plugin and files");
    return found;
  }

  const Invocation invocation;

 private:
  detail::Plugin plugin_;
  std::optional<detail::InstanceInput> input_;
  std::size_t read_ = 0;
};

}  // namespace

void lead(detail::Cluster& cluster, Invocation& invocation) {
  if (invocation.command != solve && invocation.command != count && invocation.command != explore) return;
  invocation.cluster = &cluster;
  cluster.share_host(invocation.options);
}

void follow(detail::Cluster& cluster, int argc, char** argv) {
  // It waits to be called on, so that bad usage and `--help` are rank 0's alone to answer.
  std::optional<Follower> follower;
  cluster.serve([&](const detail::InstanceInput::Whole& input, std::size_t index, Options& options) {
    if (!follower) follower.emplace(argc, argv);
    options = follower->invocation.options;
    cluster.share_host(options);
    return follower->instance(input, index);
  });
}

}  // namespace wend::cli
