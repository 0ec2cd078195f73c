#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace wend::test {

Folder::Folder() : path_(std::filesystem::temp_directory_path() / "wend-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& content) const {
  std::string file = path_ + "/" + name;
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::vector<std::string> Finished::lines() const {
  std::vector<std::string> all;
  std::istringstream stream(out);
  for (std::string line; std::getline(stream, line);) all.push_back(line);
  return all;
}

std::vector<Json> Finished::json() const {
  std::vector<Json> all;
  for (const std::string& line : lines()) all.emplace_back(line);
  return all;
}

Process::Process(std::vector<std::string> command, const std::string& input) {
  if (contains(command[0], "=")) command.insert(command.begin(), "env");
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, folder_.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, folder_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, folder_.write("err", "").c_str(), O_WRONLY, 0);
  // A shell ignores SIGINT in its background jobs, and wend would go on ignoring it.
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGINT);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&pid_, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot run " + command[0]);
}

void Process::signal(int number) const { kill(pid_, number); }

std::string Process::out() const { return read_file(folder_.path() + "/out"); }

Finished Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(pid_, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), read_file(folder_.path() + "/err"),
          usage.ru_maxrss};
}

Finished wend_cli(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.begin(), WEND_PROGRAM);
  return Process(std::move(arguments), input).wait();
}

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::string join(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
  return text;
}

std::string public_case(const std::string& name) {
  std::string path = WEND_PUBLIC_CASES "/" + name;
  if (std::getenv("WEND_SKIP_PUBLIC_CASES") != nullptr) {
    skip("the public case " + name + ", as WEND_SKIP_PUBLIC_CASES asks");
    return {};
  }
  if (std::filesystem::exists(path)) return path;
  skip("the public case " + name + " is absent");
  return {};
}

}  // namespace wend::test
