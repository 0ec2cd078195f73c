#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include "compiler.hpp"
#include "tokens.hpp"

namespace wend::cli {
namespace {

constexpr std::size_t most_errors = 3, most_raw_lines = 20, longest_message = 400;
constexpr std::size_t absent = std::string::npos;

/// A line of the compiler's that reads `file:line:column: text`.
struct Remark {
  std::string file;
  std::size_t line = 0, column = 0;
  std::string text{};

  bool is_error() const { return text.starts_with("error: ") || text.starts_with("fatal error: "); }
  /// g++ lists the calls that led to an error before it, and clang after it; both begin with the innermost.
  bool leads_to_next() const { return text.starts_with("required ") || text.starts_with("in 'constexpr' expansion"); }
  bool leads_to_last() const { return text.starts_with("note: in ") || text.starts_with("note: while "); }
};

std::vector<std::string> lines_of(std::istream&& stream) {
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::optional<Remark> parse_remark(const std::string& line) {
  if (line.starts_with(' ') || line.starts_with("In file included")) return std::nullopt;
  for (std::size_t colon = line.find(':'); colon != absent; colon = line.find(':', colon + 1)) {
    Remark remark{line.substr(0, colon)};
    std::istringstream rest(line.substr(colon + 1));
    if (rest >> remark.line && rest.get() == ':' && rest >> remark.column && rest.get() == ':' &&
        std::getline(rest >> std::ws, remark.text))
      return remark;
  }
  return std::nullopt;
}

/// The sentence of one of wend's own assertions, or nothing.
std::string plain_sentence(const std::string& text) {
  const std::size_t mark = text.find("wend: ");
  if (mark != absent && text.find("static assertion failed") != absent) return text.substr(mark + 6);
  if (text.find("no match") != absent && text.find("call to") != absent && text.find("SuccessorEmit<") != absent)
    return "in `successors`, call `emit(move, next)` or `emit(move, next, cost)`, where `next` is a `State`";
  return {};
}

/// Whether `line` declares `name`: there it follows a type, and a call follows an operator or `return`.
bool declares(const std::string& line, const std::string& name) {
  const std::string code = line.substr(0, line.find("//"));
  for (std::size_t at = code.find(name); at != absent; at = code.find(name, at + 1)) {
    const std::size_t after = code.find_first_not_of(' ', at + name.size());
    if (at < 2 || code[at - 1] != ' ' || after == absent || (code[after] != '(' && code[after] != '=')) continue;
    const std::string before = code.substr(0, at - 1);
    const bool ends_type = std::isalnum(static_cast<unsigned char>(before.back())) != 0 ||
                           (before.find_last_of(">&") == before.size() - 1 && before.find('(') == absent);
    if (ends_type && !before.ends_with("return") && !before.ends_with("else")) return true;
  }
  return false;
}

/// An assertion about a hook is raised at WEND_PLUGIN, so the hook's own line has to be looked for.
void move_to_hook(Remark& place, const std::string& sentence) {
  if (!sentence.starts_with('`')) return;
  const std::string name = sentence.substr(1, sentence.find('`', 1) - 1);
  const auto lines = lines_of(std::ifstream(place.file));
  const auto found = std::ranges::find_if(lines, [&](const std::string& line) {
    return declares(line, name) || line.find("struct " + name + " ") != absent;
  });
  if (found != lines.end()) place.line = static_cast<std::size_t>(found - lines.begin()) + 1;
}

/// Where an error that names none of the author's lines began.
Remark registration_in(const std::string& source) {
  const auto lines = lines_of(std::ifstream(source));
  const auto found =
      std::ranges::find_if(lines, [](const std::string& line) { return line.starts_with("WEND_PLUGIN"); });
  return {source, found == lines.end() ? 1 : static_cast<std::size_t>(found - lines.begin()) + 1};
}

std::string show(const Remark& place, std::string message) {
  if (message.size() > longest_message) message.replace(longest_message, absent, "...");
  const auto lines = lines_of(std::ifstream(place.file));
  const std::string column = place.column != 0 ? fmt::format(":{}", place.column) : "";
  std::string text = fmt::format("{}:{}{}: {}", place.file, place.line, column, message);
  if (place.line - 1 < lines.size()) text += fmt::format("\n{:5} | {}", place.line, lines[place.line - 1]);
  return text;
}

/// An error, and the innermost of the author's lines that led to it.
struct Fault {
  Remark error;
  std::optional<Remark> own;
};

std::vector<Fault> faults_in(const std::vector<std::string>& said, const auto& is_own) {
  std::vector<Fault> faults;
  std::optional<Remark> caller;
  for (const std::string& line : said) {
    // g++ gives the calls once for all the errors of a function.
    if (line.find(": In ") != absent || line.ends_with(": At global scope:")) caller.reset();
    const std::optional<Remark> remark = parse_remark(line);
    if (!remark) continue;
    if (remark->is_error())
      faults.push_back({*remark, is_own(*remark) ? remark : caller});
    else if (is_own(*remark) && remark->leads_to_next() && !caller)
      caller = remark;
    else if (is_own(*remark) && remark->leads_to_last() && !faults.empty() && !faults.back().own)
      faults.back().own = remark;
  }
  return faults;
}

/// The test of whether a remark is about one of the author's lines.
auto is_authors(const std::string& source, const std::string& headers) {
  return [&](const Remark& remark) {
    const bool is_system = remark.file.starts_with("/usr/include/") || remark.file.starts_with("/usr/lib/") ||
                           remark.file.find("/include/c++/") != absent || remark.file.starts_with('<');
    return remark.file == source || !(is_system || remark.file.starts_with(headers + "/wend/"));
  };
}

}  // namespace

bool may_need_optimiser(const std::string& said) {
  const auto has_any = [](const std::string& text, std::initializer_list<const char*> phrases) {
    return std::ranges::any_of(phrases, [&](const char* phrase) { return text.find(phrase) != absent; });
  };
  if (has_any(said, {"ld returned", "linker command failed", "Assembler messages"})) return true;
  // No code is made after an error in the text, so the first error tells which kind they are.
  for (const std::string& line : lines_of(std::istringstream(said))) {
    const std::optional<Remark> remark = parse_remark(line);
    if (!remark || !remark->is_error()) continue;
    return plain_sentence(remark->text).empty() &&
           has_any(remark->text,
                   {"immediate", "argument must be", "selector must be", "must be a constant", "incorrect ", "'asm'",
                    "inline asm", "inlining failed", "declared with attribute", "'error' attribute"});
  }
  return false;
}

std::string explain_compile_errors(const std::string& said, const std::string& source, const std::string& headers,
                                   const std::string& log) {
  const auto is_own = is_authors(source, headers);
  const auto lines = lines_of(std::istringstream(said));
  const std::vector<Fault> faults = faults_in(lines, is_own);
  if (faults.empty()) {
    std::string text = source + " could not be built:";
    for (std::size_t i = 0; i < std::min(lines.size(), most_raw_lines); ++i) text += "\n" + lines[i];
    return text;
  }
  // A misspelt hook is the cause of whatever else is said about the hooks.
  for (const auto& [error, own] : faults)
    if (const std::string sentence = plain_sentence(error.text); sentence.starts_with(misspelt_hook_opening))
      return show({error.file, error.line}, sentence);
  // What follows a wrong hook, or a mistake in plain C++, is mostly its echo; so only the first kind is shown.
  const bool is_plain = !plain_sentence(faults[0].error.text).empty();
  std::vector<std::string> shown;
  for (const auto& [error, own] : faults) {
    const std::string sentence = plain_sentence(error.text);
    if (sentence.empty() == is_plain || (!shown.empty() && !is_plain && !is_own(error))) continue;
    Remark place = own ? *own : registration_in(source);
    if (is_plain) {
      place.column = 0;
      move_to_hook(place, sentence);
    }
    const std::string text = show(place, is_plain ? sentence : error.text);
    if (shown.size() < most_errors && std::ranges::count(shown, text) == 0) shown.push_back(text);
  }
  std::string text;
  for (const std::string& one : shown) text += (text.empty() ? "" : "\n") + one;
  return is_plain || log.empty() ? text : text + "\nall that the compiler said is in " + log;
}

}  // namespace wend::cli
