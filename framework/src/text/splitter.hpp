#pragma once

#include <wend/text/instance_input.hpp>

#include "reading.hpp"

namespace wend::detail {

/// Decides where each instance begins: after titles and empty lines, and after a bad instance.
class InstanceInput::Splitter {
 public:
  using Read = FunctionRef<void(Reader&)>;

  Splitter(std::unique_ptr<Source> source, std::string path, Options options, Note note);

  bool next(Read read);
  bool buffered() const;
  std::string last_text() const;
  std::string_view last_lines() const { return start_.line == 0 ? "" : source_->view(start_.begin, end_.end); }
  std::string last_files() { return series_.files->digest(); }
  Options last_options() const;
  bool keeps_state() const { return !series_.kept.empty(); }
  std::chrono::steady_clock::time_point last_waited() const { return source_->last_waited(); }
  void forget_last();
  void set_encoding(std::string name) { source_->set_encoding(std::move(name)); }
  void set_other_inputs(std::vector<std::string> paths) { series_.other_inputs = std::move(paths); }
  std::string cause_if_none() const { return source_->name() + ": " + cause_if_none_; }
  void set_poll(Poll poll) { source_->on_poll = std::move(poll); }

  /// The command-line argument, if that is the input. It may be a file's name, mistyped.
  std::string argument;

 private:
  /// What came of one call to `read`.
  struct Attempt {
    enum class Result { read, skipped, title, bad } result = Result::read;
    std::string error;
    Cursor end;
    bool ran_on = false, another_instance = false;
    bool is_comment = false;  // of a title
    Header header;            // that a title may be
    std::size_t comment_line = 0;
    std::vector<std::string> notes;
  };
  /// Lines that are titles if data follows them.
  struct Titles {
    std::string error;  // of the first that is no comment
    Cursor after_error;
    std::vector<std::string> notes;
  };

  bool find_instance(Read read);
  bool find_in_same_text(Read read);
  Attempt attempt(Read read, Cursor from, bool confined);
  void judge_as_title(const Reading& reading, Cursor from, bool at_fault, Attempt& result) const;
  bool hold_as_title(const Attempt& line, Titles& titles);
  void recover(Read read, Attempt& bad);
  void require_announced_count(bool at_end);
  void say(const std::vector<std::string>& notes) const;

  std::unique_ptr<Source> source_;
  Scanner scanner_;
  Series series_;
  Note note_;
  Cursor start_, end_;                 // of the instance last read
  std::optional<Cursor> same_text_;    // where the text begins, while it holds further instances
  std::size_t no_titles_through_ = 0;  // lines up to this one are known to have no data after them
  std::size_t last_one_line_instance_ = 0;
  std::string cause_if_none_ = "there is no instance in the input";
  std::size_t empty_rows_ = 0;  // of a spreadsheet, just above the line that is tried
  bool gave_result_ = false, ended_ = false, noted_comment_ = false;
};

}  // namespace wend::detail
