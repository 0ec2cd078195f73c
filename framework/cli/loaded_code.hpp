#pragma once

#include <string>

namespace wend::cli {

/// A shared library that this process has loaded.
class LoadedCode {
 public:
  /// The one that `address` lies in.
  explicit LoadedCode(const void* address);

  /// The array of characters that it exports by this name, or null.
  const char* text_named(const char* symbol) const;

  /// Of this library and of those that it needs, but for wend's and those that wend needs.
  std::string digest() const;

 private:
  void* handle_;
};

}  // namespace wend::cli
