// `warpwise run`, on programs from no course.

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

/// The kind and line of the one diagnostic for a C++ program whose `main` holds `body` from line 2 on.
std::string finding_in(const std::string& body) {
    const RunResult run = run_source("a.cpp", "#include <vector>\nint main(int n, char**) { " + body + " }\n");
    const Json& found = run.report["diagnostics"];
    CHECK(run.outcome.code == (found.empty() ? 0 : 1));
    return found.empty() ? run.outcome.output : found[0].value("kind", "") + " " + found[0]["line"].dump();
}

}  // namespace

TEST_CASE("C++ mistakes are cut down to a kind and a line") {
    CHECK(finding_in("int best;\nfor (int x : {3, 4}) if (x > best) best = x;\nreturn best != 4;") ==
          "uninitialized-read 3");
    CHECK(finding_in("bool seen;\nif (n > 5) seen = true;\nreturn seen;") == "uninitialized-read 4");
    CHECK(finding_in("int counts[3];\n++counts[n];") == "uninitialized-read 3");
    CHECK(finding_in("int* p = new int;\nn += *p;\ndelete p;") == "uninitialized-read 3");
    CHECK(finding_in("std::vector<int> v(1);\nreturn v[n];") == "out-of-bounds 3");
    CHECK(finding_in("std::vector<int> v(1); int& r = v[0]; v.resize(99);\nreturn r;") == "use-after-free 3");
    CHECK(finding_in("int* p = new int[2]();\ndelete p;") == "invalid-free 3");
    CHECK(finding_in("\nint* p = new int(1); p = nullptr; return p != nullptr;") == "leak 3");
    CHECK(finding_in("\nreturn n + 2147483647;") == "undefined-behavior 3");
    CHECK(finding_in("\nreturn *reinterpret_cast<int*>(n * 4096L);") == "out-of-bounds 3");
    CHECK(
        finding_in(
            "int a; std::vector<bool> v; v.push_back(true); struct { int x, y; } p, q; p.x = a = 0; q = p; return q.x;")
            .empty());
}

TEST_CASE("a program of several files, with a C caller, gets its flags and arguments") {
    const ScratchFolder folder;
    write_file(
        folder.path() / "my headers/shared.cuh",
        "extern __device__ int base;\n__device__ int helper(int);\ninline int& calls() { static int n; return n; }\n");
    write_file(folder.path() / "helper.cu",
               "#include <shared.cuh>\n__device__ int base = BASE;\n__device__ int helper(int x) { return x + base; "
               "}\nvoid note() { ++calls(); }\n");
    write_file(folder.path() / "kernel.cu", R"(#include <shared.cuh>
void note();
__global__ void k(int* out, int n) { out[threadIdx.x] = helper(n); }
extern "C" int launch(int* out, int n) { note(); k<<<1, n>>>(out, n); return calls(); })");
    write_file(folder.path() / "main.c", R"(#include <cuda_runtime.h>
#include <stdlib.h>
int launch(int* out, int n);
int main(int argc, char** argv) {
    int *new, result;
    cudaMalloc((void**)&new, 8);
    const int calls = launch(new, atoi(argv[argc - 1]));
    cudaMemcpy(&result, new, 4, cudaMemcpyDeviceToHost);
    cudaFree(new);
    return result + calls;
})");
    const auto with = [&](const char* n) {
        return run_files({"main.c", "kernel.cu", "helper.cu", "-I", "my headers", "-DBASE=40", "--", "--json", n},
                         folder.path());
    };
    const RunResult fits = with("2");
    CHECK_MESSAGE(fits.outcome.code == 43, fits.outcome.output);
    CHECK(fits.report["exit_code"] == 43);
    const Json overrun = with("3").report["diagnostics"][0];
    CHECK(overrun["file"] == "kernel.cu");
    CHECK(overrun["message"] ==
          "Thread 2 of block 0 writes element 2 of 2 values (4 bytes each) allocated at main.c:6.");
}

TEST_CASE("output that is never waited for is lost, with a warning") {
    const std::string start = "__global__ void k() { printf(\"hi %d\\n\", 1 + 1); }\nint main() { k<<<1, 1>>>(); ";
    const RunResult lost = run_source("a.cu", start + "}");
    CHECK(lost.outcome.code == 0);
    CHECK_FALSE(contains(lost.outcome.output, "hi 2"));
    CHECK(lost.report["warnings"][0]["kind"] == "lost-output");
    CHECK(run_source("a.cu", start + "cudaDeviceSynchronize(); }").outcome.output == "hi 2\n");
}

TEST_CASE("a program too large for the emulator is refused with the limit") {
    const RunResult run = run_source("a.cu", "int main() { char* p; cudaMalloc(&p, 3UL << 30); }");
    CHECK(run.outcome.code == 2);
    CHECK_CONTAINS(run.outcome.output, "1024 MiB");
}

