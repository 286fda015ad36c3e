include(GNUInstallDirs)
include("${CMAKE_CURRENT_LIST_DIR}/Notices.cmake")

set(share "${PROJECT_BINARY_DIR}/share")
file(GLOB packaging_sources CONFIGURE_DEPENDS src/app/packaging/*.cpp)
add_executable(carry_packaging ${packaging_sources})
target_link_libraries(carry_packaging PRIVATE carry_cli)
add_custom_command(OUTPUT share/carry.1 share/carry.bash share/_carry share/carry.fish
  COMMAND carry_packaging "${share}" DEPENDS carry_packaging)
add_custom_target(manual ALL DEPENDS share/carry.1)
carry_write_notices("${share}/NOTICES")

install(TARGETS carry)
install(FILES "${share}/carry.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${share}/carry.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME carry)
install(FILES "${share}/carry.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
# Debian's zsh looks in vendor-completions for /usr; every other, and every other prefix, uses site-functions.
install(CODE "
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()
  file(INSTALL \"${share}/_carry\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}\")")
install(FILES "${share}/NOTICES" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY schemas hooks .claude-plugin DESTINATION "${CMAKE_INSTALL_DATADIR}/carry" USE_SOURCE_PERMISSIONS)

# Libraries that were only unpacked into the build folder go with the program, so that it outlives the checkout.
set_target_properties(carry PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
if(unpacked_libraries)
  set_target_properties(carry PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/carry" INSTALL_RPATH_USE_LINK_PATH OFF)
  install(CODE "
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES \"$<TARGET_FILE:carry>\" RESOLVED_DEPENDENCIES_VAR needed
      UNRESOLVED_DEPENDENCIES_VAR ignored CONFLICTING_DEPENDENCIES_PREFIX ignored)
    cmake_path(SET unpacked NORMALIZE \"${CARRY_UNPACKED}/..\")
    foreach(library IN LISTS needed)
      cmake_path(IS_PREFIX unpacked \"\${library}\" NORMALIZE is_unpacked)
      if(is_unpacked)
        file(INSTALL \"\${library}\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/lib/carry\" FOLLOW_SYMLINK_CHAIN)
      endif()
    endforeach()")
endif()

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER "carry-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The carry project" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Finds the claims in the note that one session of a coding agent leaves for the next,
and says which of them no longer hold. It is deterministic and works offline.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION vcs)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${unpacked_libraries})
include(CPack)
