#include "toolchain/toolkit.h"

#include "cli/console.h"
#include "toolchain/tools.h"

namespace warpwise::cli {

int toolkit(const Arguments& arguments) {
    if (arguments.names.front() == "path") {
        if (nvcc()) print(nvcc()->string() + "\n");
        return nvcc() ? exit_passed : exit_failed;
    }
    install_toolkit([](const std::string& words) { print(words + "\n"); });
    return exit_passed;
}

}  // namespace warpwise::cli
