// Several inputs, a file of results, and the summary that `wend report` makes of it.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>
#include <thread>

#include "support/workshop.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

constexpr auto unruly = WEND_SOURCE_DIR "/tests/cli/unruly.cpp";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

const Words boards{"boards/easy/a.txt", "boards/easy/b.txt", "boards/hard/c.txt"};
// Breadth-first search does not finish the last board within this.
const Words limits{"--encoding", "packed", "--heuristic", "manhattan", "--threads", "1", "--max-states", "100k"};

struct Study : Workshop {
  Study() {
    for (const char* const folder : {"/boards/easy", "/boards/hard"}) fs::create_directories(path() + folder);
    write(boards[0], "1 2 3 4 5 6 7 0 8\n4 1 3 7 2 6 0 5 8\n");
    write(boards[1], "1 2 3 4 5 6 7 0 8\n");
    write(boards[2], "8 6 7 2 5 4 3 0 1\n");
  }

  Finished compare(const std::string& strategies, const Words& more = {}, const Words& inputs = boards) const {
    return wend(Words{"compare", "sliding-tiles"} + inputs +
                Words{"--strategy", strategies, "--results", "runs.jsonl"} + limits + more);
  }
  Finished report(const Words& more = {}) const { return wend(Words{"report", "runs.jsonl"} + more); }
  std::string kept() const { return read_file(path() + "/runs.jsonl"); }
  std::vector<Json> runs() const { return Finished{0, kept(), "", 0}.json(); }
};

using CsvRow = std::map<std::string, std::string>;

/// By strategy. No cell may hold a comma.
std::map<std::string, CsvRow> csv_rows(const Finished& finished) {
  const Words lines = finished.lines();
  std::map<std::string, CsvRow> rows;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::istringstream names(lines[0]), cells(lines[i] + ',');
    CsvRow row;
    for (std::string name; std::getline(names, name, ',');) std::getline(cells, row[name], ',');
    rows[row["strategy"]] = row;
  }
  return rows;
}

}  // namespace

TEST_CASE("every command takes several files, and its results name theirs") {
  const Study study;
  CHECK(study.judge(Words{"solve", "sliding-tiles"} + boards) == "1\n6\n1\n31\n");
  CHECK(study.judge({"solve", "sliding-tiles", boards[1], "-", "--threads", "1", boards[2]}, "1 2 3 4 5 6 0 7 8") ==
        "1\n2\n31\n");
  study.write("x.txt", "[[1,2],[0,3]]\n");
  study.write("y.txt", "[[1,2],[0,3]]\n");
  for (const Words& command : std::vector<Words>{{"solve"},
                                                 {"count"},
                                                 {"explore"},
                                                 {"table"},
                                                 {"check"},
                                                 {"verify", "--moves", "3"},
                                                 {"encodings", "--encoding", "packed"},
                                                 {"compare", "--strategy", "idastar", "--heuristic", "manhattan"}}) {
    CAPTURE(command[0]);
    const Words both = command + Words{"sliding-tiles", "x.txt", "y.txt"};
    const std::vector<Json> results = study.wend(both + Words{"--format", "json"}).json();
    REQUIRE(results.size() == 2);
    CHECK(results[0]["file"].text() + results[1]["file"].text() == "x.txty.txt");
    CHECK(contains(study.wend(both).out, "y.txt, instance 1"));
  }
  CHECK(contains(study.wend({"graph", "sliding-tiles", "x.txt", "y.txt"}).out, "y.txt, instance 1"));
  CHECK(!study.wend({"solve", "sliding-tiles", "[[1,2],[0,3]]", "--format", "json"}).json().at(0).has("file"));
}

TEST_CASE("a bad file does not stop the rest, and a missing one stops all before any work") {
  const Study study;
  study.write("empty.txt", "");
  const Finished partly = study.wend({"solve", "sliding-tiles", "empty.txt", boards[1], "--format", "judge"});
  CHECK(partly.out == "invalid\n1\n");
  CHECK(contains(partly.err, "empty.txt"));
  CHECK(
      study.wend({"solve", "sliding-tiles", boards[1], "empty.txt", "--format", "json"}).json().at(1)["file"].text() ==
      "empty.txt");
  for (const char* const wrong : {"boards/easy/z.txt", "boards/easy"}) {
    const Finished refused = study.wend({"solve", "sliding-tiles", boards[0], wrong});
    CHECK(refused.status == 2);
    CHECK(refused.out.empty());
    CHECK(contains(refused.err, wrong));
  }
}

