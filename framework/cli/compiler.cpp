#include "compiler.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <unordered_set>

#include "invocation.hpp"
#include "wend/plugin/loader.hpp"
#include "wend/runtime/budget.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Empty if there is none.
std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return access(name.c_str(), X_OK) == 0 ? fs::absolute(name).string() : "";
  std::istringstream folders(setting("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');)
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

std::vector<char*> null_ended(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Standard input is kept from the command, since it holds the instances.
bool succeeds(Words command, const std::string& log) {
  Words environment{"LC_ALL=C"};  // Its messages are parsed.
  for (char** variable = environ; *variable != nullptr; ++variable)
    if (!std::string_view(*variable).starts_with("LC_ALL=")) environment.emplace_back(*variable);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, command[0].c_str(), &files, nullptr, null_ended(command).data(),
                                null_ended(environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw Error("cannot run " + command[0] + ": " + std::strerror(error));
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw Error("cannot tell how " + command[0] + " ended: " + std::strerror(errno));
    if (detail::interrupted()) kill(child, SIGTERM);
  }
  if (WIFSIGNALED(status)) throw Error(command[0] + " was stopped: " + strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0;
}

/// The files after the colon of a rule for make, in which `\ `, `\#` and `$$` are escapes and `\` continues a line.
Words prerequisites(const std::string& path) {
  std::ifstream rule(path);
  std::string name;
  std::getline(rule, name, ':');
  name.clear();
  Words files;
  for (char c = 0; rule.get(c);) {
    const int next = rule.peek();
    if ((c == '\\' && (next == ' ' || next == '#')) || (c == '$' && next == '$'))
      name += static_cast<char>(rule.get());
    else if (c != ' ' && c != '\n' && !(c == '\\' && next == '\n'))
      name += c;
    else if (!name.empty())
      files.push_back(fs::absolute(std::exchange(name, {})));
  }
  return files;
}

Words source_words(const std::string& source, const std::optional<Prelude>& prelude) {
  // A compiler takes a leading '-' for an option, and '@' for a file of options.
  Words words{source[0] == '-' || source[0] == '@' ? "./" + source : source};
  if (prelude) words.insert(words.end(), {"-include", prelude->header});
  return words;
}

}  // namespace

Compiler::Compiler(Grade grade) : program_(find_compiler()), headers_(find_headers()) {
  flags_ = {"-std=c++20", grade == Grade::tuned ? "-O3" : "-O0", "-march=native", "-DNDEBUG", "-pipe", "-I" + headers_,
            // As wend_add_plugin builds.
            "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden",
            // This mistake would otherwise be a crash in the middle of a search.
            "-Werror=return-type", "-fdiagnostics-color=never"};
  // It links in half the time, which for a draft is a twentieth of the whole.
  const bool has_gold = access((fs::path(program_).parent_path() / "ld.gold").c_str(), X_OK) == 0;
  if (grade == Grade::draft && has_gold) flags_.emplace_back("-fuse-ld=gold");
  std::istringstream folders(WEND_OTHER_HEADERS);
  for (std::string folder; std::getline(folders, folder, ':');) flags_.push_back("-isystem" + folder);
  for (std::string& word : users_flags()) flags_.push_back(std::move(word));
}

Words Compiler::users_flags() { return words_in(setting("WEND_CXXFLAGS")); }

std::string Compiler::identity() const {
  const fs::path real = fs::canonical(program_);
  std::string text = fmt::format("{} {} {} {} {} {} {} {}", detail::version, detail::interface_version,
                                 detail::library_folder(), program_, real.string(), fs::file_size(real),
                                 fs::last_write_time(real).time_since_epoch().count(), describe_processor());
  for (const std::string& flag : flags_) text += '\n' + flag;
  // These may name folders relative to the current one.
  const std::string added = setting("WEND_CXXFLAGS") + setting("CPATH") + setting("CPLUS_INCLUDE_PATH");
  return added.empty() ? text : text + added + fs::current_path().string();
}

Words Compiler::command(Words words) const {
  words.insert(words.begin(), program_);
  words.insert(words.end(), flags_.begin(), flags_.end());
  return words;
}

std::optional<Paths> Compiler::build(Words words, const std::string& output, const std::string& log) const {
  const std::string rule = output + ".d";
  words.insert(words.end(), {"-o", output, "-MD", "-MT", "plugin", "-MF", rule});
  const bool compiled = succeeds(command(std::move(words)), log);
  Paths inputs = prerequisites(rule);
  unlink(rule.c_str());
  return compiled ? std::optional(std::move(inputs)) : std::nullopt;
}

std::optional<Paths> Compiler::compile(const std::string& source, const std::optional<Prelude>& prelude,
                                       const std::string& plugin, const std::string& log) const {
  Words words = source_words(source, prelude);
  // A name that is not defined would be a crash too.
  words.insert(words.end(), {"-shared", "-Wl,--no-undefined", detail::library_folder() + "/" WEND_LIBRARY_FILE});
  std::optional<Paths> inputs = build(std::move(words), plugin, log);
  if (!inputs || !prelude) return inputs;
  const std::string own_folder = fs::path(prelude->header).parent_path() / "";
  std::erase_if(*inputs, [&](const std::string& input) { return input.starts_with(own_folder); });
  const std::unordered_set<std::string> listed(inputs->begin(), inputs->end());
  for (const std::string& input : prelude->inputs)
    if (!listed.contains(input)) inputs->push_back(input);
  return inputs;
}

std::optional<Paths> Compiler::precompile(const std::string& header, const std::string& output,
                                          const std::string& log) const {
  return build({"-c", "-x", "c++-header", header, "-x", "none"}, output, log);
}

bool Compiler::accepts(const std::string& source, const std::optional<Prelude>& prelude) const {
  Words words = source_words(source, prelude);
  words.emplace_back("-fsyntax-only");
  return succeeds(command(std::move(words)), "/dev/null");
}

}  // namespace wend::cli
