#include "toolchain/unsupported.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "support/text.h"

namespace warpwise {
namespace {

struct Feature {
    const char* name;
    const char* headers;  ///< how their paths start
    const char* words;    ///< how their names start; a trailing $ asks for the whole name
};

// docs/reference/emulator.md lists the same features.
constexpr Feature features[] = {
    {"Thrust", "thrust/", ""},
    {"CUB", "cub/", ""},
    {"libcu++", "cuda/", ""},
    {"NVIDIA's libraries",
     "cublas curand cufft cusparse cusolver cudnn nccl npp nvrtc nvml nvtx nvToolsExt cutlass/ cute/ cuComplex", ""},
    {"tensor cores", "mma.h", "nvcuda$ wmma$"},
    {"half-precision types", "cuda_bf16 cuda_fp8 cuda_fp4", "half$ half2$ __half __float2half __floats2half __nv_"},
    {"asynchronous copies in kernels", "cuda_pipeline cooperative_groups/memcpy_async", "__pipeline_ memcpy_async$"},
    {"graphics interoperation", "cuda_gl_interop", "cudaGraphics"},
    {"textures and surfaces", "texture_ surface_",
     "texture$ tex1D tex2D tex3D surf1D surf2D surf3D cudaTexture cudaSurface cudaResource cudaCreateTexture "
     "cudaCreateSurface cudaCreateChannel cudaChannel cudaArray cudaMallocArray cudaBindTexture"},
    {"CUDA graphs", "", "cudaGraph cudaStreamBeginCapture cudaStreamCapture"},
    {"3D allocations and copies", "",
     "cudaMalloc3D cudaMemcpy3D cudaMemset3D cudaExtent cudaPitchedPtr make_cudaExtent"},
    {"several GPUs", "", "cudaDeviceCanAccessPeer cudaDeviceEnablePeer cudaMemcpyPeer cudaIpc"},
    {"explicit memory pools", "", "cudaMemPool cudaDeviceGetDefaultMemPool cudaMallocFromPool"},
    {"cooperative and cluster launches", "",
     "cudaLaunchCooperative cudaLaunchKernelEx cudaLaunchConfig __cluster_dims__ cluster_group this_cluster"},
    {"coalesced groups", "", "coalesced_group coalesced_threads labeled_partition binary_partition"},
    {"the driver API", "",
     "CUresult CUdevice CUcontext CUmodule CUfunction cuInit cuDevice cuCtx cuMem cuModule cuLaunch"},
};

constexpr const char* linked_libraries[] = {"cublas", "curand", "cufft", "cusparse", "cusolver",
                                            "cudnn",  "nccl",   "nvrtc", "nvml"};

bool starts_with_any(std::string_view text, const char* prefixes) {
    for (const std::string_view prefix : split(prefixes, ' ')) {
        if (prefix.ends_with('$') ? text == prefix.substr(0, prefix.size() - 1) : text.starts_with(prefix)) return true;
    }
    return false;
}

}  // namespace

Diagnostic unsupported(const std::string& feature, const Location& where) {
    return {Kind::unsupported, where, "The emulator cannot run " + feature + ".",
            "That is a limit of the emulator, not a mistake of yours. Run it on a GPU."};
}

std::optional<Diagnostic> as_unsupported(const Diagnostic& error) {
    const std::string& message = error.message;
    if (const std::string_view named = between(message, "warpwise-unsupported: ", "\n"); !named.empty())
        return unsupported(std::string(named), error.where);
    const bool header_missing = contains(message, "No such file");
    const bool name_missing = contains(message, "not declared") || contains(message, "not been declared") ||
                              contains(message, "not name a") || contains(message, "not a member") ||
                              contains(message, "not a namespace") || contains(message, "declared void");
    const auto names_it = [&](const Feature& feature) {
        // Where the toolkit's headers are on the compiler's own path, the error is inside them, or comes from the linker.
        const std::string_view included = trim(between(error.where.source, "include", "\n"));
        if (trim(error.where.source).starts_with('#') && included.size() > 1 &&
            starts_with_any(included.substr(1), feature.headers))
            return true;
        if (contains(message, "undefined reference")) {
            const std::string_view name = between(message, "`", "`");
            return std::any_of(std::begin(linked_libraries), std::end(linked_libraries),
                               [&](const char* l) { return name.starts_with(l) && contains(feature.headers, l); });
        }
        if (header_missing) return starts_with_any(message, feature.headers);
        // "variable or field 'k' declared void" is how g++ meets an unknown type among a kernel's parameters.
        const std::string& text =
            contains(message, "declared void") ? error.where.source : std::string(between(message, "'", "'"));
        std::string word;
        for (const char c : text + " ") {
            if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
                word += c;
            } else if (starts_with_any(std::exchange(word, ""), feature.words)) {
                return name_missing;
            }
        }
        return false;
    };
    for (const Feature& feature : features) {
        if (names_it(feature)) return unsupported(feature.name, error.where);
    }
    return std::nullopt;
}

}  // namespace warpwise
