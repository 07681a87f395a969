#include <warpwise/cuda.h>
#include <warpwise/sizes.h>

#include <algorithm>

#include "global_index.h"

using namespace warpwise;

namespace {

constexpr int unwritten = -1;
constexpr int too_fine_for_a_float = 1 << 30;

/// No two are alike, so a value in `out` says which element of `in` it came from.
std::vector<int> distinct_values(int n) {
    std::vector<int> values(n);
    int value = n < 1000 ? 10 : too_fine_for_a_float;
    for (int& each : values) each = value += random_int(1, 9);
    for (int i = n - 1; i > 0; --i) std::swap(values[i], values[random_int(0, i)]);
    return values;
}

struct Problem {
    Problem(int blocks, int threads) : blocks(blocks), threads(threads) {
        given(text("the launch <<<", blocks, ", ", threads, ">>>, so ", n,
                   n == 1 ? " element" : " elements"));
    }

    void solve() const { launch_reverse_array(blocks, threads, device_in.data(), out.data()); }

    std::string describe(int value, int expected) const {
        if (value == unwritten) return "was never written";
        if (value != expected && value == static_cast<int>(static_cast<float>(expected)))
            return text("is ", value, ", which is the right element, but rounded as a float would");
        const auto source = std::find(in.begin(), in.end(), value);
        if (source == in.end()) return text("is ", value, ", which is not an element of in");
        return text("is ", value, ", which came from in[", source - in.begin(), "]");
    }

    std::string first_mistake() const {
        const std::vector<int> actual = out.download();
        const int i =
            std::mismatch(actual.begin(), actual.end(), in.rbegin()).first - actual.begin();
        if (i == n) return "";
        const std::string arrays =
            n <= 12 ? text("\n  in   ", in, "\n  out  ", actual) : std::string();
        return text("out[", i, "] ", describe(actual[i], in[n - 1 - i]), ". It should be ",
                    in[n - 1 - i], ", from in[", n - 1 - i, "].", arrays);
    }

    void expect_reversed() const {
        const std::string mistake = first_mistake();
        expect(mistake.empty(), mistake);
        expect(device_in.download() == in, "out is right, but in has changed. Write only to out.");
    }

    int blocks;
    int threads;
    int n = blocks * threads;
    std::vector<int> in = distinct_values(n);
    DeviceArray<int> device_in{"in", in};
    DeviceArray<int> out{"out", std::vector<int>(n, unwritten)};
};

void expect_reversal(int blocks, int threads) {
    const Problem problem(blocks, threads);
    problem.solve();
    problem.expect_reversed();
}

void try_largest_launch(int threads) {
    const int n = static_cast<int>(task_limit("n"));
    dry_run([&] {
        given(text("the launch <<<", n / threads, ", ", threads, ">>>, so ", n, " elements"));
        const DeviceArray<int> in("in", n);
        const DeviceArray<int> out("out", n);
        launch_reverse_array(n / threads, threads, in.data(), out.data());
    });
}

}  // namespace

CORRECTNESS_CHECK("one block reverses its array", 1) {
    for (const int threads : {5, 1, 2, 31, 33, 1024}) expect_reversal(1, threads);
}

CORRECTNESS_CHECK("several blocks reverse one array between them", 3) {
    expect_reversal(2, 3);
    expect_reversal(3, 2);
    expect_reversal(7, 1);
    expect_reversal(random_int(4, 9), random_int(33, 99));
    expect_reversal(300, 31);
    expect_reversal(3, 1024);
    expect_reversal(65'600, 1);  // more blocks than 16 bits can count
    if (on_gpu()) expect_reversal(2001, 256);
    for (const int threads : {1000, 1}) try_largest_launch(threads);
}

CORRECTNESS_CHECK("the threads share the work", 1) {
    constexpr int most_accesses = 6;  // a thread that takes a pair makes 4
    const Problem problem(24, 96);
    if (on_gpu()) {
        problem.solve();
    } else {
        const uint64_t accesses =
            profile_of([&] { problem.solve(); }).kernels.at(0).most_thread_accesses;
        expect_at_most(accesses, most_accesses,
                       text("One thread makes ", accesses,
                            " accesses to memory. There is a thread for every element, so each "
                            "needs only two: one read and one write."));
    }
    problem.expect_reversed();
}
