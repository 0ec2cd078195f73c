find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)
find_package(CLI11 REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(wend SHARED ${library_sources})
add_library(wend::wend ALIAS wend)
target_compile_features(wend PUBLIC cxx_std_20)
target_include_directories(wend PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(wend SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(wend PUBLIC Boost::headers PRIVATE TBB::tbb ${CMAKE_DL_LIBS})
# Calls within the library need no look-up when it loads, and may inline.
target_compile_options(wend PRIVATE -fno-semantic-interposition)
target_link_options(wend PRIVATE -Wl,-Bsymbolic-functions)
set_target_properties(wend PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(wend_cli ${cli_sources})
target_link_libraries(wend_cli PRIVATE wend CLI11::CLI11 fmt::fmt)
set_target_properties(wend_cli PROPERTIES OUTPUT_NAME wend)
# Nothing in the command line is hot, and it compiles in half the time.
target_compile_options(wend_cli PRIVATE $<$<CONFIG:Release>:-O1>)
