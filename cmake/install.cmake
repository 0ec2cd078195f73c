# Every path in an installation is relative to another of its files, so the prefix may be moved.
include(CMakePackageConfigHelpers)

install(TARGETS wend wend_problems EXPORT wend INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY framework/include/wend TYPE INCLUDE)
install(DIRECTORY problems DESTINATION ${CMAKE_INSTALL_DATADIR}/wend FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY docs/ TYPE DOC)

if(WEND_CLI)
  file(RELATIVE_PATH library_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(wend_cli PROPERTIES INSTALL_RPATH $ORIGIN/${library_from_program})
  install(TARGETS wend_cli)
  install(FILES completion/wend.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME wend)
endif()

if(TARGET wend-mpi)
  install(TARGETS wend-mpi DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wend)
set(version_file ${PROJECT_BINARY_DIR}/wend-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
install(EXPORT wend NAMESPACE wend:: FILE wend-targets.cmake DESTINATION ${config_folder})
install(FILES cmake/wend-config.cmake cmake/wend_add_plugin.cmake ${version_file} DESTINATION ${config_folder})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM WEND_OTHER_INCLUDE_FOLDERS PREPEND " -isystem" OUTPUT_VARIABLE other_flags)
list(JOIN other_flags "" other_flags)
configure_file(${CMAKE_CURRENT_LIST_DIR}/wend.pc.in wend.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wend.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
