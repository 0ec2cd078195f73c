#include "decoder.hpp"

#include "characters.hpp"

namespace wend::detail {
namespace {

constexpr char32_t replacement = 0xFFFD;

char32_t byte_at(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }
bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }
bool needs_no_decoding(char c) { return (c >= ' ' && c <= '~') | (c == '\n') | (c == '\t'); }

/// Byte-order marks, zero-width and direction marks, the soft hyphen, and the Ctrl-Z that ends a DOS file.
bool is_invisible(char32_t c) {
  return c == 0xFEFF || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) ||
         c == 0xAD || c == 0x1A;
}

/// The ASCII character that a word processor or an input method replaced with `c`, or else `c`.
char32_t plain(char32_t c) {
  if (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000) return ' ';
  if (c == '\f' || c == '\v') return ' ';
  if (c == 0x85 || c == 0x2028 || c == 0x2029) return '\n';
  if ((c >= 0x2018 && c <= 0x201B) || c == 0x2032) return '\'';
  if ((c >= 0x201C && c <= 0x201F) || c == 0x2033 || c == 0xAB || c == 0xBB) return '"';
  if ((c >= 0x2010 && c <= 0x2014) || c == 0x2212) return '-';
  if (c >= 0xFF01 && c <= 0xFF5E) return c - 0xFF01 + '!';  // the full-width forms
  const bool control = (c < ' ' && c != '\t' && c != '\n' && c != 0) || (c >= 0x7F && c < 0xA0);
  return control || is_surrogate(c) ? replacement : c;
}

char32_t from_windows_1252(char32_t byte) {
  if (byte == 0x91 || byte == 0x92) return '\'';
  if (byte == 0x93 || byte == 0x94) return '"';
  if (byte == 0x96 || byte == 0x97) return '-';
  if (byte == 0x85) return 0x2026;  // an ellipsis here, a line end in Unicode
  return byte < 0xA0 ? replacement : byte;
}

void append_utf8(char32_t c, std::string& text) {
  constexpr unsigned lead[] = {0x00, 0xC0, 0xE0, 0xF0};
  const int tail = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  text += static_cast<char>(lead[tail] | (c >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((c >> (6 * i)) & 0x3F));
}

}  // namespace

void Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  held_ += bytes;
  if (form_ == Form::unknown) {
    if (held_.size() < 2 && !last) return;
    form_ = Form::utf8;
    // Without a byte-order mark, UTF-16 shows in the zero half of its first character.
    if (held_.size() >= 2) {
      if (held_.starts_with("\xFF\xFE") || (held_[0] != 0 && held_[1] == 0)) form_ = Form::utf16_little;
      if (held_.starts_with("\xFE\xFF") || (held_[0] == 0 && held_[1] != 0)) form_ = Form::utf16_big;
    }
  }
  held_.erase(0, form_ == Form::utf8 ? decode_utf8(held_, last, text) : decode_utf16(held_, last, text));
}

std::size_t Decoder::decode_utf8(std::string_view bytes, bool last, std::string& text) {
  std::size_t at = 0;
  while (at < bytes.size()) {
    const std::size_t end = after_return_ ? at : skip_long_run(bytes, at, [](char c) { return needs_no_decoding(c); });
    if (end > at) {
      text += bytes.substr(at, end - at);
      at = end;
      continue;
    }
    const char32_t lead = byte_at(bytes, at);
    const std::size_t tail = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t c = lead & (0x3FU >> tail);
    std::size_t seen = 0;
    while (seen < tail && at + seen + 1 < bytes.size() && !starts_character(bytes[at + seen + 1])) {
      c = (c << 6) | (byte_at(bytes, at + ++seen) & 0x3F);
    }
    if (seen < tail && at + seen + 1 == bytes.size() && !last) break;
    constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
    const bool valid = tail > 0 && seen == tail && c >= least[tail] && c <= 0x10FFFF;
    put(valid ? c : lead < 0x80 ? lead : from_windows_1252(lead), text);
    at += valid ? tail + 1 : 1;
  }
  return at;
}

std::size_t Decoder::decode_utf16(std::string_view bytes, bool last, std::string& text) {
  const std::size_t high = form_ == Form::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t at) { return (byte_at(bytes, at + high) << 8) | byte_at(bytes, at + 1 - high); };
  std::size_t at = 0;
  for (; at + 2 <= bytes.size(); at += 2) {
    char32_t c = unit(at);
    if (c >= 0xD800 && c < 0xDC00) {
      const bool whole = at + 4 <= bytes.size();
      if (!whole && !last) break;
      if (whole && unit(at + 2) >= 0xDC00 && unit(at + 2) <= 0xDFFF) {
        at += 2;
        c = 0x10000 + ((c - 0xD800) << 10) + (unit(at) - 0xDC00);
      }
    }
    put(c, text);
  }
  if (last && at < bytes.size()) {
    put(is_space(bytes[at]) || bytes[at] == '\n' ? U' ' : replacement, text);
    ++at;
  }
  return at;
}

void Decoder::put(char32_t character, std::string& text) {
  if (is_invisible(character)) return;
  const bool ends_pair = after_return_ && character == '\n';
  after_return_ = character == '\r';
  if (!ends_pair) append_utf8(after_return_ ? U'\n' : plain(character), text);
}

}  // namespace wend::detail
