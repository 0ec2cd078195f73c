# Each public header compiles as the only line of a file.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/framework/include/wend/*.hpp)
if(NOT WEND_BENCHMARKS)
  # It needs Google Benchmark.
  list(FILTER headers EXCLUDE REGEX "/benchmark\\.hpp$")
endif()
foreach(header IN LISTS headers)
  get_filename_component(stem ${header} NAME_WE)
  file(CONFIGURE OUTPUT ${stem}_alone.cpp CONTENT "#include <wend/${stem}.hpp>\n")
  add_library(surface_${stem}_alone OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${stem}_alone.cpp)
  target_link_libraries(surface_${stem}_alone PRIVATE wend::wend)
  list(APPEND each_alone surface_${stem}_alone)
endforeach()
add_custom_target(surface_headers_alone ALL DEPENDS ${each_alone})
