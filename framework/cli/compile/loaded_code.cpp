#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "digest.hpp"
#include "wend/runtime/error.hpp"

namespace wend::cli {
namespace {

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

LoadedCode::LoadedCode(const void* address) : handle_(handle_at(address)) {}

const char* LoadedCode::text_named(const char* symbol) const {
  // The search goes on into the libraries that this one needs.
  const void* const found = dlsym(handle_, symbol);
  return found != nullptr && handle_at(found) == handle_ ? static_cast<const char*>(found) : nullptr;
}

std::string LoadedCode::digest() const {
  std::vector<const link_map*> libraries;
  add_with_needs(map_of(handle_of(nullptr)), libraries);
  const std::size_t of_wend = libraries.size();
  add_with_needs(map_of(handle_), libraries);
  std::string digests;
  for (const link_map* const library : std::span(libraries).subspan(of_wend)) digests += library_digest(library);
  return digest_of(digests);
}

}  // namespace wend::cli
