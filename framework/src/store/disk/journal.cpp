#include "journal.hpp"

#include <array>
#include <cstring>

#include "page.hpp"
#include "wend/runtime/error.hpp"

namespace wend::detail {
namespace {

constexpr Word magic = 0x7366622d646e6577;
constexpr std::size_t header_words = 4, record_words = 2;

std::uint64_t bytes_for(std::size_t layers) { return (header_words + layers * record_words) * sizeof(Word); }

Word checksum_of(std::span<const Word> words, Word seed) { return checksum(std::as_bytes(words), seed); }

}  // namespace

JournalContents parse_journal(std::span<const std::byte> bytes, const std::string& path) {
  std::vector<Word> words(bytes.size() / sizeof(Word));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(Word));
  if (words.empty() || words[0] != magic)
    throw Error(path + " is damaged, or is not wend's; move it away, or give --disk another folder");
  if (words.size() < header_words) throw_damaged(path, "it is cut short");
  if (words[3] != checksum_of({words.data(), 3}, 0)) throw_damaged(path, "its header fails its check");
  if (words[1] == 0 || words[1] > checkpoint_version) {
    throw Error(path + " has version " + std::to_string(words[1]) +
                " of the format, and this wend reads up to version " + std::to_string(checkpoint_version) +
                "; use the wend that wrote it, or give --disk another folder");
  }
  JournalContents contents{words[1], words[2]};
  for (std::size_t at = header_words; at + record_words <= words.size(); at += record_words) {
    if (words[at + 1] != checksum_of({&words[at], 1}, words[at - 1]))
      throw_damaged(path, "the record of layer " + std::to_string(contents.layers.size()) + " fails its check");
    contents.layers.push_back(words[at]);
  }
  return contents;
}

Journal::Journal(const std::string& path, const Fingerprint& fingerprint)
    : file_(File::lock(path)), contents_{.fingerprint = fingerprint.whole} {
  std::vector<std::byte> bytes(file_.size());
  if (bytes.empty()) {
    std::array<Word, header_words> header{magic, checkpoint_version, fingerprint.whole};
    header[3] = checksum_of({header.data(), 3}, 0);
    file_.write(0, std::as_bytes(std::span(header)));
    return;
  }
  contents_ = parse_journal(file_.read(0, bytes), path);
  if (contents_.fingerprint != (version() == 1 ? fingerprint.of_version_1 : fingerprint.whole)) {
    throw Error(path + " belongs to another search, with a different puzzle, instance, command, encoding or number " +
                "of processes, or from before an edit to the rules or to a file that the input names; give --disk "
                "another folder");
  }
}

void Journal::add(std::uint64_t states) {
  const std::uint64_t end = bytes_for(layers().size());
  Word previous = 0;
  file_.read(end - sizeof previous, std::as_writable_bytes(std::span(&previous, 1)));
  const std::array<Word, record_words> record{states, checksum_of({&states, 1}, previous)};
  file_.write(end, std::as_bytes(std::span(record)));
  file_.flush();
  contents_.layers.push_back(states);
}

void Journal::shorten(std::size_t count) {
  file_.truncate(bytes_for(count));
  contents_.layers.resize(count);
}

}  // namespace wend::detail
