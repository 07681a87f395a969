// What clangd makes of the compile_commands.json that the grader writes.

#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

TEST_CASE("clangd marks real errors in an exercise, and no others") {
    if (!find_program("clangd")) {
        skip("clangd is not installed");
        return;
    }
    const TestCourse course;
    course.command({"check", "hello-world"});
    const auto complaints = [&](const fs::path& file) {
        const std::string log = run({.argv = {"clangd", "--check=" + file.string(), "--check-lines=1"}}).output;
        return to_int(between(log, "All checks completed, ", " ")).value_or(-1) == 0 ? "" : log;
    };
    CHECK(complaints(course.file("word-count")) == "");
    CHECK(complaints(course.folder("saxpy") / "checks.cpp") == "");
    write_file(course.file("saxpy"), course.reference("saxpy") + R"(
#include <cmath>
#include <cooperative_groups.h>
#include "device_buffer.h"
__constant__ float weight;
__global__ void __launch_bounds__(64) k(float* out) {
    __shared__ float4 tile[64];
    extern __shared__ float more[];
    __syncthreads();
    printf("%u\n", blockDim.x);
    std::printf("%u\n", cooperative_groups::this_thread_block().thread_rank());
    atomicAdd(out, __shfl_down_sync(~0u, rsqrtf(tile[0].x) + std::sqrt(more[0]) + fminf(weight, min(1, 2)), 1));
}
void f() {
    std::vector<float> values;
    values.push_back(1);
    delete[] new int[2];
    const DeviceBuffer<float> out(values);
    k<<<dim3(1, 2), 64, 4>>>(out.data());
    std::printf("%g\n", out.download()[0]);
})");
    CHECK(complaints(course.file("saxpy")) == "");
    write_file(course.file("saxpy"), replace_all(course.reference("saxpy"), "threadIdx", "threadIndex"));
    CHECK_CONTAINS(complaints(course.file("saxpy")), "threadIndex");
}

TEST_CASE("a compile_commands.json of the student's own is left alone") {
    const TestCourse course;
    write_file(course.root() / "compile_commands.json", "[]");
    course.command({"check", "hello-world"});
    CHECK(read_file(course.root() / "compile_commands.json") == "[]");
}
