#include "wend/plugin/loader.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "wend/search/strategy.hpp"
#include "wend/text/nearest.hpp"

namespace wend::detail {
namespace {

namespace fs = std::filesystem;

/// The subfolders whose builds this processor can run, the fastest first. They match wend_add_plugin's `WIDE`.
std::vector<std::string> usable_levels() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("x86-64-v3") && __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul")) {
    if (__builtin_cpu_supports("x86-64-v4")) return {"x86-64-v4", "x86-64-v3"};
    return {"x86-64-v3"};
  }
#endif
  return {};
}

/// An empty item of `WEND_PLUGIN_PATH` is passed over: it does not mean the current folder.
std::vector<fs::path> plugin_folders() {
  std::vector<fs::path> folders;
  const auto add = [&](const fs::path& folder) {
    for (const std::string& level : usable_levels()) folders.push_back(folder / level);
    folders.push_back(folder);
  };
  const char* const listed = std::getenv("WEND_PLUGIN_PATH");
  std::istringstream items(listed != nullptr ? listed : "");
  for (std::string item; std::getline(items, item, ':');)
    if (!item.empty()) add(item);
  add(library_folder() + "/wend-plugins");
  return folders;
}

/// `dlopen` maps a library that was only partly copied, and the process then dies on touching it.
bool is_cut_short(const std::string& path) {
  ElfW(Ehdr) header{};
  std::ifstream file(path, std::ios::binary);
  return file.read(reinterpret_cast<char*>(&header), sizeof header) &&
         std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof header &&
         fs::file_size(path) < header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize;
}

}  // namespace

std::vector<std::string> one_move_a_word(const std::vector<std::string>& words) { return words; }

Plugin Plugin::open(const std::string& path, const std::string& shown) {
  const std::string& name = shown.empty() ? path : shown;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw Error(name + " is a folder, and no wend plugin");
  if (!fs::is_regular_file(path, ignored)) throw Error(name + ": no such file");
  if (is_cut_short(path)) throw Error(name + " is cut short; copy or build it again");
  // Lazy binding lets a plugin for another version load far enough to be told so.
  const std::string whole = fs::absolute(path);
  void* const library = dlopen(whole.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    std::string cause = dlerror();
    if (cause.starts_with(whole + ": ")) cause.erase(0, whole.size() + 2);
    if (cause.find("libwend") != std::string::npos || cause.find("4wend") != std::string::npos)
      throw Error(name + " was built for another version of wend; rebuild it");
    throw Error(name + " is no wend plugin (" + cause + ")");
  }
  const auto* const entry = static_cast<const PluginEntry*>(dlsym(library, "wend_plugin"));
  const auto* const strategy = static_cast<const StrategyEntry*>(dlsym(library, "wend_strategy"));
  if (entry == nullptr && strategy == nullptr) {
    throw Error(
        name +
        " is no wend plugin: it has no WEND_PLUGIN(Type, \"name\", \"one line about it\"), and no WEND_STRATEGY(Type)");
  }
  if (const std::uint32_t built_for = entry != nullptr ? entry->interface : strategy->interface;
      built_for != interface_version) {
    throw Error(name + " was built for version " + std::to_string(built_for) +
                " of the plugin interface, and this wend has version " + std::to_string(interface_version) +
                "; rebuild it");
  }
  return {entry, strategy != nullptr ? strategy->strategy : nullptr};
}

const PluginEntry* Plugin::operator->() const {
  if (entry_ != nullptr) return entry_;
  throw Error(std::string(strategy_->about.name) + " is a strategy, not a puzzle; name it after --strategy");
}

const Strategy* Plugin::strategy_named(const std::string& name) {
  std::error_code ignored;
  for (const fs::path& folder : plugin_folders())
    if (const fs::path file = folder / (name + ".so"); fs::exists(file, ignored)) return open(file).strategy_;
  std::vector<std::string> problems;
  for (const Plugin& plugin : every_file(problems))
    if (plugin.strategy_ != nullptr && plugin.strategy_->about.name == name) return plugin.strategy_;
  return nullptr;
}

Plugin Plugin::named(const std::string& name) {
  std::error_code ignored;
  for (const fs::path& folder : plugin_folders())
    if (const fs::path file = folder / (name + ".so"); fs::exists(file, ignored)) return open(file);
  std::vector<std::string> names, problems;
  for (const Plugin& plugin : all(problems)) {
    if (plugin->name == name) return plugin;
    names.emplace_back(plugin->name);
  }
  const std::string close = fs::exists(name + ".cpp", ignored) ? name + ".cpp" : nearest(name, names);
  std::string message = "there is no puzzle '" + name + "'; " +
                        (close.empty() ? "`wend list` shows them" : "did you mean " + close + "?");
  for (const std::string& problem : problems) message += "\n  " + problem;
  throw Error(message);
}

std::vector<Plugin> Plugin::every_file(std::vector<std::string>& problems) {
  std::vector<Plugin> plugins;
  for (const fs::path& folder : plugin_folders()) {
    std::error_code ignored;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
      if (file.path().extension() != ".so") continue;
      try {
        plugins.push_back(open(file.path()));
      } catch (const Error& error) {
        problems.emplace_back(error.what());
      }
    }
  }
  return plugins;
}

std::vector<Plugin> Plugin::all(std::vector<std::string>& problems) {
  std::vector<Plugin> plugins = every_file(problems);
  std::erase_if(plugins, [](const Plugin& plugin) { return plugin.entry_ == nullptr; });
  const auto name_of = [](const Plugin& plugin) { return std::string_view(plugin->name); };
  std::ranges::stable_sort(plugins, {}, name_of);
  plugins.erase(std::ranges::unique(plugins, {}, name_of).begin(), plugins.end());
  return plugins;
}

std::unique_ptr<Instance> Plugin::read(InstanceInput& input) const {
  std::unique_ptr<Instance> instance;
  if (!input.next([&](Reader& reader) { instance.reset((*this)->read(&reader)); })) instance.reset();
  return instance;
}

std::unique_ptr<Instance> Plugin::parse(const std::string& text, const InstanceInput::Options& options) const {
  if (!(*this)->takes_input) return std::unique_ptr<Instance>(entry_->read(nullptr));
  InstanceInput input = InstanceInput::from_text(text, options);
  return read(input);
}

}  // namespace wend::detail
