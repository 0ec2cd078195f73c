// The fewest letters to insert, delete or replace to turn one word into another.
#include <wend/plugin.hpp>

struct EditDistance {
  std::string from, to;

  struct State { int i, j; };  // how many letters of each word are done
  using Cost = int;
  static constexpr bool acyclic = true;

  int m() const { return from.size(); }
  int n() const { return to.size(); }
  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.i == m() && s.j == n(); }
  void successors(State s, auto emit) const {
    if (s.i < m()) emit("delete", {s.i + 1, s.j}, 1);
    if (s.j < n()) emit("insert", {s.i, s.j + 1}, 1);
    if (s.i < m() && s.j < n()) emit("match", {s.i + 1, s.j + 1}, int(from[s.i] != to[s.j]));
  }
  auto fields() const { return wend::fields(wend::field(&State::i, 0, m()), wend::field(&State::j, 0, n())); }

  static EditDistance read(wend::Reader& in) { return {in.word("from"), in.word("to")}; }
};

WEND_PLUGIN(EditDistance, "edit-distance", "The edit distance between two words");
