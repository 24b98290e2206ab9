add_library(pomgeo STATIC)
add_library(pomgeo::pomgeo ALIAS pomgeo)
foreach(layer IN LISTS POMGEO_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_library(pomgeo_${layer} OBJECT ${sources})
  target_link_libraries(pomgeo_${layer} PRIVATE pomgeo_build)
  target_sources(pomgeo PRIVATE $<TARGET_OBJECTS:pomgeo_${layer}>)
endforeach()
target_compile_definitions(pomgeo_base PRIVATE POMGEO_VERSION="${PROJECT_VERSION}")
include(study/embedded_models.cmake)

# CGAL's intervals and the solver's bounds change the rounding mode.
foreach(layer exact polytope solve write)
  target_compile_options(pomgeo_${layer} PRIVATE -frounding-math)
endforeach()

# The solver's vector code is inlined whole, so no vector passes between instruction sets.
target_compile_options(pomgeo_solve PRIVATE
  -Wno-psabi $<$<CONFIG:Release>:-O3>)

target_compile_features(pomgeo PUBLIC cxx_std_20)
target_include_directories(pomgeo PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(pomgeo PUBLIC pomgeo::gmp PRIVATE ${POMGEO_PRIVATE_LIBRARIES})

if(POMGEO_PROGRAM)
  find_package(CLI11 REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
  add_executable(pomgeo_cli ${sources})
  target_link_libraries(pomgeo_cli PRIVATE pomgeo pomgeo_build CLI11::CLI11)
  set_target_properties(pomgeo_cli PROPERTIES
    OUTPUT_NAME pomgeo RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
