#include "wend/plugin/loader.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "wend/text/nearest.hpp"

namespace wend::detail {
namespace {

namespace fs = std::filesystem;

/// An empty item of `WEND_PLUGIN_PATH` is passed over: it does not mean the current folder.
std::vector<fs::path> plugin_folders() {
  std::vector<fs::path> folders;
  const char* const listed = std::getenv("WEND_PLUGIN_PATH");
  std::istringstream items(listed != nullptr ? listed : "");
  for (std::string item; std::getline(items, item, ':');)
    if (!item.empty()) folders.emplace_back(item);
  folders.emplace_back(library_folder() + "/wend-plugins");
  return folders;
}

}  // namespace

std::string library_folder() {
  Dl_info info{};
  dladdr(reinterpret_cast<const void*>(&plugin_folders), &info);
  return fs::absolute(info.dli_fname).parent_path();
}

Plugin Plugin::open(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) throw Error(path + ": no such file");
  // Lazy binding lets a plugin for another version load far enough to be told so.
  void* const library = dlopen(fs::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    const std::string cause = dlerror();
    if (cause.find("libwend") != std::string::npos || cause.find("4wend") != std::string::npos)
      throw Error(path + " was built for another version of wend; rebuild it");
    throw Error(path + " is no wend plugin (" + cause + ")");
  }
  const auto* const entry = static_cast<const PluginEntry*>(dlsym(library, "wend_plugin"));
  if (entry == nullptr) throw Error(path + " is no wend plugin: it has no WEND_PLUGIN(...)");
  if (entry->interface != interface_version) {
    throw Error(path + " was built for version " + std::to_string(entry->interface) +
                " of the plugin interface, and this wend has version " + std::to_string(interface_version) +
                "; rebuild it");
  }
  return Plugin(*entry);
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

std::vector<Plugin> Plugin::all(std::vector<std::string>& problems) {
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
  const auto name_of = [](const Plugin& plugin) { return std::string_view(plugin->name); };
  std::ranges::stable_sort(plugins, {}, name_of);
  plugins.erase(std::ranges::unique(plugins, {}, name_of).begin(), plugins.end());
  return plugins;
}

std::unique_ptr<Instance> Plugin::read(InstanceInput& input) const {
  std::unique_ptr<Instance> instance;
  if (!input.next([&](Reader& reader) { instance.reset(entry_->read(&reader)); })) instance.reset();
  return instance;
}

std::unique_ptr<Instance> Plugin::parse(const std::string& text, const InstanceInput::Options& options) const {
  if (!entry_->takes_input) return std::unique_ptr<Instance>(entry_->read(nullptr));
  InstanceInput input = InstanceInput::from_text(text, options);
  return read(input);
}

}  // namespace wend::detail
