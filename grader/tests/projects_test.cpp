// What the CUDA chapters ask of the grader: apps, timelines, explanations, and checks that look beyond the output.

#include "report/markdown.h"
#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

/// Makes `body` the only check of saxpy, and grades the answer.
Json with_check(const TestCourse& course, const std::string& body, const std::string& answer) {
    fs::remove(course.folder("saxpy") / "speed.cu");
    write_file(course.folder("saxpy") / "checks.cpp",
               "#include <warpwise/cuda.h>\nusing namespace warpwise;\nint f(int* p);\nCORRECTNESS_CHECK(\"it\", 1) {" +
                   body + "}\n");
    return course.check("saxpy", answer);
}

}  // namespace

TEST_CASE("a project's app runs with the student's answer, or with the reference") {
    const TestCourse course;
    CHECK_CONTAINS(course.command({"run", "saxpy"}).output, "has no program of its own");
    const fs::path folder = course.folder("saxpy");
    write_file(folder / "exercise.toml", "app = 'app.cu'\n" + read_file(folder / "exercise.toml"));
    write_file(folder.parent_path() / "common/factor.h", "constexpr float factor = 3;\n");
    write_file(folder / "app.cu", R"(#include "device_buffer.h"
#include "factor.h"
#include "saxpy.h"
int main(int count, char** words) {
    const DeviceBuffer<float> x(std::vector{2.0f}), y(std::vector{1.0f});
    saxpy(1, factor, x.data(), y.data());
    std::printf("%s=%g\n", words[count - 1], y.download()[0]);
    return y.download()[0] == 7 ? 0 : 5;
})");
    const Outcome own = course.command({"run", "saxpy", "--", "y"});
    CHECK(own.output == "y=1\n");
    CHECK(own.code == 5);
    CHECK(course.command({"run", "saxpy", "--solution", "--", "y"}).output == "y=7\n");
    write_file(folder.parent_path() / "common/factor.h", "constexpr float factor = 4;\n");
    CHECK_CONTAINS(course.command({"verify", "saxpy"}).output, "the app: it exits with status 5");
}

TEST_CASE("a timeline staggers copies in one direction, and keeps the default stream apart") {
    const ScratchFolder folder;
    write_file(folder.path() / "a.cu", R"(__global__ void k(int* p) { *p += 1; }
int main() {
    int *host, *device;
    cudaMallocHost(&host, 8), cudaMalloc(&device, 8);
    for (int i = 0; i < 2; ++i) {
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        host[i] = i;
        cudaMemcpyAsync(device + i, host + i, 4, cudaMemcpyHostToDevice, stream);
        k<<<1, 1, 0, stream>>>(device + i);
    }
    cudaMemcpy(host, device, 8, cudaMemcpyDeviceToHost);
    cudaDeviceReset();
})");
    CHECK_CONTAINS(run_files({"a.cu", "--timeline"}, folder.path()).outcome.output,
                   "  stream 0                          [ 5 out]\n"
                   "  stream 1  [ 1 in ][ 2 run]\n"
                   "  stream 2          [ 3 in ][ 4 run]\n");
}

TEST_CASE("every kind of diagnostic has a page, to which its message points") {
    const std::string reference = read_file(source_root / "docs/reference/diagnostics.md");
    for (const std::string_view name : kind_names) {
        const std::string kind(name);
        CHECK_MESSAGE(contains(reference, "`" + kind + "`"), kind);
        const Outcome page = test::warpwise({"explain", kind}, source_root);
        CHECK_MESSAGE(page.output.starts_with(kind + "\n"), page.output);
        CHECK_FALSE(contains(page.output, "```"));
    }
    CHECK_CONTAINS(run_source("a.cu", "int main() { int* p; cudaMalloc(&p, 4); }").outcome.output,
                   "warpwise explain leak");
    CHECK_CONTAINS(test::warpwise({"explain", "leek"}, source_root).output, "Did you mean leak?");
}

TEST_CASE("Markdown for a terminal keeps code, and drops what only a page can show") {
    const ScratchFolder folder;
    write_file(folder.path() / "a.cu", "int a;\n    // @begin b\n    int* b;\n    // @end b\n");
    const std::string page =
        "# Title\n\nA *bold* [link](x.md), 2 * 3\nand `a[i](*p)`.\n\n```{listing} a.cu\n:region: b\n```\n\n"
        "```{run} a.cu\n```\n\n- one\n  more\n- two\n";
    CHECK(render_markdown(page, {}, folder.path()) ==
          "Title\n\nA bold link, 2 * 3 and `a[i](*p)`.\n\n    int* b;\n\n- one more\n- two\n");
}

