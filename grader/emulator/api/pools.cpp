// Allocation that takes its turn in a stream, and the pools that it draws on. A pool here holds back nothing that has
// been freed, so it has only to keep count.

#include "warpwise_cuda/pools.h"

#include <algorithm>
#include <utility>

#include "emulator/api/capture.h"
#include "emulator/api/runtime.h"
#include "emulator/observer.h"

using namespace warpwise::emulator;

struct CUmemPoolHandle_st {
    std::vector<const Allocation*> allocations;
    uint64_t most_used = 0;
    uint64_t release_threshold = 0;
    int reuse_policies[cudaMemPoolAttrReleaseThreshold] = {0, 1, 1, 1};  ///< by attribute
    bool is_destroyed = false;

    uint64_t used() {
        std::erase_if(allocations, [](const Allocation* allocation) { return allocation->freed; });
        uint64_t bytes = 0;
        for (const Allocation* allocation : allocations) bytes += allocation->bytes;
        return bytes;
    }
};

namespace {

/// The first is the device's default.
std::deque<CUmemPoolHandle_st>& pools = *new std::deque<CUmemPoolHandle_st>(1);
cudaMemPool_t device_pool = &pools.front();

template <class Body>
cudaError_t with_pool(const char* function, cudaMemPool_t pool, const Body& body) {
    return api(function, [&] {
        const bool exists = std::ranges::any_of(pools, [&](const auto& p) { return &p == pool && !p.is_destroyed; });
        return exists ? body() : cudaErrorInvalidValue;
    });
}

bool is_for_the_device(const cudaMemPoolProps& properties) {
    return properties.allocType == cudaMemAllocationTypePinned &&
           properties.location.type == cudaMemLocationTypeDevice && properties.location.id == 0;
}

void make_ready_in_stream(Allocation& allocation, int stream) {
    allocation.ready_stream = stream;
    allocation.ready_tick = timeline.advance();
    timeline.enqueue(stream).advance(stream, allocation.ready_tick);
}

/// A graph's memory is new at each launch, but always at the same address.
Replay allocation_by_graph(void* pointer) {
    Allocation* const allocation = memory.near(pointer);
    if (allocation == nullptr) return {};

    allocation->awaits_graph = true;
    return [allocation](cudaStream_t stream) {
        const bool is_first = std::exchange(allocation->awaits_graph, false);
        if (!is_first && !allocation->freed) {
            if (!frees_on_launch) return cudaErrorInvalidValue;
            memory.release(*allocation, sites.here());
        }
        if (allocation->freed) memory.restore(*allocation);
        make_ready_in_stream(*allocation, find_stream(stream));
        return cudaSuccess;
    };
}

Replay freeing_by_graph(void* pointer) {
    return [pointer](cudaStream_t stream) { return cudaFreeAsync(pointer, stream); };
}

cudaError_t allocate_in_stream(const char* function, void** pointer, size_t bytes, cudaMemPool_t pool,
                               cudaStream_t handle) {
    return with_pool(function, pool, [&] {
        const int stream = find_stream(handle);
        if (stream < 0) return cudaErrorInvalidResourceHandle;

        const cudaError_t status = allocate_for_call(pointer, bytes, Space::device, function);
        if (status != cudaSuccess || *pointer == nullptr) return status;
        if (is_captured(handle)) return capture(handle, cudaGraphNodeTypeMemAlloc, allocation_by_graph(*pointer));

        Allocation& allocation = *memory.near(*pointer);
        make_ready_in_stream(allocation, stream);
        pool->allocations.push_back(&allocation);
        pool->most_used = std::max(pool->most_used, pool->used());
        return cudaSuccess;
    });
}

}  // namespace

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
    return allocate_in_stream(__func__, pointer, bytes, device_pool, stream);
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
    return allocate_in_stream(__func__, pointer, bytes, pool, stream);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
    return api(__func__, [&] {
        const int stream = find_stream(handle);
        if (stream < 0) return cudaErrorInvalidResourceHandle;
        if (pointer != nullptr && is_captured(handle))
            return capture(handle, cudaGraphNodeTypeMemFree, freeing_by_graph(pointer));

        const Operation& operation =
            timeline.begin({.work = Work::free, .name = "cudaFreeAsync", .site = sites.here(), .stream = stream});

        // For the order of streams, freeing is a write.
        if (Allocation* allocation = memory.near(pointer);
            allocation != nullptr && !allocation->freed && !timeline.concurrent(1).empty()) {
            notify(&Observer::access, Access{*allocation, allocation->base, allocation->bytes, Action::write, false,
                                             true, operation.site});
        }

        const cudaError_t status = free_allocation(pointer, Maker::cuda_malloc, "cudaFreeAsync", operation.site);
        timeline.end();
        return status;
    });
}

