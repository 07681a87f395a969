// Puts GPU_CHECK through the trial that its first argument names. Do not edit it.

#define NDEBUG  // as in a release build: every assert is switched off
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "check_macro.h"

namespace {

/// Stands in for a CUDA call that returns the code with this number.
cudaError_t pretend(int code) {
    std::printf("pretend was called\n");
    return static_cast<cudaError_t>(code);
}

void try_code(int code_to_try) {
    std::printf("checking line %d\n", __LINE__ + 1);
    GPU_CHECK(pretend(code_to_try));
}

void try_device() {
    std::printf("checking line %d\n", __LINE__ + 1);
    GPU_CHECK(cudaSetDevice(99));
}

void try_twice() {
    GPU_CHECK(cudaSuccess);  // two uses in one block must not clash
    GPU_CHECK(cudaSuccess);
}

void try_branch(bool taken) {
    if (taken)
        GPU_CHECK(pretend(0));
    else  // an error here means that GPU_CHECK(...); is not a single statement
        std::printf("the else was taken\n");
}

void try_remainder(int number) {
    const int divisor = 100;
    GPU_CHECK(pretend(number % divisor));
}

#define OUT_OF_MEMORY 2

void try_inner_macro() {
    GPU_CHECK(pretend(OUT_OF_MEMORY));
}

void try_long_call() {
    const int kilobytes_for_the_positions_of_all_the_particles = 1;
    GPU_CHECK(pretend(kilobytes_for_the_positions_of_all_the_particles +
                      kilobytes_for_the_positions_of_all_the_particles *
                          kilobytes_for_the_positions_of_all_the_particles *
                          kilobytes_for_the_positions_of_all_the_particles *
                          kilobytes_for_the_positions_of_all_the_particles *
                          kilobytes_for_the_positions_of_all_the_particles));
}

}  // namespace

int main(int argc, char** argv) {
    const char* trial = argc > 1 ? argv[1] : "device";
    const int number = argc > 2 ? std::atoi(argv[2]) : 0;
    if (std::strcmp(trial, "device") == 0) try_device();
    if (std::strcmp(trial, "code") == 0) try_code(number);
    if (std::strcmp(trial, "twice") == 0) try_twice();
    if (std::strcmp(trial, "branch") == 0) try_branch(number != 0);
    if (std::strcmp(trial, "remainder") == 0) try_remainder(number);
    if (std::strcmp(trial, "inner") == 0) try_inner_macro();
    if (std::strcmp(trial, "long") == 0) try_long_call();
    std::printf("the program carried on\n");
}
