option(WEND_NATIVE "Build for this machine's processor" ON)

# wend_add_plugin(NAME SOURCE... [LINK TARGET...] [FOLDER DIR] [DESTINATION DIR] [RULES_VERSION TEXT] [WIDE])
#
# Builds NAME.so in FOLDER, for `wend` to load by path or through WEND_PLUGIN_PATH, and installs it to DESTINATION.
# It is for this machine's processor unless WEND_NATIVE is off. In that case WIDE adds builds for AVX2 and AVX-512, in
# subfolders, and wend loads the best that the processor runs. RULES_VERSION does what WEND_RULES_VERSION does in the
# source, and a copy of the source does not inherit it.
function(wend_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin WIDE "FOLDER;DESTINATION;RULES_VERSION" LINK)
  if(NOT plugin_FOLDER)
    set(plugin_FOLDER ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  endif()
  if(NOT plugin_FOLDER)
    set(plugin_FOLDER ${CMAKE_CURRENT_BINARY_DIR})
  endif()

  if(DEFINED plugin_RULES_VERSION)
    set(declaration ${CMAKE_CURRENT_BINARY_DIR}/${name}_rules_version.cpp)
    file(CONFIGURE OUTPUT ${declaration} CONTENT
      "extern \"C\" [[gnu::visibility(\"default\")]] const char wend_rules_version[] = R\"(${plugin_RULES_VERSION})\";\n")
    set_source_files_properties(${declaration} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    list(APPEND plugin_UNPARSED_ARGUMENTS ${declaration})
  endif()

  _wend_add_build(${name} "")
  if(WEND_NATIVE)
    target_compile_options(${name} PRIVATE -march=native)
  elseif(plugin_WIDE AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    foreach(level x86-64-v3 x86-64-v4)
      _wend_add_build(${name}-${level} /${level})
      # Highway takes its wide paths only where it may use AES and carry-less multiplication too.
      target_compile_options(${name}-${level} PRIVATE -march=${level} -maes -mpclmul)
      add_dependencies(${name} ${name}-${level})
    endforeach()
  endif()
endfunction()

# One build of the plugin that the calling wend_add_plugin describes.
function(_wend_add_build target subfolder)
  add_library(${target} MODULE ${plugin_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE wend::wend ${plugin_LINK})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${plugin_FOLDER}${subfolder}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(plugin_DESTINATION)
    install(TARGETS ${target} LIBRARY DESTINATION ${plugin_DESTINATION}${subfolder})
  endif()
endfunction()
