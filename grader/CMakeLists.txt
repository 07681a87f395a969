# The program goes to bin/, and all that it needs at run time to lib/warpwise/.
set(RUNTIME ${PROJECT_BINARY_DIR}/lib/warpwise)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

function(sources_in variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Most of a file's compile time goes on headers and templates that its neighbours use too, so these folders' files are
# compiled as one. Their private names must therefore differ.
function(compile_together target group)
  sources_in(files ${ARGN})
  set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

include(Runtime.cmake)

# The grader mostly waits for compilers, so without a build type it is left unoptimised and builds in half the time.
# Only what reads whole preprocessed files is worth optimising.
sources_in(text support toolchain/translate)
add_library(warpwise_text OBJECT ${text})
target_compile_options(warpwise_text PRIVATE -O1)
target_link_libraries(warpwise_text PRIVATE deps::fmt deps::md deps::unistring)
compile_together(warpwise_text text support toolchain/translate)

sources_in(core process course report toolchain grading student classroom cli cli/watch)
list(FILTER core EXCLUDE REGEX "process/(supervisor|process_tree|landlock)\\.cpp$|cli/main\\.cpp$")
add_library(warpwise_core STATIC ${core})
target_link_libraries(warpwise_core PUBLIC deps::json deps::fmt Threads::Threads
                      PRIVATE warpwise_text deps::toml deps::archive deps::yaml deps::md deps::md4c deps::unistring
                              deps::utf8proc)
target_compile_definitions(warpwise_core PRIVATE WARPWISE_HOST_COMPILER="${CMAKE_CXX_COMPILER}")
compile_together(warpwise_core tools process course toolchain)
compile_together(warpwise_core grading report grading student cli cli/watch)
compile_together(warpwise_core classroom classroom)

add_executable(warpwise cli/main.cpp)
target_compile_definitions(warpwise PRIVATE WARPWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpwise PRIVATE warpwise_core deps::cli11)
set_target_properties(warpwise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(warpwise warpwise_runtime)

add_subdirectory(workbench)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
