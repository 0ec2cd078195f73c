# find_package(wend) gives the targets wend::wend and wend::problems, and the function wend_add_plugin().
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74 CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/wend-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/wend_add_plugin.cmake)
