find_program(WEND_NODE node)
if(WEND_NODE)
  add_test(NAME page/trace COMMAND ${WEND_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/trace_test.js $<TARGET_FILE:wend_cli>)
else()
  add_test(NAME page/trace COMMAND sh -c "exit 77")
endif()
set_tests_properties(page/trace PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 900
  SKIP_RETURN_CODE 77)
