#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <cmath>
#include <memory>

extern "C" {
#include "call_from_c.h"
#include "forecast.h"
}

using namespace warpwise;

namespace {

[[noreturn]] void fail_to_find(const std::string& function) {
    fail(text(
        "The C program cannot find ", function, ": the linker would say \"undefined reference to `",
        function,
        "'\". C looks for that plain name, but C++ adds the parameter types to it "
        "unless the function is declared extern \"C\". If you have done that, compare the name "
        "and the parameters of your definition with those in call_from_c.h."));
}

}  // namespace

// The linker takes a weak definition only if there is no other. These stand in for any function that
// the answer leaves without a C name, so that the starter links and the message can say why.
extern "C" {
[[gnu::weak]] double* gpu_open(const double* /*balances*/, int /*n*/) {
    fail_to_find("gpu_open");
}

[[gnu::weak]] void gpu_add_year(double* /*d_balances*/, int /*n*/, double /*rate*/,
                                double /*fee*/) {
    fail_to_find("gpu_add_year");
}

[[gnu::weak]] void gpu_close(double* /*d_balances*/, int /*n*/, double* /*balances*/) {
    fail_to_find("gpu_close");
}
}

namespace {

constexpr Tolerance tolerance{.relative = 1e-10};

/// Every copy makes the host wait, so copying an element at a time goes far beyond this.
constexpr size_t most_waits = 50;

std::vector<double> random_doubles(size_t count, double low, double high) {
    std::vector<double> values(count);
    for (double& value : values) value = random_real(low, high);
    return values;
}

std::vector<double> random_balances(int n) {
    std::vector<double> balances = random_doubles(n, 500, 9000);
    for (int i = 1; i < n; i += 3) balances[i] = -balances[i];
    return balances;
}

bool is_on_device(const double* address) {
    cudaPointerAttributes attributes{};
    return address != nullptr && cudaPointerGetAttributes(&attributes, address) == cudaSuccess &&
           (attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged);
}

Profile expect_forecast(int n, int years) {
    given(text("n = ", n, " and years = ", years));
    std::vector<double> balances = random_balances(n);
    std::vector<double> rates = random_doubles(years, 0.05, 0.2);
    if (years > 1) rates[1] = -rates[1] / 10;
    if (years > 2) rates[2] = 0;  // the fee is still due
    const double fee = random_real(2, 20);
    std::vector<double> expected = balances;
    for (const double rate : rates) {
        for (double& balance : expected) balance = balance * (1 + rate) - fee;
    }
    Profile profile = profile_of([&] { forecast(balances.data(), n, rates.data(), years, fee); });
    const double error = std::abs(balances[0] / expected[0] - 1);
    const bool rounded_to_float = error > tolerance.relative && error < 1e-6;
    expect(!rounded_to_float,
           "balances[0] is right to only about seven digits, which is all that a float holds. "
           "Make the kernel's parameters and variables double.");
    expect_all_close(balances, expected, tolerance, "balances");
    const Counts counts = profile.total();
    const size_t written = counts.global_store_bytes / sizeof(double) + counts.global_atomics;
    expect(!has_counts() || written >= balances.size(),
           text("The balances are right, but kernels wrote ", written, " of the ", n,
                ". gpu_add_year must do its work in a kernel."));
    return profile;
}

/// Adds a year to one set of balances while another is open.
void expect_year_on_device(int n) {
    given(text("n = ", n, ", calling gpu_add_year while a second set of balances is open"));
    std::vector<double> balances = random_balances(n);
    const std::vector<double> others = random_balances(n + 1);
    constexpr double rate = 0.1;
    constexpr double fee = 5;
    double* d_balances = gpu_open(balances.data(), n);
    double* d_others = gpu_open(others.data(), n + 1);
    expect_done_on_device(profile_of([&] { gpu_add_year(d_balances, n, rate, fee); }));
    for (double& balance : balances) balance = balance * (1 + rate) - fee;

    std::vector<double> returned(n);
    gpu_close(d_balances, n, returned.data());
    finish_gpu_work();
    expect_all_close(returned, balances, tolerance, "balances");
    returned.resize(n + 1);
    gpu_close(d_others, n + 1, returned.data());
    finish_gpu_work();
    expect_all_close(returned, others, {}, "the second set");
}

/// Opens sets of these sizes, adds a year to each, and closes them in the order of opening.
void expect_sets_kept_apart(const std::vector<int>& counts) {
    given(text("sets of ", counts, " balances, all open at once"));
    std::vector<std::vector<double>> sets;
    std::vector<double*> on_device;
    for (const int n : counts) {
        sets.push_back(random_balances(n));
        on_device.push_back(gpu_open(sets.back().data(), n));
    }

    for (size_t set = 0; set < sets.size(); ++set) {
        const double rate = random_real(0.05, 0.2);
        const double fee = set == 1 ? 0 : random_real(2, 20);
        gpu_add_year(on_device[set], counts[set], rate, fee);
        for (double& balance : sets[set]) balance = balance * (1 + rate) - fee;
    }

    for (size_t set = 0; set < sets.size(); ++set) {
        std::vector<double> returned(counts[set]);
        gpu_close(on_device[set], counts[set], returned.data());
        finish_gpu_work();
        expect_all_close(returned, sets[set], tolerance, text("set ", set));
    }
}

void try_most_accounts() {
    const int n = static_cast<int>(task_limit("n"));
    dry_run([&] {
        given(text("n = ", n, " and years = 1"));
        const std::unique_ptr<double[]> balances(new double[n]);
        const double rate = 0.1;
        const Profile profile = profile_of([&] { forecast(balances.get(), n, &rate, 1, 5); });
        const double bytes = static_cast<double>(n) * sizeof(double);
        expect_grid_covers(profile, bytes, bytes);
    });
}

}  // namespace

CORRECTNESS_CHECK("balances that are opened and closed come back unchanged", 2) {
    for (const int n : {2, 1, 257}) {
        given(text("n = ", n, ", calling gpu_open and then gpu_close"));
        const std::vector<double> balances = random_balances(n);
        std::vector<double> returned(n);
        double* d_balances = gpu_open(balances.data(), n);
        finish_gpu_work();
        expect(is_on_device(d_balances),
               "gpu_open must return a pointer to device memory, from cudaMalloc, which stays "
               "allocated until gpu_close.");
        gpu_close(d_balances, n, returned.data());
        finish_gpu_work();
        expect_all_close(returned, balances, {}, "balances");
        expect(on_gpu() || !is_on_device(d_balances),
               "gpu_close must free the device memory, with cudaFree.");
    }
}

CORRECTNESS_CHECK("the C program forecasts one year", 3) {
    for (const int n : sizes({2, 1, 31, 33, 255, 256, 257, 1025, 4097}, {263'001})) {
        expect_few_waits(expect_forecast(n, 1), most_waits);
    }
    const Profile profile = expect_forecast(70'001, 1);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile);
    try_most_accounts();
    try_past_capped_grid([](int n) { expect_forecast(n, 1); });
    try_many_lengths(task_limit("n"), [](int n) { expect_forecast(n, 1); });
}

CORRECTNESS_CHECK("the C program forecasts many years", 2) {
    for (const int n : {2, 300}) expect_forecast(n, random_int(3, 12));
    expect_year_on_device(300);
    expect_sets_kept_apart({5000, 3, 700});
    expect_sets_kept_apart({3, 300, 300, 5000});
    expect_sets_kept_apart(std::vector<int>(70, 2));
    expect_forecast(3, 300);
}
