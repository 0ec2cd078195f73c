// The tables of a heuristic, from one run of the command line to the next.

#include <algorithm>
#include <filesystem>

#include "support/workshop.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

// One of the 18 boards of this size that are farthest from the goal.
constexpr const char* hard = "[[0,3,2,1],[8,7,6,5],[4,11,10,9]]";

Process start(const Folder& cache, const std::string& board,
              const std::vector<std::string>& more = {"--threads", "1"}) {
  std::vector<std::string> command{
      "XDG_CACHE_HOME=" + cache.path(), WEND_PROGRAM, "solve", "sliding-tiles", board, "--format", "json"};
  command.insert(command.end(), more.begin(), more.end());
  return Process(command);
}

std::vector<fs::path> files_in(const Folder& cache) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(cache.path()))
    if (entry.is_regular_file()) files.push_back(entry.path());
  std::ranges::sort(files, {}, [](const fs::path& file) { return fs::file_size(file); });
  return files;
}

}  // namespace

TEST_CASE("an easy instance builds no tables") {
  const Folder cache;
  CHECK(start(cache, "1 2 3 4 5 6 0 8 9 10 7 11 13 14 15 12").wait().json().at(0)["value"].text() == "3");
  CHECK(files_in(cache).empty());
}

TEST_CASE("tables are built by two processes at once, reused, and rebuilt when damaged or of the first format") {
  const Folder cache;
  Process first = start(cache, hard), second = start(cache, hard, {"--threads", "5"});
  const Json cold = first.wait().json().at(0);
  CHECK(join({cold["value"].text(), cold["heuristic"].text()}) == "53 pdb");
  CHECK(second.wait().json().at(0)["value"].text() == "53");
  const std::vector<fs::path> files = files_in(cache);
  REQUIRE(files.size() == 2);
  const std::string whole = read_file(files[0]);

  const auto written = fs::last_write_time(files[0]), other_written = fs::last_write_time(files[1]);
  CHECK(start(cache, hard).wait().json().at(0)["moves"].text() == cold["moves"].text());
  CHECK(fs::last_write_time(files[0]) == written);

  const auto changed_at = [&](std::size_t at) {
    return std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 1));
  };
  for (const std::string& spoilt : {changed_at(8), changed_at(16), changed_at(whole.size() / 2), whole.substr(0, 1000),
                                    read_file(WEND_SOURCE_DIR "/tests/formats/patterns-1.pdb")}) {
    cache.write(fs::relative(files[0], cache.path()), spoilt);
    CHECK(start(cache, hard).wait().json().at(0)["value"].text() == "53");
    CHECK((read_file(files[0]) == whole));
  }
  CHECK(fs::last_write_time(files[1]) == other_written);
}

TEST_CASE("a named heuristic is obeyed, and does the same work whatever is cached") {
  const Folder cache;
  const std::vector<std::string> named{"--threads", "1", "--strategy", "idastar", "--heuristic", "pdb"};
  const Json cold = start(cache, hard, named).wait().json().at(0), warm = start(cache, hard, named).wait().json().at(0);
  CHECK(cold["stats"]["generated"].number() == warm["stats"]["generated"].number());
  CHECK(start(cache, "1 2 3 4 5 6 7 0 8", named).wait().json().at(0)["heuristic"].text() == "pdb");
}

TEST_CASE("a named heuristic has the same tables under any limits, or stops at them") {
  const Folder cache;
  const auto solve = [&](const char* heuristic, const char* memory) {
    return start(cache, hard,
                 {"--threads", "1", "--strategy", "idastar", "--heuristic", heuristic, "--max-memory", memory})
        .wait()
        .json()
        .at(0);
  };
  for (const char* const heuristic : {"pdb", "pdb:memory=100k", "pdb:memory=20M"}) {
    const Json tight = solve(heuristic, "100M"), roomy = solve(heuristic, "4G");
    CHECK(tight["heuristic"].text() == heuristic);
    CHECK(tight["tables"].text() == roomy["tables"].text());
    CHECK(tight["stats"]["expanded"].text() == roomy["stats"]["expanded"].text());
  }
  double bytes = 0;
  for (const Json& table : solve("pdb:memory=100k", "4G")["tables"].items()) bytes += table["bytes"].number();
  CHECK(bytes <= 100 << 10);
  CHECK(solve("pdb:memory=20M", "200k")["limit"].text() == "memory");
}

