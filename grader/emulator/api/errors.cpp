// Error codes, and what the host learns when it waits for the device.

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "emulator/api/ignored_errors.h"
#include "emulator/api/runtime.h"
#include "emulator/checkers/profile.h"
#include "emulator/diagnostics.h"
#include "emulator/estimator.h"
#include "emulator/hooks/access.h"

namespace warpwise::emulator {
namespace {

constexpr size_t printf_buffer_bytes = 1 << 20;

constinit thread_local int runtime_depth = 0;
thread_local const char* running_call = "";
thread_local cudaError_t last_error = cudaSuccess;
cudaError_t kernel_error = cudaSuccess;
cudaError_t sticky_error = cudaSuccess;

std::string& unshown_output = *new std::string;
SiteId first_unshown_print = 0;

void show_device_output() {
    std::fwrite(unshown_output.data(), 1, unshown_output.size(), stdout);
    unshown_output.clear();
    first_unshown_print = 0;
}

cudaError_t after_waiting() {
    count_call(profile.waits, running_call);
    show_device_output();
    sticky_error = kernel_error;
    return sticky_error;
}

void at_exit(int status, void* /*unused*/) {
    if (first_unshown_print != 0 && !mistake_found) {
        warn({Kind::lost_output,
              first_unshown_print,
              "The program ended without waiting for the kernel that prints here, so its output is lost.",
              "A launch returns at once. Call cudaDeviceSynchronize() before the program ends.",
              {}});
    } else {
        show_device_output();
    }

    release_held();
    report_ignored_error();
    notify(&Observer::program_ends, status == 0);
}

/// Registered before the program's own static objects are made, so that it runs after they are destroyed.
__attribute__((constructor)) void prepare_for_exit() { on_exit(at_exit, nullptr); }

}  // namespace

RuntimeMutex runtime_mutex;

void RuntimeMutex::lock() {
    mutex_.lock();
    ++runtime_depth;
}

void RuntimeMutex::unlock() {
    mutex_.unlock();
    if (--runtime_depth == 0 && estimator != nullptr) estimator->call_ends();
}

bool RuntimeMutex::is_held() { return runtime_depth > 0; }

cudaError_t enter_api(const char* function) {
    if (current != nullptr) refuse("`" + std::string(function) + "` in device code", current->call);
    running_call = function;
    return sticky_error;
}

cudaError_t leave_api(cudaError_t status) {
    note_status(status);
    if (status != cudaSuccess && status != cudaErrorNotReady) last_error = status;
    return status;
}

void fail_later(cudaError_t error) {
    if (error == cudaErrorInvalidValue) {
        last_error = error;  // the launch was refused, which spoils nothing else
    } else {
        kernel_error = error;
    }
}

bool kernel_has_failed() { return kernel_error != cudaSuccess; }

void forget_errors() { last_error = kernel_error = sticky_error = cudaSuccess; }

cudaError_t wait_for(const Clock& clock) {
    timeline.host_waits_for(clock);
    return after_waiting();
}

cudaError_t wait_for_device() {
    timeline.host_waits_for_device();
    return after_waiting();
}

void print_from_device(std::string_view text, SiteId site) {
    if (unshown_output.size() > printf_buffer_bytes) show_device_output();
    if (first_unshown_print == 0) first_unshown_print = site;
    unshown_output += text;
    ++profile.kernel_printf_calls;
    profile.bytes_printed_by_kernels += text.size();
}

void check_result_pointer(const void* pointer, size_t bytes) { library_access(pointer, bytes, Action::write, nullptr); }

}  // namespace warpwise::emulator

using namespace warpwise::emulator;

cudaError_t cudaPeekAtLastError() {
    if (last_error != cudaSuccess) forget_ignored_error();
    return last_error;
}

cudaError_t cudaGetLastError() {
    cudaPeekAtLastError();
    return std::exchange(last_error, cudaSuccess);
}

void warpwise::report_ignored_error() {
    if (ignored_error()) report(*ignored_error());
}

const char* cudaGetErrorName(cudaError_t error) {
#define NAME(name, value, description) \
    if (error == (name)) return #name;
    WARPWISE_CUDA_ERRORS(NAME)
    return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define DESCRIPTION(name, value, description) \
    if (error == (name)) return description;
    WARPWISE_CUDA_ERRORS(DESCRIPTION)
    return "unrecognized error code";
}
