wend_add_plugin(broken_plugin broken/plugin.cpp LINK wend::problems FOLDER ${CMAKE_CURRENT_BINARY_DIR})
# Its spaces are tiny, so only the time to compile it matters.
target_compile_options(broken_plugin PRIVATE -O0)

foreach(test check_findings_test check_dot_test)
  add_dependencies(${test} broken_plugin)
  target_compile_definitions(${test} PRIVATE WEND_BROKEN_PLUGIN="$<TARGET_FILE:broken_plugin>")
endforeach()