cudaError_t cudaGraphAddMemAllocNode(WARPWISE_NEW_NODE, cudaMemAllocNodeParams* request) {
    return api(__func__, [&] {
        if (request == nullptr || !is_for_the_device(request->poolProps)) return cudaErrorInvalidValue;
        const char* const function = "cudaGraphAddMemAllocNode";
        const cudaError_t status = allocate_for_call(&request->dptr, request->bytesize, Space::device, function);
        if (status != cudaSuccess) return status;
        return add_node(function, node, graph, {dependencies, count}, cudaGraphNodeTypeMemAlloc,
                        allocation_by_graph(request->dptr));
    });
}

cudaError_t cudaGraphAddMemFreeNode(WARPWISE_NEW_NODE, void* pointer) {
    return add_node(__func__, node, graph, {dependencies, count}, cudaGraphNodeTypeMemFree, freeing_by_graph(pointer));
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
    return api(__func__, [&] { return device == 0 ? set_result(pool, &pools.front()) : cudaErrorInvalidDevice; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
    return api(__func__, [&] { return device == 0 ? set_result(pool, device_pool) : cudaErrorInvalidDevice; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return with_pool(__func__, pool, [&] {
        if (device != 0) return cudaErrorInvalidDevice;
        device_pool = pool;
        return cudaSuccess;
    });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
    return api(__func__, [&] {
        if (properties == nullptr || !is_for_the_device(*properties)) return cudaErrorInvalidValue;
        return set_result(pool, &pools.emplace_back());
    });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return with_pool(__func__, pool, [&] {
        if (pool == &pools.front()) return cudaErrorInvalidValue;
        if (pool == device_pool) device_pool = &pools.front();
        pool->is_destroyed = true;
        return cudaSuccess;
    });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytes*/) {
    return with_pool(__func__, pool, [] { return cudaSuccess; });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
    return with_pool(__func__, pool, [&] {
        if (value == nullptr) return cudaErrorInvalidValue;
        switch (attribute) {
            case cudaMemPoolReuseFollowEventDependencies:
            case cudaMemPoolReuseAllowOpportunistic:
            case cudaMemPoolReuseAllowInternalDependencies:
                pool->reuse_policies[attribute] = *static_cast<int*>(value);
                return cudaSuccess;
            case cudaMemPoolAttrReleaseThreshold:
                pool->release_threshold = *static_cast<uint64_t*>(value);
                return cudaSuccess;
            case cudaMemPoolAttrReservedMemHigh:
            case cudaMemPoolAttrUsedMemHigh: pool->most_used = pool->used(); return cudaSuccess;
            default: return cudaErrorInvalidValue;
        }
    });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
    return with_pool(__func__, pool, [&] {
        auto* const bytes = static_cast<uint64_t*>(value);
        switch (attribute) {
            case cudaMemPoolReuseFollowEventDependencies:
            case cudaMemPoolReuseAllowOpportunistic:
            case cudaMemPoolReuseAllowInternalDependencies:
                return set_result(static_cast<int*>(value), pool->reuse_policies[attribute]);
            case cudaMemPoolAttrReleaseThreshold: return set_result(bytes, pool->release_threshold);
            case cudaMemPoolAttrReservedMemCurrent:
            case cudaMemPoolAttrUsedMemCurrent: return set_result(bytes, pool->used());
            case cudaMemPoolAttrReservedMemHigh:
            case cudaMemPoolAttrUsedMemHigh: return set_result(bytes, pool->most_used);
        }
        return cudaErrorInvalidValue;
    });
}
