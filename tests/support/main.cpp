#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "process.hpp"

namespace {

/// ctest shows a program that ends so as skipped.
constexpr int skipped_status = 77;
bool has_skipped = false;

}  // namespace

void wend::test::skip(const std::string& reason) {
  MESSAGE("skipped: ", reason);
  has_skipped = true;
}

int main(int count, char** arguments) {
  const int status = doctest::Context(count, arguments).run();
  return status == 0 && has_skipped ? skipped_status : status;
}
