#include "wend/runtime/folders.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

namespace wend::detail {
namespace {

const char in_the_library = 0;

}  // namespace

std::string library_folder() {
  Dl_info info{};
  dladdr(reinterpret_cast<const void*>(&in_the_library), &info);
  return std::filesystem::weakly_canonical(std::filesystem::absolute(info.dli_fname)).parent_path();
}

std::string cache_folder() {
  if (const char* const base = std::getenv("XDG_CACHE_HOME"); base != nullptr && *base == '/')
    return std::string(base) + "/wend";
  if (const char* const home = std::getenv("HOME"); home != nullptr && *home == '/')
    return std::string(home) + "/.cache/wend";
  return {};
}

}  // namespace wend::detail