TEST_CASE("the same command again runs nothing, and a further strategy or file adds only its own runs") {
  const Study study;
  const Finished first = study.compare("astar,bfs", {"--format", "json"});
  const std::string kept = study.kept();
  REQUIRE(study.runs().size() == 8);
  for (const char* const member : {"puzzle", "file", "instance", "strategy", "status", "value", "moves", "stats",
                                   "search_seconds", "ratio", "default", "version"})
    CHECK((first.json()[0].has(member) && study.runs()[0].has(member)));
  const Finished again = study.compare("astar,bfs", {"--format", "json"});
  CHECK(again.out == first.out);
  CHECK(contains(again.err, "0 runs added, 8 done before"));
  CHECK(study.compare("astar,bfs", {"--format", "judge"}).out == "1\n6\n1\n31\n");
  CHECK(study.kept() == kept);

  study.compare("idastar,astar,bfs");
  CHECK(study.kept().starts_with(kept));
  CHECK(study.runs().size() == 12);
  // The same board as in two other files.
  study.write("d.txt", "1 2 3 4 5 6 7 0 8\n");
  study.compare("astar", {}, {"d.txt"});
  CHECK(study.runs().size() == 13);
}

TEST_CASE("runs are found again under another name for their file, or after it has moved") {
  const Study study;
  study.compare("astar");
  CHECK(contains(study.compare("astar", {}, {study.path() + "/./" + boards[0]}).err, "0 runs added"));
  fs::rename(study.path() + "/boards", study.path() + "/moved");
  CHECK(contains(study.compare("astar,idastar", {}, {"moved/easy/a.txt", "moved/easy/b.txt", "moved/hard/c.txt"}).err,
                 "4 runs added, 4 done before"));
  CHECK(csv_rows(study.report({"--format", "csv"}))["idastar"]["instances"] == "4");
}

TEST_CASE("files of results join on an input however it was named, and a folder that a row skipped is no failure") {
  const Study study;
  study.compare("astar");
  study.compare("idastar", {"--results", "more.jsonl"}, {"./" + boards[0], study.path() + '/' + boards[1]});
  for (const bool is_here : {true, false}) {
    if (!is_here) fs::remove_all(study.path() + "/boards");
    auto rows = csv_rows(study.report({"more.jsonl", "--format", "csv"}));
    CHECK(join({rows["idastar"]["instances"], rows["idastar"]["common"], rows["idastar"]["solved:easy"]}) == "4 3 3");
    CHECK(rows["idastar"]["solved:hard"].empty());
  }
  study.write("other.txt", "8 6 7 2 5 4 3 0 1\n");
  study.compare("astar", {"--results", "other.jsonl"}, {"other.txt"});
  CHECK(contains(study.report({"other.jsonl"}).out, "Counted again, as another input file has the same: 1 instance"));
}

