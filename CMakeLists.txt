cmake_minimum_required(VERSION 3.22)
project(carry VERSION 0.2.0 DESCRIPTION "Checks an agent's handoff note against git" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(CARRY_TESTS "Build the tests" ON)
# Off, because a newer compiler's new warning must not stop a user's build.
option(CARRY_WERROR "Treat warnings as errors" OFF)

include(src/cmake/BuildTypes.cmake)
include(src/cmake/Dependencies.cmake)
include(src/cmake/Modules.cmake)

carry_module(base LIBRARIES deps::utf8proc deps::re2)
carry_module(os USES base)
carry_module(text USES base LIBRARIES deps::stemmer deps::re2 deps::uchardet Iconv::Iconv EMBED src/text/cues)
carry_module(read USES text LIBRARIES deps::md4c deps::re2 deps::yaml)
carry_module(git USES os text LIBRARIES deps::git2)
carry_module(project USES read git LIBRARIES deps::tree_sitter deps::re2 deps::json deps::yaml deps::toml deps::ini deps::xml deps::csv)
carry_module(workspace USES read git LIBRARIES deps::yaml)
carry_module(observe USES workspace LIBRARIES deps::json deps::xml)
carry_module(rank USES base)
carry_module(evidence USES project workspace rank)
carry_module(check USES observe evidence LIBRARIES deps::re2 deps::json deps::yaml REGISTRY kinds)
carry_module(upkeep USES check LIBRARIES deps::json)
carry_module(report USES upkeep LIBRARIES deps::json)
carry_module(brief USES report LIBRARIES deps::json)
carry_module(app/hook USES brief LIBRARIES deps::json deps::yaml deps::toml EMBED hooks)
carry_module(app/restart USES brief)
carry_module(app/mcp USES restart LIBRARIES deps::json)
carry_module(app/cli USES hook restart mcp LIBRARIES deps::cli11 REGISTRY commands)

target_compile_definitions(carry_cli PRIVATE CARRY_VERSION="${PROJECT_VERSION}")
# Each of the tests' many runs loads the cue tables, so optimising these saves more time than it takes.
foreach(module base text read)
  target_compile_options(carry_${module} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
endforeach()

add_executable(carry src/main.cpp)
target_link_libraries(carry PRIVATE carry_cli)

include(src/cmake/Install.cmake)

if(CARRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  add_subdirectory(tests/fuzz)
endif()
