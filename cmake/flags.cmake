# Flags for everything that is built in this tree.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 sees overlaps in std::string's operator+ that are not there.
  add_compile_options(-Wno-restrict)
endif()
if(WEND_WERROR)
  add_compile_options(-Werror)
endif()
if(WEND_NATIVE)
  add_compile_options(-march=native)
endif()
