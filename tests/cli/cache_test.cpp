// A cached build answers only for its own text, and comes only from a cache that is the user's alone.

#include "wend/runtime/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "support/workshop.hpp"

using namespace wend::test;
namespace fs = std::filesystem;

namespace {

/// wend refuses it, and in doing so tells the number `VALUE` that was compiled. With none of wend's headers it compiles
/// at once.
constexpr const char* telling = "extern \"C\" { [[gnu::visibility(\"default\")]] unsigned wend_plugin = VALUE; }\n";

class Builder : public Workshop {
 public:
  /// After each build it runs the script `afterwards`.
  Builder() {
    write("afterwards", "");
    const std::string noting =
        write("noting-c++", "#!/bin/sh\nc++ \"$@\" || exit\ncase \"$*\" in *-shared*) . ./afterwards; esac\n");
    fs::permissions(noting, fs::perms::owner_all);
    settings = {"WEND_CXX=" + noting};
    fs::create_directory(path() + "/inc");
  }

  void source(const std::string& lines) const { write("p.cpp", lines + "\n" + telling); }
  void flags(const std::string& words) { settings.push_back("WEND_CXXFLAGS=-O0 " + words); }
  void shell(const std::string& line) const {
    REQUIRE(Process({"env", "-C", path(), "sh", "-c", line}).wait().status == 0);
  }

  /// The number, or else all that was said.
  std::string value() const {
    const std::string said = judge({"solve", "p.cpp"}), lead = "built for version ";
    return contains(said, lead) ? said.substr(said.find(lead) + lead.size(), 2) : said;
  }

  std::size_t cached_builds() const {
    std::size_t count = 0;
    for (const auto& file : fs::recursive_directory_iterator(path() + "/cache"))
      count += file.path().extension() == ".so" ? 1 : 0;
    return count;
  }
};

/// It takes no room on the disk.
std::string plant(const std::string& path, std::uintmax_t bytes, std::time_t last_used) {
  fs::create_directories(fs::path(path).parent_path());
  close(open(path.c_str(), O_CREAT | O_WRONLY, 0600));
  fs::resize_file(path, bytes);
  const std::array<timespec, 2> times{{{last_used, 0}, {last_used, 0}}};
  utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
  return path;
}

/// The usual mask, whatever the tests are run with.
[[maybe_unused]] const mode_t mask_before = umask(022);

}  // namespace

TEST_CASE("a new header that hides the old one is seen") {
  Builder user;
  user.flags("-Iabsent -Iinc");
  user.write("inc/value.hpp", "#define VALUE 11");
  user.source("#include \"value.hpp\"");
  CHECK(user.value() == "11");
  user.shell("mkdir absent; echo '#define VALUE 12' >absent/value.hpp");
  CHECK(user.value() == "12");
  user.write("value.hpp", "#define VALUE 13");
  CHECK(user.value() == "13");
}

TEST_CASE("so is one that hides a header of the system's, or one whose name a macro makes") {
  Builder user;
  user.flags("-Iinc");
  user.write("inc/value.hpp", "#define VALUE (11 + EXTRA)");
  user.source("#include <climits>\n#ifndef EXTRA\n#define EXTRA 0\n#endif\n#define Q(x) #x\n#include Q(value.hpp)");
  CHECK(user.value() == "11");
  CHECK(user.cached_builds() == 1);
  user.write("inc/limits.h", "#define EXTRA 1");
  CHECK(user.value() == "12");
  user.write("value.hpp", "#define VALUE 13");
  CHECK(user.value() == "13");
}

TEST_CASE("a header that is only tested for is seen to come and go") {
  const Builder user;
  user.source("#if __has_include(\"flag\")\n#define VALUE 12\n#else\n#define VALUE 11\n#endif");
  CHECK(user.value() == "11");
  user.write("flag", "");
  CHECK(user.value() == "12");
  user.shell("rm flag");
  CHECK(user.value() == "11");
}

TEST_CASE("an edit to a second source, its header or the first source is seen") {
  Builder user;
  user.flags("second.cpp");
  user.write("second.cpp", "#include \"second.hpp\"\nint part() { return PART; }");
  user.write("second.hpp", "#define PART 1");
  user.source("int part();\n#define VALUE 10 + part()");
  CHECK(user.value() == "11");
  user.write("second.hpp", "#define PART 2");
  CHECK(user.value() == "12");
  user.source("int part();\n#define VALUE 20 + part()");
  CHECK(user.value() == "22");
  user.write("second.cpp", "int part() { return 3; }");
  CHECK(user.value() == "23");
}

TEST_CASE("an edit to an object, an archive or a response file is seen") {
  for (const char* const flags : {"part.o", "libpart.a", "-L . -lpart", "-Wl,part.o", "thin.a", "@options"}) {
    Builder user;
    user.flags(flags);
    user.write("options", "'-DUNUSED=a b' \"part.o\"");
    user.source("int part();\n#define VALUE part()");
    for (const std::string value : {"11", "12"}) {
      user.write("part.cpp", "int part() { return " + value + "; }");
      user.shell("c++ -fPIC -c part.cpp && ar rc libpart.a part.o && ar rcT thin.a part.o");
      CHECK_MESSAGE(user.value() == value, std::string(flags));
    }
  }
  Builder user;
  user.flags("@options");
  user.source("");
  for (const std::string value : {"11", "12"}) {
    user.write("options", "-DVALUE=" + value);
    CHECK(user.value() == value);
  }
}

