#include "console.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <mutex>
#include <utility>

#include "text.hpp"

namespace wend::cli {
namespace {

std::mutex mutex;
std::string pending;
std::size_t progress_width = 0;

/// Another program that shares a pipe may have made it non-blocking.
void wait_for_room(int descriptor) {
  pollfd output{descriptor, POLLOUT, 0};
  poll(&output, 1, -1);
}

// Spaces, not an escape sequence, so that it works on any terminal and needs no regard for NO_COLOR.
void erase_progress() {
  if (progress_width != 0) write_all(STDERR_FILENO, fmt::format("\r{:{}}\r", "", std::exchange(progress_width, 0)));
}

void flush_locked() {
  if (pending.empty()) return;
  erase_progress();
  const int error = write_all(STDOUT_FILENO, pending);
  pending.clear();
  if (error == EPIPE) throw PipeClosed{};
  if (error != 0) throw WriteFailed{std::strerror(error)};
}

void replace_progress(const std::string& line) {
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  if (!on_terminal) return;
  progress_width = std::max(progress_width, line.size());
  write_all(STDERR_FILENO, fmt::format("\r{:{}}", line, progress_width));
}

}  // namespace

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno == EAGAIN)
      wait_for_room(descriptor);
    else if (written < 0 && errno != EINTR)
      return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

bool read_more(int descriptor, std::string& text) {
  std::array<char, 1 << 14> block{};
  const ssize_t size = read(descriptor, block.data(), block.size());
  if (size > 0) text.append(block.data(), static_cast<std::size_t>(size));
  return size > 0 || (size < 0 && errno == EINTR);
}

void print(std::string_view text) {
  const std::lock_guard lock(mutex);
  pending += text;
  if (pending.size() >= 1 << 16) flush_locked();
}

void flush() {
  const std::lock_guard lock(mutex);
  flush_locked();
}

void complain(std::string_view message) { pass_on_complaints(fmt::format("wend: {}\n", message)); }

void pass_on_complaints(std::string_view lines) {
  const std::lock_guard lock(mutex);
  erase_progress();
  write_all(STDERR_FILENO, lines);
}

void show_progress(const Stats& stats) {
  const std::lock_guard lock(mutex);
  flush_locked();
  if (stats.seconds < 1) return;
  replace_progress(fmt::format("{:.0f} s: {} states generated, {}", stats.seconds, grouped(stats.generated),
                               in_bytes(stats.peak_bytes)));
}

void show_activity(const std::string& line) {
  static const auto began = std::chrono::steady_clock::now();
  const std::lock_guard lock(mutex);
  if (std::chrono::steady_clock::now() - began >= std::chrono::seconds(1)) replace_progress(line);
}

}  // namespace wend::cli
