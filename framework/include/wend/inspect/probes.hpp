#pragma once

#include "wend/inspect/commute_probe.hpp"
#include "wend/inspect/rules_inspector.hpp"

namespace wend::detail {

/// The parts that only `check` runs.
// clang-format off
using AllProbes = Parts<
    CommuteProbe,
    InspectorPart>;
// clang-format on

}  // namespace wend::detail
