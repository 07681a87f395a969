#include <warpwise/cuda.h>

#include <algorithm>

#include "hello_gpu.h"

using namespace warpwise;

namespace {

const std::string greeting = "Hello from the GPU!";

struct Launch {
    int blocks;
    int threads_per_block;

    int threads() const { return blocks * threads_per_block; }
    std::string host_line() const { return text("The host counts ", threads(), "."); }

    /// The lines that say_hello prints, less any spaces at their ends.
    std::vector<std::string> lines() const {
        given(text("say_hello(", blocks, ", ", threads_per_block, ")"));
        const std::string output = output_of([&] {
            say_hello(blocks, threads_per_block);
            cudaDeviceSynchronize();  // greetings that were not waited for come out now, too late
        });
        finish_gpu_work();
        std::vector<std::string> result;
        for (size_t start = 0; start < output.size();) {
            const size_t end = std::min(output.find('\n', start), output.size());
            std::string line = output.substr(start, end - start);
            line.erase(line.find_last_not_of(' ') + 1);
            result.push_back(line);
            start = end + 1;
        }
        return result;
    }
};

std::vector<Launch> launches() {
    const int widest = static_cast<int>(task_limit("threads_per_block"));
    const int most = static_cast<int>(task_limit("greetings"));
    return {{1, 1},   {2, 3},
            {1, 33},  {random_int(4, 9), random_int(10, 31)},
            {3, 257}, {most / widest, widest},
            {most, 1}};
}

void expect_greetings(const Launch& launch, const std::vector<std::string>& lines) {
    int greetings = 0;
    for (const std::string& line : lines) {
        if (line == launch.host_line()) continue;
        expect(line == greeting || !line.starts_with(greeting),
               text("The greeting runs on into more text, in ", show(line.substr(0, 60)),
                    ". End it with \\n, straight after the exclamation mark and in the "
                    "same printf."));
        const bool from_host = line.starts_with("The host");
        expect_equal(line, from_host ? launch.host_line() : greeting, "a line of the output");
        ++greetings;
    }
    expect(greetings > 0,
           "No greeting was printed. The kernel must print one, and say_hello must launch it.");
    expect(greetings == launch.threads(),
           text("The number of greetings is ", greetings, ", and should be ", launch.threads(),
                ": one from each thread. The kernel needs no loop, and the launch needs both of "
                "say_hello's parameters."));
}

void expect_printed_by_kernel(const Launch& launch, const Profile& profile) {
    expect(!profile.kernels.empty(),
           "No kernel was launched, so the host printed the greetings. Print one in hello_kernel, "
           "and launch that with <<< >>>.");
    expect(profile.bytes_printed_by_kernels >= launch.threads() * greeting.size(),
           text("A kernel is launched at ", profile.kernels.front().place,
                ", but the host is printing greetings for it. Put the printf inside the kernel, "
                "where each thread will run it."));
    expect(profile.kernel_printf_calls <= launch.threads(),
           "Each thread prints its greeting in pieces. On a GPU, other threads' pieces come out "
           "between them. Print the whole line, with its \\n, in one printf.");
    bool is_as_asked = false;
    for (const KernelProfile& kernel : profile.kernels) {
        if (kernel.blocks() == static_cast<uint64_t>(launch.blocks) &&
            kernel.threads_per_block() == static_cast<uint64_t>(launch.threads_per_block))
            is_as_asked = true;
    }
    const KernelProfile& first = profile.kernels.front();
    expect(is_as_asked, text("The launch at ", first.place, " is <<<", first.blocks(), ", ",
                             first.threads_per_block(), ">>>, and should be <<<", launch.blocks,
                             ", ", launch.threads_per_block,
                             ">>>: the number of blocks, and then the number of threads in each."));
}

}  // namespace

CORRECTNESS_CHECK("there is one greeting for each thread", 2) {
    for (const Launch& launch : launches()) expect_greetings(launch, launch.lines());
}

CORRECTNESS_CHECK("the greetings come from the launch that was asked for", 2) {
    for (const Launch& launch : launches()) {
        std::vector<std::string> lines;
        const Profile profile = profile_of([&] { lines = launch.lines(); });
        expect_greetings(launch, lines);
        if (!on_gpu()) expect_printed_by_kernel(launch, profile);
    }
}

CORRECTNESS_CHECK("the host has the last word", 2) {
    for (const Launch& launch : launches()) {
        const std::vector<std::string> lines = launch.lines();
        expect_greetings(launch, lines);
        const auto times = std::count(lines.begin(), lines.end(), launch.host_line());
        expect(times == 1, text("The line ", show(launch.host_line()), " is printed ", times,
                                " times. The host should print it once."));
        expect(
            lines.back() == launch.host_line(),
            "The host's line comes out before the greetings. A launch does not wait for its "
            "kernel: call cudaDeviceSynchronize() after the launch, and before the host prints.");
    }
}
