// What would be ignored or misread is refused: a member that is nearly a hook, a hook of another kind, an unclear
// `emit`.

#include <filesystem>

#include "../../framework/cli/compile/tokens.cpp"          // NOLINT(bugprone-suspicious-include): cli/ is no library.
#include "../../framework/cli/compile/unused_members.cpp"  // NOLINT(bugprone-suspicious-include)
#include "support/workshop.hpp"

using namespace wend::test;

namespace {

/// The unused members of `struct P { members };`, which `after` follows.
std::string unused_in(const std::string& members, const std::string& after = "") {
  std::vector<std::string> names;
  const std::string text = "struct P {\n" + members + "\n};\n" + after + "\nPLUGIN(P);";
  for (const auto& member : wend::cli::unused_members({wend::cli::split_into_tokens("p.cpp", text)}))
    if (member.name != "f") names.push_back(member.name);
  return join(names);
}

/// It counts to 3. `more` is on line 4.
std::string walk(const std::string& more, const std::string& head = "struct Walk") {
  return "#include <wend/plugin.hpp>\n" + head + " {\n  using State = int;\n" + more +
         "\n  State start() const { return 0; }\n"
         "  void successors(State s, auto emit) const { if (s < 3) emit(\"on\", s + 1); }\n"
         "  bool is_goal(State s) const { return s == 3; }\n};\nWEND_PLUGIN(Walk, \"walk\", \"\");\n";
}

/// All share one cache, since precompiling takes longest.
const Workshop& drafting_shop() {
  static Workshop only;
  only.settings = {"WEND_CXXFLAGS="};
  return only;
}

std::string said_of(const std::string& code, const std::string& input = "") {
  drafting_shop().write("walk.cpp", code);
  return drafting_shop().judge({"solve", "walk.cpp"}, input);
}

std::string slip(const std::string& place, const std::string& member, const std::string& hook) {
  return "wend: " + place + ": nothing uses the member `" + member + "`; if it is meant as a hook, write `" + hook +
         "`, and otherwise remove or rename it\n";
}

}  // namespace

TEST_CASE("every kind of member is found") {
  CHECK(unused_in("static constexpr bool a = true, b{true}; int c[3]; std::map<int, int> d;") == "a b c d");
  CHECK(unused_in("using a = int; typedef int b; struct c { }; enum { d = 1, e };") == "a b c d e");
  CHECK(unused_in("private: template <class W = int> W a(W) const { return 0; } [[nodiscard]] auto& b();") == "a b");
  CHECK(unused_in("bool operator<(P) const { return true; } P() : x{1}, y(2) {} int a;") == "a");
}

TEST_CASE("comments, literals, definitions and other things of the same name are no use of a member") {
  CHECK(unused_in("int a; // a \\\n a\n /* a */ void f() { g(\"\\\" a\", 'a', 1'0, R\"x(\" a )\" a)x\"); }") == "a");
  CHECK(unused_in("int a(int n) const;", "int P::a(int n) const { return n ? a(n - 1) : 0; }") == "a");
  CHECK(unused_in("using a = int; int f(int a) { return a; } void f() { const auto& a = 1; g(a); }") == "a");
  CHECK(unused_in("int move; void f() { std::move(1); }") == "move");
  CHECK(unused_in("using a = int; struct E { int a; int f() { return a; } }; int f(E e) { return e.a; }") == "a");
  CHECK(unused_in("static const bool a = true; struct S { int a; }; int f(S s) { return s.a; }") == "a");
}

TEST_CASE("a member that is used in any way is not reported") {
  for (const char* const use :
       {"int f() { return a; }", "int f(int a) { return this->a; }", "int f() { return 2 * a; }",
        "int f() { for (int a : g()) h(a); return a; }", "int f() { { int a = 0; } return a; }", "P(int a) : a(a) {}",
        "P() : x{1}, a{2} {}", "int f = T{1} * a;", "std::tuple<int, a, int> f;", "a f();", "void f(const a);",
        "auto f() -> a { }", "int f(int = a);", "#define GET a", "struct f : x, a { };"})
    CHECK_MESSAGE(unused_in(std::string("int a;\n") + use).empty(), std::string(use));
  CHECK(unused_in("int a;", "int g = P::a;").empty());
  CHECK(unused_in("int a() override;", "struct B { virtual int a() = 0; int f() { return a(); } };").empty());
  CHECK(unused_in("static const int a = 1; using b = int; auto f(P p) -> b { return p.a; }").empty());
  CHECK(unused_in("enum a { b }; struct c { } d; int f() { return b + d; }").empty());
  CHECK(unused_in("#define MANY(x) x##s\nint costs; int f() { return MANY(cost); }").empty());
}

