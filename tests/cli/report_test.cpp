#include "support/process.hpp"

using namespace wend::test;

namespace {

constexpr auto unruly = WEND_SOURCE_DIR "/tests/cli/unruly.cpp";

std::string report(std::vector<std::string> arguments, const std::string& input = "", int status = 0) {
  const Folder folder;
  const std::string path = folder.path() + "/report.html";
  arguments.insert(arguments.begin(), {"compare", "--report", path});
  CHECK(wend_cli(arguments, input).status == status);
  return read_file(path);
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

}  // namespace

TEST_CASE("the page has a row and a dot for each run, a bar for each depth and a picture for each step") {
  const std::string page =
      report({"sliding-tiles", "[[4,1,2],[5,0,3]]", "--strategy", "bfs", "--encoding", "packed,ranked,text"});
  CHECK(occurrences(page, "<tr><td") == 3);
  CHECK(occurrences(page, "<circle") == 3);
  CHECK(occurrences(page, "<rect") == 5);
  CHECK(contains(page, "depth 1: 3<"));
  CHECK(occurrences(page, "<figure>") == 6);
  CHECK(contains(page, "1 2 3\n4 5 _"));
  CHECK(contains(page, "sliding-tiles &#39;[[4,1,2],[5,0,3]]&#39; --strategy bfs"));
  for (const char* fact : {"Machine", "Compiler"}) CHECK(contains(page, fact));
}

TEST_CASE("the page refers to nothing outside itself") {
  const std::string page = report({"kill-pawns", "0 2 [[1,1],[2,2],[3,3]]"});
  CHECK(contains(page, "States by depth"));
  for (const char* reference : {"://", "href", "src=", "url(", "@import", "nan", "=\"inf"})
    CHECK(!contains(page, reference));
}

TEST_CASE("over many instances the page shows how many are solved within a time") {
  const std::string page = report({"n-queens"}, "4\n5\n6\n");
  CHECK(contains(page, "Solved within a given time"));
  CHECK(contains(page, ">3/3<"));
  CHECK(occurrences(page, "<details") == 3);
}

TEST_CASE("quality is plotted with labels, and so is the progress of a strategy that improves") {
  const std::vector<std::string> board{"sliding-tiles", "8 6 7 2 5 4 3 0 1", "--encoding", "packed",
                                       "--heuristic",   "manhattan",         "--strategy"};
  const auto page_of = [&](const char* strategies) {
    std::vector<std::string> arguments = board;
    arguments.emplace_back(strategies);
    return report(arguments);
  };
  const std::string page = page_of("astar,anytime,greedy,weighted-astar:weight=2");
  CHECK(contains(page, "Quality against time"));
  CHECK(occurrences(page, "<text class=name") == 4);
  CHECK(contains(page, ">weighted-astar:weight=2</text>"));
  CHECK(contains(page, "best solution 31 after"));
  CHECK(contains(page, "bound 31 after"));
  CHECK(occurrences(page, "stroke-dasharray") == 1);
  CHECK(!contains(page_of("astar"), "against time"));
}

TEST_CASE("markup in names, moves, states and messages stays text") {
  const std::string page = report({unruly, "-"}, "throw\n<img/src=y>\n");
  CHECK(occurrences(page, "<script") == 1);
  CHECK(occurrences(page, "</script") == 1);
  CHECK(!contains(page, "<img"));
  CHECK(!contains(page, "<b>"));
  CHECK(contains(page, "&lt;script&gt;alert(&quot;2&#39;&amp;&quot;)&lt;/script&gt;"));
  CHECK(contains(page, "&lt;img/src=y&gt;"));
}

TEST_CASE("a disagreement heads the page") {
  const std::string page = report({unruly, "lie"}, "", 1);
  CHECK(page.find("disagree") < page.find("<table"));
}

TEST_CASE("a long solution is cut short, and the page says so") {
  const std::string page =
      report({"all-keys", "--strategy", "bfs", "--encoding", "packed"}, "@" + std::string(2999, '.') + "a\n");
  CHECK(contains(page, "of 3,000 moves"));
  CHECK(page.size() < 2 << 20);
}

TEST_CASE("a report that cannot be written is an error, and never replaces the input") {
  const Folder folder;
  const std::string input = folder.write("queens.txt", "4\n");
  for (const std::string& path : {folder.path(), folder.path() + "/absent/report.html", input}) {
    const Finished finished = wend_cli({"compare", "n-queens", input, "--report", path});
    CHECK(finished.status == 2);
    CHECK(contains(finished.err, path));
    CHECK(finished.out.empty());
  }
  CHECK(read_file(input) == "4\n");
  CHECK(wend_cli({"compare", "n-queens", input, "--report", "/dev/full"}).status == 2);
}
