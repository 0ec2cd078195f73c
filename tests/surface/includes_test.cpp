// The direction of dependence: plugins -> problems -> framework, and the layers within the framework.

#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "support/process.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

const fs::path root = WEND_SOURCE_DIR;

/// Each may include those before it.
const std::vector<std::string> layers{"runtime", "rules",  "encoding",  "store",    "space", "search",
                                      "walk",    "run",    "table",     "strategy", "solve", "inspect",
                                      "text",    "plugin", "benchmark", "cli"};

/// The parts that may include less than their place allows, or have no place.
const std::map<std::string, std::set<std::string>> confined{
    {"text", {"runtime"}},
    {"mpi", {"store", "runtime"}},
    {"graph", {"encoding", "rules", "runtime"}},
};

bool may_include(const std::string& part, const std::string& other) {
  if (part == other) return true;
  if (confined.contains(part)) return confined.at(part).contains(other);
  const auto place = std::ranges::find(layers, part);
  return place != layers.end() && std::ranges::find(layers, other) < place;
}

/// The part that each public header opens to users.
// clang-format off
const std::map<std::string, std::string> public_headers{
    {"benchmark.hpp", "benchmark"},
    {"boost_graph.hpp", "graph"},
    {"check.hpp", "inspect"},
    {"lanes.hpp", "strategy"},
    {"plugin.hpp", "plugin"},
    {"problem.hpp", "encoding"},
    {"reader.hpp", "text"},
    {"search.hpp", "solve"},
    {"smaller_puzzles.hpp", "space"},
    {"table.hpp", "solve"},
    {"strategy.hpp", "plugin"},
};
// clang-format on

std::vector<fs::path> sources_under(const char* folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(root / folder))
    if (entry.path().extension() == ".hpp" || entry.path().extension() == ".cpp") files.push_back(entry.path());
  REQUIRE(!files.empty());
  return files;
}

/// The files of this project that `file` includes.
std::vector<fs::path> included_by(const fs::path& file) {
  std::vector<fs::path> found;
  std::istringstream lines(read_file(file));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include ")) continue;
    const std::size_t first = line.find_first_of("<\"") + 1;
    const std::string name = line.substr(first, line.find_first_of(">\"", first) - first);
    for (const fs::path& base : {file.parent_path(), root / "framework/include", root / "framework/src", root})
      if (fs::is_regular_file(base / name)) {
        found.push_back((base / name).lexically_normal());
        break;
      }
  }
  return found;
}

std::string part_of(const fs::path& file) {
  const fs::path relative = file.lexically_relative(root);
  const std::vector<std::string> steps(relative.begin(), relative.end());
  if (steps[0] != "framework") return steps[0];
  if (steps[1] != "include" && steps[1] != "src") return steps[1];
  const std::string& name = steps.at(steps[1] == "include" ? 3 : 2);
  return public_headers.contains(name) ? public_headers.at(name) : name;
}

/// The words of a text, whether they are joined as in `n-queens`, `n_queens` or `NQueens`, each between spaces.
std::string words_of(const std::string& text) {
  std::string words = " ";
  for (const unsigned char c : text) {
    const bool begins_word = std::isalpha(c) == 0 || std::isupper(c) != 0;
    if (begins_word && words.back() != ' ') words += ' ';
    if (std::isalpha(c) != 0)
      words += static_cast<char>(std::tolower(c));
    else if (c != '-' && c != '_')
      words += "| ";
  }
  return words.back() == ' ' ? words : words + ' ';
}

/// The help shows commands that work as they are typed.
std::string without_commands(const std::string& source) {
  std::string rest;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);)
    if (!contains(line, "\"  wend ")) rest += line + '\n';
  return rest;
}

/// The first group of each match of `pattern` at the start of a line. The formatter puts only what is at namespace
/// scope there. Unnamed namespaces are left out.
std::set<std::string> outer_names(const std::string& text, const std::regex& pattern) {
  std::set<std::string> names;
  std::istringstream lines(text);
  bool is_private = false;
  for (std::string line; std::getline(lines, line);) {
    if (line == "namespace {" || line == "}  // namespace") is_private = line == "namespace {";
    if (is_private || line.empty() || (std::isalpha(line[0]) == 0 && line[0] != '[')) continue;
    if (std::smatch match; std::regex_search(line, match, pattern)) names.insert(match[match[1].matched ? 1 : 2]);
  }
  return names;
}

