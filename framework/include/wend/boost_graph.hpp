#pragma once

// Boost.Graph both ways: `wend::to_boost_graph(problem)` and `wend::from_boost_graph(graph, start, goal)`.

#include "wend/graph/graph_problem.hpp"
#include "wend/graph/problem_graph.hpp"
