#include "toolchain/libraries.h"

#include <algorithm>

#include "support/text.h"
#include "toolchain/cache.h"

namespace warpwise {
namespace {

constexpr uintmax_t largest_source_scanned = 16 << 20;

// docs/reference/emulator.md lists the same.
constexpr Library libraries[] = {
    {"Thrust", "thrust/", "THRUST_", "thrust thrust::placeholders",
     "device_ host_vector$ universal_vector$ raw_pointer_cast$ counting_iterator$ constant_iterator$ "
     "make_zip_iterator$ "
     "make_counting_iterator$ make_transform_iterator$ reduce$ reduce_by_key$ transform$ transform_reduce$ sort$ "
     "sort_by_key$ stable_sort sequence$ fill$ copy$ copy_if$ count$ count_if$ for_each$ inclusive_scan exclusive_scan "
     "inner_product$ min_element$ max_element$ plus$ maximum$ minimum$ device$"},
    {"CUB", "cub/", "CUB_ CubDebug", "cub",
     "BlockReduce$ BlockScan$ BlockLoad$ BlockStore$ BlockRadixSort$ BlockHistogram$ BlockExchange$ WarpReduce$ "
     "WarpScan$ "
     "DeviceReduce$ DeviceScan$ DeviceRadixSort$ DeviceHistogram$ DeviceSelect$ DeviceSegmented "
     "CachingDeviceAllocator$"},
    {"libcu++", "cuda/ nv/target$", "NV_IF_ NV_DISPATCH_", "cuda cuda::std",
     "atomic$ atomic_ref$ barrier$ pipeline$ make_pipeline$ thread_scope memory_order"},
    {"cuBLAS", "cublas", "cublas CUBLAS_ cudaDataType CUDA_R_ CUDA_C_"},
    {"cuRAND", "curand", "curand CURAND_ skipahead"},
    {"cuFFT", "cufft", "cufft CUFFT_"},
    {"cuSPARSE", "cusparse", "cusparse CUSPARSE_ cudaDataType CUDA_R_ CUDA_C_"},
    {"cuSOLVER", "cusolver", "cusolver CUSOLVER_"},
    {"cuDNN", "cudnn", "cudnn CUDNN_"},
    {"cuTENSOR", "cutensor", "cutensor CUTENSOR_"},
    {"NCCL", "nccl", "nccl NCCL_"},
    {"NPP", "npp", "npp Npp NPP_"},
    {"nvJPEG", "nvjpeg", "nvjpeg NVJPEG_"},
    {"NVRTC", "nvrtc", "nvrtc NVRTC_"},
    {"NVML", "nvml", "nvml NVML_"},
    {"CUPTI", "cupti", "cupti CUpti CUPTI_"},
    {"NVTX", "nvtx3/ nvToolsExt", "nvtx NVTX", "nvtx3", "scoped_range"},
    {"CUTLASS", "cutlass/ cute/", "CUTLASS_ CUTE_", "cutlass cute", "make_tensor$ make_layout$ make_shape$"},
    {"CUDA's complex numbers", "cuComplex.h$ cublas cufft cusparse cusolver",
     "cuComplex$ cuFloatComplex$ cuDoubleComplex$ make_cu cuC"},
    {"tensor cores", "mma.h$", "", "nvcuda nvcuda::wmma",
     "fragment$ fill_fragment$ load_matrix_sync$ store_matrix_sync$ mma_sync$"},
    {"half-precision types", "cuda_bf16 cuda_fp8 cuda_fp6 cuda_fp4",
     "nv_bfloat __bfloat __float2bfloat __floats2bfloat"},
    {"asynchronous copies in kernels", "cuda_pipeline cuda_awbarrier cooperative_groups/memcpy_async.h$",
     "__mbarrier_ wait_prior$", "nvcuda nvcuda::experimental"},
    {"graphics interoperation", "cuda_gl_interop.h$ cuda_egl_interop.h$ cuda_vdpau_interop.h$ cudaGL.h$",
     "cudaGL GLuint$"},
    {"textures and surfaces",
     "texture_fetch_functions.h$ surface_functions.h$ cuda_texture_types.h$ cuda_surface_types.h$", ""},
    {"the occupancy calculator", "cuda_occupancy.h$", "cudaOccMax cudaOccDevice cudaOccFunc cudaOccResult"},
    {"nvstd::function", "nvfunctional$", "", "nvstd"},
};

// What programs get through the real headers, and so forget to include.
constexpr const char* usual_c_headers = "stddef.h stdint.h stdio.h stdlib.h string.h math.h cuda_runtime.h";
constexpr const char* usual_cpp_headers = "cstddef cstdint cstdio cstdlib cstring cmath type_traits utility";
constexpr const char* usual_template_headers =
    "algorithm array cfloat climits functional iostream iterator limits memory numeric stdexcept string tuple vector";

bool offers(const Library& library, std::string_view header) {
    // libcu++'s headers have no extension, so one with an extension is from a folder of the author's called cuda.
    const bool is_authors = header.starts_with("cuda/") && !header.starts_with("cuda/std/") && contains(header, ".");
    return is_listed(header, library.headers) && !is_authors && !contains(header, "..");
}

/// The path in an #include line; empty if it is none.
std::string included_by(std::string_view line) {
    line = trim(line);
    if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return "";

    const size_t open = line.find_first_of("<\"");
    const size_t close = open == std::string_view::npos ? open : line.find_first_of(">\"", open + 1);
    return close == std::string_view::npos ? "" : std::string(line.substr(open + 1, close - open - 1));
}

/// Reads the text, and not the preprocessor's output: a real header has to be kept out before that can be had.
/// False only if each __device__ plainly belongs to a declaration: it is in no macro, and follows no `]`
/// in its statement.
bool may_have_device_lambda(std::string_view text) {
    constexpr std::string_view mark = "__device__";
    for (size_t at = text.find(mark); at != text.npos; at = text.find(mark, at + 1)) {
        const std::string_view before = text.substr(0, at);
        const std::string_view statement = before.substr(before.find_last_of(";}") + 1);
        if (contains(statement, "]") || contains(statement, "define") || contains(statement, "\\\n")) return true;
    }
    return false;
}

class Scan {
public:
    explicit Scan(const Unit& unit) : unit_(unit) {
        for (const std::string& flag : unit.flags) {
            if (flag.starts_with("-I")) folders_.push_back(unit.folder / flag.substr(2));
        }
    }

