# What the grader links into, includes from and starts for students' programs.
add_custom_target(warpwise_runtime ALL
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=${RUNTIME}/source-digest.txt
          -P ${PROJECT_SOURCE_DIR}/cmake/SourceDigest.cmake
  VERBATIM)

add_executable(warpwise-supervisor process/supervisor.cpp process/process_tree.cpp process/landlock.cpp)
target_link_libraries(warpwise-supervisor PRIVATE deps::seccomp)
target_link_options(warpwise-supervisor PRIVATE -static-libstdc++ -static-libgcc)  # it starts for every child
set_target_properties(warpwise-supervisor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${RUNTIME})
set_target_properties(warpwise-supervisor PROPERTIES UNITY_BUILD ON)
add_dependencies(warpwise_runtime warpwise-supervisor)

# No debug information, whatever the build type: a frame that has a line is then the student's.
function(child_library name optimisation)
  add_library(warpwise_${name} STATIC ${ARGN})
  target_compile_options(warpwise_${name} PRIVATE ${optimisation} -g0)
  target_compile_definitions(warpwise_${name} PRIVATE WARPWISE_BUILDING_EMULATOR)
  target_include_directories(warpwise_${name} PRIVATE child/include harness/include emulator/include)
  target_include_directories(warpwise_${name} SYSTEM PRIVATE ${BOOST_CONTEXT_INCLUDE_DIR} ${doctest_INCLUDE_DIR})
  set_target_properties(warpwise_${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${RUNTIME} POSITION_INDEPENDENT_CODE OFF)
  add_dependencies(warpwise_runtime warpwise_${name})
endfunction()

sources_in(emulator emulator emulator/advice emulator/api emulator/checkers emulator/execution emulator/hooks
           emulator/source)
sources_in(harness harness)
list(FILTER harness EXCLUDE REGEX "device_array\\.cpp$")
child_library(child -O2 child/record.cpp child/formats.cpp child/unannotated.cpp)
sources_in(unset child/unset)
list(FILTER unset EXCLUDE REGEX "/(x86_64|aarch64)\\.cpp$")
list(APPEND unset child/unset/${CMAKE_SYSTEM_PROCESSOR}.cpp)
child_library(unset "-O2;-fno-pie" ${unset})
target_include_directories(warpwise_unset SYSTEM PRIVATE ${CAPSTONE_INCLUDE_DIR})
target_compile_definitions(warpwise_unset PRIVATE WARPWISE_CAPSTONE="${CAPSTONE_SHARED_OBJECT}")
child_library(sanitizers "-O2;-fno-omit-frame-pointer" child/sanitizers.cpp child/sanitizer_hooks.cpp)
child_library(emulator "-O2;-fno-pie" ${emulator})
compile_together(warpwise_emulator runtime emulator emulator/api emulator/execution emulator/source)
compile_together(warpwise_emulator checkers emulator/advice emulator/checkers emulator/hooks)
compile_together(warpwise_unset unset child/unset)
# A C++ answer must not pull in the CUDA half of the harness, so only what every check may need is compiled as one.
child_library(harness -O1 ${harness})
set_source_files_properties(harness/expect.cpp harness/output.cpp harness/output_advice.cpp harness/program.cpp
                            harness/random.cpp harness/wrong_values.cpp PROPERTIES UNITY_GROUP common)
set_target_properties(warpwise_harness PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
# A vector that is handed to an answer must be annotated as the answer's own are.
target_compile_definitions(warpwise_harness PRIVATE _GLIBCXX_SANITIZE_VECTOR=1 _GLIBCXX_SANITIZE_STD_ALLOCATOR=1)
child_library(backend_host -O1 harness/backends/host.cpp)
child_library(backend_emulator -O1 harness/backends/emulator.cpp harness/device_array.cpp)
child_library(backend_estimate -O1 harness/backends/estimate.cpp harness/backends/estimate_race.cpp)

function(ship from to)
  configure_file(${from} ${RUNTIME}/${to} COPYONLY)
endfunction()

function(ship_folder from to)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${from} ${from}/*)
  foreach(file IN LISTS files)
    ship(${from}/${file} ${to}/${file})
  endforeach()
endfunction()

ship_folder(child/include include)
ship_folder(harness/include include)
ship_folder(emulator/include cuda)
ship_folder(report/page page)
ship_folder(cards cards)
file(REMOVE_RECURSE ${RUNTIME}/slips) # all that is there is read
ship_folder(slips slips)
ship_folder(harness/calibration source/harness/calibration)
file(REMOVE_RECURSE ${RUNTIME}/scaffold) # `new` copies all of it, so a renamed template must not linger
ship_folder(scaffold scaffold)
ship_folder(classroom/gradescope gradescope)
ship(emulator/include/warpwise/profile.h include/warpwise/profile.h)
ship(emulator/hooks/redirected.txt redirected.txt)
ship(child/unset/wrapped.txt wrapped-input.txt)
ship(child/sanitizer_hooks.txt wrapped-for-sanitizers.txt)
ship(emulator/debug.gdb debug.gdb)
ship(${doctest_INCLUDE_DIR}/doctest/doctest.h doctest/doctest/doctest.h)
ship(${BOOST_CONTEXT_LIBRARY} libboost_context.a)

# The PTX engine is compiled when it is first needed (toolchain/ptx_engine.cpp). This target is only for the linters.
sources_in(engine emulator/ptx emulator/ptx/instructions emulator/libraries emulator/estimate)
add_library(warpwise_ptx OBJECT EXCLUDE_FROM_ALL ${engine})
target_compile_definitions(warpwise_ptx PRIVATE WARPWISE_BUILDING_EMULATOR)
target_include_directories(warpwise_ptx PRIVATE emulator/include)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} emulator/*.h child/*.h)
list(FILTER headers EXCLUDE REGEX "/include/")
list(TRANSFORM engine REPLACE "^.*/grader/(emulator/(ptx|libraries|estimate)/)" "\\1")
file(GLOB_RECURSE shipped RELATIVE ${RUNTIME}/source ${RUNTIME}/source/emulator/*.cpp)
foreach(file IN LISTS shipped)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    file(REMOVE ${RUNTIME}/source/${file}) # all that is there is compiled
  endif()
endforeach()
foreach(file IN LISTS headers engine ITEMS emulator/toolkit/adapter.cpp)
  ship(${file} source/${file})
endforeach()
foreach(file adapted.txt cublas_v2.h nvToolsExt.h warpwise_toolkit.h)
  ship(emulator/toolkit/${file} toolkit/${file})
endforeach()

# nvcc compiles these at grading time, for the card that is there then.
foreach(file elements.h harness.h device_array.cpp backends/gpu.cu backends/gpu_probe.cu backends/peers.cu)
  ship(harness/${file} source/harness/${file})
endforeach()

# Headers of the toolkit that programs include out of habit, and that add nothing to cuda_runtime.h here.
# cuda.h gets no guard of the toolkit's: helper headers take that as leave to use the driver API.
foreach(header cuda.h cuda_runtime_api.h cuda_fp16.h device_functions.h device_atomic_functions.h driver_types.h
               builtin_types.h vector_types.h vector_functions.h math_functions.h device_types.h driver_functions.h
               host_defines.h host_config.h common_functions.h library_types.h channel_descriptor.h texture_types.h
               surface_types.h texture_indirect_functions.h
               surface_indirect_functions.h cuda_device_runtime_api.h
               device_double_functions.h sm_20_atomic_functions.h sm_20_intrinsics.h sm_30_intrinsics.h
               sm_32_atomic_functions.h sm_32_intrinsics.h sm_35_atomic_functions.h sm_35_intrinsics.h
               sm_60_atomic_functions.h sm_61_intrinsics.h crt/host_defines.h)
  file(CONFIGURE OUTPUT ${RUNTIME}/cuda/${header} CONTENT "#include <cuda_runtime.h>\n")
endforeach()
foreach(name cuda_profiler_api device_launch_parameters)
  string(TOUPPER ${name} guard)
  file(CONFIGURE OUTPUT ${RUNTIME}/cuda/${name}.h CONTENT "#define __${guard}_H__\n#include <cuda_runtime.h>\n")
endforeach()
foreach(header reduce.h scan.h)
  file(CONFIGURE OUTPUT ${RUNTIME}/cuda/cooperative_groups/${header} CONTENT "#include <cooperative_groups.h>\n")
endforeach()
