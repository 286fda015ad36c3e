add_library(carry_options INTERFACE)
target_include_directories(carry_options INTERFACE include src)
target_link_libraries(carry_options INTERFACE deps::fmt deps::expected Threads::Threads)
# Designated initialisers that leave members at their defaults are the project's idiom.
target_compile_options(carry_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${CARRY_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 gives false alarms inside std::string and std::optional when it optimises.
  target_compile_options(carry_options INTERFACE -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized)
endif()

# Writes FILE only if its content would change, so that configuring again rebuilds nothing.
function(carry_generate file content)
  file(WRITE "${file}.new" "${content}")
  configure_file("${file}.new" "${file}" COPYONLY)
endfunction()

# Lists the files and folders in FOLDER as CARRY_ENTRY(name) lines.
function(carry_registry folder output)
  file(GLOB entries CONFIGURE_DEPENDS "${folder}/*")
  set(lines "")
  foreach(entry IN LISTS entries)
    get_filename_component(name "${entry}" NAME_WE)
    string(APPEND lines "CARRY_ENTRY(${name})\n")
  endforeach()
  carry_generate("${output}" "${lines}")
endfunction()

# Lists the text files below FOLDER as CARRY_FILE("relative path", "text") lines.
function(carry_embed folder output)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  set(lines "")
  foreach(name IN LISTS files)
    file(READ "${folder}/${name}" text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${name}")
    string(APPEND lines "CARRY_FILE(\"${name}\", R\"embedded(${text})embedded\")\n")
  endforeach()
  carry_generate("${output}" "${lines}")
endfunction()

# A static library of everything in src/FOLDER, named after the folder's last part.
#   REGISTRY X  generates X.def from the entries of src/NAME/X
#   EMBED DIR   generates embedded.def from the files in DIR
function(carry_module folder)
  cmake_path(GET folder FILENAME name)
  cmake_parse_arguments(ARG "" "REGISTRY;EMBED" "USES;LIBRARIES" ${ARGN})
  set(generated "${PROJECT_BINARY_DIR}/generated/${name}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${folder}/*.cpp")
  add_library(carry_${name} STATIC ${sources})
  list(TRANSFORM ARG_USES PREPEND carry_)
  target_link_libraries(carry_${name} PUBLIC carry_options ${ARG_USES} PRIVATE ${ARG_LIBRARIES})
  target_include_directories(carry_${name} PRIVATE "${generated}")
  # Without a unity build, most of the time would go into reading the same library headers for each file.
  if(NOT CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    if(name STREQUAL "base")
      target_precompile_headers(carry_base PRIVATE <algorithm> <chrono> <cmath> <deque> <functional> <future> <map> <memory>
        <optional> <set> <string> <unordered_map> <unordered_set> <vector> <fmt/format.h> <tl/expected.hpp>)
    else()
      target_precompile_headers(carry_${name} REUSE_FROM carry_base)
    endif()
  endif()
  if(ARG_REGISTRY)
    carry_registry("${PROJECT_SOURCE_DIR}/src/${folder}/${ARG_REGISTRY}" "${generated}/${ARG_REGISTRY}.def")
  endif()
  if(ARG_EMBED)
    carry_embed("${PROJECT_SOURCE_DIR}/${ARG_EMBED}" "${generated}/embedded.def")
  endif()
endfunction()
