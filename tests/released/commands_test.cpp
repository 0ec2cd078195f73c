// The released puzzles and commands give what they gave. README.md describes the transcript.

#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <optional>
#include <sstream>

#include "support/workshop.hpp"

using namespace wend::test;

namespace {

const std::string frozen = WEND_SOURCE_DIR "/tests/released/frozen/";

std::vector<std::string> words_of(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> std::quoted(word, '\'');) words.push_back(word);
  return words;
}

bool has_member(const Json& object, const std::string& path) {
  const std::size_t dot = path.find('.');
  if (!object.has(path.substr(0, dot))) return false;
  if (dot == std::string::npos) return true;
  const Json inner = object[path.substr(0, dot)];
  return has_member(inner.text().starts_with('[') ? inner.items().at(0) : inner, path.substr(dot + 1));
}

/// Holds one command's result against the lines that follow it.
class Promises {
 public:
  explicit Promises(Finished finished) : finished_(std::move(finished)) {}

  void hold(const std::string& kind, const std::string& rest) {
    INFO(finished_.out, finished_.err);
    if (kind == "exit") {
      CHECK(finished_.status == std::stoi(rest));
    } else if (kind == "prints") {
      CHECK(finished_.out == rest + '\n');
    } else if (kind == "is") {
      const std::size_t space = rest.find(' ');
      CHECK(line_.value()[rest.substr(0, space)].text() == rest.substr(space + 1));
    } else {
      if (kind == "first") line_ = finished_.json().at(0);
      if (kind == "last") line_ = finished_.json().at(finished_.lines().size() - 1);
      for (const std::string& word : words_of(rest)) CHECK_MESSAGE(has(kind, word), word, " is missing");
    }
  }

 private:
  bool has(const std::string& kind, const std::string& word) const {
    if (kind == "mentions") return contains(finished_.out, word);
    if (kind == "columns") return contains(',' + finished_.lines().at(0) + ',', ',' + word + ',');
    return (kind == "first" || kind == "last") && has_member(line_.value(), word);
  }

  Finished finished_;
  std::optional<Json> line_;
};

void hold_promises(const std::string& folder) {
  const Workshop shop;
  for (const auto& file : std::filesystem::directory_iterator(folder))
    if (file.is_regular_file()) shop.write(file.path().filename(), read_file(file.path()));
  std::istringstream transcript(read_file(folder + "commands.txt"));
  std::optional<Promises> promises;
  std::string command;
  for (std::string kind, rest; transcript >> kind && std::getline(transcript >> std::ws, rest);) {
    if (kind == "$") {
      command = rest;
      promises.emplace(shop.wend(words_of(command)));
    } else {
      INFO("wend ", command);
      promises.value().hold(kind, rest);
    }
  }
  CHECK(command == "new --help");
}

}  // namespace

TEST_CASE("each released command keeps its exit status, its answer and its members") {
  hold_promises(frozen);
  hold_promises(frozen + "second/");
}
