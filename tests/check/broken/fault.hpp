#pragma once

#include <string>

namespace wend::test {

/// The base of a puzzle that is sound until it is given the name of one mistake to make.
struct Faulty {
  std::string fault;

  bool is(const char* name) const { return fault == name; }
};

}  // namespace wend::test
