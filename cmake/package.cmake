# The .deb: cmake --preset package && cmake --build --preset package --target package
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The wend project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "A C++20 library and a command line for paths, games and backtracking.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Shared libraries are read off the binaries. The rest is what compiling a puzzle takes.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), libboost1.81-dev | libboost-dev (>= 1.74), libhwy-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, graphviz")
set(CPACK_WEND_NATIVE ${WEND_NATIVE})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_check.cmake)
include(CPack)
