#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include <wend/runtime/error.hpp>
#include <wend/runtime/function_ref.hpp>
#include <wend/runtime/widest.hpp>
#include <wend/text/pieces.hpp>

namespace wend {

/// Input that cannot be read. `what()` is "file:line:column: cause", or "file: cause" for a file as a whole.
class InputError : public Error {
 public:
  using Error::Error;
};

class Reader;

namespace detail {
struct Reading;

/// Some of the `row_size` integers of one row.
struct IntegerBatch {
  std::size_t row, row_size, size;
  const std::int64_t* values;
  std::size_t line;
  const std::size_t* columns;
};

struct IntegerSink {
  std::int64_t low, high;
  FunctionRef<void(const IntegerBatch&)> take;
};

/// `Reader::numbers` of any size and label, without the memory that their places take.
template <class N>
std::vector<N> unplaced_numbers(Reader& in);

/// `T` if the caller named one, else a type that holds both bounds.
template <class T, class Low, class High>
using NumberType = std::conditional_t<std::is_void_v<T>, std::common_type_t<Low, High>, T>;
}  // namespace detail

/// What a puzzle's `static P read(wend::Reader&)` takes one instance from.
///
/// Encodings, line ends, curly quotes, code fences, `Input:` and `Output:` are dealt with before `read` sees
/// the text; titles and trailing junk around it. Whatever fails throws InputError. `read` may be called more
/// than once on the same text, so it should change nothing outside its result but a cache.
class Reader {
 public:
  explicit Reader(detail::Reading& reading) : reading_(reading) {}
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // Values. Each may be labelled `name =`, and labelled ones may come in any order; an empty name takes any label.
  // Spaces, commas, semicolons and paired quotes separate values. They run on over line ends, but not an empty line.

  /// A number from `low` to `high`, of their type unless `T` is given.
  template <class T = void, class Low, class High>
  auto number(std::string_view name, Low low, High high) {
    return number<T>(token(name), name, low, high);
  }

  /// A word, or the text between quotes.
  std::string word(std::string_view name);

  /// A list in brackets, or else the rest of the line.
  std::vector<Word> words(std::string_view name);

  /// The same, as numbers from `low` to `high`.
  template <class T = void, class Low, class High>
  auto numbers(std::string_view name, Low low, High high) {
    using N = detail::NumberType<T, Low, High>;
    return list<N>(name, static_cast<detail::Widest<N>>(low), static_cast<detail::Widest<N>>(high), true);
  }

  /// Every integer in a line of prose, such as `Valve 3 is at x=-2, y=15`. There must be one.
  template <class T = std::int64_t>
  List<T> integers(std::type_identity_t<T> low = std::numeric_limits<T>::lowest(),
                   std::type_identity_t<T> high = std::numeric_limits<T>::max()) {
    static_assert(std::is_integral_v<T>, "wend: Reader::integers gives integers");
    return numbers<T>(integer_words(), "each number", low, high);
  }

  /// Nested lists, or else a row a line: `lines` of them, or if that is 0 all up to an empty line.
  /// A flat list is one row. Rows may differ in length, and none is empty.
  std::vector<std::vector<Word>> word_rows(std::string_view name, std::size_t lines = 0);

  /// The same, as numbers from `low` to `high`. Rows of different lengths are an error.
  template <class T = void, class Low, class High>
  auto rows(std::string_view name, Low low, High high, std::size_t lines = 0) {
    using N = detail::NumberType<T, Low, High>;
    return table<N>(name, static_cast<detail::Widest<N>>(low), static_cast<detail::Widest<N>>(high), lines);
  }

  /// Fails unless all rows have the same length.
  void require_rectangle(const std::vector<std::vector<Word>>& table) const;

  /// A rectangle of characters from `alphabet`: rows on lines, quoted or in lists; `height` of them unless that is 0.
  /// If the alphabet has a space, short rows are filled with spaces.
  Grid grid(std::string_view name, std::string_view alphabet, std::size_t height = 0);

  /// Whether another value stands on the current line.
  bool more();

  /// Lets `#` and `//` begin a comment among words too, as they do among numbers.
  void allow_comments();

  // Raw lines, for formats with rules of their own.

