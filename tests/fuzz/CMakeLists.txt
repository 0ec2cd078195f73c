# A fuzz target defines wend::fuzz::try_input (target.hpp) and keeps its inputs in corpus/NAME.
# Every build replays those as the test fuzz/NAME. With WEND_FUZZ, fuzz_NAME is a libFuzzer program as well.

add_library(wend_fuzz_reading STATIC reading.cpp)
target_include_directories(wend_fuzz_reading PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wend_fuzz_reading PUBLIC wend_problems)
target_compile_options(wend_fuzz_reading PUBLIC $<$<NOT:$<BOOL:${WEND_FUZZ}>>:-O0>)

add_library(wend_fuzz_replay OBJECT replay_main.cpp)
target_compile_features(wend_fuzz_replay PRIVATE cxx_std_20)
add_custom_target(wend_replays)
if(WEND_FUZZ)
  add_library(wend_fuzz_entry OBJECT libfuzzer_entry.cpp)
  target_compile_features(wend_fuzz_entry PRIVATE cxx_std_20)
  add_custom_target(wend_fuzzers)
endif()

# wend_add_fuzz_target(NAME SOURCE...) compiles the sources once, as the object library fuzz_NAME_code.
function(wend_add_fuzz_target name)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_library(fuzz_${name}_code OBJECT ${ARGN})
  target_link_libraries(fuzz_${name}_code PUBLIC wend_fuzz_reading)

  add_executable(replay_${name})
  target_link_libraries(replay_${name} PRIVATE fuzz_${name}_code wend_fuzz_replay)
  add_dependencies(wend_replays replay_${name})
  add_test(NAME fuzz/${name} COMMAND replay_${name} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})

  if(WEND_FUZZ)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_code wend_fuzz_entry)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(wend_fuzzers fuzz_${name})
  endif()
endfunction()

wend_add_fuzz_target(reader reader_target.cpp)
wend_add_fuzz_target(checkpoint checkpoint_target.cpp)
wend_add_fuzz_target(table_file table_file_target.cpp)
wend_add_fuzz_target(twisty_definition twisty_definition_target.cpp)

# Each plugin's own source is the target for its `read`.
file(GLOB_RECURSE plugin_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/plugins/*.cpp)
foreach(source IN LISTS plugin_sources)
  get_filename_component(name ${source} NAME_WE)
  wend_add_fuzz_target(${name} ${source})
  target_include_directories(fuzz_${name}_code BEFORE PRIVATE stand_in)
  target_compile_definitions(fuzz_${name}_code PRIVATE WEND_FUZZ_OPENS_FILES=$<STREQUAL:${name},grid_map>)
  # The stand-in leaves most hooks unused.
  target_compile_options(fuzz_${name}_code PRIVATE -Wno-unused-const-variable -Wno-unused-function)
endforeach()

find_package(pugixml REQUIRED CONFIG)
target_link_libraries(fuzz_sokoban_code PUBLIC pugixml::pugixml)
target_compile_definitions(fuzz_sokoban_code PRIVATE WEND_WITH_PUGIXML)