TEST_CASE("a slip is refused at its line, in one sentence that names the hook") {
  const auto check_refused = [](const std::string& line, const std::string& member, const std::string& hook) {
    CHECK(said_of(walk(line)) == slip("walk.cpp:4", member, hook) + "    4 | " + line + "\n");
  };
  check_refused("static constexpr bool maximise = true, acyclic = true;", "maximise", "maximize");
  check_refused("bool Acyclic = true;", "Acyclic", "acyclic");
  check_refused("using cost = int;", "cost", "Cost");
  check_refused("int Heuirstic(State s) const { return 3 - s; }", "Heuirstic", "heuristic");
  check_refused("static constexpr int decimals = 2;", "decimals", "int decimals() const");

  std::string code = walk("");
  code.replace(code.find("is_goal"), 7, "isGoal");
  CHECK(said_of(code).starts_with(slip("walk.cpp:7", "isGoal", "is_goal")));
  CHECK(said_of(walk("void predecesors(State, auto) const {}", "struct Walk final"))
            .starts_with(slip("walk.cpp:4", "predecesors", "predecessors")));
}

TEST_CASE("a slip in a base, in a header, is refused by every command and grade") {
  const Workshop& shop = drafting_shop();
  shop.write("base.hpp", "class Base {\n  static constexpr bool reversable = true;\n};\n");
  shop.write("derived.cpp", "#include \"base.hpp\"\n" + walk("", "struct Walk : Base"));
  for (const char* const command : {"check", "encodings"}) {
    const Finished finished = shop.wend({command, "derived.cpp"});
    CHECK(finished.status == 2);
    CHECK(finished.err.starts_with(slip("base.hpp:2", "reversable", "reversible")));
  }
}

TEST_CASE("members that are in use, filled from the input or another struct's keep their names") {
  CHECK(said_of(walk("int trees; int rounds = 1; int costs = 0;\n"
                     "int heuristic(State) const { return costs; }\n"
                     "static constexpr auto print = [](State) { return std::string(); };\n"
                     "struct Other { static constexpr bool maximise = true; };"),
                "1 2 0") == "3\n");
}

TEST_CASE("an emit that could be a next state and a cost is refused") {
  const auto lamps = [](const std::string& state, const std::string& arguments) {
    return "#include <bitset>\n#include <wend/plugin.hpp>\nstruct Lamps {\n  using State = " + state +
           ";\n  using Cost = int;\n  State start() const { return 0; }\n"
           "  bool is_goal(State s) const { return s != State(0); }\n"
           "  void successors(State, auto emit) const { emit(" +
           arguments + "); }\n};\nWEND_PLUGIN(Lamps, \"lamps\", \"\");\n";
  };
  for (const auto& [state, arguments] : {std::pair("int", "1, 7"),
                                         {"int", "1, 7, wend::times(2)"},
                                         {"std::bitset<3>", "State(1), 7"},
                                         {"std::optional<int>", "{1}, 7"}}) {
    const std::string said = said_of(lamps(state, arguments));
    CHECK_MESSAGE(said.starts_with("wend: walk.cpp:8:"), said);
    CHECK_MESSAGE(contains(said, "write emit(move, next, cost)"), said);
  }
  CHECK(said_of(lamps("int", "\"light\", 7")) == "1\n");
  CHECK(said_of(lamps("std::bitset<3>", "2, State(1)")) == "1\n");
}

TEST_CASE("a hook that this kind of puzzle would ignore is refused, unless the rules use it") {
  const std::string outcome = "int outcome(State s) const { return 10 * s; }\n";
  CHECK(contains(said_of(walk(outcome)), "only a game has an `outcome`; write `objective`"));
  CHECK(said_of(walk(outcome + "std::string answer(State s) const { return std::to_string(outcome(s)); }")) == "30\n");
  CHECK(contains(said_of(walk("static constexpr bool tree = true, maximize = true;")), "without an `objective`"));

  // The walk ends at its goal, so as a game it needs no `is_goal`.
  const std::string game = "bool maximizing(State) const { return true; }\n";
  CHECK(said_of(walk(game + outcome)) == "30\n");
  std::string going_on = walk(game + outcome);
  going_on.replace(going_on.find("s < 3"), 5, "s < 5");
  CHECK(contains(said_of(going_on), "a game ignores `is_goal`"));
}

TEST_CASE("a game that can only be drawn is refused, and one whose rewards are never reached is not") {
  std::string game = walk("bool maximizing(State) const { return true; }");
  CHECK(contains(said_of(game), "add `int outcome(const State&) const`"));
  game.replace(game.find("s + 1);"), 7, "s + 1); if (s < 0) emit(\"prize\", 3, 1);");
  CHECK(said_of(game) == "0\n");
}