TEST_CASE("a copy that overruns a check's own array is found") {
    const TestCourse course;
    const std::string check = "std::vector<int> v(3, 1); expect_equal(f(v.data() + 1), 0);";
    const std::string answer =
        "int f(int* p) { int* d; cudaMalloc(&d, 99); cudaMemcpy(d, p, SIZE, cudaMemcpyHostToDevice); return "
        "cudaFree(d); }";
    CHECK(with_check(course, check, replace_all(answer, "SIZE", "8"))["status"] == "passed");
    CHECK_CONTAINS(with_check(course, check, replace_all(answer, "SIZE", "12"))["diagnostics"][0]["message"], "only 8");
}

TEST_CASE("a copy to a vector's own address is named") {
    const RunResult run = run_source("a.cu", R"(#include <vector>
int main() {
    std::vector<int> values(2);
    int* device;
    cudaMalloc(&device, 8), cudaMemset(device, 0, 8);
    cudaMemcpy(&values, device, 8, cudaMemcpyDeviceToHost);
})");
    CHECK(run.report["diagnostics"][0]["line"] == 6);
    CHECK_CONTAINS(run.report["diagnostics"][0]["advice"], "values.data()");
}

TEST_CASE("as under WSL2, the host may touch no managed memory while a kernel runs") {
    const TestCourse course;
    const std::string answer = R"(__global__ void k() {}
int f(int* p) { cudaMallocManaged(&p, 4); k<<<1, 1>>>(); WAIT; *p = 1; return cudaFree(p); })";
    const std::string check = "emulate_device({.concurrent_managed_access = false}); expect_equal(f(nullptr), 0);";
    CHECK(with_check(course, check, replace_all(answer, "WAIT", ""))["diagnostics"][0]["kind"] == "missing-sync");
    CHECK(with_check(course, check, replace_all(answer, "WAIT", "cudaDeviceSynchronize()"))["status"] == "passed");
}

TEST_CASE("a check can change the card, and count roots, events and printing") {
    const TestCourse course;
    const Json result = with_check(course, R"(
        emulate_device({.multiprocessors = 7, .concurrent_managed_access = false});
        int answer = 0;
        std::string printed;
        const Profile profile = profile_of([&] { printed = output_of([&] { answer = f(nullptr); }); });
        expect_equal(answer, 700 + cudaErrorInvalidDevice);
        expect_equal(printed, std::string("20\n20\n"));
        expect_equal(profile.bytes_printed_by_kernels, 6U);
        expect_equal(profile.total().square_roots, 8U);
        expect_equal(profile.event_timings.at(0).operations, 1);
        expect_equal(profile.events_created - profile.events_destroyed, 1U);)",
                                   R"(#include <cmath>
#include <cstdio>
__global__ void k(float x) { printf("%g\n", sqrtf(x) + std::sqrt(x) * rsqrtf(x) + powf(x, 2) + 1); }
int f(int* p) {
    int sms = 0;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaEvent_t a, b;
    cudaEventCreate(&a), cudaEventCreate(&b), cudaEventRecord(a);
    k<<<1, 2>>>(4);
    float ms;
    cudaEventRecord(b), cudaEventSynchronize(b), cudaEventElapsedTime(&ms, a, b), cudaEventDestroy(a);
    cudaMallocManaged(&p, 4);
    cudaMemPrefetchAsync(p, 4, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0), cudaFree(p);
    return 100 * sms + cudaGetLastError();
})");
    CHECK_MESSAGE(result["status"] == "passed", result.dump(2));
}

TEST_CASE("a C caller that misses its function is told of extern \"C\"") {
    const ScratchFolder folder;
    write_file(folder.path() / "main.c", "void f(void);\nint main(void) { f(); }\n");
    write_file(folder.path() / "f.cu", "void f() {}\n");
    CHECK_CONTAINS(run_files({"main.c", "f.cu"}, folder.path()).outcome.output, "extern \"C\"");
}
