// The calls whose types differ from one toolkit to the next. This is compiled against the user's own headers, and passes
// each call on to the emulator in the emulator's terms.

#include <cuda_runtime_api.h>

#include <cstring>

#define WARPWISE_BUILDING_EMULATOR
namespace emulated {
#include "warpwise_cuda/device.h"
}

// clang-format off
#define WARPWISE_PROPERTIES(X) \
    X(name) X(uuid) X(luid) X(luidDeviceNodeMask) X(totalGlobalMem) X(sharedMemPerBlock) X(sharedMemPerBlockOptin) \
    X(sharedMemPerMultiprocessor) X(reservedSharedMemPerBlock) X(totalConstMem) X(memPitch) X(textureAlignment) \
    X(texturePitchAlignment) X(surfaceAlignment) X(major) X(minor) X(multiProcessorCount) X(warpSize) \
    X(regsPerBlock) X(regsPerMultiprocessor) X(maxThreadsPerBlock) X(maxThreadsPerMultiProcessor) \
    X(maxBlocksPerMultiProcessor) X(maxThreadsDim) X(maxGridSize) X(memoryBusWidth) X(l2CacheSize) \
    X(persistingL2CacheMaxSize) X(accessPolicyMaxWindowSize) X(asyncEngineCount) X(concurrentKernels) \
    X(streamPrioritiesSupported) X(cooperativeLaunch) X(clusterLaunch) X(canMapHostMemory) X(unifiedAddressing) \
    X(managedMemory) X(concurrentManagedAccess) X(pageableMemoryAccess) X(hostRegisterSupported) \
    X(memoryPoolsSupported) X(globalL1CacheSupported) X(localL1CacheSupported) X(canUseHostPointerForRegisteredMem) \
    X(hostRegisterReadOnlySupported) X(hostNativeAtomicSupported) X(pageableMemoryAccessUsesHostPageTables) \
    X(directManagedMemAccessFromHost) X(unifiedFunctionPointers) X(sparseCudaArraySupported) \
    X(deferredMappingCudaArraySupported) X(timelineSemaphoreInteropSupported) X(ipcEventSupported) \
    X(gpuDirectRDMASupported) X(gpuDirectRDMAWritesOrdering) X(gpuDirectRDMAFlushWritesOptions) \
    X(memoryPoolSupportedHandleTypes) X(integrated) X(isMultiGpuBoard) X(multiGpuBoardGroupID) \
    X(computePreemptionSupported) X(mpsEnabled) X(ECCEnabled) X(tccDriver) X(pciBusID) X(pciDeviceID) X(pciDomainID) \
    X(gpuPciDeviceID) X(gpuPciSubsystemID) X(deviceNumaConfig) X(deviceNumaId) X(hostNumaId) \
    X(hostNumaMultinodeIpcSupported) X(maxTexture1D) X(maxTexture1DMipmap) X(maxTexture1DLayered) X(maxTexture2D) \
    X(maxTexture2DMipmap) X(maxTexture2DLinear) X(maxTexture2DGather) X(maxTexture2DLayered) X(maxTexture3D) \
    X(maxTexture3DAlt) X(maxTextureCubemap) X(maxTextureCubemapLayered) X(maxSurface1D) X(maxSurface1DLayered) \
    X(maxSurface2D) X(maxSurface2DLayered) X(maxSurface3D) X(maxSurfaceCubemap) X(maxSurfaceCubemapLayered) \
    X(clockRate) X(memoryClockRate) X(deviceOverlap) X(kernelExecTimeoutEnabled) X(computeMode) \
    X(maxTexture1DLinear) X(singleToDoublePrecisionPerfRatio) X(cooperativeMultiDeviceLaunch)
// clang-format on

namespace warpwise_cuda {
[[noreturn]] void refuse_call(const char* what);
}

// The emulator's own, under the names that the toolkit has declared with other types.
cudaError_t emulated_properties(emulated::cudaDeviceProp* properties, int device) asm("cudaGetDeviceProperties");
cudaError_t emulated_prefetch(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                              cudaStream_t stream) asm("cudaMemPrefetchAsync");
cudaError_t emulated_advise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                            cudaMemLocation location) asm("cudaMemAdvise");
cudaError_t emulated_dependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                  const void* edges, size_t count) asm("cudaGraphAddDependencies");
cudaError_t emulated_elapsed_time(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) asm("cudaEventElapsedTime");

namespace {

/// A template, so that it can ask which fields this toolkit has.
template <class Properties>
void copy_properties(Properties& to, const emulated::cudaDeviceProp& from) {
    std::memset(&to, 0, sizeof to);
#define WARPWISE_COPY(field) \
    if constexpr (requires { to.field; }) std::memcpy(&to.field, &from.field, sizeof from.field);
    WARPWISE_PROPERTIES(WARPWISE_COPY)
}

[[maybe_unused]] cudaMemLocation location_of(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}

}  // namespace

extern "C" {

cudaError_t warpwise_get_device_properties(cudaDeviceProp* properties, int device) {
    emulated::cudaDeviceProp own{};
    const cudaError_t status = emulated_properties(properties != nullptr ? &own : nullptr, device);
    if (status == cudaSuccess && properties != nullptr) copy_properties(*properties, own);
    return status;
}

#if CUDART_VERSION < 13000

cudaError_t cudaGetDeviceProperties_v2(cudaDeviceProp* properties, int device) {
    return warpwise_get_device_properties(properties, device);
}
cudaError_t cudaEventElapsedTime_v2(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    return emulated_elapsed_time(milliseconds, start, stop);
}
cudaError_t warpwise_prefetch(const void* pointer, size_t bytes, int device, cudaStream_t stream) {
    return emulated_prefetch(pointer, bytes, location_of(device), 0, stream);
}
cudaError_t warpwise_advise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
    return emulated_advise(pointer, bytes, advice, location_of(device));
}
cudaError_t warpwise_add_dependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                      size_t count) {
    return emulated_dependencies(graph, from, to, nullptr, count);
}

#else

cudaError_t warpwise_prefetch(const void* pointer, size_t bytes, cudaMemLocation location, unsigned flags,
                              cudaStream_t stream) {
    return emulated_prefetch(pointer, bytes, location, flags, stream);
}
cudaError_t warpwise_advise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
    return emulated_advise(pointer, bytes, advice, location);
}
cudaError_t warpwise_add_dependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                      const void* edges, size_t count) {
    return emulated_dependencies(graph, from, to, edges, count);
}

#endif

/// Any attribute but these two is a hint, which changes only how fast the kernel runs.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel, void** arguments) {
    bool is_cooperative = false;
    for (unsigned i = 0; i < launch->numAttrs; ++i) {
        const cudaLaunchAttribute& attribute = launch->attrs[i];
        if (attribute.id == cudaLaunchAttributeClusterDimension) warpwise_cuda::refuse_call("a launch in clusters");
        is_cooperative |= attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
    }
    const auto start = is_cooperative ? cudaLaunchCooperativeKernel : cudaLaunchKernel;
    return start(kernel, launch->gridDim, launch->blockDim, arguments, launch->dynamicSmemBytes, launch->stream);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID /*hint*/,
                                   const cudaStreamAttrValue* /*value*/) {
    unsigned flags = 0;
    return cudaStreamGetFlags(stream, &flags);
}

}  // extern "C"
