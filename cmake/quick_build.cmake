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

# wend_compile_by_folder(TARGET EXCEPT REGEX). Names that are private to a file must then differ within its folder.
function(wend_compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT "")
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WEND_QUICK_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX ${given_EXCEPT})
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(name ${folder} NAME)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${name})
  endforeach()
endfunction()

# wend_optimise(LEVEL FOLDER...), for folders of the library that do not need the most.
function(wend_optimise level)
  foreach(name IN LISTS ARGN)
    set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/wend.dir/Unity/unity_${name}_cxx.cxx
      PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()
