# Each *_test.cpp is a program: strategy/paths_test.cpp becomes the target strategy_paths_test.
find_package(doctest REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)

string(REGEX MATCH "-fsanitize" is_sanitized "${CMAKE_CXX_FLAGS}")
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(wend_test_support STATIC ${support_sources})
target_include_directories(wend_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wend_test_support PUBLIC wend_problems doctest::doctest PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(wend_test_support PUBLIC
  WEND_PROGRAM="$<TARGET_FILE:wend_cli>"
  WEND_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  WEND_IS_SANITIZED=$<BOOL:${is_sanitized}>
  WEND_PUBLIC_CASES="${PROJECT_SOURCE_DIR}/../shared/cases/public")
# Tests spend their time in the library and the plugins, so their own code is compiled quickly.
target_compile_options(wend_test_support PUBLIC -O0)

# The headers that every test program shares.
file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
add_executable(wend_test_headers EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
target_link_libraries(wend_test_headers PRIVATE wend_test_support)
wend_precompile_standard_headers(wend_test_headers <doctest/doctest.h> <random> <set>)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE "\\.cpp$" "" stem ${source})
  string(REPLACE "/" "_" name ${stem})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE wend_test_support)
  wend_reuse_headers(${name} wend_test_headers)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${stem} COMMAND ${name})
  set_tests_properties(${stem} PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 900
    SKIP_RETURN_CODE 77)
endforeach()

add_subdirectory(check)
add_subdirectory(family)
add_subdirectory(fuzz)
add_subdirectory(docs)
add_subdirectory(page)
add_subdirectory(released)
add_subdirectory(surface)
