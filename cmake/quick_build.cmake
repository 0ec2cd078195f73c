# Most of the time of a build goes to parsing the same headers, and instantiating the same templates, in every file.

# wend_precompile_standard_headers(TARGET [HEADER...]). None of wend's own is among them, so an edit never outdates them.
function(wend_precompile_standard_headers target)
  if(NOT WEND_QUICK_BUILD)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <cstring> <filesystem> <fstream> <functional> <map>
    <memory> <mutex> <numeric> <optional> <span> <sstream> <string> <thread> <unordered_map> <unordered_set> <variant>
    <vector> ${ARGN})
  # ccache needs these to see through precompiled headers.
  target_compile_options(${target} PRIVATE ${wend_header_flags})
endfunction()
set(wend_header_flags $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

function(wend_reuse_headers target owner)
  if(WEND_QUICK_BUILD)
    target_precompile_headers(${target} REUSE_FROM ${owner})
    target_compile_options(${target} PRIVATE ${wend_header_flags})
  endif()
endfunction()

# wend_compile_by_folder(TARGET EXCEPT REGEX [TOGETHER "A|B"...]). Names that are private to a file must then differ
# within its folder, or among the small folders that are compiled together, under the first one's name.
function(wend_compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT TOGETHER)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WEND_QUICK_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX ${given_EXCEPT})
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(name ${folder} NAME)
    foreach(group IN LISTS given_TOGETHER)
      if(name MATCHES "^(${group})$")
        string(REGEX MATCH "^[^|]+" name ${group})
      endif()
    endforeach()
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${name})
  endforeach()
endfunction()

# For code that is not hot. g++'s three slowest steps at this level do little for it.
set(wend_lightly -O1)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND wend_lightly -fno-inline-functions-called-once -fno-tree-pta -fno-ipa-modref)
endif()

# wend_optimise(FLAGS FOLDER...), for folders of the library that do not need the most.
function(wend_optimise flags)
  foreach(name IN LISTS ARGN)
    set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/wend.dir/Unity/unity_${name}_cxx.cxx
      PROPERTY COMPILE_OPTIONS "$<$<CONFIG:Release>:${flags}>")
  endforeach()
endfunction()