  /// The rest of the current line if anything is left of it, else the next, empty or not; nothing at the end.
  std::optional<Line> line();

  /// All that is left of the input, as one instance. Each line ends with '\n'.
  std::string whole_text();

  /// What `line()` would give after `ahead` other calls. Nothing is consumed.
  std::optional<Line> peek_line(std::size_t ahead = 0);

  /// Whether `peek_line(ahead)` has a line without waiting for a person or a program to write it.
  bool line_waiting(std::size_t ahead = 0);

  /// How many lines of nothing but commas or semicolons were passed over just above this instance.
  std::size_t empty_rows_above() const;

  /// The number from `low` to `high` that a word spells.
  template <class T = void, class Low, class High>
  auto number(const Word& word, std::string_view name, Low low, High high) const {
    using N = detail::NumberType<T, Low, High>;
    static_assert(std::is_arithmetic_v<N>, "wend: the bounds of Reader::number must be numbers");
    using Wide = detail::Widest<N>;
    return static_cast<N>(parse(word, name, static_cast<Wide>(low), static_cast<Wide>(high)));
  }

  // Errors and remarks.

  /// Where the value or line last read begins.
  Place place() const;

  /// Rejects the instance. A first line that fails, reads like prose and has data after it is skipped as a title.
  [[noreturn]] void fail(Place place, std::string_view cause) const;

  /// Says that what was read so far is surely data, never a title. Reading a number as a value does the same.
  void commit();

  /// A remark for standard error, shown if the instance is accepted.
  void note(std::string_view text);

  /// Lets Ctrl-C and the limits stop a `read` that works for long, or is about to take `bytes_wanted` of memory.
  /// Call it every millisecond or so. Reading a large text does the same by itself.
  void poll(std::size_t bytes_wanted = 0) const;

  // The input as a whole.

  /// The value of `--option key=value`; empty for a bare `--option key`.
  std::optional<std::string> option(std::string_view key) const;

  /// Whether `--option key` was given, with no value or one such as `yes` or `1`.
  bool flag(std::string_view key);

  /// Makes stored data know this instance as if the option had this value, or with none were not given. So an option
  /// that restores an earlier default can open what was stored under that.
  void record_option(const std::string& key, const std::optional<std::string>& value);

  /// How many instances came before this one, bad and skipped ones included.
  std::size_t index() const;

  /// Says that the value just read is the number of instances from here on; any other number is an error.
  void expect_instances(std::size_t count);

  /// Says that the whole input is one instance, so that nothing is read after an error.
  void expect_one_instance();

  /// Says that the text read so far holds a further instance, as a document that is parsed whole may. The next call of
  /// `read` then finds `is_same_text()`, and should take its instance from what was `kept`.
  void expect_another_instance();
  bool is_same_text() const;

  /// Passes over what was read, with no result. If the whole input gives none, the error is `cause_if_none`.
  [[noreturn]] void skip(std::string_view cause_if_none = {});

  /// The same for an input that only serves the others, as a file of shared rules does. It is then no error that it
  /// gives no instance, unless none of them does.
  [[noreturn]] void leave_to_others(std::string_view cause_if_none);

  /// The paths of the command's other inputs.
  const std::vector<std::string>& other_inputs() const;

