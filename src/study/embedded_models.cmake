# Builds the models of data/ into the library, so that `reproduce` works in any folder.
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${models})
set(cases "")
foreach(model IN LISTS models)
  get_filename_component(name ${model} NAME_WLE)
  file(READ ${model} text)
  string(APPEND cases "  if (name == \"${name}\") return R\"json(${text})json\";\n")
endforeach()
file(CONFIGURE OUTPUT embedded_models.cpp @ONLY CONTENT [[
#include <string_view>

namespace pomgeo::study {

std::string_view embedded_model(std::string_view name) {
@cases@  return {};
}

}  // namespace pomgeo::study
]])
target_sources(pomgeo_study PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_models.cpp)
