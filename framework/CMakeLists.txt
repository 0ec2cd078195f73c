find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS context)
find_package(TBB REQUIRED CONFIG)
find_package(Iconv REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

# The folders outside the compiler's own that a puzzle's headers need.
get_target_property(boost_folders Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
set(other_folders ${boost_folders} ${HIGHWAY_INCLUDE_DIR})
list(REMOVE_DUPLICATES other_folders)
list(REMOVE_ITEM other_folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
set(WEND_OTHER_INCLUDE_FOLDERS "${other_folders}" PARENT_SCOPE)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(wend SHARED ${library_sources})
add_library(wend::wend ALIAS wend)
target_compile_features(wend PUBLIC cxx_std_20)
target_include_directories(wend PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(wend PRIVATE src)
target_include_directories(wend SYSTEM PUBLIC ${other_folders})
target_include_directories(wend SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(wend PUBLIC Boost::headers PRIVATE TBB::tbb Iconv::Iconv ${CMAKE_DL_LIBS})
# By its file, since the target's macros would keep the command line from sharing the precompiled headers.
target_link_libraries(wend PRIVATE $<TARGET_FILE:Boost::context>)
# Whether a product and a sum are fused depends on the optimiser, and a fused one rounds otherwise.
target_compile_options(wend PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
# Calls within the library need no look-up when it loads, and may inline.
target_compile_options(wend PRIVATE -fno-semantic-interposition)
target_link_options(wend PRIVATE -Wl,-Bsymbolic-functions)
set_target_properties(wend PROPERTIES VISIBILITY_INLINES_HIDDEN ON DEFINE_SYMBOL "" SOVERSION ${PROJECT_VERSION_MAJOR})

wend_precompile_standard_headers(wend)
wend_compile_by_folder(wend EXCEPT "/(workers|coroutine)\\.cpp$" TOGETHER "runtime|encoding|rules|plugin" "search|space|run|solve"
  "walk|beam|fieldwise" "fold|dp|minimax" "best_first|bidirectional" "strategy|alphabeta|backtrack|bfs" "table|heuristic|whole")
wend_optimise("${wend_lightly}" inspect)
# A trace is as slow as its printing. This level compiles soonest of those that the precompiled headers serve.
wend_optimise(-Og trace)
wend_optimise(-O2 search text)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  target_compile_definitions(wend PRIVATE WEND_THREAD_SANITIZER)
  set_source_files_properties(src/runtime/workers.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread SKIP_PRECOMPILE_HEADERS ON)
endif()

if(NOT WEND_CLI)
  return()
endif()

find_package(CLI11 REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)
find_path(YAJL_INCLUDE_DIR yajl/yajl_parse.h REQUIRED)
find_library(YAJL_LIBRARY yajl REQUIRED)
file(GLOB page_files CONFIGURE_DEPENDS cli/report/page.* cli/trace/page/*)
foreach(path IN LISTS page_files)
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER ${name} variable)
  file(READ ${path} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
find_file(WEND_D3_HIERARCHY d3-hierarchy.min.js PATHS /usr/share/nodejs/d3-hierarchy/dist NO_CMAKE_FIND_ROOT_PATH
  DOC "The script that lays out the tree of `wend trace --report`")
if(WEND_D3_HIERARCHY)
  file(READ ${WEND_D3_HIERARCHY} tree_layout)
  get_filename_component(d3_folder ${WEND_D3_HIERARCHY} DIRECTORY)
  file(GLOB licences ${d3_folder}/../LICENSE ${d3_folder}/../../../doc/node-d3-hierarchy/copyright)
  foreach(path IN LISTS licences)
    file(READ ${path} licence)
    string(REPLACE "\n" "\n// " licence "\n${licence}")
    string(APPEND tree_layout "${licence}\n")
  endforeach()
else()
  message(WARNING "d3-hierarchy was not found, so `wend trace` will have no --report; install node-d3-hierarchy")
endif()
configure_file(cli/report/page_files.hpp.in generated/page_files.hpp @ONLY)
add_library(wend_cli_needs INTERFACE)
target_link_libraries(wend_cli_needs INTERFACE wend CLI11::CLI11 fmt::fmt ${YAJL_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(wend_cli_needs INTERFACE cli ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(wend_cli_needs SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR} ${YAJL_INCLUDE_DIR})

# What runs once for a command, or between measurements, is not optimised, and then compiles in half the time.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
set(cold_sources ${cli_sources})
list(FILTER cold_sources INCLUDE REGEX "/cli/(compare|report|trace|commands)/[^/]+$")
list(FILTER cold_sources EXCLUDE REGEX "/(encoding_profile|commands|solve|count)\\.cpp$")
list(REMOVE_ITEM cli_sources ${cold_sources})
# As an archive it is linked last, so the rest keeps its own optimised copies of inline functions.
add_library(wend_cli_cold STATIC ${cold_sources})
target_link_libraries(wend_cli_cold PRIVATE wend_cli_needs)
target_compile_options(wend_cli_cold PRIVATE -O0)
wend_compile_by_folder(wend_cli_cold EXCEPT "^$" TOGETHER "cold|compare|report|trace|commands")

add_executable(wend_cli ${cli_sources})
target_link_libraries(wend_cli PRIVATE wend_cli_cold wend_cli_needs)
set_target_properties(wend_cli PROPERTIES OUTPUT_NAME wend)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  # The library's precompiled headers serve it too, given the same kind of code.
  wend_reuse_headers(wend_cli wend)
  target_compile_options(wend_cli PRIVATE -fPIC)
else()
  wend_precompile_standard_headers(wend_cli)
endif()
wend_compile_by_folder(wend_cli EXCEPT "/arguments\\.cpp$" TOGETHER "cli|commands|compare|compile|input|output")
# Nor does the rest need the most.
target_compile_options(wend_cli PRIVATE "$<$<CONFIG:Release>:${wend_lightly}>" $<$<CONFIG:Debug>:-O0>)

# Only a run under mpirun loads this, so no other pays for MPI or needs it installed.
if(WEND_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(WEND_MPI AND MPI_FOUND)
  add_library(wend-mpi MODULE mpi/mpi_transport.cpp)
  target_compile_features(wend-mpi PRIVATE cxx_std_20)
  target_link_libraries(wend-mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(wend_cli wend-mpi)
endif()

# To compile a .cpp puzzle, wend finds its headers from wherever its library is: by a link in the build tree, and by a
# relative path once installed.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/wend-include SYMBOLIC)
file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN other_folders ":" other_path)
target_compile_definitions(wend_cli PRIVATE
  WEND_OTHER_HEADERS="${other_path}"
  WEND_BUILT_WITH="${CMAKE_CXX_COMPILER}"
  WEND_HEADERS_FROM_LIBRARY="${headers_from_library}"
  WEND_LIBRARY_FILE="libwend.so.${PROJECT_VERSION_MAJOR}")
