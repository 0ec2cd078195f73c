#include <algorithm>
#include <map>
#include <utility>

#include "tokens.hpp"

namespace wend::cli {
namespace {

using MemberKind = DeclaredMember::Kind;

bool is_among(const std::string& token, std::string_view spaced) {
  return spaced.find(" " + token + " ") != std::string_view::npos;
}

bool is_type_keyword(const std::string& token) {
  return is_among(token, " auto bool char double float int long short signed unsigned void ");
}

bool is_identifier(const std::string& token) {
  return is_name(token) && !is_type_keyword(token) &&
         !is_among(token,
                   " alignas alignof and and_eq asm bitand bitor break case catch class co_await co_return co_yield"
                   " compl concept const consteval constexpr constinit continue decltype default delete do else enum"
                   " explicit export extern false final for friend goto if inline mutable namespace new noexcept not"
                   " not_eq nullptr operator or or_eq override private protected public register requires return sizeof"
                   " static struct switch template this throw true try typedef typename union using virtual volatile"
                   " while xor xor_eq ");
}

/// The opening brace of a struct.
using StructId = const Token*;

struct NameUse {
  /// `x.name` and `x.name(...)` can be only some kinds of member.
  enum Form : std::uint8_t { plain, field, call } form = plain;
  std::vector<StructId> within{};  ///< The structs in which the name is looked up, the innermost first.
};

/// All that the files do with one name.
struct NameRecord {
  std::vector<std::pair<StructId, DeclaredMember>> members;
  std::vector<NameUse> uses;

  bool may_mean(const NameUse& use, MemberKind kind) const {
    if (use.form == NameUse::call) return kind != MemberKind::type;
    if (use.form == NameUse::field) {
      const auto is_field = [](const auto& member) { return member.second.kind == MemberKind::field; };
      return kind == (std::ranges::any_of(members, is_field) ? MemberKind::field : MemberKind::constant);
    }
    for (const StructId scope : use.within)
      for (const auto& [owner, member] : members)
        if (owner == scope) return member.kind == kind;
    return true;
  }

  bool is_used(MemberKind kind) const {
    return std::ranges::any_of(uses, [&](const NameUse& use) { return may_mean(use, kind); });
  }
};
using NameRecords = std::map<std::string, NameRecord>;

/// Sorts the names of one file into members that it declares and names that it uses.
class MemberScan {
 public:
  MemberScan(const SourceFile& file, NameRecords& names) : file_(file), names_(names) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < file.code.size(); ++i) {
      if (is_closing(i) && !open.empty()) {
        closes_[open.back()] = i;
        open.pop_back();
      }
      openers_.push_back(open.empty() ? file.code.size() : open.back());
      if (is_opening(i)) open.push_back(i);
    }
    scopes_.push_back({Scope::space});
    for (std::size_t i = 0; i < file.code.size(); ++i) read_token(i);
  }

 private:
  /// What is known of the declaration being read, in a struct or a namespace.
  struct Declaration {
    std::string key{};  // Its `struct`, `namespace` or the like.
    MemberKind kind = MemberKind::field;
    int angles = 0;
    bool is_initialising = false;
    bool is_past_names = false;  // It has come to its parameters or its bases.
  };
  struct Scope {
    enum Kind : std::uint8_t { space, structure, enumeration, code } kind;
    StructId opening = nullptr;
    Declaration declaration{};
  };

  const std::string& at(std::size_t i) const {
    static const std::string nothing;
    return i < file_.code.size() ? file_.code[i].text : nothing;
  }
  bool is_opening(std::size_t i) const { return is_among(at(i), " ( [ { "); }
  bool is_closing(std::size_t i) const { return is_among(at(i), " ) ] } "); }
  std::size_t close_of(std::size_t open) const { return closes_.contains(open) ? closes_.at(open) : file_.code.size(); }

  /// The end of the body or the statement that follows the parentheses at `open`.
  std::size_t end_after(std::size_t open) const {
    std::size_t i = close_of(open) + 1;
    while (i < file_.code.size() && !is_among(at(i), " { ; , ) ] } ")) i = (is_opening(i) ? close_of(i) : i) + 1;
    return at(i) == "{" ? close_of(i) : i;
  }

  bool follows_type(std::size_t i) const { return is_identifier(at(i - 1)) || is_type_keyword(at(i - 1)); }

  void read_token(std::size_t i) {
    if (is_identifier(at(i)) && !read_declarator(i) && !read_local(i) && is_use(i))
      names_[at(i)].uses.push_back(use_at(i));
    if (is_closing(i)) {
      if (scopes_.size() > 1) scopes_.pop_back();
      // After a body, these can only begin the next declaration.
      if (at(i) == "}" && (is_name(at(i + 1)) || is_among(at(i + 1), " [ ~ "))) scopes_.back().declaration = {};
      return;
    }
    const Scope::Kind inner = at(i) == "{" ? kind_of_braces() : Scope::code;
    advance(scopes_.back().declaration, i);
    if (is_opening(i)) scopes_.push_back({inner, &file_.code[i]});
  }

  Scope::Kind kind_of_braces() const {
    const std::string& key = scopes_.back().declaration.key;
    if (key.empty()) return Scope::code;
    return key == "namespace" ? Scope::space : key == "enum" ? Scope::enumeration : Scope::structure;
  }

