# The target deps::tree_sitter: the runtime and its grammars, built from pinned npm tarballs.

set(tree_sitter_pins
  tree-sitter@0.25.1=07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3
  tree-sitter-bash@0.25.1=d4b2819508ea97cb8953fff7e304a610d443007bd395c8f03a15de9a8ae4a6f9
  tree-sitter-c@0.24.1=8e9ecd7687665d2fa1b3c07fbd1f4380b7d285850d6954629e2156e1b757451e
  tree-sitter-c-sharp@0.23.5=dde5d56fe441a7d64616462c8d741ab4af7874484de6aa74548ac5770c50c414
  tree-sitter-cpp@0.23.4=615d152f70e7a6bed8f15a93c3c0c264c40dc71c1b6a1445646fff9439e776bc
  tree-sitter-go@0.25.0=f7265544d6b297797dc3675c02b76fb182c177ce29fda10ac1f36e9ab33fd90e
  tree-sitter-java@0.23.5=6b6c1b62605f9d8bb80efd2ebe5951a87b182faafa3eeb67c460a667818551b6
  tree-sitter-javascript@0.25.0=6214ce23d03aba525ba8edd6ca7caf365c969f2c2dbfc353e376ca54507ffb92
  tree-sitter-python@0.25.0=63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096
  tree-sitter-ruby@0.23.1=1f0f0c100e31ddf650962ebb1f1fb8420bdbabccd49582f6e731ea7478db639d
  tree-sitter-rust@0.24.0=4248da0b9ea40fec13ef010822e7b92a9d1ebdf74f6f2733539b1dbbb086c5bb
  tree-sitter-typescript@0.23.2=0fdf63c35930a75885145d75ee63cb879da2d49db9bfe454bd8e60b08ba778a1
)

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(default_cache "$ENV{XDG_CACHE_HOME}/carry/tarballs")
elseif(IS_DIRECTORY "$ENV{HOME}")
  set(default_cache "$ENV{HOME}/.cache/carry/tarballs")
else()
  set(default_cache "${PROJECT_BINARY_DIR}/tarballs")
endif()
set(CARRY_TARBALLS "${default_cache}" CACHE PATH "Where downloaded tarballs are kept, for all checkouts")

# Sets OUTPUT to a tarball of NAME@VERSION that has the given hash: the cached one, else one that npm fetches.
function(carry_npm_tarball name version sha256 output)
  string(REGEX REPLACE "^@(.*)/" "\\1-" file "${name}-${version}.tgz")
  set(cached "${CARRY_TARBALLS}/${file}")
  if(EXISTS "${cached}")
    file(SHA256 "${cached}" found)
    if(found STREQUAL sha256)
      set(${output} "${cached}" PARENT_SCOPE)
      return()
    endif()
  endif()

  find_program(NPM_PROGRAM npm)
  if(NOT NPM_PROGRAM)
    message(FATAL_ERROR "npm is needed to fetch ${name}@${version}. Install it, or put ${file} in ${CARRY_TARBALLS}.")
  endif()
  message(STATUS "Fetching ${name}@${version}")
  set(downloads "${PROJECT_BINARY_DIR}/tree-sitter/downloads")
  file(MAKE_DIRECTORY "${downloads}")
  execute_process(COMMAND "${NPM_PROGRAM}" pack --ignore-scripts --loglevel=error "${name}@${version}"
    WORKING_DIRECTORY "${downloads}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "`npm pack ${name}@${version}` failed. Without a network, put ${file} in ${CARRY_TARBALLS}.\n${errors}")
  endif()
  file(SHA256 "${downloads}/${file}" found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${file} has the SHA-256 ${found}, but ${sha256} is pinned.")
  endif()

  # The cache is only a saving, so one that cannot be written is no error. A rename keeps other builds from seeing half a file.
  string(RANDOM suffix)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${CARRY_TARBALLS}" ERROR_QUIET)
  file(COPY_FILE "${downloads}/${file}" "${cached}.${suffix}" RESULT ignored)
  file(RENAME "${cached}.${suffix}" "${cached}" RESULT ignored)
  set(${output} "${downloads}/${file}" PARENT_SCOPE)
endfunction()

# Unpacks the C sources of a pinned package into FOLDER/package, unless that is done already.
function(carry_unpack_pin name version sha256 folder)
  if(EXISTS "${folder}/${sha256}")
    return()
  endif()
  carry_npm_tarball(${name} ${version} ${sha256} tarball)
  file(REMOVE_RECURSE "${folder}")
  file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${folder}" PATTERNS "*.c" "*.h" "*LICENSE")
  file(TOUCH "${folder}/${sha256}")
endfunction()

# In a function, so that the flags set here stay here.
function(carry_build_tree_sitter)
  set(root "${PROJECT_BINARY_DIR}/tree-sitter")
  set(runtime "${root}/tree-sitter/package/vendor/tree-sitter/lib")
  set(sources "${runtime}/src/lib.c")
  foreach(pin IN LISTS tree_sitter_pins)
    string(REGEX MATCH "^(.+)@(.+)=(.+)$" pin "${pin}")
    set(name "${CMAKE_MATCH_1}")
    carry_unpack_pin(${name} ${CMAKE_MATCH_2} ${CMAKE_MATCH_3} "${root}/${name}")
    if(NOT name STREQUAL "tree-sitter")
      file(GLOB_RECURSE grammar "${root}/${name}/parser.c" "${root}/${name}/scanner.c")
      # Each grammar must find its own copy of tree_sitter/parser.h.
      foreach(source IN LISTS grammar)
        get_filename_component(folder "${source}" DIRECTORY)
        set_source_files_properties("${source}" PROPERTIES INCLUDE_DIRECTORIES "${folder}")
      endforeach()
      list(APPEND sources ${grammar})
    endif()
  endforeach()
  set_source_files_properties("${runtime}/src/lib.c" PROPERTIES
    INCLUDE_DIRECTORIES "${runtime}/include;${runtime}/src"
    COMPILE_DEFINITIONS "_POSIX_C_SOURCE=200112L;_DEFAULT_SOURCE;_DARWIN_C_SOURCE")

  # Generated code that is not ours: no warnings, lint, unity build or sanitizers.
  add_library(tree_sitter STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(tree_sitter PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF C_CLANG_TIDY "" UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF
    COMPILE_OPTIONS "-w;-O2;-g0;-fno-sanitize=all;-DNDEBUG")
  target_include_directories(tree_sitter SYSTEM INTERFACE "${runtime}/include")
  add_library(deps::tree_sitter ALIAS tree_sitter)
endfunction()

carry_build_tree_sitter()
