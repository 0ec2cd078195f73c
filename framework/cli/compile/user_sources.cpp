#include "user_sources.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "digest.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

std::string real_path(const std::string& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

/// The stamp shows an edit that was undone, and the content one that a coarse clock hides.
std::string stamp_and_content(const std::string& path) {
  return is_ordinary_file(path) ? stamp_of(path) + digest_of(content_of(path).value_or("")) : "";
}

bool is_include(const Tokens& directive) {
  return directive[0].text.starts_with("include") || directive[0].text == "import";
}

bool looks_like_header(const std::string& name) {
  const std::string extension = fs::path(name).extension();
  return extension == ".h" || extension == ".hh" || extension == ".hpp" || extension == ".hxx" || extension == ".inc";
}

/// `#pragma once`, or a line of an include guard.
bool is_guard(const std::vector<Tokens>& directives, std::size_t i) {
  const auto is = [&](std::size_t place, const char* word) {
    return directives[place].size() == 2 && directives[place][0].text == word;
  };
  if (is(i, "pragma")) return directives[i][1].text == "once";
  const bool is_guarded = directives.size() > 2 && is(0, "ifndef") && is(1, "define") &&
                          directives[0][1].text == directives[1][1].text && directives.back()[0].text == "endif";
  return is_guarded && (i < 2 || i + 1 == directives.size());
}

bool has_token(const Tokens& tokens, std::string_view text) {
  return std::ranges::find(tokens, text, &Token::text) != tokens.end();
}

/// `#pragma GCC optimize("...")`, or the attribute of that name.
bool sets_optimisation(const Tokens& tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].text != "optimize" && tokens[i].text != "__optimize__") continue;
    const std::size_t next = tokens[i + 1].text == "(" && i + 2 < tokens.size() ? i + 2 : i + 1;
    if (tokens[next].text.starts_with('"')) return true;
  }
  return false;
}

/// With a slash at its end.
std::string plain_folder(const fs::path& folder) { return (folder / "").lexically_normal(); }

}  // namespace

UserSources::UserSources(const Paths& roots, Paths folders, const Compiler& compiler)
    : folders_(std::move(folders)), compiler_(compiler), is_leading_(!compiler.user_flags().add_text()) {
  clock_gettime(CLOCK_REALTIME, &began_);
  const UserFlags& flags = compiler.user_flags();
  for (const std::string& root : roots) {
    read_file(root);
    is_leading_ = false;
  }
  for (const std::string& path : flags.texts) read_file(path);
  for (const std::string& path : flags.others) note(path);

  std::string macros;
  for (const std::string& flag : flags.expanded)
    if (flag.starts_with("-D")) macros += "#define " + flag.substr(2) + '\n';
  const SourceFile defined = split_into_tokens(roots[0], macros);
  for (const Tokens& directive : defined.directives) follow(defined, directive);
  files_.push_back(defined);

  if (!mentions("__has_include")) return;
  for (const SourceFile& file : files_)
    for (const Tokens& directive : file.directives)
      for (const HeaderName& header : is_include(directive) ? std::vector<HeaderName>() : header_names(directive))
        for (const std::string& path : look_for(header, file.path)) tested_.push_back(path);
}

std::vector<UserSources::HeaderName> UserSources::header_names(const Tokens& directive) {
  std::vector<HeaderName> names;
  std::string angled;
  for (const auto& [text, line] : directive) {
    if (text.size() > 2 && text[0] == '"') names.push_back({text.substr(1, text.size() - 2), true});
    if (text == ">" && angled.size() > 1) names.push_back({angled.substr(1), false});
    if (text == "<" || text == ">") angled.clear();
    if (text == "<" || !angled.empty()) angled += text;
  }
  return names;
}

/// Whether there is a file.
bool UserSources::note(const std::string& path) {
  const auto [place, is_new] = states_.try_emplace(path);
  if (is_new) place->second = stamp_and_content(path);
  return !place->second.empty();
}

/// The author's own files that the name may stand for.
Paths UserSources::look_for(const HeaderName& header, const std::string& includer) {
  Paths folders = folders_, found;
  if (header.is_quoted) folders.insert(folders.begin(), fs::path(includer).parent_path());
  for (const std::string& folder : folders) {
    const std::string path = fs::path(folder) / header.name;
    if (note(path) && !is_provided(path, compiler_.headers())) found.push_back(path);
  }
  return found;
}

void UserSources::read_file(const std::string& path) {
  const std::string real = real_path(path);
  if (!note(path) || std::ranges::count(real_paths_, real) != 0) return;
  real_paths_.push_back(real);
  const bool is_source_itself = real_paths_.size() == 1;
  SourceFile file = split_into_tokens(path, content_of(path).value_or(""));
  for (std::size_t i = 0; i < file.directives.size(); ++i) {
    const Tokens& directive = file.directives[i];
    const bool follows_code = is_source_itself && !file.code.empty() && file.code[0].line < directive[0].line;
    if (follows_code || !(is_include(directive) || is_guard(file.directives, i))) is_leading_ = false;
    follow(file, directive);
  }
  if (has_token(file.code, "_Pragma")) is_leading_ = false;
  files_.push_back(std::move(file));
}

