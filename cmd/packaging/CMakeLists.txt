# What is installed beside the programs and libraries, and the packages that hold it all.

# What must be built before `cmake --install` or `cpack`.
add_custom_target(programs)
add_dependencies(programs mapc mapc-play mapc_pack_shared)

# The programs write their own man pages and completions.
if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  set(scripts mapc.bash mapc.zsh mapc.fish)
  add_custom_command(OUTPUT mapc.1.gz mapc-play.1.gz ${scripts}
    COMMAND mapc manual man > mapc.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:mapc-play> -DPAGE=mapc-play.1
            -P ${CMAKE_CURRENT_SOURCE_DIR}/help_to_man.cmake
    COMMAND gzip -9nf mapc.1 mapc-play.1
    COMMAND mapc completion bash > mapc.bash
    COMMAND mapc completion zsh > mapc.zsh
    COMMAND mapc completion fish > mapc.fish
    DEPENDS mapc mapc-play help_to_man.cmake
    COMMENT "Writing the man pages and completions" VERBATIM)
  add_custom_target(manuals ALL DEPENDS mapc.1.gz mapc-play.1.gz ${scripts})
  add_dependencies(programs manuals)

  set(made ${CMAKE_CURRENT_BINARY_DIR})
  set(share ${CMAKE_INSTALL_DATADIR})
  install(FILES ${made}/mapc.1.gz ${made}/mapc-play.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${made}/mapc.bash DESTINATION ${share}/bash-completion/completions RENAME mapc)
  install(FILES ${made}/mapc.fish DESTINATION ${share}/fish/vendor_completions.d)
  # Under /usr, Debian's zsh looks in a folder of its own. The prefix is known only at installation.
  install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()]])
  install(FILES ${made}/mapc.zsh DESTINATION "${share}/zsh/\${zsh_folder}" RENAME _mapc)
endif()

install(FILES ../../README.md TYPE DOC)
install(DIRECTORY ../../docs TYPE DOC)
install(DIRECTORY ../../testdata/anatolia ../../testdata/island ../../testdata/rules
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples
        REGEX "/anatolia/build$" EXCLUDE)

if(MAPC_WINDOWS_LIBRARIES)
  # Windows looks for a DLL beside the program.
  foreach(name libmicrohttpd.dll libunistring.dll)
    configure_file(${MAPC_WINDOWS_LIBRARIES}/bin/${name} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}
                   COPYONLY)
    install(PROGRAMS ${MAPC_WINDOWS_LIBRARIES}/bin/${name} TYPE BIN)
  endforeach()
  install(DIRECTORY ${MAPC_WINDOWS_LIBRARIES}/licenses DESTINATION .)
  install(FILES windows/licenses.txt DESTINATION licenses RENAME README.txt)
else()
  # xxHash is compiled in, so its notice must travel with the binaries. It is the header's first comment.
  file(READ ${MAPC_XXHASH_DIR}/xxhash.h header LIMIT 4096)
  string(FIND "${header}" "*/" length)
  string(SUBSTRING "${header}" 0 ${length} notice)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/xxhash-license "${notice}*/\n")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/xxhash-license TYPE DOC)
endif()

if(NOT is_top_level)
  return()
endif()

set(CPACK_PACKAGE_CONTACT "The mapc maintainers" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "map compiler for grand-strategy games")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
string(TOLOWER mapc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS # whatever the packager's umask
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "${PROJECT_SOURCE_DIR}/build" "/anatolia/build/"
    "/__pycache__/" "/\\.mypy_cache/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git) # for ledgers named as REV:PATH
set(CPACK_DEBIAN_PACKAGE_SUGGESTS xdg-utils) # for mapc serve to open a browser
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"mapc compiles a painted or GeoJSON world into locations, provinces, areas,
regions and subcontinents. A ledger issues each place's key once, so that game
scripts and saves outlast edits to the map.

This package holds the compiler, the sample game, and the libraries and
headers of the loader and the runtime.")
include(CPack)
