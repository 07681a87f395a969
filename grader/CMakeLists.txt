# The program goes to bin/, and all that it needs at run time to lib/warpwise/.
set(RUNTIME ${PROJECT_BINARY_DIR}/lib/warpwise)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

function(sources_in variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

include(Runtime.cmake)

# The grader mostly waits for compilers, so without a build type it is left unoptimised and builds in half the time.
# Only what reads whole preprocessed files is worth optimising.
sources_in(core support process course report toolchain toolchain/translate grading classroom)
list(FILTER core EXCLUDE REGEX "process/(supervisor|process_tree|landlock)\\.cpp$")
sources_in(hot support toolchain/translate)
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(toolchain/tools.cpp PROPERTIES COMPILE_DEFINITIONS WARPWISE_HOST_COMPILER="${CMAKE_CXX_COMPILER}")
add_library(warpwise_core STATIC ${core})
target_link_libraries(warpwise_core PUBLIC deps::json deps::fmt Threads::Threads PRIVATE deps::toml LibArchive::LibArchive deps::yaml)
target_compile_definitions(warpwise_core PUBLIC FMT_HEADER_ONLY)

sources_in(commands cli cli/watch)
add_executable(warpwise ${commands})
target_compile_definitions(warpwise PRIVATE WARPWISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpwise PRIVATE warpwise_core deps::cli11)
set_target_properties(warpwise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(warpwise warpwise_runtime)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
