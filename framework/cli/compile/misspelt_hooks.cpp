#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "tokens.hpp"
#include "wend/text/nearest.hpp"

namespace wend::cli {
namespace {

struct HookName {
  std::string name;
  std::string signature{};  // Of a function.
  bool is_type = false;
};

/// The types come first, and so are preferred: `using cost` is meant for `Cost`.
const std::vector<HookName>& hook_names() {
  static const std::vector<HookName> all{
#define WEND_DETAIL_TYPE(name) {#name, "", true},
#define WEND_DETAIL_HOOK(name, Has, signature, ...) {#name, signature},
#define WEND_DETAIL_CLAIM(name, Is) {#name},
#include "wend/rules/hook_table.def"
  };
  return all;
}

/// The nearest hook within one edit. Null too if the member is a hook, whose form is tested with the others'.
const HookName* hook_meant(const DeclaredMember& member) {
  using Kind = DeclaredMember::Kind;
  const HookName* meant = nullptr;
  std::size_t least = 2;
  for (const HookName& hook : hook_names()) {
    if (hook.name == member.name && (hook.signature.empty() || member.kind == Kind::function)) return nullptr;
    const std::size_t distance = detail::edit_distance(member.name, hook.name);
    if (distance >= least || (hook.is_type && member.kind != Kind::type)) continue;
    least = distance;
    meant = &hook;
  }
  return meant;
}

/// What must hold too of the puzzle `P` for its member to be a misspelt hook.
std::string further_condition(const DeclaredMember& member, const HookName& hook) {
  // A variable of a hook's very name may be that hook, if it can be called.
  const bool may_be_hook = hook.name == member.name && member.kind != DeclaredMember::Kind::type;
  std::string condition = may_be_hook ? "requires(P p) { p." + member.name + " / 1; }" : "true";
  if (member.kind != DeclaredMember::Kind::field || member.initial == "true") return condition;
  // An aggregate's fields are filled without being named: all by the default reader, and maybe by the author's `read`.
  // One that is given a value there, beside a `read`, is taken for a setting.
  const bool is_blank = member.initial.empty() || member.initial == "0" || member.initial == "}" ||
                        member.initial == "false" || member.initial == "\"\"";
  return condition + (is_blank ? " && !__is_aggregate(P)" : " && (!__is_aggregate(P) || requires { &P::read; })");
}

/// From the current folder, if it lies within that.
std::string short_path(const std::string& path) {
  std::error_code ignored;
  const std::string relative = std::filesystem::relative(path, ignored);
  return relative.empty() || relative.starts_with("..") ? path : relative;
}

std::string as_literal(const std::string& text) {
  std::string literal = "\"";
  for (const unsigned char c : text)
    literal += c == '"' || c == '\\' || c < ' ' ? fmt::format("\\{:03o}", c) : std::string(1, static_cast<char>(c));
  return literal + '"';
}

/// A name that two bases have is ambiguous, whatever it is in the puzzle. A final puzzle is asked in each way instead.
constexpr const char* test_of_membership = R"(#ifndef {name}
struct Name{number} {{ int {name}; }};
template <class Base> struct Both{number} : Base, Name{number} {{}};
template <class P, class Base> concept Slip{number} =
    (!requires {{ &Both{number}<Base>::{name}; }} || requires {{ typename P::{name}; }} || requires {{ P::{name}; }} ||
     requires {{ &P::{name}; }} || requires {{ &P::template {name}<int>; }}) && {condition};
#else
template <class P, class Base> concept Slip{number} = false;
#endif
)";

}  // namespace

std::string tests_for_misspelt_hooks(const std::vector<SourceFile>& files) {
  std::string concepts, assertions, unused_hooks = "false";
  int number = 0;
  for (const DeclaredMember& member : unused_members(files)) {
    const auto is_this_hook = [&](const HookName& hook) { return !hook.is_type && hook.name == member.name; };
    if (std::ranges::any_of(hook_names(), is_this_hook)) unused_hooks += " || hook == Hook::" + member.name;
    const HookName* const hook = hook_meant(member);
    if (hook == nullptr) continue;
    concepts += fmt::format(fmt::runtime(test_of_membership), fmt::arg("name", member.name),
                            fmt::arg("number", ++number), fmt::arg("condition", further_condition(member, *hook)));
    const std::string sentence =
        fmt::format("wend: {}{}`; if it is meant as a hook, write `{}`, and otherwise remove or rename it",
                    misspelt_hook_opening, member.name, hook->name == member.name ? hook->signature : hook->name);
    assertions += fmt::format("#line {} {}\nstatic_assert(!Slip{}<P, Base>, {});\n", member.line,
                              as_literal(short_path(member.path)), number, as_literal(sentence));
  }
  return fmt::format(R"(#ifdef __cplusplus
namespace wend::detail {{
{}template <class P, class Base> struct Slips;
template <class P, class Base> requires true struct Slips<P, Base> {{
template <class Hook> static constexpr bool is_unused([[maybe_unused]] Hook hook) {{ return {}; }}
{}}};
}}
#endif
)",
                     concepts, unused_hooks, assertions);
}

}  // namespace wend::cli
