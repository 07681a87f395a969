// What changes when the CUDA Toolkit is installed. None of it needs a GPU.

#include "tests/test_class.h"
#include "toolchain/build.h"
#include "toolchain/tools.h"

using namespace warpwise;
using namespace warpwise::test;

TEST_CASE("nvcc has the last word on what is valid CUDA") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const std::string reference = course.reference("saxpy");
    const auto check = [&](const std::string& answer) {
        return course.check("saxpy", answer, {{"WARPWISE_NVCC", nvcc()->string()}});
    };
    CHECK(check(reference)["notes"].empty());
    for (const char* lambda : {"void f() { auto g = [] __device__(int i) { return i; }; }\n",
                               "#define ANYWHERE \\\n__host__ __device__\nvoid f() { auto g = [=] ANYWHERE {}; }\n"})
        CHECK(check(reference + lambda)["status"] == "passed");

    const Json rejected = check("#include <algorithm>\n" + replace_all(reference, "i < n", "i < std::min(n, n)"));
    CHECK(rejected["status"] == "compile-error");
    CHECK(rejected["diagnostics"][0]["line"] == 9);
    CHECK(rejected["score"] == 0);

    const Json beyond_source = check(reference + "__device__ unsigned f(unsigned a) { return __vabs2(a); }\n");
    CHECK(beyond_source["status"] == "passed");
    CHECK(beyond_source["engine"] == "ptx");
    CHECK(check(reference + "void f() { cudaMaloc(); }\n")["status"] == "compile-error");
}

TEST_CASE("managed memory is recognised however it is reached") {
    if (!has_nvcc()) return;
    const ScratchFolder folder;
    const auto uses_it = [&](const std::string& source) {
        write_file(folder.path() / "a.cu", source);
        const Built built =
            compile({{.folder = folder.path(), .file = "a.cu", .is_staged = false}}, {.target = Target::gpu});
        REQUIRE(built.ok());
        return uses_managed_memory(built.files);
    };
    CHECK(uses_it("#define ALLOC(x) cudaMalloc##x\nvoid f(int** p) { ALLOC(Managed)(p, 4); }"));
    CHECK(uses_it("__managed__ int total;\n__global__ void k() { total = 1; }"));
    CHECK_FALSE(uses_it("// not cudaMallocManaged\nvoid f(int** p) { cudaMalloc(p, 4); }"));
}

TEST_CASE("a library that the toolkit lacks matters only where it is used") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const auto status_with = [&](const std::string& code) {
        const std::string answer = "#include <cublas_absent.h>\n" + code + course.reference("saxpy");
        return course.check("saxpy", answer, {{"WARPWISE_NVCC", nvcc()->string()}})["status"];
    };
    CHECK(status_with("") == "passed");
    CHECK(status_with("cublasHandle_t handle;\n") == "unsupported");
}

TEST_CASE("a class is never graded partly with nvcc and partly without") {
    if (!has_nvcc()) return;
    const TestClass c;
    c.put("in/ada/saxpy.cu",
          "#include <algorithm>\n" + replace_all(c.reference("saxpy"), "i < n", "i < std::min(n, n)"));
    c.grade("in --exercises saxpy --backend emulator");
    CHECK_FALSE(contains(c.scores(), "ada=0 "));
    CHECK_CONTAINS(c.grade("", 0, "WARPWISE_NVCC='" + nvcc().value_or("").string() + "'"),
                   "graded again, because the compilers were");
    CHECK(c.scores() == "ada=0 ");
}

TEST_CASE("verify compiles the speed checks with no GPU") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const fs::path speed = course.folder("saxpy") / "speed.cu";
    write_file(speed, read_file(speed) + "int broken = nothing;\n");
    const Outcome outcome =
        warpwise::test::warpwise({"verify", "saxpy", "--only", "reference", "--backend", "emulator"}, course.root(),
                                 {{"WARPWISE_NVCC", nvcc().value_or("").string()}});
    CHECK(outcome.code == 1);
    CHECK_CONTAINS(outcome.output, "speed.cu");
}
