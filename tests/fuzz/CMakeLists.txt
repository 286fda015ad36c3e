# The libFuzzer program, for the build type Fuzz. Other builds replay its inputs in test_fuzz.

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "libFuzzer needs clang; run ./bootstrap fuzz")
endif()

# Of the hooks' module, only the readers of input and transcripts are needed.
add_executable(fuzz driver/entry.cpp observe_targets.cpp targets.cpp ../support/sandbox.cpp
  "${PROJECT_SOURCE_DIR}/src/app/hook/client.cpp" "${PROJECT_SOURCE_DIR}/src/app/hook/transcript.cpp")
target_include_directories(fuzz PRIVATE ..)
target_compile_definitions(fuzz PRIVATE CARRY_PROGRAM="$<TARGET_FILE:carry>" CARRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz PRIVATE carry_mcp deps::json)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