TEST_CASE("a slow run says where it has got to, in a kernel with no barrier and on the host") {
    if (!has_nvcc()) return;
    const ScratchFolder folder;
    write_file(folder.path() / "a.cu", R"(#include <unistd.h>
#include <cstdlib>
__global__ void brief() {}
int main() {
    for (int i = 0; i < 2; ++i) { brief<<<1, 1>>>(); sleep(4 + 2 * i); }
    volatile int* numbers = (int*)malloc(sizeof(int) << 17);
    for (int i = 0; i < 1 << 17; ++i) numbers[i] = i;
    free((void*)numbers);
})");
    const std::string progress = run_files({"a.cu", "--engine", "ptx"}, folder.path(), with_nvcc()).progress;
    CHECK_CONTAINS(progress, "kernel `brief`");
    CHECK_CONTAINS(progress, "host code, near line 7");
}

TEST_CASE("the same program always gives the same report") {
    const fs::path cases = source_root / "grader/tests/cases/bugs";
    for (const char* file : {"matmul_second_barrier.cu", "two_streams_no_event.cu"})
        CHECK(run_files({file}, cases).report == run_files({file}, cases).report);
}

TEST_CASE("everything is counted, by launch and by line") {
    const ScratchFolder folder;
    write_file(folder.path() / "a.cu", R"(__global__ void k(int* x) {
    __shared__ int s;
    if (threadIdx.x == 0) s = 0;
    __syncthreads();
    if (threadIdx.x % 4 == 0) atomicAdd(&s, 1);
    atomicAdd(x, __shfl_xor_sync(~0U, 1, 1));
    if (threadIdx.x == 5) for (int i = 1; i <= 10; ++i) x[1024 * (1 + blockIdx.x) + i] = i;
}
int main() {
    int *managed, *device, *pinned, pageable[8] = {};
    cudaStream_t a, b;
    cudaStreamCreate(&a), cudaStreamCreate(&b);
    cudaMallocManaged(&managed, 4 * 4096), cudaMalloc(&device, 64), cudaMallocHost(&pinned, 16);
    managed[0] = 0;
    cudaMemcpy(device, pageable, 32, cudaMemcpyHostToDevice);
    cudaMemPrefetchAsync(managed, 4096, 0, a);
    k<<<2, 64, 0, a>>>(managed);
    cudaMemcpyAsync(pinned, device, 16, cudaMemcpyDeviceToHost, b);
    cudaDeviceSynchronize();
    const int total = managed[0];
    cudaDeviceReset();
    return total != 128;
})");
    const RunResult run = run_files({"a.cu", "--profile"}, folder.path());
    REQUIRE_MESSAGE(run.outcome.code == 0, run.outcome.output);
    const Json& kernel = run.report["kernels"][0];
    CHECK(kernel["grid"] == Json{2, 1, 1});
    CHECK(kernel["line"] == 17);
    CHECK(kernel["barriers"] == 2);
    CHECK(kernel["shuffles"] == 4);
    CHECK(kernel["shared_atomics"] == 32);
    CHECK(kernel["global_atomics"] == 128);
    CHECK(kernel["most_thread_accesses"] == 11);
    CHECK(kernel["lane_steps"] < 32 * kernel["warp_steps"].get<int>());
    const auto line =
        std::find_if(kernel["lines"].begin(), kernel["lines"].end(), [](const Json& l) { return l["line"] == 7; });
    REQUIRE(line != kernel["lines"].end());
    CHECK(line->value("global_store_sectors", 0) == 20);
    CHECK(run.report["transfers"] == Json{{"bytes_to_device", 32},
                                          {"bytes_to_host", 16},
                                          {"bytes_on_device", 0},
                                          {"pageable_bytes", 32},
                                          {"pages_faulted_to_device", 2},
                                          {"pages_faulted_to_host", 1},
                                          {"pages_prefetched_to_device", 1},
                                          {"pages_prefetched_to_host", 0}});
    CHECK(run.report["operations"][2]["overlaps"] == Json::array());
    CHECK(run.report["operations"][3]["overlaps"] == Json{1, 2});
    CHECK_CONTAINS(run.outcome.output, "may overlap 2, 3");
}

TEST_CASE("accesses inside library templates, and through temporaries, are all seen") {
    const RunResult run = run_source("a.cu", R"(#include <algorithm>
__device__ float first(float4 v) { return v.x; }
__global__ void k(float4* v, int* x) {
    v[threadIdx.x] = make_float4(1, 2, 3, 4);
    x[threadIdx.x] = first(v[threadIdx.x]);
    if (threadIdx.x == 0) std::fill(x + 32, x + 43, 7);
}
int main() {
    float4* v; int* x;
    cudaMalloc(&v, 512), cudaMalloc(&x, 256);
    k<<<1, 32>>>(v, x);
    cudaDeviceReset();
})");
    CHECK(run.report["kernels"][0]["global_load_sectors"] == 16);
    CHECK(run.report["kernels"][0]["global_store_sectors"] == 16 + 4 + 11);
}
