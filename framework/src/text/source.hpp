#pragma once

#include <bit>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <span>
#include <wend/text/reader.hpp>

#include "decoder.hpp"
#include "limits.hpp"

namespace wend::detail {

/// Blanks out what is copied along with an exercise's example: code fences, `Input:`, and the `Output:` and
/// `Explanation:` that follow. It overwrites them, so lines and columns stay as they were.
class PasteFilter {
 public:
  /// Takes each line in turn. True if it held an answer or the start of its explanation.
  bool apply(std::span<char> line);

 private:
  enum class Within { data, before_output, output, explanation };

  bool continues(std::span<char> line);

  Within within_ = Within::data;
};

/// An error after which no more of a source can be read.
class SourceError : public InputError {
 public:
  using InputError::InputError;
};

/// Throws if reading must stop, or may not take so many bytes more.
using Poll = std::function<void(std::size_t bytes_wanted)>;

/// A window of decoded lines, without trailing spaces, that moves over a file, a pipe or a string.
///
/// Offsets count from the start of the decoded text, which opens with an empty line 0. A view lasts until the
/// next call that is not const.
class Source {
 public:
  enum class Kind { any, regular };

  /// Null if there is no such file. Throws InputError for a directory or a file that cannot be opened.
  static std::unique_ptr<Source> from_file(const std::string& path, Kind kind = Kind::any);
  static std::unique_ptr<Source> from_standard_input();
  static std::unique_ptr<Source> from_text(std::string name, std::string text);

  Source(std::string name, int descriptor, std::string text);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source();

  const std::string& name() const { return name_; }
  /// Empty for UTF-8. Set it before reading.
  const std::string& encoding() const { return decoder_.encoding(); }
  void set_encoding(std::string name) { decoder_ = Decoder(std::move(name)); }
  /// "name:line:column: cause"
  std::string message(Place place, std::string_view cause) const;

  /// Waits for the line that begins at `offset`; false at the end.
  bool has_line(std::size_t offset) { return holds(offset) || wait_for(offset, forever); }
  /// The same, but also false if the writer pauses.
  bool line_arrives(std::size_t offset) { return holds(offset) || wait_for(offset, pause_milliseconds); }
  bool holds(std::size_t offset) const { return offset < base_ + complete_; }
  bool can_block() const { return can_block_ && !ended_; }

  std::string_view line(std::size_t offset) const { return view(offset, window_.find('\n', offset - base_) + base_); }
  std::string_view view(std::size_t begin, std::size_t end) const { return {&window_[begin - base_], end - begin}; }

  /// The next bytes of a file or pipe, in place of its lines; none at the end.
  std::string_view next_undecoded();

  /// Nothing before `offset` is needed again.
  void release(std::size_t offset) { released_ = offset; }
  /// Gives back the memory of what was released, if that is much.
  void shrink();

  void poll(std::size_t bytes_wanted) const {
    if (on_poll) on_poll(bytes_wanted);
  }
  /// Polls now and then while a vector grows by one item at a time. At a power of two it is about to be copied.
  void poll_for_list(std::size_t items, std::size_t bytes_each) const {
    if (items > 0 && items % values_between_polls == 0) poll(std::has_single_bit(items) ? items * bytes_each : 0);
  }
  /// A copy of some of its text, once the limits allow.
  std::string copy(std::string_view text) const;
  /// When it last had to wait for a person or a program to write.
  std::chrono::steady_clock::time_point last_waited() const { return last_waited_; }
  /// Called often while one instance is large.
  Poll on_poll;

  /// Told of the first pasted answer, which is left out.
  std::function<void(std::string_view)> note;

 private:
  static constexpr int forever = -1, pause_milliseconds = 50;

  bool wait_for(std::size_t offset, int milliseconds);
  void read_chunk();
  void make_room();
  void drop_released();
  void take_lines(std::size_t searched);
  void stop(std::size_t column, std::string_view cause);

  std::string name_;
  int descriptor_;    // negative when reading `text_`
  std::string text_;  // the whole input, or room for one chunk of it
  std::size_t text_used_ = 0;
  bool can_block_ = false, ended_ = false, noted_ = false;
  std::string failure_;  // thrown once the lines before it are used up

  std::chrono::steady_clock::time_point last_waited_{};

  Decoder decoder_;
  PasteFilter filter_;
  std::string window_ = "\n";  // whole lines, and then decoded text with no line end yet
  std::size_t complete_ = 1;   // how much of it is whole lines
  std::size_t base_ = 0, released_ = 0, lines_ = 0;
};

/// The source that this thread's puzzle is reading, if any, for the pieces that have no `Reader` to poll.
extern thread_local const Source* source_being_read;

}  // namespace wend::detail
