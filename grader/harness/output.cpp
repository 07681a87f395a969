// Catches what the student's code prints.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "harness/harness.h"
#include "warpwise/cuda.h"

namespace warpwise {
namespace {

/// Points standard output at a file in memory, for as long as it lives.
class OutputCapture {
public:
    OutputCapture() {
        flush();
        if (file_ < 0 || original_ < 0 || dup2(file_, STDOUT_FILENO) < 0)
            harness::machine_fault("cannot divert standard output");
    }
    ~OutputCapture() {
        flush();
        dup2(original_, STDOUT_FILENO);
        close(original_);
        close(file_);
    }
    OutputCapture(const OutputCapture&) = delete;
    OutputCapture& operator=(const OutputCapture&) = delete;

    std::string printed() const {
        flush();
        std::string bytes(lseek(file_, 0, SEEK_END), '\0');
        bytes.resize(std::max<ssize_t>(0, pread(file_, bytes.data(), bytes.size(), 0)));
        return bytes;
    }

private:
    static void flush() {
        std::cout.flush();
        std::fflush(stdout);
    }

    int file_ = memfd_create("output", MFD_CLOEXEC);
    int original_ = dup(STDOUT_FILENO);
};

}  // namespace

std::string output_of(const std::function<void()>& call) {
    const OutputCapture capture;
    call();
    return capture.printed();
}

}  // namespace warpwise
