# What the library links with. The installed package finds them again through this file.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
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

if(NOT TARGET pomgeo::gmp)
  add_library(pomgeo::gmp INTERFACE IMPORTED)
  target_include_directories(pomgeo::gmp INTERFACE ${GMP_INCLUDE_DIR})
  target_link_libraries(pomgeo::gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})
  add_library(pomgeo::flint INTERFACE IMPORTED)
  target_include_directories(pomgeo::flint INTERFACE ${FLINT_INCLUDE_DIR})
  target_link_libraries(pomgeo::flint INTERFACE
    ${ARB_LIBRARY} ${FLINT_LIBRARY} ${MPFR_LIBRARY} pomgeo::gmp)
endif()
