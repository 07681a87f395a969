// Verdicts that must not depend on which CUDA Toolkit is installed. Scripts stand in for nvcc.

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

/// An nvcc that runs `script`, and keeps a line for each call.
class FakeNvcc {
public:
    explicit FakeNvcc(const std::string& script) {
        write_file(calls(), "");
        write_file(program(), "#!/bin/sh\necho \"$*\" >> '" + calls().string() + "'\n" + script + "\n");
        fs::permissions(program(), fs::perms::owner_all);
    }

    Environment environment() const { return {{"WARPWISE_NVCC", program().string()}}; }
    std::string log() const { return read_file(calls()); }

private:
    fs::path program() const { return folder_.path() / "bin/nvcc"; }
    fs::path calls() const { return folder_.path() / "calls"; }

    ScratchFolder folder_;
};

constexpr const char* accepts_anything = R"(while [ $# -gt 1 ]; do [ "$1" = -o ] && : > "$2"; shift; done; exit 0)";
constexpr const char* clashes_with_glibc =
    "echo '/usr/include/bits/mathcalls.h(79): error: exception specification is incompatible'; exit 2";
constexpr const char* rejects_our_compiler = "echo 'error -- unsupported GNU version!'; exit 1";

/// The status, with the line and the message of the first diagnostic.
std::string gist_of(const Json& result) {
    const Json& found = result["diagnostics"];
    return result.value("status", "") +
           (found.empty() ? "" : " " + found[0]["line"].dump() + ": " + found[0].value("message", ""));
}

/// The same for `run`, with a kind in place of the status.
std::string gist_of_run(const std::string& source, const Environment& environment = {}) {
    const Json found = run_source("a.cu", source, environment).report["diagnostics"];
    return found.empty() ? "clean" : gist_of({{"status", found[0]["kind"]}, {"diagnostics", found}});
}

}  // namespace

TEST_CASE("an nvcc that compiles nothing is named in a note, and changes no verdict") {
    const TestCourse course;
    const std::string reference = course.reference("saxpy");
    for (const char* script : {clashes_with_glibc, rejects_our_compiler}) {
        const FakeNvcc broken(script);
        const Json result = course.check("saxpy", reference, broken.environment());
        CHECK(gist_of(result) == "passed");
        CHECK_FALSE(result.contains("review"));
        CHECK_CONTAINS(result["notes"].dump(), "cannot compile even an empty kernel");

        const std::string calls = broken.log();
        CHECK(course.check("saxpy", reference, broken.environment())["notes"] == result["notes"]);
        CHECK(broken.log() == calls);

        const std::string lacked = "cudaTextureObject_t texture;\n" + reference;
        CHECK(course.check("saxpy", lacked, FakeNvcc(script).environment())["status"] == "unsupported");
        CHECK_CONTAINS(gist_of_run("int main() { return tpyo; }", FakeNvcc(script).environment()), "compile-error 1");
    }
}

TEST_CASE("a failing edit waits for no trial, and with no GPU nvcc compiles for sm_80") {
    const TestCourse course;
    const FakeNvcc working("echo 'saxpy.cu(1): error: identifier \"tpyo\" is undefined'; exit 2");
    const Json result = course.check("saxpy", "int n = tpyo;\n" + course.reference("saxpy"), working.environment());
    CHECK(result["status"] == "compile-error");
    CHECK(lines_of(working.log()).size() == 1);
    CHECK_CONTAINS(working.log(), "-arch=sm_80");
}

TEST_CASE("what CUDA 13 has removed is an error in an answer, with any nvcc, and a warning under run") {
    const TestCourse course;
    const std::string reference = course.reference("saxpy");
    const std::string old = "void old() { cudaThreadSynchronize(); }\n";
    const std::string words = "CUDA 13 has removed `cudaThreadSynchronize`. Write `cudaDeviceSynchronize` instead.";
    const FakeNvcc older(accepts_anything);
    CHECK(gist_of(course.check("saxpy", old + reference)) == "compile-error 1: " + words);
    CHECK(gist_of(course.check("saxpy", old + reference, older.environment())) == "compile-error 1: " + words);
    CHECK(gist_of(course.check("saxpy", "#if CUDART_VERSION < 13000\n" + old + "#endif\n" + reference)) == "passed");

    const std::string hushed = "#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n";
    CHECK(gist_of(course.check("saxpy", hushed + old + reference)) == "compile-error 2: " + words);

    const RunResult run = run_source("a.cu", old + R"(int clock_of(cudaDeviceProp p) { return p.clockRate; }
void fetch(int* p) { cudaMemPrefetchAsync(p, 4, 0); }
int main() { old(); })");
    CHECK(run.outcome.code == 0);
    REQUIRE(run.report["warnings"].size() == 3);
    CHECK(run.report["warnings"][0]["message"] == words);
    CHECK_CONTAINS(run.report["warnings"][1]["message"], "cudaDevAttrClockRate");
    CHECK_CONTAINS(run.report["warnings"][2]["message"], "cudaMemLocation");
}

