#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <vector>

#include <wend/runtime/error.hpp>
#include <wend/runtime/function_ref.hpp>
#include <wend/text/pieces.hpp>

namespace wend {

/// Input that cannot be read. `what()` is "file:line:column: cause", or "file: cause" for a file as a whole.
class InputError : public Error {
 public:
  using Error::Error;
};

namespace detail {
struct Reading;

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
  // Spaces, commas, semicolons and quotes separate values. They run on over line ends, but not over an empty line.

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
    return numbers<T>(words(name), name, low, high);
  }

  /// Nested lists, or else a row a line: `lines` of them, or if that is 0 all up to an empty line.
  /// A flat list is one row. Rows may differ in length, and none is empty.
  std::vector<std::vector<Word>> word_rows(std::string_view name, std::size_t lines = 0);

  /// The same, as numbers from `low` to `high`. Rows of different lengths are an error.
  template <class T = void, class Low, class High>
  auto rows(std::string_view name, Low low, High high, std::size_t lines = 0) {
    std::vector<List<detail::NumberType<T, Low, High>>> result;
    const auto table = word_rows(name, lines);
    for (const auto& row : table) result.push_back(numbers<T>(row, name, low, high));
    require_rectangle(table);
    return result;
  }

  /// Fails unless all rows have the same length.
  void require_rectangle(const std::vector<std::vector<Word>>& table) const;

  /// A rectangle of characters from `alphabet`: rows on lines, quoted or in lists; `height` of them unless that is 0.
  /// If the alphabet has a space, short rows are filled with spaces.
  Grid grid(std::string_view name, std::string_view alphabet, std::size_t height = 0);

  /// Whether another value stands on the current line.
  bool more();

  // Raw lines, for formats with rules of their own.

  /// The rest of the current line if anything is left of it, else the next, empty or not; nothing at the end.
  std::optional<Line> line();

  /// What `line()` would give after `ahead` other calls. Nothing is consumed.
  std::optional<Line> peek_line(std::size_t ahead = 0);

  /// Whether `peek_line(ahead)` has a line without waiting for a person or a program to write it.
  bool line_waiting(std::size_t ahead = 0);

  /// The number from `low` to `high` that a word spells.
  template <class T = void, class Low, class High>
  auto number(const Word& word, std::string_view name, Low low, High high) const {
    using N = detail::NumberType<T, Low, High>;
    static_assert(std::is_arithmetic_v<N>, "wend: the bounds of Reader::number must be numbers");
    using Wide = std::conditional_t<std::is_floating_point_v<N>, double,
                                    std::conditional_t<std::is_signed_v<N>, std::int64_t, std::uint64_t>>;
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

  // The input as a whole.

  /// The value of `--option key=value`.
  std::optional<std::string> option(std::string_view key) const;

  /// How many instances came before this one, bad and skipped ones included.
  std::size_t index() const;

  /// Says that the value just read is the number of instances from here on; any other number is an error.
  void expect_instances(std::size_t count);

  /// Says that the whole input is one instance, so that nothing is read after an error.
  void expect_one_instance();

  /// Passes over what was read, with no result. If the whole input gives none, the error is `cause_if_none`.
  [[noreturn]] void skip(std::string_view cause_if_none = {});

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
  bool open(const std::string& file, detail::FunctionRef<void(Reader&)> read);

 private:
  template <class T, class Low, class High>
  auto numbers(const std::vector<Word>& row, std::string_view name, Low low, High high) const {
    List<detail::NumberType<T, Low, High>> list;
    for (const Word& item : row) {
      list.push_back(number<T>(item, name, low, high));
      list.places.push_back(item.place);
    }
    return list;
  }

  Word token(std::string_view name);
  std::int64_t parse(const Word& word, std::string_view name, std::int64_t low, std::int64_t high) const;
  std::uint64_t parse(const Word& word, std::string_view name, std::uint64_t low, std::uint64_t high) const;
  double parse(const Word& word, std::string_view name, double low, double high) const;
  std::shared_ptr<void>& kept_slot(const char* type);

  detail::Reading& reading_;
};

}  // namespace wend
