#include "compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "child_process.hpp"
#include "digest.hpp"
#include "invocation.hpp"
#include "wend/plugin/loader.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Empty if there is none.
std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return access(name.c_str(), X_OK) == 0 ? fs::absolute(name).string() : "";
  for (const std::string& folder : split_at(setting("PATH"), ':'))
    if (const std::string path = folder + "/" + name; access(path.c_str(), X_OK) == 0) return fs::absolute(path);
  return {};
}

std::string find_compiler() {
  if (const std::string chosen = setting("WEND_CXX"); !chosen.empty()) {
    if (std::string path = find_program(chosen); !path.empty()) return path;
    throw Error("WEND_CXX: there is no program '" + chosen + "'");
  }
  for (const char* const name : {WEND_BUILT_WITH, "c++", "g++", "clang++"})
    if (std::string path = find_program(name); !path.empty()) return path;
  throw Error("a .cpp puzzle needs a C++20 compiler; install g++, or name one in WEND_CXX");
}

/// A build tree has a link to them beside the library, and an installation has them in their usual place.
std::string find_headers() {
  const fs::path library = detail::library_folder();
  std::error_code ignored;
  for (const fs::path& folder : {library / "wend-include", library / WEND_HEADERS_FROM_LIBRARY})
    if (fs::exists(folder / "wend/plugin.hpp", ignored)) return fs::canonical(folder);
  throw Error("a .cpp puzzle needs wend's headers, which are not in " +
              (library / WEND_HEADERS_FROM_LIBRARY).lexically_normal().string());
}

/// What `-march=native` depends on, since a home folder may be shared between machines.
std::string describe_processor() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  std::string text;
  for (std::string line; std::getline(cpuinfo, line) && !line.empty();)
    for (const char* const key : {"vendor", "cpu family", "model", "flags", "Features", "CPU ", "isa"})
      if (line.starts_with(key)) text += line;
  return text;
}

/// The files that rules for make depend on. `\ `, `\#` and `$$` are escapes, and `\` continues a line.
Words prerequisites(const std::string& path) {
  std::ifstream rule(path);
  std::string name;
  Words files;
  for (char c = 0; rule.get(c);) {
    const int next = rule.peek();
    if ((c == '\\' && (next == ' ' || next == '#')) || (c == '$' && next == '$')) {
      name += static_cast<char>(rule.get());
    } else if (c != ' ' && c != '\n' && !(c == '\\' && next == '\n')) {
      name += c;
    } else {
      if (!name.empty() && !name.ends_with(':')) files.push_back(fs::absolute(name));
      name.clear();
    }
  }
  return files;
}

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Compiler::Compiler(Grade grade) : program_(find_compiler()), headers_(find_headers()) {
  flags_ = {"-std=c++20", grade == Grade::tuned ? "-O3" : "-O0", "-march=native", "-pipe", "-I" + headers_,
            // The author's assertions stay on, and these libraries' need not.
            "-DBOOST_DISABLE_ASSERTS", "-DHWY_IS_DEBUG_BUILD=0",
            // As wend_add_plugin builds.
            "-ffp-contract=off", "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden",
            // This mistake would otherwise be a crash in the middle of a search.
            "-Werror=return-type", "-fdiagnostics-color=never"};
  if (grade == Grade::draft) flags_.emplace_back("-DWEND_DETAIL_DRAFT");
  // It links in half the time, which for a draft is a twentieth of the whole.
  const bool has_gold = access((fs::path(program_).parent_path() / "ld.gold").c_str(), X_OK) == 0;
  if (grade == Grade::draft && has_gold) flags_.emplace_back("-fuse-ld=gold");
  for (const std::string& folder : split_at(WEND_OTHER_HEADERS, ':')) flags_.push_back("-isystem" + folder);
  flags_ = joined(flags_, user_flags_.words);
}

std::string Compiler::identity() const {
  const Words all_flags = joined(flags_, user_flags_.expanded);
  const std::string text =
      fmt::format("{} {} {} {} {} {}\n{}", detail::version, detail::interface_version, detail::library_folder(),
                  program_, stamp_of(program_), describe_processor(), fmt::join(all_flags, "\n"));
  // These may name folders relative to the current one.
  std::string added;
  for (const char* const name : {"WEND_CXXFLAGS", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH"})
    if (const std::string value = setting(name); !value.empty()) added += fmt::format("\n{}={}", name, value);
  return added.empty() ? text : text + added + '\n' + fs::current_path().string();
}

Words Compiler::command(Words words) const { return joined(joined({program_}, std::move(words)), flags_); }

Paths Compiler::include_folders(const std::string& log) const {
  succeeds(command({"-E", "-v", "-x", "c++-header", "/dev/null", "-x", "none"}), "/dev/null", log);
  const std::string missing = "ignoring nonexistent directory \"";
  Paths folders;
  bool is_listing = false;
  std::ifstream said(log);
  for (std::string line; std::getline(said, line) && line != "End of search list.";) {
    if (line.starts_with(missing))
      folders.push_back(fs::absolute(line.substr(missing.size(), line.size() - missing.size() - 1)));
    if (is_listing && line.starts_with(' ')) folders.push_back(fs::absolute(line.substr(1)));
    is_listing = is_listing || line.ends_with("search starts here:");
  }
  return folders;
}

std::optional<Paths> Compiler::build(const Words& given, const Words& more, const std::string& output,
                                     const std::string& log) const {
  const std::string rule = output + ".d";
  const Words writing{"-o", output, "-MD", "-MT", "plugin", "-MF", rule};
  bool compiled = succeeds(command(joined(joined(given, more), writing)), log, log);
  // The rule of a second source replaces that of the first, so all are asked for again.
  if (compiled && !user_flags_.texts.empty())
    compiled = succeeds(command(joined(given, {"-M", "-MT", "plugin", "-w"})), rule, "/dev/null");
  Paths inputs = prerequisites(rule);
  unlink(rule.c_str());
  return compiled ? std::optional(std::move(inputs)) : std::nullopt;
}

std::optional<Paths> Compiler::compile(const std::string& source, const Paths& forced, const std::string& plugin,
                                       const std::string& log) const {
  // A compiler takes a leading '-' for an option, and '@' for a file of options.
  Words given{source[0] == '-' || source[0] == '@' ? "./" + source : source};
  for (const std::string& header : forced) given.insert(given.end(), {"-include", header});
  // A name that is not defined would be a crash too.
  const Words linking{"-shared", "-Wl,--no-undefined", detail::library_folder() + "/" WEND_LIBRARY_FILE};
  return build(given, linking, plugin, log);
}

std::optional<Paths> Compiler::precompile(const std::string& header, const std::string& output,
                                          const std::string& log) const {
  return build({"-x", "c++-header", header, "-x", "none"}, {"-c"}, output, log);
}

}  // namespace wend::cli
