#include "toolchain/flags.h"

#include "process/machine.h"
#include "toolchain/libraries.h"
#include "toolchain/tools.h"

namespace warpwise {
namespace {

std::string runtime(const std::string& name) { return (runtime_folder() / name).string(); }

Arguments whole(const std::string& library) {
    return {"-Wl,--whole-archive", runtime(library), "-Wl,--no-whole-archive"};
}

Arguments nvcc_command(const BuildOptions& options) {
    Arguments command{nvcc()->string(), "-Wno-deprecated-gpu-targets"};
    // Machine code for the very card, since a driver older than the toolkit cannot compile its PTX.
    if (!options.architecture.empty()) command.push_back("-arch=" + options.architecture);
    if (options.separate_compilation) command.emplace_back("-rdc=true");
    return command;
}

/// Leftovers that differ from run to run would make verdicts differ too. GCC 11 lacks the flag.
const Arguments fill_locals = __GNUC__ >= 12 ? Arguments{"-ftrivial-auto-var-init=pattern"} : Arguments{};

#if defined(__aarch64__)
const Arguments without_saved_registers{"-ffixed-x19", "-ffixed-x20", "-ffixed-x21", "-ffixed-x22", "-ffixed-x23",
                                        "-ffixed-x24", "-ffixed-x25", "-ffixed-x26", "-ffixed-x27", "-ffixed-x28",
                                        "-ffixed-v8",  "-ffixed-v9",  "-ffixed-v10", "-ffixed-v11", "-ffixed-v12",
                                        "-ffixed-v13", "-ffixed-v14", "-ffixed-v15"};
const Arguments plain_instructions{"-march=armv8-a", "-mbranch-protection=none"};

// An answer gets the verdict that it would on x86-64, where `char` has a sign and a division by zero traps.
const Arguments as_on_x86{"-fsigned-char", "-ffp-contract=off"};
const Arguments division_checks{"-fsanitize=integer-divide-by-zero"};
#else
const Arguments without_saved_registers{"-ffixed-rbx", "-ffixed-r12", "-ffixed-r13", "-ffixed-r14", "-ffixed-r15"};
const Arguments plain_instructions{"-march=x86-64", "-fcf-protection=none"};
const Arguments as_on_x86;
const Arguments division_checks;
#endif

// Each branch calls a hook, and no register keeps a value across one: child/unset/tracker.h relies on both.
const Arguments tracking_flags =
    Arguments{"-fsanitize-coverage=trace-pc"} + without_saved_registers + plain_instructions;

// The library checks indices, and says which of a vector's room is in use.
const Arguments library_checks{"-D_GLIBCXX_ASSERTIONS"};
const Arguments vector_annotations{"-D_GLIBCXX_SANITIZE_VECTOR=1", "-D_GLIBCXX_SANITIZE_STD_ALLOCATOR=1"};

// Every check is a call, so that child/sanitizer_hooks.cpp sees each load.
const Arguments sanitizer_flags{"-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all",
                                "-fno-omit-frame-pointer", "--param=asan-instrumentation-with-call-threshold=0"};

// -O0 keeps accesses as written, and code in source order (emulator/source/lockstep.h relies on that). Elided
// copies would get no hook. The library functions stay calls so that they can be redirected.
const Arguments emulator_flags{"-fsanitize=thread,bounds,alignment,signed-integer-overflow,shift-exponent",
                               "--param=tsan-distinguish-volatile=1",
                               "-fno-builtin-printf",
                               "-fno-builtin-memcpy",
                               "-fno-builtin-memmove",
                               "-fno-builtin-memset",
                               "-fno-builtin-memcmp",
                               "-fno-stack-protector",
                               "-Wno-tsan",
                               "-Wno-maybe-uninitialized"};

std::string cpp_standard(const BuildOptions& options) { return options.is_cpp17 ? "-std=c++17" : "-std=c++20"; }

Arguments openmp_flags(const BuildOptions& options) {
    if (!options.uses_openmp) return {};
    return {options.target == Target::gpu || options.target == Target::ptx ? "-Xcompiler=-fopenmp" : "-fopenmp"};
}

/// Headers of ours fill in for those that a toolkit lacks.
Arguments ptx_source_flags(const Unit& unit, const BuildOptions& options) {
    Arguments flags{"-Xcompiler=-idirafter" + runtime("toolkit"), "-x",
                    is_cuda(unit) ? "cu"
                    : is_c(unit)  ? "c"
                                  : "c++"};
    if (options.is_unchecked) return flags;
    if (unit.is_students) flags = flags + library_checks;
    if (unit.is_students && is_cuda(unit) && !options.is_cpp17)
        flags = flags + Arguments{"-include", runtime("toolkit/warpwise_toolkit.h")};
    return flags + vector_annotations;
}

/// The emulator stands in for these, or refuses their functions by name.
bool is_nvidias(const std::string& flag) {
    return is_listed(flag, "-lcuda -lcublas -lcurand -lcufft -lcusparse -lcusolver -lcudnn -lnv -lnccl -lnpp");
}

}  // namespace

Arguments host_half_flags(const Unit& unit, const BuildOptions& options) {
    BuildOptions for_host = options;
    for_host.target = options.is_unchecked ? Target::optimised : Target::emulator;
    const Arguments lines =
        options.is_unchecked ? Arguments{"-gdwarf-4", "-g1", "-fno-optimize-sibling-calls"} : Arguments{};

    // nvcc has given the warnings on a .cu file, and g++'s would be on code that nvcc wrote.
    return code_flags(unit, for_host) + lines + (is_cuda(unit) ? Arguments{"-w"} : Arguments{});
}

Arguments code_flags(const Unit& unit, const BuildOptions& options) {
    if (is_fortran(unit)) return {fortran_compiler(), "-cpp", "-fdiagnostics-plain-output", "-fcheck=bounds"};
    if (options.target == Target::gpu || options.target == Target::ptx) {
        const Arguments language = is_c(unit) ? Arguments{} : Arguments{cpp_standard(options)};
        const Arguments rest = options.target == Target::gpu
                                   ? Arguments{"-O2", "-ftz=true"}
                                   : Arguments{"-ccbin", host_compiler().string(), "-Xptxas=-v"};
        const Arguments as_on_gpu = options.is_estimate ? Arguments{"-ftz=true"} : Arguments{};
        return nvcc_command(options) + language + rest + as_on_gpu + Arguments{"-lineinfo"} + openmp_flags(options);
    }
    Arguments flags{host_compiler().string(),
                    is_c(unit) ? "-std=gnu17" : cpp_standard(options),
                    "-fno-pie",
                    "-pipe",
                    "-fdiagnostics-plain-output",
                    "-fmax-errors=10"};
    flags = flags + as_on_x86 + openmp_flags(options) +
            Arguments{"-Wall",          "-Wextra",           "-Wno-unused",          "-Wno-unused-parameter",
                      "-Wunused-value", "-Wno-sign-compare", "-Wno-unknown-pragmas", "-Wno-missing-field-initializers"};
    if (options.target == Target::optimised) return flags + Arguments{"-O2"};
    // Some versions of addr2line name the wrong file when given DWARF 5.
    if (unit.is_students) flags = flags + Arguments{"-gdwarf-4", options.debug ? "-g2" : "-g1"};
    if (options.target == Target::sanitized) return flags + sanitizer_flags + tracking_flags;
    if (options.target != Target::emulator || !unit.is_students) return flags;
    return flags + emulator_flags + division_checks + tracking_flags + fill_locals +
           (is_c(unit) ? Arguments{}
                       : Arguments{"-fno-elide-constructors", "-fsanitize=return", "-fno-gnu-unique", "-Wno-volatile"});
}

Arguments source_flags(const Unit& unit, const BuildOptions& options) {
    Arguments flags = unit.flags;
    if (unit.is_checks) flags = flags + Arguments{"-isystem", runtime("include")} + doctest_flags();
    if (is_fortran(unit)) return flags;
    if (options.with_peers && unit.file == "speed.cu") flags.emplace_back("-DWARPWISE_BENCH");
    if (options.target == Target::gpu) return is_cuda(unit) ? flags + Arguments{"-x", "cu"} : flags;
    if (options.target == Target::ptx) return flags + ptx_source_flags(unit, options);
    if (options.target == Target::sanitized || (options.target == Target::emulator && unit.is_students))
        flags = flags + library_checks;
    if (options.target == Target::sanitized || options.target == Target::emulator) flags = flags + vector_annotations;
    if (unit.is_students && !is_c(unit) && options.target != Target::optimised)
        flags = flags + Arguments{"-isystem",         runtime("include"), "-include",
                                  "warpwise/unset.h", "-include",         "warpwise/format.h"};
    if (options.target == Target::emulator) {
        flags = flags + Arguments{"-isystem", runtime("cuda")};
        if (is_cuda(unit))
            flags = flags + Arguments{"-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0",
                                      "-include", "cuda_runtime.h"};
    }
    return flags + Arguments{"-x", is_c(unit) ? "c" : "c++"};
}

Arguments library_flags(const BuildOptions& options) {
    Arguments flags = options.libraries;
    if (options.target != Target::gpu) std::erase_if(flags, is_nvidias);
    if (options.uses_openmp) flags.emplace_back("-lgomp");

    // A library in a folder of the author's must be found again when the program runs.
    for (const std::string& flag : options.libraries) {
        if (flag.starts_with("-L")) flags = flags + Arguments{"-Xlinker", "-rpath", "-Xlinker", flag.substr(2)};
    }
    return options.uses_openmp && options.target != Target::gpu ? Arguments{"-Wl,--no-as-needed"} + flags : flags;
}

Arguments link_command(const Arguments& objects, bool with_harness, const BuildOptions& options) {
    const auto harness = [&](const Arguments& backend) {
        return with_harness ? backend + Arguments{runtime("libwarpwise_harness.a")} : Arguments{};
    };
    const Arguments child{runtime("libwarpwise_child.a")};
    if (options.target == Target::gpu) return nvcc_command(options) + objects + harness({}) + child;

    // A fixed address lets the grader turn a return address into a line with no more ado.
    const Arguments linker{host_compiler().string(), "-no-pie", "-pthread"};
    const Arguments tracker = Arguments{"-Wl,@" + runtime("wrapped-input.txt")} + whole("libwarpwise_unset.a");
    if (options.target == Target::emulator || options.target == Target::ptx) {
        // The emulator comes first, so that it is set up before the program's static objects.
        Arguments backend = whole("libwarpwise_backend_emulator.a");
        if (options.is_estimate) backend = backend + whole("libwarpwise_backend_estimate.a");
        return linker + whole("libwarpwise_emulator.a") + objects + harness(backend) + tracker + child +
               Arguments{runtime("libboost_context.a")};
    }
    const Arguments rest = harness(whole("libwarpwise_backend_host.a")) + child;
    if (options.target != Target::sanitized) return linker + objects + rest;
    return linker + Arguments{"-fsanitize=address,undefined", "-Wl,@" + runtime("wrapped-for-sanitizers.txt")} +
           objects + whole("libwarpwise_sanitizers.a") + tracker + rest;
}

}  // namespace warpwise
