#include "process/machine.h"
#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

TEST_CASE("--debug stops gdb at the fault, in the student's own frame") {
    if (!find_program("gdb")) {
        skip("gdb is not installed");
        return;
    }
    const auto debug = [](const fs::path& file, const std::string& typed) {
        return run({.argv = {"sh", "-c", R"(printf "$1" | "$2" run --debug "$3")", "sh", typed,
                             (own_executable().parent_path() / "warpwise").string(), file.filename().string()},
                    .folder = file.parent_path(),
                    .limits = {.wall_seconds = 300}})
            .output;
    };
    const std::string kernel =
        debug(source_root / "grader/tests/cases/bugs/missing_guard.cu", "print i\\nprint $threadIdx\\n");
    CHECK_CONTAINS(kernel, "missing_guard.cu:");
    CHECK_CONTAINS(kernel, "$1 = 1000");
    CHECK_CONTAINS(kernel, "$2 = {232, 0, 0}");

    const ScratchFolder folder;
    write_file(folder.path() / "a.cpp",
               "int main() {\n    int* p = new int[4];\n    for (int i = 0; i <= 4; ++i) p[i] = 0;\n}\n");
    CHECK_CONTAINS(debug(folder.path() / "a.cpp", "print i\\n"), "$1 = 4");
}
