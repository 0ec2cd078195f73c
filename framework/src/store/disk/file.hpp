#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace wend::detail {

/// An open file, which several threads may read at once. Every failure is an `Error` that names it.
class File {
 public:
  /// Owns `descriptor`. If that is negative, throws that it cannot `action` the file, for the cause in `errno`.
  File(std::string path, int descriptor, const char* action,
       const char* advice_when_full = "; make room, and run the command again");

  // For the files of a checkpoint.
  static File open(const std::string& path);
  /// Empty, in place of any file of that name.
  static File create(const std::string& path);
  /// Made if it is absent, and held against other processes until it is closed.
  static File lock(const std::string& path);
  /// Has no name, so it vanishes however the process ends.
  static File temporary(const std::string& folder);

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  const std::string& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  std::uint64_t size() const;

  /// The part of `room` that was filled, which is all of it unless the file ends.
  std::span<std::byte> read(std::uint64_t offset, std::span<std::byte> room) const;
  void write(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// At the descriptor's own position, so it serves a pipe too.
  void append(std::span<const std::byte> bytes) const;
  void truncate(std::uint64_t size) const;
  /// Throws for the failed writes that some file systems report only on closing.
  void flush() const;
  /// Waits until what was written would survive a power cut.
  void sync() const;

  [[noreturn]] void fail(const char* action) const;

 private:
  std::string path_;
  int descriptor_;
  const char* advice_when_full_;
};

/// Waits until the names in it would survive a power cut, where the system lets it be opened and synced.
void sync_folder(const std::string& path);

[[noreturn]] void throw_damaged(const std::string& path, const std::string& cause);

}  // namespace wend::detail