TEST_CASE("a file's constant memory is counted over all its variables, to the byte") {
    const std::string start = R"(namespace tables { __constant__ float a[8192], b[4096]; }
extern __constant__ int elsewhere[];
namespace { __constant__ char c[16383]; }
int main() {}
)";
    CHECK(gist_of_run(start + "__constant__ char last;") == "clean");
    CHECK_CONTAINS(gist_of_run(start + "__constant__ char last[2];", FakeNvcc(accepts_anything).environment()),
                   "compile-error 5: This takes the file past its 64 KiB");
}

TEST_CASE("a kernel's parameters may take 32,764 bytes") {
    const auto with = [](const std::string& count) {
        return gist_of_run("struct Table { int at[" + count + "]; };\n__global__ void k(Table table) {\n" +
                           "    printf(\"%d\", table.at[0]);\n}\nint main() {}");
    };
    CHECK(with("8191") == "clean");
    CHECK_CONTAINS(with("8192"), "compile-error 2: This kernel's parameters");
}

TEST_CASE("a library is refused by name where it is used, and a typo beside it is still an error") {
    const auto with = [](const std::string& header, const std::string& code) {
        return gist_of_run("#include <" + header + ">\n" + code + "\nint main() {}");
    };
    const std::string refusal = "unsupported 2: The emulator cannot run ";
    CHECK(with("curand_kernel.h", "__global__ void k(curandState* states) {}") == refusal + "cuRAND.");
    CHECK(with("cub/cub.cuh", "typedef cub::BlockReduce<int, 32> Reduce;") == refusal + "CUB.");
    CHECK(with("thrust/device_vector.h", "using namespace thrust; device_vector<int> v;") == refusal + "Thrust.");
    CHECK(with("cuda/std/array", "cuda::std::array<int, 2> a;") == refusal + "libcu++.");
    CHECK(with("mma.h", "using namespace nvcuda; void f() { wmma::fill_fragment(0, 0); }") ==
          refusal + "tensor cores.");
    CHECK(with("cub/cub.cuh", "namespace c = cub; void f() { c::DeviceReduce::Sum(); }") == refusal + "CUB.");
    CHECK_CONTAINS(with("curand_kernel.h", "__global__ void k(\ncurandState* states) {}"), "unsupported 3");
    CHECK(with("cuda_bf16.h", "__nv_bfloat16 x;") == refusal + "half-precision types.");
    CHECK_CONTAINS(with("cub/cub.cuh", "using namespace cub; int f() { return BlockIdx.x; }"), "compile-error 2");
    CHECK_CONTAINS(with("curand.h", "int curand_seed = tpyo;"), "compile-error 2");
    CHECK_CONTAINS(with("vector", "cublasHandle_t handle;"), "compile-error 2");
}

TEST_CASE("a real library on the compiler's own path is kept out, through the author's headers too") {
    const ScratchFolder folder;
    write_file(folder.path() / "system/thrust/sort.h", "#error only nvcc can read this\n");
    write_file(folder.path() / "system/cuda_runtime.h", "#error this is not the emulator's\n");
    write_file(folder.path() / "common.h", "#include <thrust/sort.h>\n");
    write_file(folder.path() / "a.cu", "#include \"common.h\"\nint main() {}\n");
    for (const char* variable : {"CPLUS_INCLUDE_PATH", "CPATH"}) {
        const RunResult run = run_files({"a.cu"}, folder.path(), {{variable, (folder.path() / "system").string()}});
        CHECK_MESSAGE(run.outcome.code == 0, run.outcome.output);
    }
}
