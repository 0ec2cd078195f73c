#include "decoder.hpp"

#include <cerrno>
#include <cstdint>
#include <utility>

#include <wend/text/reader.hpp>

#include "characters.hpp"

namespace wend::detail {
namespace {

bool is_plain_ascii(char c) { return (c >= ' ' && c <= '~') | (c == '\n') | (c == '\t'); }

/// Characters in UTF-8, whose bytes sort as their codes do.
struct Respelling {
  std::string_view first, last, plain;
};

/// What word processors and input methods put in place of ASCII, marks that cannot be seen, and control characters.
constexpr Respelling respellings[] = {{"\v", "\f", " "},
                                      {"\x1A", "\x1A", ""},
                                      {"\x01", "\x7F", "\uFFFD"},
                                      {"\u0085", "\u0085", "\n"},
                                      {"\u0080", "\u009F", "\uFFFD"},
                                      {"\u00A0", "\u00A0", " "},
                                      {"\u00AB", "\u00AB", "\""},
                                      {"\u00AD", "\u00AD", ""},
                                      {"\u00BB", "\u00BB", "\""},
                                      {"\u2000", "\u200A", " "},
                                      {"\u200B", "\xE2\x80\x8F", ""},
                                      {"\u2010", "\u2014", "-"},
                                      {"\u2018", "\u201B", "'"},
                                      {"\u201C", "\u201F", "\""},
                                      {"\u2028", "\u2029", "\n"},
                                      {"\u2028", "\xE2\x80\xAE\xE2\x80\xAC", ""},
                                      {"\u202F", "\u202F", " "},
                                      {"\u2032", "\u2032", "'"},
                                      {"\u2033", "\u2033", "\""},
                                      {"\u205F", "\u205F", " "},
                                      {"\u2060", "\xE2\x81\xA9", ""},
                                      {"\u2212", "\u2212", "-"},
                                      {"\u3000", "\u3000", " "},
                                      {"\uFEFF", "\uFEFF", ""},
                                      {"\xF4\x90", "\xFF", "\uFFFD"}};

void append_plain(std::string_view character, std::string& text) {
  const auto lead = static_cast<unsigned char>(character[0]);
  if (lead <= 0xC2 || lead == 0xE2 || lead == 0xE3 || lead >= 0xEF) {
    const auto holds = [&](const Respelling& range) { return character >= range.first && character <= range.last; };
    if (const auto* const range = std::ranges::find_if(respellings, holds); range != std::end(respellings)) {
      text += range->plain;
      return;
    }
    if (character >= "\uFF01" && character <= "\uFF5E") {  // the full-width forms, in the order of ASCII
      text += static_cast<char>(' ' + (character[1] & 1) * 64 + (character[2] & 63));
      return;
    }
  }
  text += character;
}

}  // namespace

Decoder::Decoder(std::string encoding) : encoding_(std::move(encoding)) {
  if (!encoding_.empty()) open();
}

void Decoder::open() {
  // After a slash iconv takes orders, such as to drop what is not valid.
  const bool is_name = encoding_.find('/') == std::string::npos;
  iconv_t converter = is_name ? iconv_open("UTF-8", encoding_.empty() ? "UTF-8" : encoding_.c_str()) : nullptr;
  if (!is_name || reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("--input-encoding: there is no encoding '" + encoding_ + "'; `iconv --list` names them");
  converter_.reset(converter, iconv_close);
}

bool Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  // ASCII is UTF-8 as it stands, and most input has nothing else.
  if (encoding_.empty() && held_.empty() && returns_ == 0) {
    const std::size_t plain = skip_long_run(bytes, 0, [](char c) { return is_plain_ascii(c); });
    text += bytes.substr(0, plain);
    bytes.remove_prefix(plain);
  }
  if (encoding_.empty() && held_.empty() &&
      skip_long_run(bytes, 0, [](char c) { return is_ascii(c); }) == bytes.size()) {
    straighten(bytes, text);
    return true;
  }
  if (!converter_) open();
  held_ += bytes;
  char* from = held_.data();
  std::size_t left = held_.size();
  int error = E2BIG;
  while (error == E2BIG) {
    char utf8[1 << 14];
    char* to = utf8;
    std::size_t room = sizeof utf8;
    // With no bytes, iconv gives up a letter that it kept in case an accent followed.
    const bool flush = last && left == 0;
    error = iconv(converter_.get(), flush ? nullptr : &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
    straighten({utf8, to}, text);
  }
  held_.erase(0, held_.size() - left);
  return error == 0 || (error == EINVAL && !last);
}

void Decoder::straighten(std::string_view utf8, std::string& text) {
  for (std::size_t at = 0, end = 0; at < utf8.size(); at = end) {
    end = at + 1;
    if (utf8[at] == '\r') {
      if (++returns_ != 2) text += '\n';
      continue;
    }
    // CR CR LF is one line end that was converted twice.
    const std::size_t returns = std::exchange(returns_, 0);
    if (returns > 0 && utf8[at] == '\n') continue;
    if (returns > 1) text += '\n';
    if (is_plain_ascii(utf8[at])) {
      end = skip_long_run(utf8, at, [](char c) { return is_plain_ascii(c); });
      text += utf8.substr(at, end - at);
    } else {
      end = skip_while(utf8, end, [](char c) { return !starts_character(c); });
      append_plain(utf8.substr(at, end - at), text);
    }
  }
}

}  // namespace wend::detail
