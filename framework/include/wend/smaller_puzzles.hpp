#pragma once

// What the hook `smaller_puzzles` is given: heuristics that are the tables of smaller puzzles.

#include "wend/engine/smaller_puzzles.hpp"
#include "wend/problem.hpp"