  /// One `T` that lasts from instance to instance of this input, made by `T{}` on first use.
  template <class T>
  T& kept() {
    std::shared_ptr<void>& slot = kept_slot(typeid(T).name());
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

  /// The input file's path; empty for standard input or an argument.
  const std::string& path() const;

  /// The path that `file` has if it is relative to the input file's folder.
  std::string beside(std::string_view file) const;

  /// Gives `read` a Reader of another file, decoded in the same way. False if there is no such file.
  /// Stored data of this instance and of later ones is tied to what the file holds.
  bool open(const std::string& file, detail::FunctionRef<void(Reader&)> read);

  /// As `open`, for a file that is only looked into, and ties nothing to it.
  bool peek(const std::string& file, detail::FunctionRef<void(Reader&)> read);

  /// As `open` for a text, such as an option's value, which `read` must use up. Errors call it `name`.
  void open_text(const std::string& name, const std::string& text, detail::FunctionRef<void(Reader&)> read);

  /// Ties stored data in the same way to a file that is read by other means. False if there is no such file.
  bool depends_on(const std::string& file);

 private:
  friend class TableReader;
  template <class N>
  friend std::vector<N> detail::unplaced_numbers(Reader& in);

  template <class N>
  List<N> list(std::string_view name, detail::Widest<N> low, detail::Widest<N> high, bool with_places);
  template <class N>
  std::vector<List<N>> table(std::string_view name, detail::Widest<N> low, detail::Widest<N> high, std::size_t lines);

  template <class N, class Bound>
  static std::int64_t plain_bound(Bound bound) {
    constexpr std::uint64_t most = std::numeric_limits<std::int64_t>::max();
    if (std::is_unsigned_v<N> && static_cast<std::uint64_t>(bound) > most) return most;
    return static_cast<std::int64_t>(bound);
  }

  template <class N>
  static void append(List<N>& to, const detail::IntegerBatch& batch, bool with_places) {
    to.reserve(batch.row_size);
    for (std::size_t i = 0; i < batch.size; ++i) to.push_back(static_cast<N>(batch.values[i]));
    if (!with_places) return;
    to.places.reserve(batch.row_size);
    for (std::size_t i = 0; i < batch.size; ++i) to.places.push_back({batch.line, batch.columns[i]});
  }

  template <class T, class Low, class High>
  auto numbers(const std::vector<Word>& row, std::string_view name, Low low, High high) const {
    List<detail::NumberType<T, Low, High>> result;
    for (const Word& item : row) {
      result.push_back(number<T>(item, name, low, high));
      result.places.push_back(item.place);
    }
    return result;
  }

  void begin_numbers(std::string_view name);
  bool take_plain_list(const detail::IntegerSink& sink);
  bool take_plain_rows(const detail::IntegerSink& sink, std::size_t lines);
  std::vector<Word> take_words();
  std::vector<std::vector<Word>> take_word_rows(std::size_t lines);
  std::vector<Word> integer_words();
  Word token(std::string_view name);
  std::int64_t parse(const Word& word, std::string_view name, std::int64_t low, std::int64_t high) const;
  std::uint64_t parse(const Word& word, std::string_view name, std::uint64_t low, std::uint64_t high) const;
  double parse(const Word& word, std::string_view name, double low, double high) const;
  std::shared_ptr<void>& kept_slot(const char* type);

  detail::Reading& reading_;
};

template <class N>
List<N> Reader::list(std::string_view name, detail::Widest<N> low, detail::Widest<N> high, bool with_places) {
  begin_numbers(name);
  if constexpr (std::is_integral_v<N>) {
    List<N> plain;
    const auto take = [&](const detail::IntegerBatch& batch) { append(plain, batch, with_places); };
    if (take_plain_list({plain_bound<N>(low), plain_bound<N>(high), take})) return plain;
  }
  return numbers<N>(take_words(), name, low, high);
}

template <class N>
std::vector<List<N>> Reader::table(std::string_view name, detail::Widest<N> low, detail::Widest<N> high,
                                   std::size_t lines) {
  std::vector<List<N>> result;
  begin_numbers(name);
  if constexpr (std::is_integral_v<N>) {
    const auto take = [&](const detail::IntegerBatch& batch) {
      result.resize(batch.row + 1);
      append(result.back(), batch, true);
    };
    if (take_plain_rows({plain_bound<N>(low), plain_bound<N>(high), take}, lines)) return result;
    result.clear();
  }
  const auto written = take_word_rows(lines);
  for (const auto& row : written) result.push_back(numbers<N>(row, name, low, high));
  require_rectangle(written);
  return result;
}

// The usual kinds are compiled once.
extern template List<int> Reader::list<int>(std::string_view, std::int64_t, std::int64_t, bool);
extern template List<std::int64_t> Reader::list<std::int64_t>(std::string_view, std::int64_t, std::int64_t, bool);
extern template std::vector<List<int>> Reader::table<int>(std::string_view, std::int64_t, std::int64_t, std::size_t);

template <class N>
std::vector<N> detail::unplaced_numbers(Reader& in) {
  List<N> numbers = in.list<N>("", std::numeric_limits<N>::lowest(), std::numeric_limits<N>::max(), false);
  return std::move(static_cast<std::vector<N>&>(numbers));
}

}  // namespace wend
