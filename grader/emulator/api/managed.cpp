// Prefetches and advice for managed memory, in the forms of both CUDA 12 and CUDA 13.

#include "emulator/api/runtime.h"
#include "emulator/checkers/pages.h"
#include "emulator/diagnostics.h"
#include "emulator/words.h"
#include "warpwise_cuda/api_templates.h"

using namespace warpwise::emulator;
using warpwise::Kind;

namespace {

cudaMemLocation location_of(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

cudaError_t check_range(const std::string& function, const void* pointer, size_t bytes, cudaMemLocation location) {
    const Allocation* allocation = memory.near(pointer);
    if (allocation == nullptr || allocation->space != Space::managed) {
        report({Kind::bad_copy,
                sites.here(),
                function + " was given memory that is not managed.",
                "It works on memory from cudaMallocManaged. Move other memory with cudaMemcpy.",
                {}});
        return cudaErrorInvalidValue;
    }

    if (allocation->freed) {
        report({Kind::use_after_free,
                sites.here(),
                function + " was given " + allocation_name(*allocation) + ", which has been freed.",
                "Free memory only after the last use of it.",
                {{allocation->freed_at, "it was freed here"}}});
        return cudaErrorInvalidValue;
    }

    if (!allocation->holds(reinterpret_cast<uintptr_t>(pointer), bytes)) {
        report({Kind::bad_copy,
                sites.here(),
                function + " is asked for " + std::to_string(bytes) + " bytes, which runs past the end of " +
                    allocation_name(*allocation) + ".",
                "The size is in bytes: count * sizeof(element).",
                {}});
        return cudaErrorInvalidValue;
    }

    if (location.type == cudaMemLocationTypeInvalid) return cudaErrorInvalidValue;
    return location.type == cudaMemLocationTypeDevice && location.id != 0 ? cudaErrorInvalidDevice : cudaSuccess;
}

}  // namespace

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                                 cudaStream_t handle) {
    return api(__func__, [&] {
        if (const cudaError_t status = check_range("cudaMemPrefetchAsync", pointer, bytes, location);
            status != cudaSuccess)
            return status;
        const int stream = find_stream(handle);
        if (stream < 0) return cudaErrorInvalidResourceHandle;
        if (flags != 0) return cudaErrorInvalidValue;
        if (!migrates_pages()) return cudaErrorInvalidDevice;

        timeline.begin({.work = Work::prefetch,
                        .name = "cudaMemPrefetchAsync",
                        .site = sites.here(),
                        .stream = stream,
                        .bytes = bytes});
        prefetch_pages(*memory.near(pointer), reinterpret_cast<uintptr_t>(pointer), bytes,
                       location.type == cudaMemLocationTypeDevice);
        timeline.end();
        return cudaSuccess;
    });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream) {
    return cudaMemPrefetchAsync(pointer, bytes, location_of(device), 0, stream);
}

/// Advice changes only how fast a program runs, so it is checked and then has no effect.
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
    const bool needs_location = advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    return api(__func__, [&] {
        if (needs_location && !migrates_pages()) return cudaErrorInvalidDevice;
        return check_range("cudaMemAdvise", pointer, bytes, needs_location ? location : location_of(0));
    });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
    return cudaMemAdvise(pointer, bytes, advice, location_of(device));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned /*flags*/) {
    return api(__func__, [&] {
        return find_stream(stream) < 0 ? cudaErrorInvalidResourceHandle
                                       : check_range("cudaStreamAttachMemAsync", pointer, bytes, location_of(0));
    });
}
