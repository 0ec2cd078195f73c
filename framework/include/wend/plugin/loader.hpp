#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wend/plugin/interface.hpp"
#include "wend/runtime/cache.hpp"
#include "wend/space/instance.hpp"
#include "wend/text/instance_input.hpp"

namespace wend::detail {

/// A loaded plugin, of a puzzle or a strategy or both. It stays loaded until the process ends.
class Plugin {
 public:
  explicit Plugin(const PluginEntry& entry) : entry_(&entry) {}

  /// Throws an `Error` for a file that is no plugin, or is one for another version. Messages call it
  /// `shown`, if that is given.
  static Plugin open(const std::string& path, const std::string& shown = "");
  /// By name, in `WEND_PLUGIN_PATH` and then among those that come with wend. Throws an `Error` if there is none.
  static Plugin named(const std::string& name);
  /// The same for a strategy; null if there is none.
  static const Strategy* strategy_named(const std::string& name);
  /// All the puzzles that `named` finds, by name. The reasons why files could not be used are added to `problems`.
  static std::vector<Plugin> all(std::vector<std::string>& problems);

  /// The puzzle. Throws an `Error` if it holds only a strategy.
  const PluginEntry* operator->() const;
  /// Null if it holds none.
  const Strategy* strategy() const { return strategy_; }
  const Strategy* only_strategy() const { return entry_ == nullptr ? strategy_ : nullptr; }
  std::span<const Option> options() const { return {(*this)->options, (*this)->option_count}; }

  /// The next instance, or null at the end. Throws `InputError` for a bad one, after moving past it.
  std::unique_ptr<Instance> read(InstanceInput& input) const;
  /// The first instance of `text`; for a puzzle that takes no input, its only one.
  std::unique_ptr<Instance> parse(const std::string& text, const InstanceInput::Options& options = {}) const;

 private:
  Plugin(const PluginEntry* entry, const Strategy* strategy) : entry_(entry), strategy_(strategy) {}
  static std::vector<Plugin> every_file(std::vector<std::string>& problems);

  const PluginEntry* entry_;
  const Strategy* strategy_ = nullptr;
};

}  // namespace wend::detail