    Mentions run() {
        read(unit_.folder / unit_.file);

        Mentions mentions{.aliases = aliases_};
        for (const Library& library : libraries) {
            for (const std::string& header : foreign_) {
                if (!offers(library, header) || tested_.contains(header)) continue;
                mentions.headers.insert(header);
                mentions.included.insert(&library);
            }
            for (const std::string_view space : split(library.namespaces, ' ')) {
                if (opened_.contains(space)) mentions.laid_open.insert(&library);
            }
        }

        // A library's macros may spell one, too.
        mentions.may_have_device_lambda = may_have_device_lambda_ || !mentions.headers.empty();
        return mentions;
    }

private:
    void read(const fs::path& file) {
        std::error_code error;
        if (!seen_.insert(fs::canonical(file, error)).second || fs::file_size(file, error) > largest_source_scanned)
            return;

        const std::string text = decode_text(read_file(file)).value_or("");
        may_have_device_lambda_ |= may_have_device_lambda(text);
        for (const std::string_view line : lines_of(text)) {
            if (const std::string header = included_by(line); !header.empty()) follow(header, file.parent_path());
            opened_.emplace(trim(between(line, "using namespace ", ";")));
            note_alias(between(line, "namespace ", ";"));

            // Code that asks whether a header exists has a way to do without it.
            const std::string_view asked = trim(between(between(line, "__has_include", ")"), "(", ")"));
            if (asked.size() > 2) tested_.emplace(asked.substr(1, asked.size() - 2));
        }
    }

