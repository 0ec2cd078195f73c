#pragma once

// What the hook `smaller_puzzles` is given: heuristics that are the tables of smaller puzzles.

#include "wend/problem.hpp"
#include "wend/space/smaller_puzzles.hpp"
