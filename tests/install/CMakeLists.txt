# A user's project. It fetches pomgeo if POMGEO_URL is given, and else finds an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(POMGEO_URL)
  include(FetchContent)
  FetchContent_Declare(pomgeo GIT_REPOSITORY ${POMGEO_URL} GIT_TAG ${POMGEO_TAG})
  FetchContent_MakeAvailable(pomgeo)
else()
  find_package(pomgeo 0.1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE pomgeo::pomgeo)
