// Scheduling with dominance: the order of jobs on one machine with the least weighted sum of finishing times.
// The input is a release time, a length and a weight for each job.
//
//   wend solve one_machine.cpp '[[0,6,1],[1,2,5],[4,3,2],[9,1,4]]'

#include <wend/plugin.hpp>

struct OneMachine {
  struct Job {
    int release, length, weight;
  };
  std::vector<Job> jobs;

  struct State {
    std::uint64_t done;  // a bit a job
    int time;            // when the machine is free
  };
  using Cost = std::int64_t;
  static constexpr bool acyclic = true;

  State start() const { return {0, 0}; }
  bool is_goal(State s) const { return s.done + 1 == 1ULL << jobs.size(); }
  // With the same jobs done, a machine that is free sooner is never worse.
  auto dominance() const { return wend::less_is_better(&State::time); }

  int finish(State s, int job) const { return std::max(s.time, jobs[job].release) + jobs[job].length; }
  Cost price(State s, int job) const { return s.done >> job & 1 ? 0 : Cost{jobs[job].weight} * finish(s, job); }

  void successors(State s, auto emit) const {
    for (int job = 0; job < std::ssize(jobs); ++job)
      if (!(s.done >> job & 1)) emit(job + 1, {s.done | 1ULL << job, finish(s, job)}, price(s, job));
  }

  // No job finishes sooner than if it came next.
  Cost heuristic(State s) const {
    Cost total = 0;
    for (int job = 0; job < std::ssize(jobs); ++job) total += price(s, job);
    return total;
  }

  static OneMachine read(wend::Reader& in) {
    OneMachine machine;
    for (const auto& row : in.rows("jobs", 0, 99'999)) {
      if (row.size() != 3) in.fail(row.places[0], "a job is a release time, a length and a weight");
      if (machine.jobs.size() == 63) in.fail(row.places[0], "there may be at most 63 jobs");
      machine.jobs.push_back({row[0], row[1], row[2]});
    }
    return machine;
  }
};

WEND_PLUGIN(OneMachine, "one-machine", "Order jobs for the least weighted sum of finishing times");
