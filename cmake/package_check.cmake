# Read by cpack. A package of native code would die of an illegal instruction on an older processor.
if(CPACK_WEND_NATIVE AND CPACK_GENERATOR STREQUAL "DEB")
  message(FATAL_ERROR "This build is for this machine's processor alone. For a package, run\n"
    "  cmake --preset package && cmake --build --preset package --target package")
endif()
