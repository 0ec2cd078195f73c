# Each .cpp is a plugin: n_queens.cpp becomes wend-plugins/n-queens.so. A puzzle with several files has a folder, and
# text/ holds the reading that several share.
set(WEND_ONLY_PUZZLES "" CACHE STRING "The names of the puzzles to build; by default all")

# These gain from wide vectors or from instructions on bits, so a build for any processor makes them three times.
set(wide n-queens sliding-tiles kill-pawns connect-four sudoku)

# Users' tables and checkpoints open for as long as a puzzle keeps its version, which is 1 until it is set here, as in
# the lines below. Raise it with any change to moves, costs, goals or keys, unless the instances that change would be
# refused anyway: a table is held against the moves that it gives, and a checkpoint against a walk from the start.
set(version_of_grid-map 2)
set(version_of_rush-hour 2)
set(version_of_sokoban 2)

set(folder ${PROJECT_BINARY_DIR}/wend-plugins)
if(WEND_NATIVE)
  # Left over from other settings, they would be loaded in place of the native builds.
  file(REMOVE_RECURSE ${folder}/x86-64-v3 ${folder}/x86-64-v4)
endif()

add_custom_target(wend_plugins)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(stem ${source} NAME_WE)
  string(REPLACE "_" "-" name ${stem})
  if(WEND_ONLY_PUZZLES AND NOT name IN_LIST WEND_ONLY_PUZZLES)
    continue()
  endif()
  if(NOT DEFINED version_of_${name})
    set(version_of_${name} 1)
  endif()
  set(options FOLDER ${folder} LINK wend::problems RULES_VERSION ${version_of_${name}})
  if(name IN_LIST wide)
    list(APPEND options WIDE)
  endif()
  if(WEND_INSTALL)
    list(APPEND options DESTINATION ${CMAKE_INSTALL_LIBDIR}/wend-plugins)
  endif()
  wend_add_plugin(${name} ${source} ${options})
  if(name STREQUAL "sokoban")
    find_package(pugixml REQUIRED CONFIG)
    target_link_libraries(${name} PRIVATE pugixml::pugixml)
    target_compile_definitions(${name} PRIVATE WEND_WITH_PUGIXML)
  endif()
  add_dependencies(wend_plugins ${name})
endforeach()
