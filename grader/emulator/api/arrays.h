#pragma once

#include "emulator/memory.h"
#include "warpwise_cuda/volumes.h"

// CUDA arrays, and texture and surface objects, laid out as the toolkit's are. Only the PTX engine can use these, so programs
// get them from the toolkit's own headers.

enum cudaChannelFormatKind { cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned, cudaChannelFormatKindFloat };

struct cudaChannelFormatDesc {
    int x, y, z, w;  ///< the bits of each channel
    cudaChannelFormatKind f;

    size_t bytes() const { return static_cast<size_t>(x + y + z + w) / 8; }
};

struct cudaArray {
    warpwise::emulator::Allocation* storage;
    cudaChannelFormatDesc format;
    cudaExtent extent;  ///< in elements; 0 for a dimension that it lacks
    unsigned flags;

    cudaPitchedPtr volume() const {
        return {storage->data(), extent.width * format.bytes(), extent.width, extent.height == 0 ? 1 : extent.height};
    }
};

enum cudaResourceType {
    cudaResourceTypeArray,
    cudaResourceTypeMipmappedArray,
    cudaResourceTypeLinear,
    cudaResourceTypePitch2D
};
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };

/// As far as it is read. The toolkit has a union here, whose members all begin alike.
struct cudaResourceDesc {
    cudaResourceType type;
    void* memory;  ///< an array, or device memory
    cudaChannelFormatDesc format;
    size_t width;  ///< in elements, but for linear memory in bytes
    size_t height, pitch;
};

struct cudaTextureDesc {
    cudaTextureAddressMode addressMode[3];
    cudaTextureFilterMode filterMode;
    cudaTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    cudaTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization;
    int seamlessCubemap;
};

namespace warpwise::emulator {

constexpr size_t cubemap_faces = 6;

/// Or a surface, which has no sampling.
struct Texture {
    Allocation* storage;
    cudaPitchedPtr volume;
    size_t depth;
    cudaChannelFormatDesc format;
    cudaTextureDesc sampling;
    bool is_linear;  ///< it has no addressing modes: whatever lies outside it is 0
    bool is_surface = false;
    SiteId destroyed_at = 0;
};

/// Null if that is no texture or surface object.
const Texture* find_texture(uint64_t handle);

}  // namespace warpwise::emulator
