# Each .cpp is a plugin: n_queens.cpp becomes wend-plugins/n-queens.so.
set(WEND_ONLY_PUZZLES "" CACHE STRING "The names of the puzzles to build; by default all")

# These gain from wide vectors or from instructions on bits, so a build for any processor makes them three times.
set(wide n-queens sliding-tiles kill-pawns connect-four sudoku)

set(folder ${PROJECT_BINARY_DIR}/wend-plugins)
if(WEND_NATIVE)
  # Left over from other settings, they would be loaded in place of the native builds.
  file(REMOVE_RECURSE ${folder}/x86-64-v3 ${folder}/x86-64-v4)
endif()

add_custom_target(wend_plugins)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(stem ${source} NAME_WE)
  string(REPLACE "_" "-" name ${stem})
  if(WEND_ONLY_PUZZLES AND NOT name IN_LIST WEND_ONLY_PUZZLES)
    continue()
  endif()
  set(options FOLDER ${folder} LINK wend::problems)
  if(name IN_LIST wide)
    list(APPEND options WIDE)
  endif()
  if(WEND_INSTALL)
    list(APPEND options DESTINATION ${CMAKE_INSTALL_LIBDIR}/wend-plugins)
  endif()
  wend_add_plugin(${name} ${source} ${options})
  add_dependencies(wend_plugins ${name})
endforeach()
