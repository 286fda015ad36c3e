# Defines deps::git2. Loading the shared libgit2 and its network libraries, and parsing the system's
# certificates, takes several times as long as a small check. So where a probe shows that it works, libgit2 can
# be linked statically with its network set-up left out. carry does no networking through it.
# That is off by default, because such a program needs a rebuild to get libgit2's security fixes.
option(CARRY_STATIC_LIBRARIES "Link libgit2 and the small libraries statically where that works, for a faster start" OFF)

function(carry_static_libgit2 result)
  set(${result} "" PARENT_SCOPE)
  get_filename_component(folder "${git2_LIBRARY}" DIRECTORY)
  set(archives "")
  foreach(name git2 mbedtls mbedx509 mbedcrypto http_parser pcre2-8 z)
    find_library(${name}_ARCHIVE "lib${name}.a" HINTS "${folder}")
    if(NOT ${name}_ARCHIVE)
      return()
    endif()
    list(APPEND archives "${${name}_ARCHIVE}")
  endforeach()
  # An archive from elsewhere might not match the headers.
  if(NOT git2_ARCHIVE STREQUAL "${folder}/libgit2.a")
    return()
  endif()
  foreach(name git_mbedtls_stream_global_init git_transport_ssh_global_init git_http_auth_negotiate
      git_smart_subtransport_ssh)
    list(APPEND archives "-Wl,--wrap=${name}")
  endforeach()
  set(stubs "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libgit2_offline.c")
  if(NOT DEFINED static_git2_BUILDS)
    try_run(static_git2_STATUS static_git2_BUILDS "${PROJECT_BINARY_DIR}/probe" "${stubs}"
      COMPILE_DEFINITIONS -DCARRY_PROBE LINK_LIBRARIES ${archives} -pthread)
  endif()
  if(static_git2_BUILDS AND static_git2_STATUS EQUAL 0)
    add_library(git2_offline STATIC "${stubs}")
    set(${result} ${archives} git2_offline -pthread PARENT_SCOPE)
  endif()
endfunction()

carry_library(git2 git2.h git2 libgit2)
file(STRINGS "${git2_INCLUDE}/git2/version.h" git2_version REGEX "define LIBGIT2_VERSION[ \t]+\"")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" git2_version "${git2_version}")
if(git2_version VERSION_LESS 1.5)
  message(FATAL_ERROR "carry needs libgit2 1.5 or later, and found ${git2_version} in ${git2_INCLUDE}")
endif()
target_link_libraries(deps::git2 INTERFACE ZLIB::ZLIB)
if(CARRY_STATIC_LIBRARIES AND NOT CMAKE_CROSSCOMPILING)
  carry_static_libgit2(static_git2_libraries)
  if(static_git2_libraries)
    set_target_properties(deps::git2 PROPERTIES INTERFACE_LINK_LIBRARIES "${static_git2_libraries}")
  endif()
endif()