    void note_alias(std::string_view declaration) {
        const size_t equals = declaration.find('=');
        if (equals != std::string_view::npos)
            aliases_.emplace(trim(declaration.substr(0, equals)), trim(declaration.substr(equals + 1)));
    }

    void follow(const std::string& header, const fs::path& beside) {
        // Staged files lie side by side, and what they name elsewhere is not ours to read.
        const bool may_read = !unit_.is_staged || !contains(header, "/");

        std::vector<fs::path> folders = folders_;
        folders.insert(folders.begin(), beside);
        for (const fs::path& folder : folders) {
            std::error_code error;
            if (may_read && fs::is_regular_file(folder / header, error)) return read(folder / header);
        }
        foreign_.insert(header);
    }

    const Unit& unit_;
    std::vector<fs::path> folders_;
    std::set<fs::path> seen_;
    std::set<std::string> foreign_;
    std::set<std::string> tested_;
    std::set<std::string, std::less<>> opened_;
    std::map<std::string, std::string> aliases_;
    bool may_have_device_lambda_ = false;
};

std::string include_lines(const char* headers) {
    std::string text;
    for (const std::string_view header : split(headers, ' ')) text.append("#include <").append(header) += ">\n";
    return text;
}

std::string stand_in(const std::string& header) {
    std::string text = include_lines(usual_c_headers) + "#ifdef __cplusplus\n" + include_lines(usual_cpp_headers);

    // Only the libraries of templates bring these, which are slow to compile.
    if (is_listed(header, "thrust/ cub/ cutlass/ cute/ nvtx3/nvtx3.hpp$"))
        text += include_lines(usual_template_headers);
    if (header.starts_with("cooperative_groups/")) text += include_lines("cooperative_groups.h");

    for (const Library& library : libraries) {
        if (!offers(library, header)) continue;
        for (const std::string_view space : split(library.namespaces, ' '))
            text.append("namespace ").append(space) += " {}\n";
    }
    return text + "#endif\n";
}

std::string unless_real(const std::string& header, const std::string& text) {
    return "#if __has_include_next(<" + header + ">)\n#include_next <" + header + ">\n#else\n" + text + "#endif\n";
}

}  // namespace

bool is_listed(std::string_view text, const char* list) {
    const std::vector<std::string_view> entries = split(list, ' ');
    return std::any_of(entries.begin(), entries.end(), [&](std::string_view entry) {
        return entry.ends_with('$') ? text == entry.substr(0, entry.size() - 1) : text.starts_with(entry);
    });
}

Mentions find_mentions(const Unit& unit) { return Scan(unit).run(); }

fs::path stand_ins_for(const Mentions& mentions, Target target) {
    const bool yields = target != Target::emulator;
    Hash key;
    key.add(yields ? "stand-ins that yield" : "stand-ins");
    for (const std::string& header : mentions.headers) key.add(header);

    const auto write = [&](const fs::path& folder) {
        for (const std::string& header : mentions.headers) {
            // A name may be too long for a file, or be another's folder. The compiler then misses that header.
            try {
                write_file(folder / header, yields ? unless_real(header, stand_in(header)) : stand_in(header));
            } catch (const std::runtime_error&) {
                continue;
            }
        }
        return true;
    };
    return cached(key, write).value_or(fs::path());
}

const Library* library_of_header(std::string_view header) {
    const auto* found = std::find_if(std::begin(libraries), std::end(libraries),
                                     [&](const Library& library) { return offers(library, header); });
    return found == std::end(libraries) ? nullptr : found;
}

const Library* library_of_symbol(std::string_view symbol) {
    const auto* found = std::find_if(std::begin(libraries), std::end(libraries), [&](const Library& library) {
        return is_listed(symbol, library.headers) && is_listed(symbol, library.words);
    });
    return found == std::end(libraries) ? nullptr : found;
}

}  // namespace warpwise
