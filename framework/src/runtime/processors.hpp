#pragma once

namespace wend::detail {

/// The threads for one of `processes` on this host, of which `neighbours`, itself included, may run where it does.
unsigned share_of_processors(unsigned processes, unsigned neighbours);

}  // namespace wend::detail
