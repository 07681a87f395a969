#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include "fix_launch.h"

using namespace warpwise;

namespace {

constexpr Tolerance tolerance{.absolute = 1e-4};
constexpr int too_fine_for_a_float = (1 << 26) + 1;

void expect_success(cudaError_t status) {
    finish_gpu_work();
    expect(status == cudaSuccess, text("to_fahrenheit returned ", cudaGetErrorName(status),
                                       ". Nothing is wrong with its arguments, so it should return "
                                       "cudaSuccess."));
}

Profile expect_converted(int n, int threads_per_block) {
    given(text("n = ", n, ", threads_per_block = ", threads_per_block));
    const std::vector<float> celsius = random_floats(n, -30, 45);
    std::vector<double> fahrenheit;
    fahrenheit.reserve(celsius.size());
    for (const float degrees : celsius) fahrenheit.push_back(degrees * 1.8 + 32);
    const DeviceArray<float> degrees("d_degrees", celsius);
    Profile profile =
        profile_of([&] { expect_success(to_fahrenheit(degrees.data(), n, threads_per_block)); });
    expect_all_close(degrees.download(), fahrenheit, tolerance, "d_degrees");
    expect_done_on_device(profile);
    return profile;
}

void expect_block_size(const Profile& profile, int threads_per_block) {
    if (on_gpu()) return;
    const KernelProfile& launch = main_launch(profile);
    expect(launch.threads_per_block() == static_cast<uint64_t>(threads_per_block),
           text("The launch at ", launch.place, " has blocks of ", launch.threads_per_block(),
                " threads, and the caller asked for ", threads_per_block,
                ". Use threads_per_block as it comes."));
}

void try_long_array(int n, int threads_per_block) {
    dry_run([&] {
        given(text("n = ", n, ", threads_per_block = ", threads_per_block));
        const DeviceArray<float> degrees("d_degrees", n);
        const Profile profile = profile_of(
            [&] { expect_success(to_fahrenheit(degrees.data(), n, threads_per_block)); });
        const double bytes = static_cast<double>(n) * sizeof(float);
        expect_grid_covers(profile, bytes, bytes);
    });
}

void expect_refusal(int n, int threads_per_block) {
    given(text("n = ", n, ", threads_per_block = ", threads_per_block));
    const std::vector<float> celsius = random_floats(n, -30, 45);
    const DeviceArray<float> degrees("d_degrees", celsius);
    const int earlier_refusals = on_gpu() ? 0 : times_diagnosed("invalid-launch");
    const cudaError_t status = to_fahrenheit(degrees.data(), n, threads_per_block);
    expect(status != cudaSuccess,
           on_gpu() || times_diagnosed("invalid-launch") > earlier_refusals
               ? "CUDA refused the launch, yet to_fahrenheit returned cudaSuccess. Waiting "
                 "does not reveal a launch that never started. cudaGetLastError() does, but "
                 "only the first time that it is asked."
               : "No block can have that many threads, yet to_fahrenheit returned cudaSuccess. "
                 "Its launch was not refused: is threads_per_block really the size of its "
                 "blocks?");
    // Which of the two it is depends on the version of CUDA.
    expect(
        status == cudaErrorInvalidConfiguration || status == cudaErrorInvalidValue,
        text("to_fahrenheit returned ", cudaGetErrorName(status),
             ", which is not the launch's error. Return the code that cudaGetLastError() gives."));
    expect(
        cudaGetLastError() == cudaSuccess,
        "to_fahrenheit returned the launch's error, but left it behind, so the next call would "
        "take it for its own. cudaGetLastError() clears it, and cudaPeekAtLastError() does not.");
    expect_all_close(degrees.download(), celsius, {}, "d_degrees");
}

}  // namespace

CORRECTNESS_CHECK("short arrays are still converted", 0) {
    for (const int n : {1, 31, 33, 255, 257}) expect_converted(n, 256);
    expect_converted(1025, 1024);
    expect_converted(random_int(300, 900), 7);
}

CORRECTNESS_CHECK("long arrays are converted", 2) {
    for (const int n : sizes({70'001}, {(1 << 21) + 3})) {
        const Profile profile = expect_converted(n, 32);
        expect_block_size(profile, 32);
        expect_many_blocks(profile);
        expect_earlier_lessons(profile);
    }
    expect_block_size(expect_converted(5000, 100), 100);
    try_long_array(static_cast<int>(task_limit("n")), 1);
    try_long_array(too_fine_for_a_float, 1024);
}

CORRECTNESS_CHECK("converting no elements succeeds", 1) {
    given("n = 0, threads_per_block = 256");
    const std::vector<float> celsius = random_floats(3, -30, 45);
    const DeviceArray<float> degrees("d_degrees", celsius);
    allow_diagnostic("invalid-launch");  // its advice, to round up, would mislead here
    const cudaError_t status = to_fahrenheit(degrees.data(), 0, 256);
    expect(on_gpu() || times_diagnosed("invalid-launch") == 0,
           "CUDA refused a launch with a 0 between <<< and >>>. Even rounding up gives no blocks "
           "when n is 0, so return before the launch if there is nothing to do.");
    expect_success(status);
    expect_all_close(degrees.download(), celsius, {}, "d_degrees");
}

CORRECTNESS_CHECK("a launch that is refused is reported", 2) {
    allow_diagnostic("invalid-launch");
    expect_refusal(5000, 1025);
    expect_refusal(3, 2048);
    expect_refusal(3, 65'536 + 256);  // in 16 bits, this would be a good size
    expect_refusal(5000, static_cast<int>(task_limit("threads_per_block")));
}

CORRECTNESS_CHECK("a kernel that fails is reported", 2) {
    // Only the emulator is sure to stop a kernel that overruns its array.
    if (on_gpu()) return expect(true, "");
    allow_diagnostic("out-of-bounds");
    allow_diagnostic("leak");  // after a sticky error, the array cannot be freed
    const int length = random_int(100, 900);
    const DeviceArray<float> degrees("d_degrees", random_floats(length, -30, 45));
    given(text("n = ", 2 * length, ", for an array of only ", length, " elements"));
    const cudaError_t status = to_fahrenheit(degrees.data(), 2 * length, 256);
    expect(status != cudaSuccess,
           "The kernel should have run past the end of the array, yet to_fahrenheit returned "
           "cudaSuccess. A kernel's failure is known only once the host has waited for it: look at "
           "what cudaDeviceSynchronize() returns.");
    const cudaError_t kernel_status = cudaDeviceSynchronize();  // the error is sticky
    expect(kernel_status == cudaSuccess || status == kernel_status,
           text("The kernel failed with ", cudaGetErrorName(kernel_status),
                ", and to_fahrenheit returned ", cudaGetErrorName(status),
                ". Return the very code that cudaDeviceSynchronize() gives."));
}
