#include <sys/wait.h>
#include <unistd.h>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "child/record.h"
#include "emulator/checkers/trace.h"
#include "emulator/checkers/unset_values.h"
#include "emulator/dry_run.h"
#include "emulator/execution/thread.h"
#include "emulator/hooks/check_heap.h"
#include "emulator/hooks/host_threads.h"
#include "harness/harness.h"
#include "warpwise/cuda.h"

namespace warpwise {

bool on_gpu() { return false; }

void harness::start_backend() {
    enter_check_mode();
    on_new_input = [] {
        emulator::restart_trace();
        emulator::forget_downloads();
    };
    on_failure = emulator::report_unset_download;
}
bool harness::backend_is_usable() { return !mistake_reported(); }

// A dry run leaves nonsense in the answer's static variables, so it gets a copy of the process. If it fails, that copy
// has reported the check's end, and this process has only to end in the same way.
void harness::run_dry(const std::function<void()>& call, uint64_t block_steps, uint64_t host_steps) {
    finish_gpu_work();
    if (emulator::has_running_threads()) return;  // the copy would lack them
    std::fflush(nullptr);
    const pid_t copy = fork();
    if (copy < 0) machine_fault("cannot start a process for a dry run");
    if (copy == 0) {
        has_drawn = false;
        is_in_dry_run = true;
        emulator::begin_dry_run(block_steps, host_steps);
        call();
        finish_gpu_work();
        emulator::pass_dry_run();
    }

    int status = 0;
    while (waitpid(copy, &status, 0) < 0 && errno == EINTR) continue;
    if (WIFEXITED(status) && WEXITSTATUS(status) == emulator::dry_run_passed) return;
    if (WIFSIGNALED(status)) child::Record(RecordType::signalled).add("signal", WTERMSIG(status)).send();
    _exit(WEXITSTATUS(status));
}

void harness::run_threads_alone(uint64_t steps) { emulator::lone_thread_steps = steps; }

}  // namespace warpwise

// The library's `delete` ends in the emulator's free, which forgets the block.
void* operator new(size_t bytes) {
    void* pointer = std::malloc(bytes);
    if (pointer == nullptr) throw std::bad_alloc();
    if (warpwise::emulator::current == nullptr) warpwise::emulator::remember_block(pointer, bytes);
    return pointer;
}
