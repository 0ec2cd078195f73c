#include "wend/runtime/folders.hpp"

#include <dlfcn.h>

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

}  // namespace wend::detail
