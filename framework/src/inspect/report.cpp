#include "wend/inspect/report.hpp"

#include <algorithm>

namespace wend {
namespace {

std::string joined(const std::vector<std::string>& items, const char* separator) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
  return text;
}

/// A labelled line, or for a picture several that align.
std::string row(const char* label, std::string content) {
  while (content.ends_with('\n')) content.pop_back();
  std::string text = std::string("  ") + label + ": ";
  const std::string margin(text.size(), ' ');
  for (const char letter : content) text.append(1, letter).append(letter == '\n' ? margin : "");
  return text + '\n';
}

std::string counted(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

std::size_t CheckReport::failures() const {
  return static_cast<std::size_t>(std::ranges::count(findings, true, &Finding::is_failure));
}

std::string CheckReport::text() const {
  std::string text;
  for (const Finding& finding : findings) {
    text += (finding.is_failure ? "failure (" : "note (") + finding.kind + "): " + finding.message + '\n';
    if (!finding.start.empty()) text += row("start", finding.start);
    text += row("moves", finding.moves.empty() ? "(none: this is the start)" : joined(finding.moves, " "));
    text += row("state", finding.state);
  }
  if (!checked.empty()) text += "checked: " + joined(checked, ", ") + '\n';
  for (const std::string& reason : unfinished) text += "unfinished: " + reason + '\n';
  return text + (passed() ? "passed" : "failed") + " on " + (whole_space ? "the whole space" : "a sample") + ": " +
         counted(states, "state") + ", " + counted(moves, "move") + ", " + counted(failures(), "failure") + '\n';
}

}  // namespace wend
