#pragma once

// All that a plugin needs. It may also call any strategy, as rules that use a search of their own do.

#include "wend/plugin/entry.hpp"
#include "wend/problem.hpp"
#include "wend/reader.hpp"
#include "wend/search.hpp"

/// Makes this file a plugin for the puzzle `Type`. `name` is what users type, and `about` is one line for `wend list`.
#define WEND_PLUGIN(Type, name, about)                                                     \
  extern "C" [[gnu::visibility("default")]] const ::wend::detail::PluginEntry wend_plugin; \
  constinit const ::wend::detail::PluginEntry wend_plugin = ::wend::detail::plugin_entry<Type>(name, about)

/// Stored tables and checkpoints then outlast any edit or rebuild that keeps this text, so change it with the rules.
#define WEND_RULES_VERSION(version) extern "C" [[gnu::visibility("default")]] const char wend_rules_version[] = version
