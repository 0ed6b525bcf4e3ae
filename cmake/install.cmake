include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dlx)

install(TARGETS dlx dlx_sudoku dlx_tiling dlx_c EXPORT dlx-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY dlx/include/ sudoku/include/ tiling/include/ TYPE INCLUDE)
install(EXPORT dlx-targets NAMESPACE dlx:: DESTINATION ${package_folder})
write_basic_package_version_file(dlx-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/dlx-config.cmake ${PROJECT_BINARY_DIR}/dlx-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC)

# Installed files find each other by relative paths, so that an installation can be moved.
function(dlx_install_pkg_config name summary libs requires)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

dlx_install_pkg_config(dlx "Exact-cover solver (C++20)" "-ldlx -pthread" "")
dlx_install_pkg_config(dlx-sudoku "Sudoku solver (C++20)" "-ldlx_sudoku" "dlx")
dlx_install_pkg_config(dlx-tiling "Tiling solver (C++20)" "-ldlx_tiling" "dlx")
dlx_install_pkg_config(dlx-c "Exact-cover solver (C interface)" "-ldlx_c" "")

if(BUILD_SHARED_LIBS)
  set_property(TARGET dlx_sudoku dlx_tiling dlx_c APPEND PROPERTY INSTALL_RPATH $ORIGIN)
endif()

if(DLX_BUILD_APPS)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET dlx_command APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})
  endif()
  install(TARGETS dlx_command)
  install(PROGRAMS recipes/parallel.sh recipes/slurm.sh recipes/common.sh
          DESTINATION ${CMAKE_INSTALL_DATADIR}/dlx/recipes)
  install(DIRECTORY docs/ TYPE DOC)
endif()

if(TARGET dlx_manual)
  install(FILES ${PROJECT_BINARY_DIR}/apps/manual/dlx.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/apps/manual/dlx.bash
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME dlx)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_CONTACT "the dlx authors")
  set(CPACK_PACKAGE_DESCRIPTION "The dlx command, and its C++ and C libraries with their headers.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS parallel)
  include(CPack)
endif()
