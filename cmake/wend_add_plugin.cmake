# wend_add_plugin(NAME SOURCE...) builds NAME.so, which `wend` loads by path or through WEND_PLUGIN_PATH.
function(wend_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE wend::wend)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
