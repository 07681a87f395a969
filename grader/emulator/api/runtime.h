#pragma once

#include <mutex>
#include <string_view>

#include "emulator/memory.h"
#include "emulator/timeline.h"
#include "warpwise_cuda/api.h"

/// What the functions of the runtime API share.
namespace warpwise::emulator {

/// Host threads take turns in the runtime. An estimate is told whenever one leaves it.
class RuntimeMutex {
public:
    void lock();
    void unlock();

    /// By the calling thread.
    static bool is_held();

private:
    std::recursive_mutex mutex_;
};

extern RuntimeMutex runtime_mutex;

/// The sticky error that the host has met, if any. Reports a call from device code.
cudaError_t enter_api(const char* function);

/// Remembers a failure for cudaGetLastError.
cudaError_t leave_api(cudaError_t status);

/// The frame of every API function: once a kernel is known to have failed, they all fail as it did.
template <class Body>
cudaError_t api(const char* function, const Body& body) {
    const std::lock_guard lock(runtime_mutex);
    const cudaError_t sticky = enter_api(function);
    return leave_api(sticky != cudaSuccess ? sticky : body());
}

/// A kernel failed. The host learns of it when it next waits for the device.
void fail_later(cudaError_t error);
bool kernel_has_failed();
void forget_errors();

/// The host waits. These return the error of a failed kernel, and show what kernels have printed.
cudaError_t wait_for(const Clock& clock);
cudaError_t wait_for_device();

/// The host sleeps, so what it has asked for will be ready when it next asks.
void let_time_pass();

void print_from_device(std::string_view text, SiteId site);

/// The stream's number; -1, reported, for a handle that is not a live stream.
int find_stream(cudaStream_t handle, SiteId site = 0);

cudaStream_t handle_of(int stream);

/// Allocates as `function` does, and stores the address through the program's pointer.
cudaError_t allocate_for_call(void** pointer, size_t bytes, Space space, const char* function);

/// Frees, or reports why `function` may not free this pointer.
cudaError_t free_allocation(void* pointer, Maker maker, const char* function, SiteId site);

/// Whether the device can move managed memory page by page, and so prefetch it.
bool migrates_pages();

/// Whether the host memory was pinned by cudaHostRegister.
bool is_registered(const void* pointer);
bool has_registered_part(const Allocation& allocation);
void unregister_all();

/// Checks a write through a pointer of the program's, as any write by the host is checked.
void check_result_pointer(const void* pointer, size_t bytes);

/// Stores an API function's result through the pointer that the program gave for it.
template <class T>
cudaError_t set_result(T* to, const T& value) {
    if (to == nullptr) return cudaErrorInvalidValue;
    check_result_pointer(to, sizeof(T));  // NOLINT(bugprone-sizeof-expression): T may well be a pointer
    *to = value;
    return cudaSuccess;
}

/// See EmulatedDevice.
inline int event_tick_us = 0;

}  // namespace warpwise::emulator
