# A stranger's project. .ci/packaging builds it outside the checkout, with a copy of docs/examples/jugs.cpp.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(WEND_URL)
  include(FetchContent)
  FetchContent_Declare(wend GIT_REPOSITORY ${WEND_URL} GIT_TAG main)
  FetchContent_MakeAvailable(wend)
else()
  find_package(wend 1 REQUIRED)
endif()

add_executable(queens queens.cpp)
target_link_libraries(queens PRIVATE wend::wend wend::problems)

wend_add_plugin(jugs jugs.cpp)
