# All that is no template is compiled once, for the programs of every kind.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
add_library(wend_family STATIC ${sources})
target_link_libraries(wend_family PUBLIC wend_test_support)
wend_reuse_headers(wend_family wend_test_headers)
set_target_properties(wend_family PROPERTIES UNITY_BUILD ${WEND_QUICK_BUILD} UNITY_BUILD_BATCH_SIZE 0)
# The names of the hooks, which these bring in, would be shadowed in the files that follow.
set_source_files_properties(design.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB programs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
list(TRANSFORM programs REPLACE "(.*)\\.cpp" "family_\\1")
foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE wend_family)
endforeach()
