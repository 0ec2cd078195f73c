// Planning tasks as users give them.

#include <filesystem>
#include <sstream>

#include "support/process.hpp"

using namespace wend::test;

namespace {

const std::string greenhouse = WEND_SOURCE_DIR "/docs/examples/greenhouse/";
const std::string domain = greenhouse + "domain.pddl", morning = greenhouse + "morning.pddl";
const std::string best_plan =
    "(fill door)\n(walk door bench)\n(pour bench)\n(walk bench door)\n(fill door)\n(walk door bench)\n"
    "(walk bench shelf)\n(pour shelf)\n";

Finished judged(const std::string& command, std::vector<std::string> more, const std::string& input = "") {
  more.insert(more.begin(), {command, "pddl", "--format", "judge"});
  return wend_cli(more, input);
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  REQUIRE(contains(text, old));
  return text.replace(text.find(old), old.size(), with);
}

/// A task in one text, whose domain has the predicates (p) and (q ?x).
std::string task_with(const std::string& in_domain, const std::string& in_problem = "(:goal (p))") {
  return "(define (domain d) (:predicates (p) (q ?x)) (:functions (f))\n" + in_domain +
         ")\n(define (problem t) (:domain d) (:objects a b)\n" + in_problem + ")";
}

}  // namespace

TEST_CASE("a domain serves the problems that are given with it, in any order") {
  const Folder folder;
  const std::string rules = folder.write("rules.txt", read_file(domain)), first = folder.write("a", read_file(morning));
  const std::string second = folder.write("b", replaced(read_file(morning), "(at door)", "(at shelf)"));
  CHECK(judged("solve", {rules, first, second}).out == "17\n24\n");
  const Finished last = judged("solve", {first, rules});
  CHECK(last.out + last.err == "17\n");
  CHECK(judged("solve", {rules, "-"}, read_file(second)).out == "24\n");
  CHECK(judged("solve", {}, read_file(domain) + read_file(first) + read_file(second) + "; the end\n").out ==
        "17\n24\n");
  const Finished compared =
      wend_cli({"compare", "pddl", first, rules, second, "--strategy", "astar", "--format", "csv"});
  CHECK_MESSAGE(compared.status == 0, compared.err);
  CHECK(contains(compared.out, "lmcut"));

  CHECK(contains(judged("solve", {first}).err, "is in none of the files given"));
  CHECK(contains(judged("solve", {rules}).err, "no problem is given"));
  const std::string copy = folder.write("copy.txt", read_file(domain));
  CHECK(contains(judged("solve", {rules, copy}).err, "no problem is given"));
  CHECK(contains(judged("solve", {rules, copy, first}).err, "give only one"));
}

TEST_CASE("a problem alone finds its domain by the usual names, and one that is given comes first") {
  for (const char* const name : {"domain.pddl", "p01-x-domain.pddl", "p01-domain.pddl", "domain_p01-x.pddl"}) {
    const Folder folder;
    folder.write(name, read_file(domain));
    CHECK(judged("solve", {folder.write("p01-x.pddl", read_file(morning))}).out == "17\n");
  }
  const Folder folder;
  CHECK(
      judged("solve", {folder.write("dear.pddl", replaced(read_file(domain), "cost) 2", "cost) 2.25")), morning}).out ==
      "17.5\n");
  const Finished other =
      judged("solve", {folder.write("shed.pddl", replaced(read_file(domain), "n greenhouse", "n shed")), morning});
  CHECK(other.status == 2);
  CHECK(contains(other.err, "is 'shed', not 'greenhouse'"));
}

TEST_CASE("a domain that cannot be read is not replaced by the one beside the problem") {
  const Folder folder;
  for (const std::string& text :
       {"; caf\xE9\n" + read_file(domain), replaced(read_file(domain), "(define", "(defin"), std::string()})
    CHECK(judged("solve", {folder.write("mine.pddl", text), morning}).out == "invalid\ninvalid\n");
  CHECK(contains(judged("solve", {"-", morning}, read_file(domain)).err, "standard input may be meant as this domain"));
}

TEST_CASE("a definition that a stray ')' cuts short gives no answer") {
  const Folder folder;
  const std::string short_problem = replaced(read_file(morning), "(watered ?x)))", "(watered ?x))))");
  const Finished problem = judged("solve", {domain, folder.write("early.txt", short_problem)});
  CHECK(problem.out == "invalid\n");
  CHECK(contains(problem.err, "early.txt:11:3: the definition has ended before this"));
  const std::string short_domain = replaced(read_file(domain), "(total-cost) 2)))", "(total-cost) 2))))");
  CHECK(judged("solve", {}, short_domain + read_file(morning)).out == "invalid\n");
  folder.write("domain.pddl", short_domain);
  CHECK(contains(judged("solve", {folder.write("p.pddl", read_file(morning))}).err, "domain.pddl:24:"));
}

