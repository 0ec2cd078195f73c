#include "wend/encoding/serial.hpp"

#include <charconv>

namespace wend::detail {
namespace {

void write_number(std::string& out, auto number) {
  char digits[32];
  out.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr) += ',';
}

void read_number(const char*& in, auto& number) {
  const char* end = in;
  while (*end != ',') ++end;
  std::from_chars(in, end, number);
  in = end + 1;
}

}  // namespace

void AsText::write(std::string& out, std::int64_t number) { write_number(out, number); }
void AsText::write(std::string& out, std::uint64_t number) { write_number(out, number); }
void AsText::write(std::string& out, double number) { write_number(out, number); }
void AsText::read(const char*& in, std::int64_t& number) { read_number(in, number); }
void AsText::read(const char*& in, std::uint64_t& number) { read_number(in, number); }
void AsText::read(const char*& in, double& number) { read_number(in, number); }

}  // namespace wend::detail
