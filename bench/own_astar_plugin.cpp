#include "own_astar.hpp"

WEND_STRATEGY(OwnAStar);
