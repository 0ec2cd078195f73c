# The shipped puzzles' rules, as in #include "problems/n_queens.hpp".
add_library(wend_problems INTERFACE)
add_library(wend::problems ALIAS wend_problems)
set_target_properties(wend_problems PROPERTIES EXPORT_NAME problems)
target_include_directories(wend_problems INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/wend>)
target_link_libraries(wend_problems INTERFACE wend::wend)
