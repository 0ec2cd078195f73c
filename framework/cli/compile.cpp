#include "compile.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "build_cache.hpp"
#include "compile_errors.hpp"
#include "console.hpp"
#include "digest.hpp"
#include "prelude.hpp"
#include "source_digest.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

bool drafts_serve = false;

void require_file(const std::string& source) {
  std::error_code ignored;
  if (fs::is_regular_file(source, ignored)) {
    if (access(source.c_str(), R_OK) != 0) throw Error(source + ": " + std::strerror(errno));
    return;
  }
  Paths others;
  for (const fs::directory_entry& other : fs::directory_iterator(fs::absolute(source).parent_path(), ignored))
    if (other.is_regular_file(ignored) && is_source(other.path())) others.push_back(other.path().filename());
  const std::string close = detail::nearest(fs::path(source).filename().string(), others);
  throw Error(source + ": no such file; " + (close.empty() ? "`wend new` writes one" : "did you mean " + close + "?"));
}

/// Throws an `Error` if there is no such file.
std::string whole_path(const std::string& source) {
  require_file(source);
  const fs::path whole = fs::absolute(source);
  return fs::canonical(whole.parent_path()) / whole.filename();
}

/// One source at one grade. Another process that wants the same waits while this lives.
class Build {
 public:
  Build(const std::string& source, Grade grade)
      : source_(source),
        place_(whole_path(source)),
        grade_(grade),
        compiler_(grade),
        entry_(compiler_, fs::path(source).stem().string().substr(0, 64), place_, ".so") {}

  bool lasts() const { return entry_.lasts(); }

  /// Without loading it.
  bool is_cached() const {
    std::error_code ignored;
    return fs::exists(entry_.place_for(entry_.last_inputs()), ignored);
  }

  std::optional<Compiled> load_cached() const {
    const Paths inputs = entry_.last_inputs();
    const std::string digest_before = digest(inputs), cached = entry_.place_for(inputs);
    if (cached.empty()) return std::nullopt;
    try {
      return Compiled{detail::Plugin::open(cached), digest(inputs) == digest_before ? digest_before : ""};
    } catch (const Error&) {
      return std::nullopt;  // Absent or damaged: it is built again.
    }
  }

  struct Made {
    std::string path, source_digest;
  };

  /// None for a sound source that will not build as a draft, as when it needs the optimiser to drop a name that is
  /// never defined.
  std::optional<Made> compile() {
    if (isatty(STDERR_FILENO) != 0) complain((grade_ == Grade::tuned ? "optimising " : "compiling ") + source_);
    entry_.remove_builds_older_than(std::chrono::hours(24));
    const std::string built = entry_.begin_build(), log = entry_.file("log");
    const std::optional<Prelude> prelude = grade_ == Grade::draft ? prelude_for(source_, compiler_) : std::nullopt;
    const std::optional<Paths> inputs = compiler_.compile(source_, prelude, built, log);
    const std::string said = content_of(log).value_or("");
    if (!inputs && grade_ == Grade::draft && !lies_with_source(said, prelude)) return std::nullopt;
    if (!inputs) throw Error(explain_compile_errors(said, source_, compiler_.headers(), lasts() ? log : ""));
    warn_once(explain_compile_warning(said, source_, compiler_.headers()));
    const std::string new_digest = digest(*inputs);
    const std::optional<std::string> kept = entry_.keep(built, *inputs);
    return kept ? Made{*kept, new_digest} : Made{built, ""};
  }

 private:
  std::string digest(const Paths& inputs) const {
    return source_digest(inputs, Compiler::users_flags(), compiler_.headers());
  }

  /// A precompiled header that is to blame is removed.
  bool lies_with_source(const std::string& said, const std::optional<Prelude>& prelude) const {
    const auto mentions = [&](const char* words) { return said.find(words) != std::string::npos; };
    if (compiler_.accepts(source_, prelude)) return false;
    if (!prelude || (mentions(source_.c_str()) && !mentions("internal compiler error"))) return true;
    std::error_code ignored;
    fs::remove(prelude->header + ".gch", ignored);
    return false;
  }

  /// One run may compile a source at both grades.
  static void warn_once(const std::string& warning) {
    static std::string last;
    if (!warning.empty() && std::exchange(last, warning) != warning) complain(warning);
  }

  std::string source_, place_;
  Grade grade_;
  Compiler compiler_;
  CacheEntry entry_;
};

}  // namespace

bool is_source(const std::string& puzzle) {
  return puzzle.ends_with(".cpp") || puzzle.ends_with(".cc") || puzzle.ends_with(".cxx");
}

Compiled load_source(const std::string& source) {
  Build tuned(source, Grade::tuned);
  if (const std::optional<Compiled> cached = tuned.load_cached()) return *cached;
  if (drafts_serve) {
    if (const std::optional<Compiled> draft = Build(source, Grade::draft).load_cached()) return *draft;
    throw NoDraft();
  }
  const Build::Made made = *tuned.compile();
  return {detail::Plugin::open(made.path, source), made.source_digest};
}

bool is_tuned(const std::string& source) { return Build(source, Grade::tuned).is_cached(); }

bool make_draft(const std::string& source) {
  Build draft(source, Grade::draft);
  return draft.lasts() && (draft.is_cached() || draft.compile());
}

void accept_drafts() { drafts_serve = true; }

}  // namespace wend::cli
