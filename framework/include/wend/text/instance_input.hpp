#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <wend/runtime/function_ref.hpp>
#include <wend/runtime/whole_input.hpp>
#include <wend/text/reader.hpp>

namespace wend::detail {

/// A stream of instances. It holds the text of one at a time, and waits for no more input than that one needs.
///
/// Destroy it before unloading a plugin that read from it: it owns what `Reader::kept` made.
class InstanceInput {
 public:
  using Options = std::map<std::string, std::string>;
  using Note = std::function<void(std::string_view)>;

  /// `argument` is a file, "-" for standard input, or else the instance itself.
  /// Throws InputError for a directory or a file that cannot be opened.
  InstanceInput(const std::string& argument, Options options, Note note);
  static InstanceInput from_text(std::string text, Options options = {}, Note note = {});

  using Whole = WholeInput;
  static Whole read_whole(const std::string& argument);
  InstanceInput(const Whole& whole, Options options, Note note);

  InstanceInput(InstanceInput&&) noexcept;
  InstanceInput& operator=(InstanceInput&&) noexcept;
  ~InstanceInput();

  /// For this input and the files that it names: a name that iconv knows, or empty for UTF-8. Call it before `next`.
  void set_encoding(std::string name);

  /// What `Reader::other_inputs` gives.
  void set_other_inputs(std::vector<std::string> paths);
  /// The error for an input that was left to others, if they give no instance either.
  std::string cause_if_none() const;

  /// Has `read` take the next instance; false at the end.
  ///
  /// `read` may be called several times, and its last result counts only if this returns true. For a bad
  /// instance this moves past it and throws InputError, so the next call goes on. Input with no instance
  /// throws once too.
  bool next(FunctionRef<void(Reader&)> read);

  /// Whether the next instance, or the end, has arrived. If not, flush results before calling `next`.
  bool buffered() const;

  /// The instance just read, on one line and shortened.
  std::string last_text() const;
  /// All its lines, until the next call to `next`.
  std::string_view last_lines() const;
  /// A digest of the files that it, an earlier instance or an option named; empty if there are none.
  std::string last_files();
  /// The options, as `Reader::record_option` has left them.
  Options last_options() const;
  /// Whether `Reader::kept` has been used, so that an instance may depend on those before it.
  bool keeps_state() const;
  /// When it last had to wait for a person or a program to write.
  std::chrono::steady_clock::time_point last_waited() const;
  /// Frees its text, if that is large. `last_text` and `last_lines` are then empty.
  void forget_last();

  /// `poll` is called often once an instance has passed 64 KiB, and by `Reader::poll`, with the bytes that are about
  /// to be allocated. It stops the reading by throwing what is no `std::exception`, and the input then ends.
  void set_poll(std::function<void(std::size_t bytes_wanted)> poll);

 private:
  class Splitter;
  explicit InstanceInput(std::unique_ptr<Splitter> splitter);

  std::unique_ptr<Splitter> splitter_;
};

}  // namespace wend::detail