  void advance(Declaration& declaration, std::size_t i) const {
    const std::string& token = at(i);
    if (token == ";" || (token == ":" && is_among(at(i - 1), " public protected private "))) {
      declaration = {};
      return;
    }
    if (token == "<") ++declaration.angles;
    if (token == ">" && declaration.angles > 0) --declaration.angles;
    if (declaration.angles > 0) return;
    if (token == "," || token == "=") declaration.is_initialising = token == "=";
    if (declaration.is_initialising) return declaration.key.clear();
    if (token == "static") declaration.kind = MemberKind::constant;
    if (token == "typedef") declaration.kind = MemberKind::type;
    if (declaration.key.empty() && is_among(token, " struct class union enum namespace ")) declaration.key = token;
    const bool has_parameters = token == "(" && !is_among(at(i - 1), " alignas decltype __attribute__ requires ");
    if (has_parameters || token == ":") declaration.is_past_names = true;
    if (has_parameters || token == "{") declaration.key.clear();
  }

  /// A type that is defined here is used if a variable is defined with it, or if its enumerators stand by themselves.
  bool names_unused_type(std::size_t i) const {
    if (at(i - 1) == "using") return at(i + 1) == "=";
    if (!is_among(at(i - 1), " struct class union ") || !is_among(at(i + 1), " { : final ")) return false;
    while (i < file_.code.size() && at(i) != "{") ++i;
    return at(close_of(i) + 1) == ";";
  }

  /// Whether the name is one that a struct or a namespace declares or defines here.
  bool read_declarator(std::size_t i) {
    const auto& [scope, opening, declaration] = scopes_.back();
    if (scope == Scope::code || declaration.angles > 0 || declaration.is_initialising || declaration.is_past_names)
      return false;
    MemberKind kind = scope == Scope::enumeration ? MemberKind::constant : declaration.kind;
    if (names_unused_type(i)) {
      kind = MemberKind::type;
    } else if (scope != Scope::enumeration) {
      const bool may_be_declared = follows_type(i) || is_among(at(i - 1), " > * & , :: const constexpr ");
      if (!may_be_declared || !is_among(at(i + 1), " ( = ; , [ { ") || at(i - 2) == "using") return false;
    }
    if (at(i + 1) == "(") {
      kind = MemberKind::function;
      // A function is not used by calling itself.
      hidden_until_[at(i)] = end_after(i + 1);
    }
    const bool has_initialiser = at(i + 1) == "=" || at(i + 1) == "{";
    const std::size_t initial = i + (at(i + 2) == "{" ? 3 : 2);
    const DeclaredMember member{at(i), file_.path, file_.code[i].line, kind, has_initialiser ? at(initial) : ""};
    if (scope != Scope::space && at(i - 1) != "::") names_[at(i)].members.emplace_back(opening, member);
    return true;
  }

  /// Whether a parameter or a local variable is declared here. It hides a member of that name.
  bool read_local(std::size_t i) {
    const bool is_reference = at(i - 1) == "&" && (is_type_keyword(at(i - 2)) || at(i - 3) == "const");
    if (scopes_.back().kind != Scope::code || !(follows_type(i) || is_reference) ||
        !is_among(at(i + 1), " = ; , ) : { "))
      return false;
    const std::size_t open = openers_[i];
    std::size_t& end = hidden_until_[at(i)];
    end = std::max(end, at(open) == "(" ? end_after(open) : close_of(open));
    return true;
  }

  bool is_use(std::size_t i) const {
    if (at(i - 1) == "::") return at(i - 2) != "std" && at(i - 2) != "wend";
    if (at(i - 1) == "." || at(i - 1) == "->") return true;
    // A constructor fills a member from a parameter of the same name.
    if (scopes_.back().kind != Scope::code) return true;
    return !hidden_until_.contains(at(i)) || hidden_until_.at(at(i)) < i;
  }

  NameUse use_at(std::size_t i) const {
    NameUse use;
    // Another arrow may come before a function's result type.
    if (at(i - 1) == "." || (at(i - 1) == "->" && (is_identifier(at(i - 2)) || at(i - 2) == "this")))
      use.form = at(i + 1) == "(" || at(i + 1) == "<" ? NameUse::call : NameUse::field;
    if (is_among(at(i - 1), " :: -> template ")) return use;
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope)
      if (scope->kind == Scope::structure) use.within.push_back(scope->opening);
    return use;
  }

  const SourceFile& file_;
  NameRecords& names_;
  std::vector<std::size_t> openers_;  // The innermost bracket round each token.
  std::map<std::size_t, std::size_t> closes_;
  std::map<std::string, std::size_t> hidden_until_;
  std::vector<Scope> scopes_;
};

}  // namespace

std::vector<DeclaredMember> unused_members(const std::vector<SourceFile>& files) {
  NameRecords names;
  for (const SourceFile& file : files) {
    MemberScan(file, names);
    for (const Tokens& directive : file.directives)
      for (const Token& token : directive)
        if (!directive[0].text.starts_with("include")) names[token.text].uses.emplace_back();
  }
  const auto may_be_pasted = [&](const std::string& name) {
    for (std::size_t cut = 1; cut < name.size(); ++cut)
      if (names.contains(name.substr(0, cut)) && names.contains(name.substr(cut))) return true;
    return false;
  };
  std::vector<DeclaredMember> unused;
  for (const auto& [name, record] : names) {
    if (names.contains("##") && may_be_pasted(name)) continue;
    for (const auto& [owner, member] : record.members)
      if (!record.is_used(member.kind)) unused.push_back(member);
  }
  return unused;
}

}  // namespace wend::cli
