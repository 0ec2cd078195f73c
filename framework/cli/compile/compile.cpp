#include "compile.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <unordered_set>
#include <utility>

#include "arguments.hpp"
#include "build_cache.hpp"
#include "compiler.hpp"
#include "digest.hpp"
#include "output/console.hpp"
#include "tokens.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

/// Those that this process has chosen. Only that of a draft run has drafts.
std::vector<Build> chosen_builds;

void require_file(const std::string& source) {
  std::error_code ignored;
  if (fs::is_regular_file(source, ignored)) {
    if (access(source.c_str(), R_OK) != 0) throw Error(source + ": " + std::strerror(errno));
    return;
  }
  Paths others;
  for (const fs::directory_entry& other : fs::directory_iterator(fs::absolute(source).parent_path(), ignored))
    if (other.is_regular_file(ignored) && is_source(other.path())) others.push_back(other.path().filename());
  throw Error(source + ": no such file; " + did_you_mean(fs::path(source).filename(), others, "`wend new` writes one"));
}

/// Throws an `Error` if there is no such file.
std::string whole_path(const std::string& source) {
  require_file(source);
  const fs::path whole = fs::absolute(source);
  return fs::canonical(whole.parent_path()) / whole.filename();
}

/// One source at one grade. Another process that wants the same waits while this lives.
class Builder {
 public:
  Builder(const std::string& source, Grade grade)
      : source_(source),
        place_(whole_path(source)),
        grade_(grade),
        compiler_(grade),
        entry_(compiler_, fs::path(source).stem().string().substr(0, 64), place_, ".so") {}

  bool lasts() const { return entry_.lasts(); }

  std::optional<Build> find_cached() const {
    const Inputs inputs = entry_.last_inputs();
    const std::string digest_before = digest(inputs);
    const std::optional<std::string> cached = entry_.find(inputs);
    if (!cached) return std::nullopt;
    return Build{source_, *cached, grade_, digest(inputs) == digest_before ? digest_before : "", false};
  }

  /// None for a sound source that is not to be had as a draft, as when it needs the optimiser to drop a name that is
  /// never defined.
  std::optional<Build> compile() const {
    const Paths folders = compiler_.include_folders(log());
    for (Paths roots{place_};;) {
      const UserSources text(roots, folders, compiler_);
      const std::optional<Paths> read = run_compiler(text, folders);
      if (!read) return std::nullopt;
      const Inputs inputs = text.inputs(*read);
      // An edit to a file that was not read beforehand would go unseen, so that takes another round.
      const Paths unforeseen = text.unforeseen(*read);
      if (unforeseen.empty()) {
        const std::string new_digest = digest(inputs);
        if (const std::optional<std::string> kept = entry_.keep(inputs, text))
          return Build{source_, *kept, grade_, new_digest, true};
      }
      if (unforeseen.empty() || roots.size() > 1) return Build{source_, entry_.new_build(), grade_, "", true};
      roots.insert(roots.end(), unforeseen.begin(), unforeseen.end());
    }
  }

 private:
  std::string log() const { return entry_.file(".log"); }

  std::string digest(const Inputs& inputs) const {
    return source_digest(inputs.used, compiler_.user_flags().words, compiler_.headers());
  }

  /// The files that it read.
  std::optional<Paths> run_compiler(const UserSources& text, const Paths& folders) const {
    if (grade_ == Grade::draft && text.depends_on_optimiser()) return std::nullopt;
    if (isatty(STDERR_FILENO) != 0) complain((grade_ == Grade::tuned ? "optimising " : "compiling ") + source_);
    // A precompiled header has to come first. So that header comes first in both grades, and they read one text.
    const std::string& header = text.leading_header();
    const std::optional<PrecompiledHeader> precompiled =
        grade_ == Grade::draft && !header.empty() ? precompiled_header(header, folders, compiler_) : std::nullopt;
    Paths forced;
    if (!header.empty()) forced.push_back(precompiled ? precompiled->header : compiler_.headers() + "/" + header);
    write_header(forced.emplace_back(entry_.file(".slips")), tests_for_misspelt_hooks(text.files()));

    std::optional<Paths> read = compiler_.compile(source_, forced, entry_.new_build(), log());
    const std::string said = content_of(log()).value_or("");
    if (!read && grade_ == Grade::draft && !lies_with_source(said, precompiled)) return std::nullopt;
    if (!read) throw Error(explain_compile_errors(said, source_, compiler_.headers(), lasts() ? log() : ""));
    const std::unordered_set<std::string> listed(read->begin(), read->end());
    for (const std::string& path : precompiled ? precompiled->inputs : Paths())
      if (!listed.contains(path)) read->push_back(path);
    std::erase_if(*read, [&](const std::string& path) { return path.starts_with(entry_.folder() + "/"); });
    return read;
  }

  static void write_header(const std::string& path, const std::string& text) {
    if (!(std::ofstream(path) << text << std::flush)) throw Error("cannot write " + path + ": " + std::strerror(errno));
  }

  /// A precompiled header that is to blame is removed.
  bool lies_with_source(const std::string& said, const std::optional<PrecompiledHeader>& precompiled) const {
    const auto mentions = [&](const std::string& words) { return said.find(words) != std::string::npos; };
    if (mentions(misspelt_hook_opening)) return true;
    if (may_need_optimiser(said)) return false;
    const bool has_crashed = mentions("internal compiler error");
    if (!precompiled) return !has_crashed;
    if (mentions(source_) && !has_crashed) return true;
    std::error_code ignored;
    fs::remove(precompiled->header + ".gch", ignored);
    return false;
  }

  std::string source_, place_;
  Grade grade_;
  Compiler compiler_;
  CacheEntry entry_;
};

/// False if it was damaged in the cache.
bool load(Build& build) {
  try {
    if (!build.plugin) build.plugin = detail::Plugin::open(build.path, build.source);
  } catch (const Error&) {
    if (build.is_new) throw;
  }
  return build.plugin.has_value();
}

}  // namespace

bool is_source(const std::string& puzzle) {
  return puzzle.ends_with(".cpp") || puzzle.ends_with(".cc") || puzzle.ends_with(".cxx");
}

Build load_source(const std::string& source) {
  for (Build& chosen : chosen_builds)
    if (chosen.source == source && load(chosen)) return chosen;
  if (runs_draft()) abandon_draft_run();
  const Builder tuned(source, Grade::tuned);
  std::optional<Build> build = tuned.find_cached();
  if (!build || !load(*build)) build = tuned.compile();
  load(*build);
  chosen_builds.push_back(*build);
  return *build;
}

bool find_tuned_build(const std::string& source) {
  const std::optional<Build> cached = Builder(source, Grade::tuned).find_cached();
  if (cached) chosen_builds.push_back(*cached);
  return cached.has_value();
}

std::optional<Build> make_draft(const std::string& source) {
  const Builder builder(source, Grade::draft);
  if (!builder.lasts()) return std::nullopt;
  std::optional<Build> draft = builder.find_cached();
  if (!draft) draft = builder.compile();
  // One that cannot be vouched for may be removed with its builder.
  return draft && !draft->source_digest.empty() ? draft : std::nullopt;
}

void use_drafts(const std::vector<Build>& drafts) {
  for (const Build& draft : drafts) chosen_builds.push_back(draft);
}

bool runs_draft() { return std::ranges::count(chosen_builds, Grade::draft, &Build::grade) != 0; }

}  // namespace wend::cli