TEST_CASE("after kill -9 only what is missing is run") {
  const Study study;
  study.write("slow.txt", "1 2 3 4 5 6 7 0 8\n14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15\n");
  const Words command{"compare", "sliding-tiles", "slow.txt", "--strategy", "idastar",   "--heuristic",
                      "none",    "--timeout",     "2s",       "--results",  "runs.jsonl"};
  study.write("runs.jsonl", "");
  Process process(study.command(command));
  while (study.kept().empty()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  process.signal(SIGKILL);
  process.wait();
  const std::string kept = study.kept();
  CHECK(study.wend(command).status == 0);
  CHECK(study.kept().starts_with(kept));
  REQUIRE(study.runs().size() == 2);
  CHECK(study.runs()[1]["limit"].text() == "time");
}

TEST_CASE("a file cut anywhere in its last line loses that run alone") {
  const Study study;
  study.compare("astar", {}, {boards[0]});
  const std::string whole = study.kept();
  const std::size_t last = whole.find('\n') + 1;
  for (const std::size_t size : {last + 1, last + 30, whole.size() - 2, whole.size() - 1}) {
    study.write("runs.jsonl", whole.substr(0, size));
    const bool is_whole = size == whole.size() - 1;
    CHECK(csv_rows(study.report({"--format", "csv"}))["astar"]["solved"] == (is_whole ? "2" : "1"));
    CHECK(contains(study.compare("astar,idastar", {}, {boards[0]}).err, is_whole ? "2 runs added" : "3 runs added"));
    CHECK(study.runs().size() == 4);
  }
}

TEST_CASE("a file that is not of results, is damaged or is of a later version is refused and left alone") {
  const Study study;
  study.compare("astar");
  const std::string whole = study.kept();
  std::string one_line = whole;
  std::ranges::replace(one_line, '\n', '\r');
  const std::map<std::string, std::string> causes{
      {"my notes", "runs.jsonl:1"},
      {one_line, "runs.jsonl:1"},
      {R"({"name":"x"})", "lacks `version`"},
      {std::string(whole).replace(whole.find(":1"), 2, ":2"), "version 2"},
      {std::string(whole).erase(whole.find('\n') + 40, 200), "runs.jsonl:2"},
      {std::string(whole).replace(whole.find("\"threads\":1"), 11, "\"threads\":[]"), "`threads`"},
      {std::string(100'000, '[') + '\n', "runs.jsonl:1"}};
  for (const auto& [content, cause] : causes) {
    study.write("runs.jsonl", content);
    for (const Finished& finished : {study.compare("bfs"), study.report()}) {
      CHECK(finished.status == 2);
      CHECK(contains(finished.err, cause));
    }
    CHECK(study.kept() == content);
  }
  for (const char* const taken : {"boards/easy/a.txt", "boards", "/dev/null"})
    CHECK(study.compare("bfs", {"--results", taken}).status == 2);
  study.write("runs.jsonl", whole);
  CHECK(study.compare("bfs", {"--report", "runs.jsonl"}).status == 2);
  CHECK(study.report({"--report", "runs.jsonl"}).status == 2);
  CHECK(study.kept() == whole);
}

TEST_CASE("a file that an editor has saved reads the same") {
  const Study study;
  study.compare("astar,bfs");
  const std::string summary = study.report().out;
  std::string saved = "\xef\xbb\xbf";
  for (const std::string& line : Finished{0, study.kept(), "", 0}.lines()) saved += line + " \r\n\r\n";
  study.write("runs.jsonl", saved);
  CHECK(study.report().out == summary);
  CHECK(study.wend({"report", "-"}, saved).out == summary);
  CHECK(contains(study.compare("astar,bfs").err, "0 runs added"));
}

TEST_CASE("runs under other limits or rules are kept apart, and that is said") {
  const Study study;
  study.compare("astar");
  const Finished other = study.compare("astar", {"--timeout", "50s"});
  CHECK(contains(other.err, "has 4 runs under --timeout 10s"));
  CHECK(contains(other.err, "4 runs added"));
  const Finished both = study.report({"--format", "csv"});
  CHECK(both.lines().size() == 3);
  CHECK(contains(both.err, "2 settings"));
  CHECK(contains(csv_rows(study.report({"--format", "csv", "--setting", "2"}))["astar"]["setting"], "--timeout 50s"));
  CHECK(study.report({"--format", "csv", "--plot", "cactus"}).status == 2);
  CHECK(study.report({"--setting", "3"}).status == 2);

  std::string source = read_file(WEND_SOURCE_DIR "/docs/examples/jugs.cpp");
  const Words command{"compare",    "jugs.cpp", "3 5 4",     "--strategy", "bfs",
                      "--encoding", "packed",   "--results", "jugs.jsonl"};
  study.write("jugs.cpp", source);
  study.wend(command);
  study.write("jugs.cpp", source + "int unused;\n");
  CHECK(contains(study.wend(command).err, "has 1 run under other rules"));
}

TEST_CASE("a strategy or an instance that was edited is run again, and the report tells the two apart") {
  const Study study;
  const std::string source = read_file(WEND_SOURCE_DIR "/docs/examples/plain_astar.cpp");
  study.write("mine.cpp", source);
  study.compare("mine.cpp,astar");
  study.write("mine.cpp", source + "int unused;\n");
  CHECK(contains(study.compare("mine.cpp,astar").err, "4 runs added, 4 done before"));
  CHECK(contains(study.report().out, "plain-astar#2"));
  study.write(boards[1], "1 2 3 4 5 6 0 7 8\n");
  CHECK(contains(study.compare("astar").err, "1 run added"));
  CHECK(contains(study.report().out, "boards/easy/b.txt did not give the same instances"));
  CHECK(contains(study.report({"runs.jsonl"}).out, "Left out, as the same was run before: 13 runs"));
}

TEST_CASE("the summary has coverage by folder, and geometric means over the instances that all solved") {
  const Study study;
  const std::string live = study.compare("astar,bfs,idastar").out;
  auto rows = csv_rows(study.report({"--format", "csv"}));
  REQUIRE(rows.size() == 3);
  for (auto& [strategy, row] : rows) {
    double seconds = 1, expanded = 1, generated = 1;
    for (const Json& run : study.runs()) {
      if (run["strategy"].text() != strategy || run["file"].text() == boards[2]) continue;
      seconds *= run["search_seconds"].number();
      expanded *= run["stats"]["expanded"].number();
      generated *= run["stats"]["generated"].number();
    }
    CHECK(std::stod(row["seconds"]) / std::cbrt(seconds) == doctest::Approx(1));
    CHECK(std::stod(row["expanded"]) == doctest::Approx(std::cbrt(expanded)));
    CHECK(std::stod(row["generated"]) == doctest::Approx(std::cbrt(generated)));
    CHECK(join({row["common"], row["solved:easy"], row["solved:hard"]}) == (strategy == "bfs" ? "3 3 0" : "3 3 1"));
  }
  const std::string text = study.report().out;
  const std::size_t from = text.find("Times and counts");
  CHECK(contains(live, text.substr(from, text.find("\nUse:") - from - 1)));
  CHECK(csv_rows(study.report({"--format", "csv", "--strategy", "astar,idastar"}))["astar"]["common"] == "4");
  CHECK(contains(study.report({"--strategy", "astra"}).err, "did you mean astar?"));
}

TEST_CASE("the plots have a point for each run, and the same colour for a row") {
  const Study study;
  study.compare("astar,bfs,idastar");
  CHECK(study.report({"--format", "csv", "--plot", "cactus"}).lines().size() == 1 + 11);
  const Words scatter{"--plot",    "scatter", "--across", "bfs", "--up", "astar, packed, manhattan",
                      "--measure", "expanded"};
  const Words points = study.report(scatter + Words{"--format", "csv"}).lines();
  REQUIRE(points.size() == 5);
  CHECK(points[0] == "instance,bfs,astar");
  CHECK(contains(points[4], "c.txt, instance 1\",inf,"));

  const std::string drawn = study.report(scatter + Words{"--format", "latex"}).out;
  const std::string colour = drawn.substr(drawn.find("}{bfs}") - 6, 6);
  const std::string cactus = study.report({"--format", "latex", "--plot", "cactus"}).out;
  CHECK(cactus.substr(cactus.rfind("wend", cactus.find("addlegendentry{bfs}")) + 4, 6) == colour);
  study.report({"--report", "page.html"});
  const std::string page = read_file(study.path() + "/page.html");
  std::set<std::string> colours;
  for (std::size_t at = 0; (at = page.find("\"></i>bfs<", at + 1)) != std::string::npos;)
    colours.insert(page.substr(at - 6, 6));
  CHECK(colours == std::set{colour});
  CHECK(contains(page, "One row against another"));
  CHECK(!contains(page, "elapsed"));
  for (const Words& wrong : std::vector<Words>{{"--plot", "cactus"},
                                               {"--plot", "pie", "--format", "csv"},
                                               {"--plot", "scatter", "--up", "dfs", "--format", "csv"}})
    CHECK(study.report(wrong).status == 2);
}

TEST_CASE("names stay text in LaTeX and on the page, and a disagreement stays one") {
  const Study study;
  const std::string folder = "[a]_%\\input{x}$&#^~<b>";
  fs::create_directory(study.path() + '/' + folder);
  study.write(folder + "/in.txt", "none\n");
  study.write("in.txt", "lie\n");
  CHECK(study.wend({"compare", unruly, folder + "/in.txt", "in.txt", "--strategy", "bfs", "--results", "runs.jsonl"})
            .status == 1);
  const Finished finished = study.report({"--format", "latex", "--report", "page.html"});
  CHECK(finished.status == 1);
  CHECK(contains(finished.err, "disagree on in.txt, instance 1"));
  CHECK(contains(
      finished.out,
      R"({}[a]\_\%\textbackslash{}input\{x\}\$\&\#\textasciicircum{}\textasciitilde{}\textless{}b\textgreater{})"));
  CHECK(!contains(read_file(study.path() + "/page.html"), "<b>"));
}

TEST_CASE("the manual's experiment leads to a table and two plots") {
  const Workshop shop;
  std::istringstream page(read_file(WEND_SOURCE_DIR "/docs/experiments.md"));
  std::string script = "set -e\nwend() { " WEND_PROGRAM " \"$@\"; }\n";
  bool is_command = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```"))
      is_command = line == "```sh";
    else if (is_command)
      script += line + '\n';
  }
  const Finished finished =
      Process({"env", "-C", shop.path(), "XDG_CACHE_HOME=" + shop.path() + "/cache", "sh", "-c", script}).wait();
  REQUIRE_MESSAGE(finished.status == 0, finished.err);
  CHECK(Finished{0, read_file(shop.path() + "/runs.jsonl"), "", 0}.lines().size() == 4 * 5);
  CHECK(contains(read_file(shop.path() + "/table.tex"), "easy (2) & hard (2)"));
  CHECK(contains(read_file(shop.path() + "/cactus.tex"), "addlegendentry{rbfs, pdb:memory=20M}"));
  CHECK(contains(read_file(shop.path() + "/scatter.tex"), "{idastar, manhattan}}, ylabel"));
}

TEST_CASE("results of version 1 keep opening") {
  const Study study;
  study.write("runs.jsonl", read_file(WEND_SOURCE_DIR "/tests/formats/results-1.jsonl"));
  auto rows = csv_rows(study.report({"--format", "csv"}));
  CHECK(join({rows["astar"]["solved"], rows["bfs"]["solved"], rows["mm"]["solved:hard"]}) == "4 3 1");
  CHECK(contains(study.compare("anytime,astar,bfs,mm").err, "0 runs added, 16 done before"));
}
