#pragma once

#include "wend/inspect/commute_probe.hpp"
#include "wend/inspect/dominance_probe.hpp"
#include "wend/inspect/fieldwise_probe.hpp"
#include "wend/inspect/rules_inspector.hpp"

namespace wend::detail {

/// The parts that only `check` runs.
// clang-format off
using AllProbes = Parts<
    CommuteProbe,
    DominanceProbe,
    FieldwiseProbe,
    InspectorPart>;
// clang-format on

}  // namespace wend::detail
