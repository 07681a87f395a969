# `cmake --install` and CPack. The program finds lib/warpwise and share/warpwise beside its own bin, wherever that is.
install(TARGETS warpwise RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/warpwise DESTINATION lib USE_SOURCE_PERMISSIONS)

set(course share/warpwise/course)
# An older course's files would otherwise linger, and bring back exercises that have gone.
install(CODE "file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/warpwise\")")
install(DIRECTORY include chapters appendices exercises solutions assignments docs DESTINATION ${course}
        PATTERN __pycache__ EXCLUDE PATTERN docs/tests EXCLUDE)
install(FILES course.toml DESTINATION ${course})
install(FILES benchmarks/recorded.json DESTINATION ${course}/benchmarks)
install(PROGRAMS scripts/site.sh scripts/site-tools.sh scripts/packages.sh DESTINATION ${course}/scripts)

# `export gradescope` puts the grader's source in its bundle.
install(DIRECTORY grader cmake DESTINATION share/warpwise/source PATTERN grader/tests EXCLUDE)
install(FILES CMakeLists.txt DESTINATION share/warpwise/source)

# The libraries that answers are linked with were built by this g++, so the package needs the same one.
string(REGEX MATCH "^[0-9]+" gcc_major ${CMAKE_CXX_COMPILER_VERSION})
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME warpwise)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A course in C++ and CUDA, graded with or without a GPU")
set(CPACK_PACKAGE_CONTACT "The Warpwise project")
set(CPACK_PACKAGE_FILE_NAME warpwise-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:${gcc_major}), g++-${gcc_major}, binutils, libcapstone-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bubblewrap, gdb, clangd, doxygen, gfortran, python3-venv")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