TEST_CASE("an edit during compiling is seen, whatever the file's time, and a time ahead does no harm") {
  const Builder user;
  user.write("value.hpp", "#define VALUE 11");
  user.source("#include \"value.hpp\"");
  user.write("afterwards", "echo '#define VALUE 12' >value.hpp; touch -d tomorrow value.hpp; : >afterwards");
  CHECK(user.value() == "11");
  CHECK(user.cached_builds() == 0);
  CHECK(user.value() == "12");
  CHECK(user.cached_builds() == 1);
}

TEST_CASE("the cache is closed to others, and one that they could only read is kept") {
  const Builder user;
  user.source("#define VALUE 11");
  user.shell("mkdir -m 755 cache cache/wend cache/wend/compiled");
  CHECK(user.value() == "11");
  CHECK(user.cached_builds() == 1);
  CHECK(fs::status(user.path() + "/cache/wend").permissions() == fs::perms::owner_all);
}

TEST_CASE("a cache that another user could change is not used") {
  std::vector<std::string> openings{"chmod 777 cache/wend", "chmod 1777 cache/wend/compiled", "chmod 777 cache",
                                    "mkdir -m 777 open; mv cache/wend open; ln -s ../open/wend cache/wend"};
  if (geteuid() == 0) openings.insert(openings.end(), {"chown 4242 cache", "chmod 775 cache/wend"});
  for (const std::string& opening : openings) {
    const Builder user;
    user.source("#define VALUE 11");
    user.shell("mkdir -p cache/wend/compiled; " + opening);
    const std::string said = user.judge({"solve", "p.cpp"});
    CHECK_MESSAGE(said.starts_with("wend: no cache is used, since another user can change "), opening);
    CHECK(contains(said, "version 11"));
    CHECK(user.cached_builds() == 0);
  }
}

TEST_CASE("a cached file that another user could have written is not taken") {
  const Folder folder;
  const std::string file = folder.write("file", "");
  CHECK(wend::detail::hold_cached(file) != nullptr);
  fs::create_symlink(file, folder.path() + "/link");
  CHECK(wend::detail::hold_cached(folder.path() + "/link") == nullptr);
  fs::permissions(file, fs::perms::others_write, fs::perm_options::add);
  CHECK(wend::detail::hold_cached(file) == nullptr);
}

TEST_CASE("a cache drops what was used longest ago, and spares what is held") {
  const Folder cache;
  const std::string held = plant(cache.path() + "/held", 10'000, 1),
                    reused = plant(cache.path() + "/reused", 10'000, 2);
  const std::string old = plant(cache.path() + "/deep/old", 10'000, 3),
                    young = plant(cache.path() + "/young", 10'000, 4);
  const wend::detail::HeldFile holding = wend::detail::hold_cached(held);
  wend::detail::hold_cached(reused);
  wend::detail::trim_cache(cache.path(), 30'000);
  CHECK(!fs::exists(fs::path(old).parent_path()));
  CHECK(fs::exists(young));
  wend::detail::trim_cache(cache.path(), 0);
  CHECK(fs::exists(held));
  CHECK(!fs::exists(reused));
}

TEST_CASE("builds are kept within 1 GiB, and tables within 8") {
  const Builder user;
  const auto check_trimmed = [&](const std::string& folder, std::uintmax_t most, const auto& use) {
    const std::string older = plant(user.path() + "/cache/wend/" + folder + "/older", most / 2, 1);
    const std::string newer = plant(user.path() + "/cache/wend/" + folder + "/newer", most / 2, 2);
    use();
    CHECK(!fs::exists(older));
    CHECK(fs::exists(newer));
  };
  user.source("#define VALUE 11");
  check_trimmed("compiled/v1/p", 1ULL << 30, [&] { user.value(); });
  check_trimmed("patterns", 8ULL << 30,
                [&] { user.wend({"solve", "sliding-tiles", "1 2 3 4 5 6 7 0 8", "--heuristic", "pdb"}); });
}

TEST_CASE("however wend is ended, all that the compiler started ends too") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
    const Builder user;
    user.source("#define VALUE 11");
    user.shell("mkfifo alive");
    user.write("afterwards", "sh -c 'echo began; sleep 60; echo survived' >alive");
    Process running(user.command({"solve", "p.cpp"}));
    const int alive = open((user.path() + "/alive").c_str(), O_RDONLY);
    std::array<char, 64> heard{};
    REQUIRE(read(alive, heard.data(), heard.size()) > 0);
    running.signal(signal);
    CHECK(running.wait().status == 128 + signal);
    CHECK(read(alive, heard.data(), heard.size()) == 0);
    close(alive);
  }
}