TEST_CASE("--show draws the states, and play takes a plan's steps") {
  const Json shown = wend_cli({"solve", "pddl", morning, "--show", "--format", "json"}).json().at(0);
  CHECK(shown["steps"].texts().at(1) == "(at door)\n(full)");
  const Finished played = wend_cli({"play", "pddl", morning}, "(pour door)\n(FILL door) walk(door,bench)\nundo\n" +
                                                                  best_plan.substr(best_plan.find('\n')));
  CHECK(contains(played.out, "'pour(door)' is not a legal move"));
  CHECK_MESSAGE(contains(played.out, "17"), played.out);
}

TEST_CASE("the board is the plan, which verify takes in the forms that planners write") {
  const Json solved = wend_cli({"solve", "pddl", domain, morning, "--format", "json"}).json().at(0);
  std::string board;
  for (const std::string& row : solved["board"].texts()) board += row + '\n';
  CHECK(judged("verify", {morning, "--moves", board}).out == "17\n");
  CHECK(judged("verify", {morning, "--moves", join(solved["moves"].texts())}).out == "17\n");
  const Folder folder;
  const std::string saved =
      "\xEF\xBB\xBF" + replaced(best_plan, "(fill door)", "0: (FILL  Door) [1]\r") + "; cost = 17 (general cost)";
  CHECK(judged("verify", {domain, morning, "--moves", folder.write("sas_plan", saved)}).out == "17\n");
  CHECK(judged("solve", {morning, "--after", "(fill door) walk(door,bench)"}).out == "12\n");
}

TEST_CASE("verify goes by the PDDL, and says which step fails and why") {
  // Grounding drops this action, which does nothing for the goal.
  const std::string idle = task_with("(:action win :effect (p)) (:action hum :parameters (?x) :effect (q ?x))");
  CHECK(judged("verify", {idle, "--moves", "(hum a) (win)"}).out == "2\n");
  for (const auto& [plan, cause] : std::vector<std::pair<std::string, std::string>>{
           {"(walk door bench) (pour bench)", "step 2, (pour bench): its precondition is not met: (full) is false"},
           {"(fill door) (walk door bench) (pour bench)", "the goal is not met: (watered fern) is false"},
           {"(walk door mint)", "'mint' is not of type place"},
           {"(walk door)", "has 2 parameters, not 1"},
           {"(run)", "no action 'run'"},
           {"plan.txt", "'plan.txt' is no file"},
           {"(fill door", "step 1 is not written as"}}) {
    const Finished refused = judged("verify", {morning, "--moves", plan});
    CHECK(refused.status == 1);
    CHECK_MESSAGE(contains(refused.err, cause), refused.err);
  }
}

TEST_CASE("the competitions' ways of writing are read") {
  CHECK(judged("solve", {"(in-package \"PDDL\")\n" + task_with("(:ACTION Go :Parameters (?x?y -object) ; why not\n"
                                                               ":precondition (not (= ?x ?y)) :effect (AND (Q?x)))",
                                                               "(:init (not (p))) (:goal (and (q A) (q b)))")})
            .out == "2\n");
  CHECK(judged("solve", {task_with("(:action go :precondition () :effect ())")}).out == "-1\n");
  CHECK(judged("solve", {task_with("", "(:goal (and))")}).out == "0\n");
  const Finished unit = judged("solve", {task_with("(:action go :effect (and (p) (increase (total-cost) 5)))")});
  CHECK(unit.out == "1\n");
  CHECK(contains(unit.err, "each action costs 1"));
  const Finished undefined = judged("solve", {task_with("(:action go :effect (and (p) (increase (total-cost) (f))))",
                                                        "(:goal (p)) (:metric minimize (total-cost))")});
  CHECK(undefined.out == "-1\n");
  CHECK(contains(undefined.err, "(f) has no value"));
}

