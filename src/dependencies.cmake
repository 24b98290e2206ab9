include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
find_package(nlohmann_json REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/graph/strong_components.hpp REQUIRED)
# CGAL is header-only. Its own CMake package would change the flags of every target.
find_path(CGAL_INCLUDE_DIR CGAL/QP_functions.h REQUIRED)

set(POMGEO_PRIVATE_LIBRARIES pomgeo::flint TBB::tbb fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

# What every source file of the project is compiled with.
add_library(pomgeo_build INTERFACE)
target_include_directories(pomgeo_build INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(pomgeo_build SYSTEM INTERFACE ${CGAL_INCLUDE_DIR} ${BOOST_INCLUDE_DIR})
target_link_libraries(pomgeo_build INTERFACE
  ${POMGEO_PRIVATE_LIBRARIES} nlohmann_json::nlohmann_json)
# Without this, position-independent code is not inlined, even within a file.
target_compile_options(pomgeo_build INTERFACE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_compile_options(pomgeo_build INTERFACE
  -Wall -Wextra -Wshadow $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  $<$<BOOL:${POMGEO_WERROR}>:-Werror>)
# Boost 1.74, under CGAL, derives from std::unary_function, which libc++ hides from C++17 on.
target_compile_definitions(pomgeo_build INTERFACE _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
