#include "mpirun.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "input/instance_source.hpp"
#include "output/console.hpp"
#include "plugins.hpp"
#include "wend/solve/solve.hpp"

namespace wend::cli {
namespace {

/// Reads the same input as rank 0, since an instance may depend on those before it.
class Follower {
 public:
  Follower(int argc, char** argv) : invocation_(parse_arguments(argc, argv)), puzzle_(open_puzzle(invocation_.puzzle)) {
    load_strategies(invocation_);
    invocation_.is_silent = true;
    explain_crashes(invocation_, puzzle_.plugin->name);
  }

  std::shared_ptr<const detail::Instance> prepare(const std::vector<detail::WholeInput>& inputs, std::size_t index,
                                                  detail::Request& request) {
    if (!source_) source_.emplace(invocation_, puzzle_, &inputs, false);
    for (; read_ < index; ++read_) skip();
    // One instance may be searched several times.
    if (read_ == index) {
      ++read_;
      loaded_.reset();
      loaded_ = source_->next();
    }
    if (!loaded_) throw Error("the input ends too soon; every host needs the same command, plugin and files");
    request.options = loaded_->spent.taken_from(invocation_.options);
    request.provenance = loaded_->provenance;
    return loaded_->instance;
  }

 private:
  /// Rank 0 has reported whatever is wrong with it.
  void skip() {
    try {
      source_->next();
    } catch (const std::exception&) {
      return;
    } catch (const detail::LimitReached&) {
      return;
    }
  }

  Invocation invocation_;
  Puzzle puzzle_;
  std::optional<InstanceSource> source_;
  std::optional<LoadedInstance> loaded_;
  std::size_t read_ = 0;
};

/// The arguments, but for those that may differ from host to host.
std::string shared_arguments(int argc, char** argv) {
  constexpr std::array for_each_rank{"--threads", "--max-memory", "--timeout", "--cpu-timeout", "--disk"};
  std::string words = "wend";
  for (int i = 1; i < argc; ++i) {
    const std::string_view word = argv[i], name = word.substr(0, word.find('='));
    if (std::ranges::find(for_each_rank, name) == for_each_rank.end())
      words.append(1, '\0').append(word);
    else if (name == word)
      ++i;
  }
  return words;
}

/// What this rank finds where rank 0 found its input. Usually that is the same file, or nothing.
std::string own_input(const detail::WholeInput& leaders) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const std::string path = leaders.name == "<stdin>" ? "/dev/stdin" : leaders.path;
  const fs::file_status status = fs::status(path, ignored);
  // A pipe with a name in a folder is rank 0's too, which has drained it.
  if (!fs::is_regular_file(status) && !(fs::is_fifo(status) && path.starts_with("/dev/"))) return {};
  try {
    return detail::InstanceInput::read_whole(path == "/dev/stdin" ? "-" : path).bytes;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void require_one_command(detail::Cluster& cluster, int argc, char** argv) {
  cluster.require_one_command(shared_arguments(argc, argv));
}

void lead(detail::Cluster& cluster, Invocation& invocation) {
  if (!invocation.action.divides_work) return;
  invocation.cluster = &cluster;
  cluster.share_host(invocation.options);
}

void follow(detail::Cluster& cluster, int argc, char** argv) {
  // It waits to be called on, so that bad usage and `--help` are rank 0's alone to answer.
  std::optional<Follower> follower;
  const auto find_input = [](const detail::WholeInput& leaders) { return own_input(leaders); };
  const auto prepare = [&](std::size_t index, detail::Request& request) {
    if (!follower) follower.emplace(argc, argv);
    std::shared_ptr<const detail::Instance> instance = follower->prepare(cluster.inputs(), index, request);
    cluster.share_host(request.options);
    return instance;
  };
  cluster.serve(find_input, prepare, detail::run);
}

}  // namespace wend::cli
