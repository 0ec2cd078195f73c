#include "digest.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>
#include <vector>

#include "wend/runtime/error.hpp"

namespace wend::cli {
namespace {

bool keeps_meaning(const std::string& flag) {
  return flag.starts_with("-g") || (flag.starts_with("-O") && flag != "-Ofast");
}

/// Null unless it is loaded. A null name is the program.
void* handle_of(const char* library) { return dlopen(library, RTLD_LAZY | RTLD_NOLOAD); }

const link_map* map_of(void* handle) {
  link_map* map = nullptr;
  if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0)
    throw Error("cannot tell which libraries the plugin is made of");
  return map;
}

const char* bytes_at(ElfW(Addr) address) {
  return reinterpret_cast<const char*>(address);  // NOLINT(performance-no-int-to-ptr): the loader gives numbers.
}

/// Adds `library` and all that it needs, unless they are listed already.
void add_with_needs(const link_map* library, std::vector<const link_map*>& listed) {
  if (std::find(listed.begin(), listed.end(), library) != listed.end()) return;
  listed.push_back(library);
  ElfW(Addr) names = 0;
  for (const ElfW(Dyn)* entry = library->l_ld; entry->d_tag != DT_NULL; ++entry)
    if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
  // Some loaders leave it relative to the library.
  if (names < library->l_addr) names += library->l_addr;
  for (const ElfW(Dyn)* entry = library->l_ld; entry->d_tag != DT_NULL; ++entry)
    if (entry->d_tag == DT_NEEDED) add_with_needs(map_of(handle_of(bytes_at(names + entry->d_un.d_val))), listed);
}

std::string build_id_in(std::string_view notes) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  for (ElfW(Nhdr) note{}; notes.size() >= sizeof note;) {
    std::memcpy(&note, notes.data(), sizeof note);
    const std::size_t content = sizeof note + padded(note.n_namesz);
    if (content + padded(note.n_descsz) > notes.size()) break;
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note).starts_with("GNU"))
      return std::string(notes.substr(content, note.n_descsz));
    notes.remove_prefix(content + padded(note.n_descsz));
  }
  return {};
}

/// The linker's hash of all that it wrote; empty if it gave none. It is read from memory, since the file may have been
/// built again by now.
std::string build_id_of(const link_map* library) {
  struct Query {
    const link_map* library;
    std::string id{};
  } query{library};
  const auto look = [](dl_phdr_info* loaded, std::size_t /*size*/, void* data) {
    Query& asked = *static_cast<Query*>(data);
    if (loaded->dlpi_addr != asked.library->l_addr) return 0;
    for (const ElfW(Phdr) & segment : std::span(loaded->dlpi_phdr, loaded->dlpi_phnum))
      if (segment.p_type == PT_NOTE)
        asked.id += build_id_in({bytes_at(loaded->dlpi_addr + segment.p_vaddr), segment.p_memsz});
    return 1;
  };
  dl_iterate_phdr(look, &query);
  return query.id;
}

std::string library_digest(const link_map* library) {
  if (const std::string id = build_id_of(library); !id.empty()) return digest_of(id);
  if (const auto content = content_of(library->l_name)) return digest_of(*content);
  throw Error(std::string("cannot read ") + library->l_name);
}

void* handle_at(const void* address) {
  Dl_info place{};
  return dladdr(address, &place) != 0 ? handle_of(place.dli_fname) : nullptr;
}

}  // namespace

std::string digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  std::array<char, 33> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits.data();
}

bool is_ordinary_file(const std::string& path) {
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 && S_ISREG(facts.st_mode);
}

std::optional<std::string> content_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

std::string stamp_of(const std::string& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return {};
  std::string stamp;
  for (const long number :
       {facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec})
    stamp += std::to_string(number) + ' ';
  return stamp;
}

bool is_provided(const std::string& input, const std::string& headers) {
  constexpr std::array folders{"/include/c++/",         "/lib/gcc/",     "/lib/clang/",
                               "/sysroot/usr/include/", "/include/hwy/", "/include/boost/"};
  const bool is_normal = input.find("/.") == std::string::npos && input.find("//") == std::string::npos;
  const std::string path = is_normal ? input : std::filesystem::path(input).lexically_normal().string();
  return path.starts_with(headers + "/wend/") || path.starts_with("/usr/include/") || path.starts_with("/usr/lib") ||
         std::ranges::any_of(folders, [&](const char* folder) { return path.find(folder) != std::string::npos; });
}

std::string source_digest(const std::vector<std::string>& inputs, const std::vector<std::string>& flags,
                          const std::string& headers) {
  std::string digests;
  for (const std::string& input : inputs) {
    if (&input != inputs.data() && is_provided(input, headers)) continue;
    const auto content = content_of(input);
    if (!content) return {};
    digests += digest_of(*content);
  }
  for (const std::string& flag : flags) {
    if (keeps_meaning(flag)) continue;
    // It may name an object or a library to link.
    digests += digest_of(flag) + digest_of(content_of(flag).value_or(""));
  }
  return inputs.empty() ? "" : digest_of(digests);
}

const char* exported_text(const void* address, const char* symbol) {
  void* const library = handle_at(address);
  // The search goes on into the libraries that this one needs.
  const void* const found = dlsym(library, symbol);
  return found != nullptr && handle_at(found) == library ? static_cast<const char*>(found) : nullptr;
}

std::string build_digest(const void* address) {
  std::vector<const link_map*> libraries;
  add_with_needs(map_of(handle_of(nullptr)), libraries);
  const std::size_t of_wend = libraries.size();
  add_with_needs(map_of(handle_at(address)), libraries);
  std::string digests;
  for (const link_map* const library : std::span(libraries).subspan(of_wend)) digests += library_digest(library);
  return digest_of(digests);
}

}  // namespace wend::cli
