#pragma once

// A whole space solved once, as a value that can be asked, walked, saved and loaded:
//
//   const wend::Table table = wend::tabulate(Krk{...});
//   table.value(state);
//   table.save("krk.table", "krk-1");
//   wend::load_table(Krk{...}, "krk.table", "krk-1").solve(state).moves;

#include "wend/search.hpp"
#include "wend/table/puzzle_table.hpp"