/// The functions, variables and classes that a header declares, and those that a source defines or defines a member of.
std::set<std::string> declared_by(const std::string& header) {
  static const std::regex pattern(
      R"(^(?:(?:class|struct) (\w+) [^;]*$|(?!inline|constexpr|using|struct alignas|class alignas)[^(=]* (\w+)(?:\(|;$)))");
  static const std::regex forward(R"(^(?:class|struct) \w+;$)", std::regex::multiline);
  return outer_names(std::regex_replace(header, forward, ""), pattern);
}
std::set<std::string> defined_by(const std::string& source) {
  static const std::regex pattern(R"(^(?:[^(=]* )?(?:(\w+)(?:<\w+>)?::~?\w+\(|(\w+)(?:\(| =|;$)))");
  return outer_names(source, pattern);
}

}  // namespace

TEST_CASE("the framework's includes point only down its layers") {
  for (const fs::path& file : sources_under("framework")) {
    const std::string part = part_of(file);
    INFO(file.string());
    for (const fs::path& included : included_by(file)) {
      INFO("includes ", included.string());
      CHECK(may_include(part, part_of(included)));
    }
  }
}

TEST_CASE("declarations and definitions are found by their place on the line") {
  using Names = std::set<std::string>;
  CHECK(declared_by("class Late;\nstruct Low {\n  void member();\n};\nint free(int);\nextern const int value;\n"
                    "inline int here() { return 0; }\n") == Names{"Low", "free", "value"});
  CHECK(defined_by("namespace {\nint hidden() {}\n}  // namespace\nLow::Low() {}\nstd::string Other::member() {\n"
                   "  call();\n}\nint free(int) {}\nconst int value = 1;\n") == Names{"Low", "Other", "free", "value"});
}

TEST_CASE("what a layer declares is not defined in one above it") {
  std::map<std::string, std::set<std::string>> declaring_parts;
  for (const fs::path& file : sources_under("framework"))
    if (file.extension() == ".hpp")
      for (const std::string& name : declared_by(read_file(file))) declaring_parts[name].insert(part_of(file));
  for (const fs::path& file : sources_under("framework/src")) {
    if (file.extension() != ".cpp") continue;
    for (const std::string& name : defined_by(read_file(file))) {
      INFO(file.string(), " defines ", name);
      // One name may stand for different things in two layers.
      const std::set<std::string>& parts = declaring_parts[name];
      CHECK((parts.empty() || parts.contains(part_of(file))));
    }
  }
}

TEST_CASE("no header outside graph/ brings in Boost.Graph") {
  for (const fs::path& file : sources_under("framework/include")) {
    INFO(file.string());
    CHECK((part_of(file) == "graph" || !contains(read_file(file), "<boost/graph/")));
  }
}

TEST_CASE("rules include no plugin and nothing that reads input") {
  for (const fs::path& file : sources_under("problems")) {
    for (const fs::path& included : included_by(file)) {
      INFO(file.string(), " includes ", included.string());
      const std::set<std::string> allowed{"problems", "runtime", "rules", "encoding", "strategy", "solve"};
      CHECK((allowed.contains(part_of(included)) || included.filename() == "smaller_puzzles.hpp"));
    }
  }
}

TEST_CASE("plugins include only rules, each other's headers and the framework's") {
  for (const fs::path& file : sources_under("plugins")) {
    for (const fs::path& included : included_by(file)) {
      INFO(file.string(), " includes ", included.string());
      CHECK((part_of(included) == "problems" || part_of(included) == "plugins" ||
             contains(included.string(), "framework/include/")));
    }
  }
}

TEST_CASE("the framework names no puzzle") {
  std::vector<std::string> puzzles;
  for (const fs::path& file : sources_under("plugins"))
    if (file.extension() == ".cpp") puzzles.push_back(words_of(file.stem()));
  // In DOT this is a keyword.
  std::erase(puzzles, " digraph ");
  for (const fs::path& file : sources_under("framework")) {
    const std::string text = words_of(without_commands(read_file(file)));
    for (const std::string& puzzle : puzzles) {
      INFO(file.string(), " names ", puzzle);
      CHECK(!contains(text, puzzle));
    }
  }
}

TEST_CASE("no shipped plugin, problem or example includes a private header or names wend::detail") {
  const fs::path public_folder = root / "framework/include/wend";
  for (const char* folder : {"plugins", "problems", "docs/examples"}) {
    for (const fs::path& file : sources_under(folder)) {
      INFO(file.string());
      const std::string text = read_file(file);
      for (const char* name : {"detail::", "::detail", "namespace detail", "WEND_DETAIL"}) CHECK(!contains(text, name));
      for (const fs::path& included : included_by(file)) {
        INFO("includes ", included.string());
        const bool is_framework = included.string().starts_with((root / "framework").string());
        CHECK((!is_framework || included.parent_path() == public_folder));
      }
    }
  }
}
