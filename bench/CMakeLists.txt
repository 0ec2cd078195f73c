# wend-bench: a case for each puzzle, strategy and encoding, and races of the whole program against specialists.
if(NOT TARGET wend_cli OR NOT TARGET wend_plugins)
  message(STATUS "The benchmarks are skipped: they need the command line and the puzzles")
  return()
endif()
find_package(benchmark REQUIRED CONFIG)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS main.cpp cases.cpp course.cpp inputs.cpp pairing.cpp races/*.cpp)
add_executable(wend-bench ${sources})
target_link_libraries(wend-bench PRIVATE wend::problems benchmark::benchmark fmt::fmt)
target_compile_definitions(wend-bench PRIVATE
  WEND_PROGRAM="$<TARGET_FILE:wend_cli>"
  WEND_TEST_CASES="${PROJECT_SOURCE_DIR}/tests/cases"
  WEND_BENCH_PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}"
  WEND_STRANGERS="${CMAKE_CURRENT_SOURCE_DIR}/strangers"
  WEND_PUBLIC_CASES="${PROJECT_SOURCE_DIR}/../shared/cases/public")
# What is timed lies in the library, the plugins and the programs below.
target_compile_options(wend-bench PRIVATE $<$<CONFIG:Release>:-O1>)
add_dependencies(wend-bench wend_cli wend_plugins)

# Each is a program of its own in build/bench.
file(GLOB programs CONFIGURE_DEPENDS stopwatch.cpp baselines/*.cpp)
if(Boost_VERSION VERSION_LESS 1.81)
  message(STATUS "The Boost.Graph rival is skipped: boost::unordered_flat_map needs Boost 1.81")
  list(FILTER programs EXCLUDE REGEX "tiles_boost\\.cpp$")
endif()
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_compile_features(bench_${name} PRIVATE cxx_std_20)
  target_compile_options(bench_${name} PRIVATE -O3 -march=native)
  target_link_libraries(bench_${name} PRIVATE Boost::headers)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(wend-bench bench_${name})
endforeach()
target_link_libraries(bench_reading PRIVATE wend::wend)
target_link_libraries(bench_tiles_direct PRIVATE wend::problems)

wend_add_plugin(own-astar own_astar_plugin.cpp FOLDER ${CMAKE_CURRENT_BINARY_DIR})
wend_add_plugin(own-idastar ../docs/examples/plain_idastar.cpp FOLDER ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(wend-bench own-astar own-idastar)

# The strangers' hand-written solvers, built as their authors would.
file(GLOB hand_written CONFIGURE_DEPENDS strangers/hand/*.cpp)
if(Boost_VERSION VERSION_LESS 1.81)
  list(FILTER hand_written EXCLUDE REGEX "peg\\.cpp$")
endif()
foreach(source IN LISTS hand_written)
  get_filename_component(name ${source} NAME_WE)
  add_executable(hand_${name} ${source})
  target_compile_features(hand_${name} PRIVATE cxx_std_20)
  target_compile_options(hand_${name} PRIVATE -O2 -march=native -w)
  target_link_libraries(hand_${name} PRIVATE Boost::headers)
  set_target_properties(hand_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(wend-bench hand_${name})
endforeach()

if(WEND_TESTS)
  add_test(NAME bench/smoke COMMAND wend-bench --smoke)
  set_tests_properties(bench/smoke PROPERTIES ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 900)
endif()
