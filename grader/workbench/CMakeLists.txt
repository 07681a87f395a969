# `warpwise serve`. It is left out where its libraries are missing, as on a machine that only grades.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib) # Debian compiles it; elsewhere it is one header
  pkg_check_modules(CRYPTO QUIET IMPORTED_TARGET libcrypto) # Debian 13's header calls it, though its .pc file says not
endif()
find_path(HTTPLIB_HEADER_DIR httplib.h)
find_library(HTTPLIB_COMPILED cpp-httplib)
find_path(CODEMIRROR_DIR lib/codemirror.js HINTS ENV CODEMIRROR_DIR
          PATHS /usr/share/javascript/codemirror /usr/lib/node_modules/codemirror /usr/local/lib/node_modules/codemirror)

if(NOT HTTPLIB_HEADER_DIR OR NOT CODEMIRROR_DIR OR (HTTPLIB_COMPILED AND NOT HTTPLIB_FOUND))
  message(STATUS "The workbench is left out: it needs cpp-httplib, pkg-config and CodeMirror 5")
  add_custom_target(warpwise-workbench DEPENDS warpwise)
  return()
endif()

sources_in(workbench .)
add_executable(warpwise-workbench ${workbench})
set_target_properties(warpwise-workbench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
target_link_libraries(warpwise-workbench PRIVATE warpwise_core $<TARGET_NAME_IF_EXISTS:PkgConfig::HTTPLIB>
                                                $<TARGET_NAME_IF_EXISTS:PkgConfig::CRYPTO>)
target_include_directories(warpwise-workbench SYSTEM PRIVATE ${HTTPLIB_HEADER_DIR})
add_dependencies(warpwise-workbench warpwise)
install(TARGETS warpwise-workbench RUNTIME DESTINATION libexec)

ship_folder(client workbench)
foreach(file lib/codemirror.js lib/codemirror.css mode/clike/clike.js mode/fortran/fortran.js
             addon/edit/matchbrackets.js addon/comment/comment.js)
  get_filename_component(name ${file} NAME)
  ship(${CODEMIRROR_DIR}/${file} workbench/codemirror/${name})
endforeach()
