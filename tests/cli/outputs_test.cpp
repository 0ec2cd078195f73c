// The files that commands write: what they may replace, and what a failure leaves.

#include <filesystem>

#include "support/workshop.hpp"

using namespace wend::test;
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

namespace {

const std::string graph = "start S\ngoal G\nedge S G 5\n";

Words table_to(const std::string& path) { return {"table", "digraph", "graph.txt", "--output", path}; }
Words report_to(const std::string& path) {
  return {"compare", "digraph", "graph.txt", "--strategy", "dijkstra", "--encoding", "bytes", "--report", path};
}

}  // namespace

TEST_CASE("an output replaces an empty file or one of its own kind, and follows a link") {
  for (const auto command : {table_to, report_to}) {
    const Workshop shop;
    shop.write("graph.txt", graph);
    const std::string path = shop.write("out", "");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("out", shop.path() + "/link");
    CHECK(shop.wend(command("out")).status == 0);
    const std::string first = read_file(path);
    shop.write("graph.txt", graph + "edge G S 7\n");
    CHECK(shop.wend(command("link")).status == 0);
    CHECK(fs::is_symlink(shop.path() + "/link"));
    CHECK(read_file(path) != first);
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  }
}

TEST_CASE("any other file is refused before the work, and left as it is") {
  const Workshop shop;
  shop.write("graph.txt", graph);
  shop.write("page.html", "<!doctype html>\n<title>Mine</title>");
  shop.write("empty.def", "");
  REQUIRE(shop.wend(table_to("table")).status == 0);
  REQUIRE(shop.wend(report_to("report")).status == 0);
  for (const Words& command :
       {table_to("graph.txt"), table_to("page.html"), table_to("report"), report_to("graph.txt"),
        report_to("page.html"), report_to("table"), Words{"table", "twisty", "R", "--output", "page.html"},
        Words{"compare", "twisty", "R", "--option", "puzzle=empty.def", "--report", "empty.def"}}) {
    INFO(join(command));
    const std::string path = shop.path() + "/" + command.back(), before = read_file(path);
    const Finished refused = shop.wend(command);
    CHECK(refused.status == 2);
    CHECK(refused.out.empty());
    CHECK(contains(refused.err, command.back()));
    CHECK(read_file(path) == before);
  }
}

TEST_CASE("a report may go to a device or to standard output") {
  const Workshop shop;
  shop.write("graph.txt", graph);
  CHECK(shop.wend(report_to("/dev/null")).status == 0);
  const std::string out = shop.wend(report_to("/dev/stdout")).out;
  CHECK(out.starts_with("digraph"));
  CHECK(contains(out, "</html>"));
}

TEST_CASE("a table that does not fit leaves nothing, and promises no resuming") {
  const Folder folder;
  const Finished full = Process({"sh", "-c", R"(ulimit -f 20 && exec "$@")", "sh", WEND_PROGRAM, "table",
                                 "sliding-tiles", "1 2 3 4 5 6 7 8 0", "--output", folder.path() + "/table"})
                            .wait();
  CHECK(full.status == 2);
  CHECK(contains(full.err, "make room, and run the command again"));
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("the temporary file of a writer that died is cleared away, and no other") {
  const Workshop shop;
  shop.write("graph.txt", graph);
  const std::string dead = shop.write(".wend-partial-1", "wend-tab"), live = shop.write(".wend-partial-2", "wend-tab");
  const std::string mine = shop.write("table.backup", "wend-tab");
  Words command = shop.command(table_to("table"));
  command.insert(command.begin(), {"flock", live});
  CHECK(Process(command).wait().status == 0);
  CHECK_FALSE(fs::exists(dead));
  CHECK(fs::exists(live));
  CHECK(fs::exists(mine));
}
