#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <exception>

#include "compile/compile.hpp"
#include "invocation.hpp"
#include "mpirun.hpp"
#include "output/console.hpp"
#include "plugins.hpp"
#include "wend/runtime/budget.hpp"

namespace {

using wend::cli::Exit;

std::atomic<bool> came_from_terminal = false;

/// The first Ctrl-C lets searches report what they know, and breaks a wait for input. The second ends wend at once.
/// A signal that is ignored, as in a script's background job, stays so.
void catch_interrupt(int signal) {
  struct sigaction action{};
  if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) return;
  action.sa_sigaction = [](int /*signal*/, siginfo_t* sender, void* /*context*/) {
    if (sender->si_code == SI_KERNEL) came_from_terminal = true;
    wend::detail::interrupt();
  };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_SIGINFO);
  sigaction(signal, &action, nullptr);
}

/// A shell ends its loop only if the program died of the signal.
void pass_interrupt_on() {
  std::fflush(nullptr);
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

/// Runs `work`, prints its results, and says what went wrong.
Exit reported(wend::detail::FunctionRef<Exit()> work) {
  try {
    const Exit exit = work();
    wend::cli::flush();
    return exit;
  } catch (const wend::cli::PipeClosed&) {
    return Exit::answered;
  } catch (const wend::cli::WriteFailed& failure) {
    wend::cli::complain("cannot write the output: " + failure.cause);
  } catch (const wend::detail::LimitReached& reached) {
    wend::cli::complain(std::string("stopped at the limit on ") + name(reached.limit));
    return Exit::limit;
  } catch (const std::bad_alloc&) {
    wend::cli::complain("out of memory");
    return Exit::limit;
  } catch (const std::exception& error) {
    if (!wend::detail::interrupted()) wend::cli::complain(error.what());
  } catch (...) {
    wend::cli::complain("the plugin threw something that is no std::exception");
  }
  return Exit::bad_input;
}

Exit carry_out(wend::cli::Invocation& invocation, wend::detail::Cluster* cluster) {
  wend::cli::load_strategies(invocation);
  if (!invocation.puzzle.empty()) wend::cli::explain_crashes(invocation, invocation.puzzle);
  if (cluster != nullptr) wend::cli::lead(*cluster, invocation);
  return invocation.action.run != nullptr ? invocation.action.run(invocation) : Exit::answered;
}

Exit run(int argc, char** argv, std::unique_ptr<wend::detail::Cluster>& cluster) {
  cluster = wend::detail::Cluster::join();
  // This is how mpirun passes Ctrl-C on.
  if (cluster) catch_interrupt(SIGTERM);
  if (cluster) wend::cli::require_one_command(*cluster, argc, argv);
  if (cluster && !cluster->leads()) {
    wend::cli::follow(*cluster, argc, argv);
    return Exit::answered;
  }
  wend::cli::Invocation invocation = wend::cli::parse_arguments(argc, argv);
  const auto whole_command = [&] { return reported([&] { return carry_out(invocation, nullptr); }); };
  const std::optional<Exit> on_drafts = cluster ? std::nullopt : wend::cli::run_on_drafts(invocation, whole_command);
  return on_drafts ? *on_drafts : carry_out(invocation, cluster.get());
}

}  // namespace

int main(int argc, char** argv) {
  constexpr std::array statuses{0, 3, 1, 2, 130};
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  catch_interrupt(SIGINT);
  // It outlives every message, since mpirun ends all ranks as soon as one has failed.
  std::unique_ptr<wend::detail::Cluster> cluster;
  const Exit exit = reported([&] { return run(argc, argv, cluster); });
  cluster.reset();
  if (came_from_terminal) pass_interrupt_on();
  return statuses[static_cast<std::size_t>(wend::detail::interrupted() ? Exit::interrupted : exit)];
}
