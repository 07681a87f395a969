#pragma once

/// What run() and the supervisor program agree on.
namespace warpwise {

enum class Ending { exited, signalled, time_limit, memory_limit, process_limit, output_limit, cancelled, not_started };

/// How the child ended, written to `verdict_descriptor`.
struct Verdict {
    Ending ending;
    int code;  ///< exit code, signal, or for `not_started` an errno
};

/// One byte here, an Ending, stops the child for that reason. So does closing it.
constexpr int control_descriptor = 5;
constexpr int verdict_descriptor = 6;

/// Holds the rules for process/landlock.h, if the child is to be confined so.
constexpr const char* landlock_variable = "WARPWISE_LANDLOCK";

/// The supervisor's arguments; the child's own follow them.
enum SupervisorArgument { arg_folder = 1, arg_cpu, arg_memory, arg_processes, arg_file, arg_mode, arg_program };

}  // namespace warpwise
