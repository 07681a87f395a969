// Each kind of mistake in several disguises, beside the nearest thing to it that is right. A snippet is one line, and
// what it gets is the kind of its diagnostic, or nothing.

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

struct Snippet {
    std::string kind;
    std::string code;
};

/// Builds one program that has every snippet, each on its own line in `form`, and runs it once for each.
void expect_kinds(const std::string& file, const std::string& head, const std::string& form,
                  const std::vector<Snippet>& snippets) {
    std::string source = head + "\n";
    const size_t first_line = lines_of(source).size() + 1;
    std::string cases;
    for (size_t i = 0; i < snippets.size(); ++i) {
        const std::string number = std::to_string(i);
        source += replace_all(replace_all(form, "NUMBER", number), "CODE", snippets[i].code) + "\n";
        cases += "case " + number + ": try" + number + "(argc); break; ";
    }
    source += "int main(int argc, char** argv) { switch (atoi(argv[1])) { " + cases + "} }\n";

    const ScratchFolder folder;
    write_file(folder.path() / file, source);
    for (size_t i = 0; i < snippets.size(); ++i) {
        const RunResult run = run_files({file, "--", std::to_string(i)}, folder.path());
        const Json found = run.report.value("diagnostics", Json::array());
        const std::string context = file + ": " + snippets[i].code + "\n" + run.outcome.output;
        CHECK_MESSAGE((found.empty() ? "" : found[0].value("kind", "")) == snippets[i].kind, context);
        CHECK_MESSAGE((found.empty() ? run.outcome.code == 0 : found[0]["line"] == first_line + i), context);
    }
}

const std::string host_head = R"(#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>
struct Half { int set, unset; Half(int value) : set(value) {} };
struct Node { Node* next = nullptr; };
int same(int value) { return value; }
volatile double sink;
Node* kept;)";

// `two` is 2, though no compiler can tell.
const std::vector<Snippet> host_snippets {
    {"uninitialized-read", "int x; const int y = same(x); sink = y + 1;"},
        {"uninitialized-read", "char text[4]; text[0] = text[2] = text[3] = 1; if (text[two - 1] == 'a') sink = 1;"},
        {"uninitialized-read", "float x; sink = fmaxf(x, 1);"}, {"uninitialized-read", "int x; sink = std::max(x, 1);"},
        {"uninitialized-read", "int x; printf(\"%d\", x);"}, {"uninitialized-read", "unsigned flags; flags |= 4;"},
        {"uninitialized-read", "int i; int a[2] = {}; sink = a[i];"},
        {"uninitialized-read", "int a[3], b[3]; a[0] = 1; memcpy(b, a, 4 * two); sink = b[0] + b[1];"},
#if __GNUC__ >= 12  // before that, a .cu file's local objects cannot be prepared for it
        {"uninitialized-read", "Half half(two); sink = half.set + half.unset;"},
#endif
        {"uninitialized-read", "Half* half = new Half(two); sink = half->unset; delete half;"},
        {"", "int x, y; y = x; x = two; sink = x;"},
        {"out-of-bounds", "std::vector<int> v; v.reserve(4); v.data()[two] = 1;"},
        {"out-of-bounds", "std::vector<int> v; sink = v.front();"},
        {"use-after-free", "std::vector<int> v(3); int* last = &v[two]; v.pop_back(); sink = *last;"},
        {"use-after-free", "const char* text = std::to_string(two).c_str(); std::cout << text;"},
        {"use-after-free", "const char* text = std::to_string(two).c_str(); sink = text[0];"},
        {"leak", "Node* node = new Node; node = nullptr;"}, {"", "kept = new Node; kept->next = new Node;"},
        {"undefined-behavior", "sink = two * 2'000'000'000;"}, {"undefined-behavior", "sink = 1 << (16 * two);"},
        {"undefined-behavior", "char text[] = \"abcdef\"; memcpy(text + 1, text, two);"},
        {"bad-format", "printf(\"%f\", two);"}, {"bad-format", "std::printf(\"%d and %s\", two, two);"},
        {"bad-format", "fprintf(stderr, \"%d %d\", two);"},
        {"", "printf(\"%*d%% %c %zu %.2lf %s %p\", two, 1, 'a', sizeof two, 1.0f, \"b\", &two);"},
};

const std::string kernel_head = R"(#include <cstdio>
template <class Launch> void with_memory(Launch launch) { int *set, *unset; cudaMalloc(&set, 512); cudaMalloc(&unset, 512);
cudaMemset(set, 0, 512); launch(set, unset); cudaDeviceReset(); })";

const std::string kernel_form =
    "__global__ void kernelNUMBER(int* set, int* unset, int two) { const int t = threadIdx.x; CODE } void "
    "tryNUMBER(int two) { "
    "with_memory([&](int* set, int* unset) { kernelNUMBER<<<2, 32, 256>>>(set + 0, unset, two); }); }";

const std::string call_head = R"(#include <cstdio>
#include <atomic>
#include <mutex>
#include <thread>
__global__ void add(const int* __restrict__ a, const int* __restrict__ b, int* __restrict__ c) { c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }
using Operation = int (*)(int);
__device__ int triple(int x) { return 3 * x; }
__device__ Operation on_device = triple;
__global__ void apply(Operation operation, int* out) { *out = operation(1); }
struct Setting { int *d, *h; cudaStream_t s; Setting() { cudaMalloc(&d, 512); cudaMemset(d, 0, 512); cudaMallocHost(&h, 512);
cudaStreamCreate(&s); } void fetch() const { cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s); } ~Setting() { cudaDeviceReset(); } };)";

}  // namespace

