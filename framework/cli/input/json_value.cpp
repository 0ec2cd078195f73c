#include "json_value.hpp"

#include <yajl/yajl_parse.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>

#include "wend/runtime/error.hpp"

namespace wend::cli::json {

/// Takes the parser's events. Each returns whether to go on.
class Value::Builder {
 public:
  enum class Ending : std::uint8_t { whole, unfinished, wrong };

  Ending read(std::string_view text);
  Value take() { return std::move(outside_.parts_.front()); }

 private:
  static constexpr yajl_callbacks callbacks() {
    return {
        .yajl_null = [](void* self) { return of(self).add(Kind::null, ""); },
        .yajl_boolean = [](void* self, int truth) { return of(self).add(Kind::flag, truth != 0 ? "true" : "false"); },
        .yajl_integer = nullptr,
        .yajl_double = nullptr,
        .yajl_number = [](void* self, const char* text,
                          std::size_t size) { return of(self).add(Kind::number, {text, size}); },
        .yajl_string = [](void* self, const unsigned char* text,
                          std::size_t size) { return of(self).add(Kind::text, {text, text + size}); },
        .yajl_start_map = [](void* self) { return of(self).open(Kind::object); },
        .yajl_map_key = [](void* self, const unsigned char* text,
                           std::size_t size) { return of(self).name({text, text + size}); },
        .yajl_end_map = [](void* self) { return of(self).close(); },
        .yajl_start_array = [](void* self) { return of(self).open(Kind::array); },
        .yajl_end_array = [](void* self) { return of(self).close(); }};
  }

  /// Values are written and destroyed by recursion.
  static constexpr std::size_t most_depth = 64;

  static Builder& of(void* self) { return *static_cast<Builder*>(self); }

  int add(Kind kind, std::string text) {
    Value& value = open_.back()->parts_.emplace_back();
    value.kind_ = kind;
    value.key_ = std::exchange(key_, {});
    value.text_ = std::move(text);
    return 1;
  }
  int name(std::string key) {
    key_ = std::move(key);
    return 1;
  }
  int open(Kind kind) {
    add(kind, "");
    open_.push_back(&open_.back()->parts_.back());
    return open_.size() <= most_depth ? 1 : 0;
  }
  int close() {
    open_.pop_back();
    return 1;
  }

  Value outside_;
  std::vector<Value*> open_{&outside_};
  std::string key_;
};

Value::Builder::Ending Value::Builder::read(std::string_view text) {
  static constexpr yajl_callbacks events = callbacks();
  const std::unique_ptr<yajl_handle_t, void (*)(yajl_handle)> parser(yajl_alloc(&events, nullptr, this), yajl_free);
  const auto* const bytes = reinterpret_cast<const unsigned char*>(text.data());
  if (yajl_parse(parser.get(), bytes, text.size()) != yajl_status_ok) return Ending::wrong;
  return yajl_complete_parse(parser.get()) == yajl_status_ok ? Ending::whole : Ending::unfinished;
}

std::optional<Value> Value::parse(std::string_view text) {
  Builder builder;
  return builder.read(text) == Builder::Ending::whole ? std::optional(builder.take()) : std::nullopt;
}

bool Value::is_unfinished(std::string_view text) { return Builder().read(text) == Builder::Ending::unfinished; }

const Value& Value::operator[](std::string_view key) const {
  static const Value null;
  const auto found = std::ranges::find(members(), key, &Value::key_);
  return found == parts_.end() ? null : *found;
}

const Value& Value::at(std::string_view key) const {
  const Value& member = (*this)[key];
  if (member.is_null()) throw Error("it lacks `" + std::string(key) + '`');
  return member;
}

std::optional<double> Value::real() const {
  if (is_null()) return std::nullopt;
  double number = 0;
  if (std::from_chars(digits().data(), text_.data() + text_.size(), number).ec != std::errc()) reject();
  return number;
}

std::uint64_t Value::whole() const {
  if (is_null()) return 0;
  std::uint64_t number = 0;
  const char* const end = text_.data() + text_.size();
  const auto [stop, error] = std::from_chars(digits().data(), end, number);
  if (error != std::errc() || stop != end) reject();
  return number;
}

Object Value::without(std::initializer_list<std::string_view> keys) const {
  Object object;
  for (const Value& member : members())
    if (std::ranges::count(keys, member.key_) == 0) object.raw(member.key_, member.str());
  return object;
}

const Value& Value::as(Kind kind) const {
  if (kind_ != kind && !is_null()) reject();
  return *this;
}

void Value::reject() const {
  throw Error((key_.empty() ? "a part of it" : "its `" + key_ + '`') + " is of the wrong kind");
}

std::string Value::str() const {
  if (kind_ == Kind::object) return without({}).str();
  if (kind_ == Kind::array) return array(parts_, [](const Value& item) { return item.str(); });
  if (kind_ == Kind::text) return json::quoted(text_);
  return is_null() ? "null" : text_;
}

}  // namespace wend::cli::json
