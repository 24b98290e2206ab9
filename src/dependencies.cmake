find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(CLI11 REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/graph/strong_components.hpp REQUIRED)
# CGAL is header-only. Its own CMake package would change the flags of every target.
find_path(CGAL_INCLUDE_DIR CGAL/QP_functions.h REQUIRED)
find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_path(FLINT_INCLUDE_DIR flint/flint.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(FLINT_LIBRARY flint REQUIRED)
# Arb is a library of its own before FLINT 3.
if(NOT EXISTS "${FLINT_INCLUDE_DIR}/flint/arb.h")
  find_library(ARB_LIBRARY NAMES flint-arb arb REQUIRED)
endif()

set(POMGEO_PUBLIC_LIBRARIES ${GMPXX_LIBRARY} ${GMP_LIBRARY})
set(POMGEO_PRIVATE_LIBRARIES
    ${ARB_LIBRARY} ${FLINT_LIBRARY} ${MPFR_LIBRARY} TBB::tbb fmt::fmt Threads::Threads)

# What every source file of the project is compiled with.
add_library(pomgeo_build INTERFACE)
target_include_directories(pomgeo_build INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(pomgeo_build SYSTEM INTERFACE
  ${GMP_INCLUDE_DIR} ${FLINT_INCLUDE_DIR} ${CGAL_INCLUDE_DIR} ${BOOST_INCLUDE_DIR})
target_link_libraries(pomgeo_build INTERFACE
  ${POMGEO_PRIVATE_LIBRARIES} ${POMGEO_PUBLIC_LIBRARIES} nlohmann_json::nlohmann_json Eigen3::Eigen)
target_compile_options(pomgeo_build INTERFACE
  -Wall -Wextra -Wshadow $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  $<$<BOOL:${POMGEO_WERROR}>:-Werror>)
