#pragma once

#include "invocation.hpp"

namespace wend::cli {

Exit list(const Invocation& invocation);
Exit solve(const Invocation& invocation);
Exit count(const Invocation& invocation);
Exit explore(const Invocation& invocation);
Exit verify(const Invocation& invocation);
Exit compare(const Invocation& invocation);
Exit encodings(const Invocation& invocation);
Exit check(const Invocation& invocation);
Exit graph(const Invocation& invocation);
Exit play(const Invocation& invocation);
Exit new_puzzle(const Invocation& invocation);

}  // namespace wend::cli