TEST_CASE("an error has its line, its column and its cause") {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {task_with("(:durative-action go)"), "2:1: durative actions are not supported"},
           {task_with("(:action go :precondition (< (f) 2))"), "2:27: numeric state is not supported"},
           {task_with("(:action go :precondition (= (f) 2))"), "2:27: numeric state is not supported"},
           {task_with("(:action go :effect (increase (f) 2))"), "2:21: numeric state is not supported"},
           {task_with("(:action go :effect (increase (total-cost) -2))"), "2:44: a cost may not be negative"},
           {task_with("", "(:goal (p)) (:metric maximize (f))"), "4:13: the only metrics"},
           {task_with("", "(:goal (p)) (:constraints (p))"), "4:13: constraints are not supported"},
           {task_with("", "(:init (at 10 (p))) (:goal (p))"), "4:8: timed literals"},
           {task_with("", "(:goal (preference g (p)))"), "4:8: preferences are not supported"},
           {task_with("(:action go :effect (r))"), "2:22: the predicate 'r' is not declared"},
           {task_with("(:action go :effect (q ?x))"), "2:24: the variable '?x' is not declared"},
           {task_with("(:action go :parameters (?x - box))"), "2:31: the type 'box' is not declared"},
           {task_with("", "(:goal (q c))"), "4:11: the object 'c' is not declared"},
           {task_with("(:action go :effect (q a))"), "2:24: 'a' is not among the domain's :constants"},
           {task_with("(:types box) (:predicates (r ?x - box))", "(:goal (r a))"), "4:11: 'a' is not of type box"},
           {task_with("(:types s t) (:constants c - s d - t) (:predicates (r ?x - s))\n(:derived (p) (exists (?y - t) "
                      "(r ?y)))"),
            "3:35: '?y' is of type t, not s"},
           {task_with("", "(:goal (q))"), "4:8: 'q' takes 1 argument, not 0"},
           {task_with("(:derived (p) (not (p)))"),
            "2:1: 'p' depends on a derived predicate that is derived from its own"},
           {task_with("(:derived (p) (and)) (:action go :effect (p))"), "2:42: an effect cannot change 'p'"},
           {task_with("", "(:init (p) (:goal (p))"), "4:1: this '(' is never closed"},
           {task_with("", "(:goal (p)))"), "4:13: this ')' closes nothing"},
           {std::string(300, '('), "1:257: lists may nest at most 256 deep"}}) {
    const Finished refused = judged("solve", {}, text);
    CHECK(refused.out == "invalid\n");
    CHECK_MESSAGE(contains(refused.err, message), refused.err);
  }
  const Folder folder;
  const std::string broken = folder.write("domain.pddl", replaced(read_file(domain), "(tap ?p)", "(tab ?p)"));
  CHECK(contains(judged("solve", {broken, morning}).err, broken + ":16:33: the predicate 'tab' is not declared"));
}

TEST_CASE("a task that is too large to ground ends at the limits, and a state may be large") {
  const auto task = [](int objects, const std::string& variables) {
    std::string names;
    for (int i = 0; i < objects; ++i) names += " o" + std::to_string(i);
    return "(define (domain d) (:predicates (p " + variables + ")) (:action go :parameters (" + variables +
           ") :effect (p " + variables + "))) (define (problem t) (:domain d) (:objects" + names +
           ") (:goal (exists (" + variables + ") (p " + variables + "))))";
  };
  const std::string vast = task(200, "?a ?b ?c ?d ?e");
  CHECK(contains(judged("solve", {"--max-memory", "50M"}, vast).err, "limit on memory"));
  CHECK(contains(judged("solve", {"--timeout", "100ms"}, vast).err, "limit on time"));
  CHECK(judged("solve", {}, task(300, "?a") + '\n' + task(50, "?a ?b")).out == "1\n1\n");
  CHECK(contains(judged("solve", {}, task(200, "?a ?b")).err, "at most 32768 are allowed"));
}

TEST_CASE("the smaller public tasks have their published costs, and --any gives plans that verify") {
  const std::string answers = public_case("pddl/answers");
  if (answers.empty()) return;
  std::istringstream lines(read_file(answers));
  std::size_t solved = 0;
  for (std::string line; std::getline(lines, line);) {
    std::string name, its_domain, cost, blind;
    std::istringstream(line) >> name >> its_domain >> cost >> blind;
    const bool is_large = cost == "-";
    if (name == "task" || (is_large ? !name.starts_with('b') && !name.starts_with('v') : std::stod(blind) > 0.35))
      continue;
    CAPTURE(name);
    std::vector<std::string> command{"solve", "pddl", public_case("pddl/" + name), "--format", "json"};
    if (is_large) command.emplace_back("--any");
    const Json result = wend_cli(command).json().at(0);
    CHECK((is_large || result["value"].text() == cost));
    CHECK(judged("verify", {command[2], "--moves", join(result["board"].texts())}).out ==
          result["value"].text() + '\n');
    ++solved;
  }
  CHECK(solved == 8);
}
