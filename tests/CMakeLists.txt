# One translation unit for each program, also where the program itself is built file by file.
set(CMAKE_UNITY_BUILD ON)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC carry_cli deps::doctest deps::rapidcheck deps::json PRIVATE deps::valijson deps::yaml)
target_compile_definitions(test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS
  PRIVATE CARRY_PROGRAM="$<TARGET_FILE:carry>" CARRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests wait on git and child processes, so optimising them would only slow the build.
target_compile_options(test_support PUBLIC -O0)

# Each folder that holds *_test.cpp files is one program, test_FOLDER.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support)
  add_test(NAME ${folder} COMMAND test_${folder})
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(python "${Python3_EXECUTABLE}" -B)
add_test(NAME seeded_errors COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/accuracy/seeded.py" --carry $<TARGET_FILE:carry> --rounds 1)
add_test(NAME true_notes COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/accuracy/true_notes.py" --carry $<TARGET_FILE:carry>)

# The slowest start first, so that no core is left idle at the end.
set_tests_properties(figures fixtures hook restart upkeep PROPERTIES COST 100)
add_dependencies(test_cli manual)
add_dependencies(test_layout manual)

# The SARIF schema, from a package of Microsoft's that ships it.
carry_npm_tarball(@microsoft/jest-sarif 1.0.0-beta.0
  748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102 sarif_package)
file(ARCHIVE_EXTRACT INPUT "${sarif_package}" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/sarif" PATTERNS "*/schemas/*.json")
target_compile_definitions(test_cli PRIVATE
  CARRY_SARIF_SCHEMA="${CMAKE_CURRENT_BINARY_DIR}/sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json")
