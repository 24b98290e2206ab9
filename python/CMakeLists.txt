find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.9 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(pomgeo_python NO_EXTRAS ${sources})
target_link_libraries(pomgeo_python PRIVATE pomgeo pomgeo_build)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(pomgeo_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
# As one unit, pybind11's headers are compiled once.
set_target_properties(pomgeo_python PROPERTIES
  UNITY_BUILD ON OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY pomgeo)

# This makes the build folder's python/ importable.
file(GLOB package CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pomgeo/*.*)
foreach(file IN LISTS package)
  configure_file(${file} ${file} COPYONLY)
endforeach()

if(POMGEO_TESTS)
  add_test(NAME python
    COMMAND Python::Interpreter -m unittest discover -s ${PROJECT_SOURCE_DIR}/tests/python)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
