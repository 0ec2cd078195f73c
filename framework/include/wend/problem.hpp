#pragma once

// All that a puzzle's rules need: the concepts, the types that hooks return, and the fields.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wend/encoding/fields.hpp"
#include "wend/problem/concepts.hpp"
#include "wend/problem/error.hpp"
#include "wend/problem/hook_types.hpp"
