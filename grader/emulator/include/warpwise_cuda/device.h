// What a program can ask about the device. The fields that CUDA 13 dropped are kept for CUDA 12 programs.
#pragma once

#include <stddef.h>

#include "warpwise_cuda/attributes.h"
#include "warpwise_cuda/removal.h"

typedef struct CUuuid_st {
    char bytes[16];
} cudaUUID_t;

#define WARPWISE_NOW_AN_ATTRIBUTE(field, attribute)            \
    field WARPWISE_REMOVED("`" #field "` from cudaDeviceProp", \
                           "Write `cudaDeviceGetAttribute(&value, cudaDevAttr" #attribute ", device)` instead.")

typedef struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    char luid[8];
    unsigned luidDeviceNodeMask;

    size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock, totalConstMem, memPitch;
    size_t textureAlignment, texturePitchAlignment, surfaceAlignment;

    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
    int memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
    int asyncEngineCount, concurrentKernels, streamPrioritiesSupported, cooperativeLaunch, clusterLaunch;

    int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
    int hostRegisterSupported, memoryPoolsSupported, globalL1CacheSupported, localL1CacheSupported;
    int canUseHostPointerForRegisteredMem, hostRegisterReadOnlySupported, hostNativeAtomicSupported;
    int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost, unifiedFunctionPointers;
    int sparseCudaArraySupported, deferredMappingCudaArraySupported, timelineSemaphoreInteropSupported;
    int ipcEventSupported, gpuDirectRDMASupported, gpuDirectRDMAWritesOrdering;
    unsigned gpuDirectRDMAFlushWritesOptions, memoryPoolSupportedHandleTypes;

    int integrated, isMultiGpuBoard, multiGpuBoardGroupID, computePreemptionSupported, mpsEnabled;
    int ECCEnabled, tccDriver, pciBusID, pciDeviceID, pciDomainID;
    unsigned gpuPciDeviceID, gpuPciSubsystemID;
    int deviceNumaConfig, deviceNumaId, hostNumaId, hostNumaMultinodeIpcSupported;

    int maxTexture1D, maxTexture1DMipmap, maxTexture1DLayered[2];
    int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture2DLayered[3];
    int maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap, maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3], maxSurface3D[3];
    int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];

    int WARPWISE_NOW_AN_ATTRIBUTE(clockRate, ClockRate);
    int WARPWISE_NOW_AN_ATTRIBUTE(memoryClockRate, MemoryClockRate);
    int WARPWISE_NOW_AN_ATTRIBUTE(deviceOverlap, GpuOverlap);
    int WARPWISE_NOW_AN_ATTRIBUTE(kernelExecTimeoutEnabled, KernelExecTimeout);
    int WARPWISE_NOW_AN_ATTRIBUTE(computeMode, ComputeMode);
    int WARPWISE_NOW_AN_ATTRIBUTE(maxTexture1DLinear, MaxTexture1DLinearWidth);
    int WARPWISE_NOW_AN_ATTRIBUTE(singleToDoublePrecisionPerfRatio, SingleToDoublePrecisionPerfRatio);
    int cooperativeMultiDeviceLaunch WARPWISE_REMOVED("`cooperativeMultiDeviceLaunch` from cudaDeviceProp",
                                                      "No GPU offers it: take it to be 0.");
} cudaDeviceProp;

#undef WARPWISE_NOW_AN_ATTRIBUTE

enum cudaDeviceNumaConfig { cudaDeviceNumaConfigNone, cudaDeviceNumaConfigNumaNode };

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess
};

typedef enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
    cudaLimitDevRuntimeSyncDepth,
    cudaLimitDevRuntimePendingLaunchCount,
    cudaLimitMaxL2FetchGranularity,
    cudaLimitPersistingL2CacheSize
} cudaLimit;

typedef enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte
} cudaSharedMemConfig;

typedef enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual
} cudaFuncCache;

typedef enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9
} cudaFuncAttribute;

enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100
};

/// Laid out as the toolkit's begins.
typedef struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA, maxDynamicSharedSizeBytes;
    int preferredShmemCarveout, clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
    int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;
} cudaFuncAttributes;
