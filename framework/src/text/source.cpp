#include "source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "characters.hpp"
#include "limits.hpp"
#include "prose.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{64} * 1024;
constexpr std::size_t longest_cause = 2000;  // It may quote a word, which may be a whole line.
constexpr std::size_t most_decoded_bytes = 4 * chunk_bytes;

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace

thread_local const Source* source_being_read = nullptr;

std::unique_ptr<Source> Source::from_file(const std::string& path, Kind kind) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)) {
    return nullptr;
  }
  if (S_ISDIR(status.st_mode)) throw InputError(path + ": this is a directory; name a file in it");
  // A file that the input names must not make the reader wait on a pipe or a device.
  if (kind == Kind::regular && status.st_mode != 0 && !S_ISREG(status.st_mode))
    throw InputError(path + ": this is not a regular file");
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw InputError(path + ": cannot be opened: " + last_system_error());
  return std::make_unique<Source>(path, descriptor, "");
}

std::unique_ptr<Source> Source::from_standard_input() {
  const int descriptor = ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0) throw InputError("<stdin>: cannot be read: " + last_system_error());
  return std::make_unique<Source>("<stdin>", descriptor, "");
}

std::unique_ptr<Source> Source::from_text(std::string name, std::string text) {
  return std::make_unique<Source>(std::move(name), -1, std::move(text));
}

Source::Source(std::string name, int descriptor, std::string text)
    : name_(std::move(name)), descriptor_(descriptor), text_(std::move(text)) {
  if (descriptor_ < 0) return;
  struct stat status{};
  can_block_ = ::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode);
  text_.resize(chunk_bytes);
}

Source::~Source() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::string Source::message(Place place, std::string_view cause) const {
  return name_ + ':' + std::to_string(place.line) + ':' + std::to_string(place.column) + ": " +
         shortened(cause, longest_cause);
}

std::string Source::copy(std::string_view text) const {
  if (text.size() > long_text_bytes) poll(text.size());
  return std::string(text);
}

std::string_view Source::next_undecoded() {
  const ssize_t count = ::read(descriptor_, text_.data(), text_.size());
  if (count < 0) throw InputError(name_ + ": cannot be read: " + last_system_error());
  return {text_.data(), static_cast<std::size_t>(count)};
}

bool Source::wait_for(std::size_t offset, int milliseconds) {
  while (!holds(offset) && !ended_) {
    if (can_block_) {
      pollfd request{descriptor_, POLLIN, 0};
      const int ready = ::poll(&request, 1, milliseconds);
      last_waited_ = std::chrono::steady_clock::now();
      if (ready <= 0 && milliseconds != forever) return false;
      // A signal such as Ctrl-C must end the wait, or the program would hang until the next line.
      if (ready < 0 && errno == EINTR) {
        stop(1, "reading was interrupted");
        break;
      }
    }
    read_chunk();
  }
  if (!holds(offset) && !failure_.empty() && milliseconds == forever) throw SourceError(failure_);
  return holds(offset);
}

void Source::drop_released() {
  window_.erase(0, released_ - base_);
  complete_ -= released_ - base_;
  base_ = released_;
}

void Source::shrink() {
  if (released_ - base_ < mebibyte) return;
  drop_released();
  window_.shrink_to_fit();
}

void Source::make_room() {
  if (released_ - base_ >= window_.size() / 2) drop_released();
  if (base_ + window_.size() - released_ <= chunk_bytes) return;
  const bool full = window_.size() + most_decoded_bytes > window_.capacity();
  poll(full ? window_.size() : 0);
  // Pages cost nothing until they are written, so one long stride saves copying again and again.
  if (full) window_.reserve(std::max(2 * window_.capacity(), max_line_bytes));
}

void Source::read_chunk() {
  make_room();
  std::string_view bytes;
  if (descriptor_ < 0) {
    bytes = std::string_view(text_).substr(text_used_, chunk_bytes);
    text_used_ += bytes.size();
  } else {
    const ssize_t count = ::read(descriptor_, text_.data(), text_.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return;
    if (count < 0) return stop(1, "cannot be read: " + last_system_error());
    bytes = {text_.data(), static_cast<std::size_t>(count)};
  }
  ended_ = bytes.empty();
  const std::size_t searched = window_.size();
  const bool valid = decoder_.decode(bytes, ended_, window_);
  if (valid && ended_ && window_.size() > complete_) window_ += '\n';
  take_lines(searched);
  if (valid || !failure_.empty()) return;
  stop(count_characters(std::string_view(window_).substr(complete_)) + 1,
       "these bytes are not valid " + (encoding().empty() ? "UTF-8" : encoding()) +
           "; name the encoding, as in --input-encoding windows-1252 or --input-encoding utf-16");
}

/// Trims and filters the whole lines that have arrived. No line end is waiting before `searched`.
void Source::take_lines(std::size_t searched) {
  const std::size_t zero = window_.find('\0', searched);
  std::size_t begin = complete_;
  for (std::size_t end = window_.find('\n', searched); end < zero; end = window_.find('\n', begin)) {
    if (end - begin > max_line_bytes) break;
    if (base_ + complete_ + (end - begin) - released_ >= max_instance_bytes) {
      return stop(1, "one instance may take at most " + std::to_string(max_instance_bytes / mebibyte) + " MiB");
    }
    std::span line(&window_[begin], end - begin);
    const auto trim = [&line] {
      while (!line.empty() && is_space(line.back())) line = line.first(line.size() - 1);
    };
    trim();
    ++lines_;
    if (filter_.apply(line) && !noted_ && note) {
      noted_ = true;
      note(name_ + ':' + std::to_string(lines_) +
           ": skipped a pasted output or explanation, here and wherever it recurs");
    }
    trim();
    if (begin != complete_) std::ranges::copy(line, &window_[complete_]);
    complete_ += line.size();
    window_[complete_++] = '\n';
    begin = end + 1;
  }
  if (zero != std::string::npos) {
    const std::size_t column = count_characters(std::string_view(window_).substr(begin, zero - begin)) + 1;
    return stop(column,
                "found a zero byte, so this is not a text file; if it is UTF-16, give --input-encoding utf-16le");
  }
  window_.erase(complete_, begin - complete_);
  if (window_.size() - complete_ > max_line_bytes) {
    stop(1, "a line may take at most " + std::to_string(max_line_bytes / mebibyte) + " MiB");
  }
}

void Source::stop(std::size_t column, std::string_view cause) {
  failure_ = message({lines_ + 1, column}, cause);
  ended_ = true;
}

}  // namespace wend::detail
