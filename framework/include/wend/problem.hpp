#pragma once

// All that a puzzle's rules need: the concepts, the types that hooks return, and the fields.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wend/encoding/fields.hpp"
#include "wend/rules/concepts.hpp"
#include "wend/rules/hook_types.hpp"
#include "wend/runtime/error.hpp"