void UserSources::follow(const SourceFile& file, const Tokens& directive) {
  for (const HeaderName& header : header_names(directive)) {
    // A macro may hold the name of a header.
    if (!is_include(directive) && !looks_like_header(header.name)) continue;
    const Paths found = look_for(header, file.path);
    if (is_leading_ && found.empty() && (header.name == "wend/plugin.hpp" || header.name == "wend/strategy.hpp")) {
      leading_header_ = header.name;
      is_leading_ = false;
    }
    for (const std::string& path : found) read_file(path);
  }
}

bool UserSources::mentions(std::string_view token) const {
  const auto has_it = [&](const Tokens& tokens) { return has_token(tokens, token); };
  return std::ranges::any_of(files_, [&](const SourceFile& file) {
    return has_it(file.code) || std::ranges::any_of(file.directives, has_it);
  });
}

bool UserSources::depends_on_optimiser() const {
  for (const char* const token : {"__OPTIMIZE__", "__NO_INLINE__", "FP_CONTRACT", "float_control"})
    if (mentions(token)) return true;
  // The optimiser works these out exactly where it can, and the C library does not: its cbrt(27) is over 3.
  for (const std::string function : {"cbrt", "exp10", "tgamma"})
    if (mentions(function) || mentions(function + 'f') || mentions(function + 'l')) return true;
  return std::ranges::any_of(files_, [](const SourceFile& file) {
    return sets_optimisation(file.code) || std::ranges::any_of(file.directives, sets_optimisation);
  });
}

Paths UserSources::unforeseen(const Paths& read) const {
  Paths others;
  for (const std::string& path : read)
    if (!is_provided(path, compiler_.headers()) && std::ranges::count(real_paths_, real_path(path)) == 0)
      others.push_back(path);
  return others;
}

/// Where a new file would be found in place of one that was read. A folder that is absent stands for all within it.
Paths UserSources::hiding_places(const Paths& read) const {
  std::set<std::string> searched, beside;
  for (const std::string& folder : folders_) searched.insert(plain_folder(folder));
  for (const SourceFile& file : files_) beside.insert(plain_folder(fs::path(file.path).parent_path()));
  if (compiler_.user_flags().add_text()) beside.insert(plain_folder(fs::current_path()));
  beside.insert(searched.begin(), searched.end());
  std::set<std::string> open = searched;
  std::erase_if(open, [&](const std::string& folder) { return is_provided(folder, compiler_.headers()); });

  std::map<std::string, bool> is_there;
  const auto watch = [&](const std::string& folder, const std::string& name) {
    const std::string path = folder + name + '/';
    for (std::size_t end = folder.size() - 1; end != std::string::npos; end = path.find('/', end + 1)) {
      const auto [step, is_new] = is_there.try_emplace(path.substr(0, std::max<std::size_t>(end, 1)));
      if (is_new) step->second = access(step->first.c_str(), F_OK) == 0;
      if (!step->second) return;
    }
  };
  for (const std::string& input : read) {
    const bool is_own = !is_provided(input, compiler_.headers());
    const std::string path =
        input.find("/.") == std::string::npos ? input : fs::path(input).lexically_normal().string();
    for (const std::string& home : searched)
      if (path.starts_with(home))
        for (const std::string& folder : is_own ? beside : open) watch(folder, path.substr(home.size()));
  }
  Paths places;
  for (const auto& [path, exists] : is_there)
    if (!exists) places.push_back(path);
  return places;
}

Inputs UserSources::inputs(Paths read) const {
  Inputs inputs{.used = {}, .watched = hiding_places(read)};
  for (const auto& [path, state] : states_) inputs.watched.push_back(path);
  // A file counts once. One that is itself a flag is known by that flag.
  std::set<std::string> counted;
  for (const std::string& path : read)
    if (!is_provided(path, compiler_.headers())) counted.insert(real_path(path));
  for (const std::string& word : compiler_.user_flags().words) counted.insert(real_path(word));
  inputs.used = std::move(read);
  for (const Paths& more : {tested_, compiler_.user_flags().others})
    for (const std::string& path : more)
      if (!states_.at(path).empty() && counted.insert(real_path(path)).second) inputs.used.push_back(path);
  return inputs;
}

bool UserSources::is_unchanged(const Inputs& inputs) const {
  for (const auto& [path, state] : states_)
    if (stamp_and_content(path) != state) return false;
  // The headers that come with wend and the system were not read beforehand, but an upgrade may fall in a compile.
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const auto instant = [](const timespec& time) { return std::pair(time.tv_sec, time.tv_nsec); };
  return std::ranges::all_of(inputs.used, [&](const std::string& path) {
    struct stat facts{};
    return stat(path.c_str(), &facts) == 0 &&
           (instant(facts.st_ctim) < instant(began_) || instant(facts.st_ctim) > instant(now) ||
            !is_provided(path, compiler_.headers()));
  });
}

}  // namespace wend::cli
