# Flags for everything that is built in this tree.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 sees faults that are not there: overlaps and overflows in std::string, and unset values in its own AVX-512
  # headers. The clang build keeps watch for the latter.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-uninitialized -Wno-maybe-uninitialized)
else()
  # clang faults libstdc++ 12 for its own std::stable_sort. The g++ build keeps watch.
  add_compile_options(-Wno-deprecated-declarations)
  # Hot loops use & on purpose, to avoid a branch.
  add_compile_options(-Wno-bitwise-instead-of-logical)
endif()
if(WEND_WERROR)
  add_compile_options(-Werror)
endif()
if(WEND_NATIVE)
  add_compile_options(-march=native)
endif()
if(WEND_FUZZ)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "WEND_FUZZ needs clang; add -DCMAKE_CXX_COMPILER=clang++-19")
  endif()
  add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=fuzzer-no-link,address,undefined)
endif()
