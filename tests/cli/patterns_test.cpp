#include <filesystem>

#include "support/process.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

// One of the 18 boards of this size that are farthest from the goal.
constexpr const char* hard = "[[0,3,2,1],[8,7,6,5],[4,11,10,9]]";

Process start(const Folder& cache, const std::string& board, const char* threads = "1") {
  return Process({"XDG_CACHE_HOME=" + cache.path(), WEND_PROGRAM, "solve", "sliding-tiles", board, "--format", "json",
                  "--threads", threads});
}

std::vector<fs::path> files_in(const Folder& cache) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(cache.path()))
    if (entry.is_regular_file()) files.push_back(entry.path());
  return files;
}

}  // namespace

TEST_CASE("an easy instance builds no tables") {
  const Folder cache;
  CHECK(start(cache, "1 2 3 4 5 6 0 8 9 10 7 11 13 14 15 12").wait().json().at(0)["value"].text() == "3");
  CHECK(files_in(cache).empty());
}

TEST_CASE("tables are built by two processes at once, reused, and rebuilt when damaged or stale") {
  const Folder cache;
  Process first = start(cache, hard), second = start(cache, hard, "5");
  const Json cold = first.wait().json().at(0);
  CHECK(join({cold["value"].text(), cold["heuristic"].text()}) == "53 pdb");
  CHECK(second.wait().json().at(0)["value"].text() == "53");
  const std::vector<fs::path> files = files_in(cache);
  REQUIRE(files.size() == 1);
  const std::string whole = read_file(files[0]);

  const auto written = fs::last_write_time(files[0]);
  CHECK(start(cache, hard).wait().json().at(0)["moves"].text() == cold["moves"].text());
  CHECK(fs::last_write_time(files[0]) == written);

  const auto changed_at = [&](std::size_t at) {
    return std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 1));
  };
  for (const std::string& spoilt :
       {changed_at(8), changed_at(16), changed_at(whole.size() / 2), whole.substr(0, 1000)}) {
    cache.write(fs::relative(files[0], cache.path()), spoilt);
    CHECK(start(cache, hard).wait().json().at(0)["value"].text() == "53");
    CHECK((read_file(files[0]) == whole));
  }
}

TEST_CASE("a cache that cannot be written costs only time") {
  const Folder folder;
  const Finished run = Process({"XDG_CACHE_HOME=" + folder.write("file", ""), WEND_PROGRAM, "solve", "sliding-tiles",
                                hard, "--format", "judge"})
                           .wait();
  CHECK(run.out == "53\n");
}
