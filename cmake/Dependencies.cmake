# Installed packages come first. A missing header-only library is downloaded at a pinned release; with no network,
# point FETCHCONTENT_SOURCE_DIR_<NAME> at a copy of it.
include(FetchContent)

# Defines the target deps::<name>, and sets <name>_INCLUDE_DIR.
function(warpwise_header_library name header repository tag folder)
  find_path(${name}_INCLUDE_DIR ${header})
  set(found ${${name}_INCLUDE_DIR})
  if(NOT found)
    message(STATUS "${name} is not installed: downloading ${tag}")
    # A source folder that does not exist keeps the library's own CMake files out of this build.
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                         GIT_SHALLOW ON GIT_PROGRESS ON SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(found ${${name}_SOURCE_DIR}/${folder})
  endif()
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE ${found})
  set(${name}_INCLUDE_DIR ${found} PARENT_SCOPE)
endfunction()

warpwise_header_library(doctest doctest/doctest.h doctest/doctest v2.4.12 .)
warpwise_header_library(cli11 CLI/CLI.hpp CLIUtils/CLI11 v2.4.2 include)
warpwise_header_library(json nlohmann/json.hpp nlohmann/json v3.11.3 include)
warpwise_header_library(toml toml++/toml.h marzer/tomlplusplus v3.4.0 include)
warpwise_header_library(fmt fmt/core.h fmtlib/fmt 10.2.1 include)

# Where fmt comes compiled, that saves a tenth of the build. Only the library beside the headers is sure to match them.
find_library(fmt_LIBRARY fmt PATHS ${fmt_INCLUDE_DIR}/.. PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib
             NO_DEFAULT_PATH)
if(fmt_LIBRARY)
  target_link_libraries(deps::fmt INTERFACE ${fmt_LIBRARY})
else()
  target_compile_definitions(deps::fmt INTERFACE FMT_HEADER_ONLY)
endif()

find_package(Threads REQUIRED)

# Defines the target deps::<name> for a library that must be installed.
function(warpwise_system_library name header library package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${library})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "lib${library} is missing. On Debian or Ubuntu: apt-get install ${package}")
  endif()
  add_library(deps::${name} UNKNOWN IMPORTED)
  set_target_properties(deps::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

warpwise_system_library(archive archive.h archive libarchive-dev)
warpwise_system_library(yaml yaml-cpp/yaml.h yaml-cpp libyaml-cpp-dev)
warpwise_system_library(md sha2.h md libmd-dev)
warpwise_system_library(md4c md4c.h md4c libmd4c-dev)
warpwise_system_library(utf8proc utf8proc.h utf8proc libutf8proc-dev)
warpwise_system_library(unistring uniconv.h unistring libunistring-dev)
warpwise_system_library(seccomp seccomp.h seccomp libseccomp-dev)

# Students' programs are linked with the static library, so that they run wherever they are put.
find_path(BOOST_CONTEXT_INCLUDE_DIR boost/context/detail/fcontext.hpp)
find_library(BOOST_CONTEXT_LIBRARY libboost_context.a)
if(NOT BOOST_CONTEXT_INCLUDE_DIR OR NOT BOOST_CONTEXT_LIBRARY)
  message(FATAL_ERROR "Boost.Context's static library is missing. On Debian or Ubuntu: apt-get install libboost-context-dev")
endif()

# Students' programs open Capstone only if they load an unset value, and then by the path that is found here.
find_path(CAPSTONE_INCLUDE_DIR capstone/capstone.h)
find_library(CAPSTONE_LIBRARY libcapstone.so)
if(NOT CAPSTONE_INCLUDE_DIR OR NOT CAPSTONE_LIBRARY)
  message(FATAL_ERROR "Capstone is missing. On Debian or Ubuntu: apt-get install libcapstone-dev")
endif()
file(REAL_PATH ${CAPSTONE_LIBRARY} CAPSTONE_SHARED_OBJECT)
