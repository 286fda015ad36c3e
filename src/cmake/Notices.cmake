# Collects the licences of the libraries that the program links, from this machine's copies of them.

# LIBRARY:DEBIAN_PACKAGE:HOMEBREW_FORMULA. The second group is what a static libgit2 or C++ runtime brings in.
set(noticed_libraries
  libgit2:libgit2-dev:libgit2 yaml-cpp:libyaml-cpp-dev:yaml-cpp CLI11:libcli11-dev:cli11 fmt:libfmt-dev:fmt
  md4c:libmd4c-dev:md4c nlohmann-json:nlohmann-json3-dev:nlohmann-json utf8proc:libutf8proc-dev:utf8proc
  RE2:libre2-dev:re2 Snowball:libstemmer-dev:snowball tl-expected:libexpected-dev:tl-expected
  toml++:libtomlplusplus-dev:tomlplusplus inih:libinih-dev:inih pugixml:libpugixml-dev:pugixml
  libcsv:libcsv-dev:libcsv uchardet:libuchardet-dev:uchardet)
set(noticed_if_present
  mbedTLS:libmbedtls-dev:mbedtls http-parser:libhttp-parser-dev:http-parser PCRE2:libpcre2-dev:pcre2
  zlib:zlib1g-dev:zlib libstdc++:libstdc++6:gcc)

# Sets OUTPUT to the first licence file found for an entry of those lists, or to nothing.
function(carry_find_licence entry output)
  string(REPLACE ":" ";" names "${entry}")
  list(GET names 1 debian)
  list(GET names 2 homebrew)
  set(${output} "" PARENT_SCOPE)
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH CMAKE_SYSTEM_PREFIX_PATH)
    file(GLOB found "${prefix}/share/doc/${debian}/copyright" "${prefix}/share/licenses/${homebrew}/*"
      "${prefix}/opt/${homebrew}/LICEN[CS]E*" "${prefix}/opt/${homebrew}/COPYING*")
    foreach(file IN LISTS found)
      if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
        set(${output} "${file}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

function(carry_write_notices output)
  set(notices "carry is built with the libraries below, each under its own licence.\n")
  foreach(entry IN LISTS noticed_libraries noticed_if_present)
    string(REGEX REPLACE ":.*" "" library "${entry}")
    carry_find_licence("${entry}" file)
    if(file)
      file(READ "${file}" text)
      string(APPEND notices "\n==== ${library} ====\n\n${text}")
    elseif(entry IN_LIST noticed_libraries)
      string(APPEND notices "\n==== ${library} ====\n\nIts licence was not found on the machine that built this.\n")
      message(STATUS "No licence file found for ${library}; add it to the notices before you distribute this build")
    endif()
  endforeach()
  set(grammars "${PROJECT_BINARY_DIR}/tree-sitter")
  file(GLOB files RELATIVE "${grammars}" "${grammars}/*/package/LICENSE")
  file(GLOB_RECURSE runtime_files RELATIVE "${grammars}" "${grammars}/tree-sitter/package/vendor/*LICENSE")
  foreach(file IN LISTS files runtime_files)
    file(READ "${grammars}/${file}" text)
    string(REGEX REPLACE "/package(/vendor/tree-sitter)?|/LICENSE$" "" library "${file}")
    string(APPEND notices "\n==== ${library} ====\n\n${text}")
  endforeach()
  file(WRITE "${output}" "${notices}")
endfunction()