TEST_CASE("in compare two sizes of table are two rows, and building them is outside the limits") {
  const Workshop shop;
  // The larger takes far more than the limit to build, and the search far less.
  const std::vector<Json> rows =
      shop.wend({"compare", "sliding-tiles", "1 2 3 4 5 6 0 8 9 10 7 11 13 14 15 12", "--strategy", "idastar",
                 "--heuristic", "pdb:memory=100k,pdb:memory=20M", "--threads", "1", "--cpu-timeout",
                 WEND_IS_SANITIZED ? "1s" : "0.1s", "--format", "json"})
          .json();
  REQUIRE(rows.size() == 2);
  CHECK(rows[0]["tables"].text() != rows[1]["tables"].text());
  for (const Json& row : rows) CHECK(row["value"].text() == "3");
}

TEST_CASE("tables are chosen to fit the memory") {
  const Folder cache;
  const Json result = start(cache, hard, {"--threads", "1", "--max-memory", "3M"}).wait().json().at(0);
  CHECK(join({result["value"].text(), result["heuristic"].text()}) == "53 pdb");
  CHECK(result["stats"]["peak_bytes"].number() <= 3 << 20);
}

TEST_CASE("an edit to the rules never meets the old tables") {
  const Workshop shop;
  std::string source = read_file(WEND_SOURCE_DIR "/tests/cases/stale_pdb.cpp");
  shop.write("tokens.cpp", source);
  CHECK(shop.judge({"solve", "tokens.cpp", "180 180 180", "--heuristic", "pdb"}) == "540\n");
  shop.write("tokens.cpp", source.replace(source.find("TUNNEL 0"), 8, "TUNNEL 1"));
  CHECK(shop.judge({"solve", "tokens.cpp", "180 180 180", "--heuristic", "pdb"}) == "333\n");
}

TEST_CASE("a puzzle with `patterns()` is told what to write, and other members may have that name") {
  const Workshop shop;
  const auto with = [](const std::string& members) {
    return "#include <wend/plugin.hpp>\nstruct Steps {\n  using State = int;\n  int start() const { return 3; }\n"
           "  bool is_goal(int s) const { return s == 0; }\n"
           "  void successors(int s, auto emit) const { emit(\"down\", s - 1); }\n" +
           members + "};\nWEND_PLUGIN(Steps, \"steps\", \"x\");\n";
  };
  shop.write("old.cpp", with("  wend::Patterns patterns() const { return {}; }\n"
                             "  State forget(wend::Placement) const { return 0; }\n"));
  const Finished refused = shop.wend({"solve", "old.cpp"});
  CHECK(refused.status != 0);
  CHECK(contains(refused.err, "`patterns` is no hook; make it `void smaller_puzzles("));
  shop.write("other.cpp", with("  int patterns() const { return 1; }\n  void forget() {}\n"
                               "  static constexpr bool tables_beat_heuristic = true;\n"));
  CHECK(shop.judge({"solve", "other.cpp"}) == "3\n");
}

TEST_CASE("a table that another user could have written is not believed") {
  const Folder cache;
  const auto solve = [&] { return start(cache, "1 2 3 4 5 6 7 0 8", {"--heuristic", "pdb"}).wait(); };
  solve();
  const fs::path table = files_in(cache).at(0);
  const auto made = fs::last_write_time(table) - std::chrono::hours(1);
  fs::last_write_time(table, made);
  fs::permissions(table, fs::perms::others_write, fs::perm_options::add);
  CHECK(solve().err.empty());
  CHECK(fs::last_write_time(table) != made);

  fs::permissions(table.parent_path(), fs::perms::all);
  CHECK(solve().err.starts_with("wend: no cache is used"));
}

TEST_CASE("a cache that cannot be written costs only time") {
  const Folder folder;
  const Finished run = Process({"XDG_CACHE_HOME=" + folder.write("file", ""), WEND_PROGRAM, "solve", "sliding-tiles",
                                hard, "--format", "judge"})
                           .wait();
  CHECK(run.out == "53\n");
}