TEST_CASE("host code is checked alike in a .cpp and in a .cu") {
    for (const char* file : {"a.cpp", "a.cu"})
        expect_kinds(file, host_head, "void tryNUMBER(int two) { CODE }", host_snippets);
}

TEST_CASE("mistakes in kernels are named, and their sound neighbours are not") {
    expect_kinds(
        "a.cu", kernel_head, kernel_form,
        {
            {"uninitialized-read", "const int x = unset[t]; __syncthreads(); if (x > 0) set[t] = 1;"},
            {"uninitialized-read",
             "const float x = ((float*)unset)[t]; __syncthreads(); set[t] = fminf(fmaxf(t, 0), x);"},
            {"uninitialized-read", "set[t] = max(unset[t], 0);"},
            {"uninitialized-read", "atomicAdd(set, unset[t]);"},
            {"uninitialized-read", "atomicMax(unset, t);"},
            {"uninitialized-read", "char* bytes = (char*)unset + 4 * t; bytes[0] = 1; set[t] = bytes[0] + bytes[1];"},
            {"uninitialized-read", "set[t] = __shfl_xor_sync(~0U, unset[t], 1) * 2;"},
            {"uninitialized-read", "float4 v = make_float4(1, 2, 3, ((float*)unset)[t]); set[t] = v.x + v.w;"},
            {"uninitialized-read", "__shared__ int s[32]; s[t] = unset[t]; __syncthreads(); set[s[31 - t]] = 1;"},
            {"",
             "if (t == 0) atomicExch(unset + blockIdx.x, 1); __syncthreads(); set[64 * blockIdx.x + t] = "
             "unset[blockIdx.x] + 1;"},
            {"undefined-behavior", "atomicAdd(set, (t + two) * 2'000'000'000);"},
            {"undefined-behavior", "atomicAdd(set, t >> -two);"},
            {"", "atomicAdd((unsigned*)set, (t + two) * 2'000'000'000U + (1 << t) + (-1 << two));"},
            {"global-race", "atomicMax_block(set, t);"},
            {"", "atomicAdd_block(set + blockIdx.x, t);"},
            {"bad-format", "printf(\"%d\", 0.5f * t);"},
            {"bad-format", "printf(\"%lld\", t);"},
            {"", "if (t == 0) printf(\"%u %llu %p\", blockIdx.x, 1ULL, set); __syncthreads();"},
            {"shared-alias",
             "extern __shared__ double a[]; extern __shared__ int b[]; a[t] = 1; b[t] = 2; __syncthreads(); set[t] = "
             "a[t];"},
            {"",
             "extern __shared__ int c[]; extern __shared__ float d[]; c[t] = 1; d[32 + t] = 2; atomicAdd(set, c[t] + "
             "d[32 + t]);"},
            {"out-of-bounds", "int* block = new int[1 << 16]; block[0] = 1;"},
            {"", "int* block = new int[1 << 16]; block[0] = 1; delete[] block;"},
        });
}

TEST_CASE("mistakes in calls to the runtime are named, and their sound neighbours are not") {
    expect_kinds(
        "a.cu", call_head, "void tryNUMBER(int two) { const Setting m; CODE }",
        {
            {"invalid-call", "cudaSetDevice(two);"},
            {"", "if (cudaSetDevice(two) == cudaSuccess) abort();"},
            {"", "cudaSetDevice(two); if (cudaGetLastError() == cudaSuccess) abort();"},
            {"bad-copy", "cudaMemset(m.d, 2147483647, 8);"},
            {"", "cudaMemset(m.d, 0x3F3F3F3F, 8); cudaMemset(m.d, -1, 8); cudaMemset(m.d, 0.0f, 8);"},
            {"bad-copy", "cudaMemcpy2D(m.d + 1, 32, m.d, 32, 8, two, cudaMemcpyDeviceToDevice);"},
            {"", "cudaMemcpy2D(m.d + two, 32, m.d, 32, 8, two, cudaMemcpyDeviceToDevice);"},
            {"missing-sync",
             "m.fetch(); if (cudaStreamQuery(m.s) != cudaSuccess) puts(\"busy\"); printf(\"%d\", *m.h);"},
            {"", "m.fetch(); while (cudaStreamQuery(m.s) == cudaErrorNotReady) {} printf(\"%d\", *m.h);"},
            {"",
             "m.fetch(); std::this_thread::sleep_for(std::chrono::milliseconds(1)); if (cudaStreamQuery(m.s)) "
             "abort();"},
            {"",
             "static std::atomic<bool> done; m.fetch(); cudaLaunchHostFunc(m.s, [](void*) { done = true; }, nullptr); "
             "while (!done) {} printf(\"%d\", *m.h);"},
            {"",
             "int *a = m.d, *c = m.d + 32; void* all[] = {&a, &a, &c}; cudaLaunchKernel((void*)add, 1, 32, all); "
             "cudaLaunchKernel(reinterpret_cast<const void*>(&add), 1, 32, all, 0, m.s);"},
            {"", "add<<<1, 32>>>(m.d, m.d, m.d + 32);"},
            {"", "Operation o; cudaMemcpyFromSymbol(&o, on_device, sizeof o); apply<<<1, 1>>>(o, m.d);"},
            {"missing-sync", "std::thread([&] { m.fetch(); }).join(); printf(\"%d\", *m.h);"},
            {"", "std::thread([&] { m.fetch(); cudaStreamSynchronize(m.s); }).join(); printf(\"%d\", *m.h);"},
            {"",
             "std::mutex lock; bool done = false; std::jthread other([&] { m.fetch(); cudaStreamSynchronize(m.s); "
             "const std::lock_guard held(lock); done = true; }); for (;;) { const std::lock_guard held(lock); if "
             "(done) break; } printf(\"%d\", *m.h);"},
        });
}
