#include <cstdio>
#include <wend/search.hpp>

#include "problems/n_queens.hpp"

int main() { std::puts(wend::count(wend::problems::NQueens(8)).count.c_str()); }
