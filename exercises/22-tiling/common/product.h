#pragma once

// What the checks of the two matrix products share.

#include <warpwise/cuda.h>
#include <warpwise/sizes.h>

#include "sharing.h"

void matmul(int m, int n, int k, const float* a, const float* b, float* c);

struct Sizes {
    int m;
    int n;
    int k;

    double multiply_adds() const { return static_cast<double>(m) * n * k; }
    std::string name() const { return warpwise::text("m = ", m, ", n = ", n, ", k = ", k); }
};

/// Every product is below 2 in size, and each brings a rounding or two.
inline warpwise::Tolerance product_tolerance(int k) {
    return {.absolute = 1e-5 * k};
}

/// From 1 to 2 in size, so that leaving out a product shows.
inline std::vector<float> random_factors(size_t count) {
    std::vector<float> factors = warpwise::random_floats(count, 1, 2);
    for (size_t i = 1; i < count; i += 3) factors[i] = -factors[i];
    return factors;
}

struct Product : Sizes {
    explicit Product(Sizes sizes) : Sizes(sizes) { warpwise::given(name()); }

    void solve() const { matmul(m, n, k, device_a.data(), device_b.data(), c.data()); }

    void expect_solved() const {
        std::vector<double> expected(c.size());
        for (int row = 0; row < m; ++row) {
            double* sums = &expected[row * n];
            for (int i = 0; i < k; ++i) {
                const double factor = a[row * k + i];
                const float* row_of_b = &b[i * n];
                for (int col = 0; col < n; ++col) sums[col] += factor * row_of_b[col];
            }
        }
        const warpwise::Tolerance tolerance{.absolute = scale * product_tolerance(k).absolute};
        warpwise::expect_all_close(c.download(), expected, tolerance, "c", n);
    }

    double scale = 1;
    std::vector<float> a = random_factors(static_cast<size_t>(m) * k);
    std::vector<float> b = warpwise::random_floats(static_cast<size_t>(k) * n, -1, 1);
    warpwise::DeviceArray<float> device_a{"a", a};
    warpwise::DeviceArray<float> device_b{"b", b};
    warpwise::DeviceArray<float> c{"c", static_cast<size_t>(m) * n};
};

inline void expect_products(const std::vector<Sizes>& all) {
    for (const Sizes sizes : all) {
        const Product product(sizes);
        product.solve();
        product.expect_solved();
    }
}

/// No factor is too small or too large to count, and a 0 does not end a sum.
inline void expect_any_values() {
    using namespace warpwise;
    try_extreme_scales([](float a_scale, float b_scale) {
        Product product({9, 20, 36});
        product.a = thinned_out(product.a, a_scale);
        product.b = thinned_out(product.b, b_scale);
        product.scale = double{a_scale} * b_scale;
        product.device_a.upload(product.a);
        product.device_b.upload(product.b);
        given(text("m = 9, n = 20, k = 36, many zeros, the rest of a about ", a_scale,
                   ", and of b about ", b_scale));
        product.solve();
        product.expect_solved();
    });
}

inline void expect_many_products(int tile) {
    warpwise::try_many_products(warpwise::task_limit("k"), tile, [](int m, int n, int k) {
        expect_products({{m, n, k}});
    });
}

/// Each size in turn is whole tiles or not, which finds a fast path that forgets one of them. A
/// ragged size may still be whole float4s.
inline void expect_whole_and_ragged_products(int whole) {
    for (const auto [m, n, k] : warpwise::combinations<3>({{{whole, 12}, {whole, 12}, {32, 4}}})) {
        const bool all_whole = m == whole && n == whole && k == 32;
        expect_products({{m, n, all_whole ? 3 : k}});
    }
}

/// For a dry run.
inline warpwise::Profile profile_of_blank_product(Sizes sizes) {
    using namespace warpwise;
    given(sizes.name());
    const DeviceArray<float> a("a", static_cast<size_t>(sizes.m) * sizes.k);
    const DeviceArray<float> b("b", static_cast<size_t>(sizes.k) * sizes.n);
    const DeviceArray<float> c("c", static_cast<size_t>(sizes.m) * sizes.n);
    return profile_of([&] { matmul(sizes.m, sizes.n, sizes.k, a.data(), b.data(), c.data()); });
}

/// For a dry run.
inline void expect_product_covered(Sizes sizes) {
    const warpwise::Profile profile = profile_of_blank_product(sizes);
    warpwise::expect_grid_covers(warpwise::without_clearing(profile), 0,
                                 static_cast<double>(sizes.m) * sizes.n * sizeof(float));
}

inline void expect_largest_products(long long most_m, long long most_n, long long most_k) {
    const int m = static_cast<int>(most_m);
    const int n = static_cast<int>(most_n);
    const int k = static_cast<int>(most_k);
    for (const Sizes sizes : {Sizes{1, 1, k}, Sizes{m, n, k}}) {
        warpwise::dry_run([&] { expect_product_covered(sizes); });
    }

    // With one pair of tiles to multiply, even a block of 128 x 128 results gets as far as its stores.
    constexpr uint64_t block_steps = 2'000'000;
    for (const Sizes sizes : {Sizes{m, n, 1}, Sizes{1, n, 1}, Sizes{m, 1, 1}}) {
        warpwise::dry_run([&] { expect_product_covered(sizes); }, block_steps);
    }
}

inline void expect_inputs_kept() {
    for (const Sizes sizes : {Sizes{32, 32, 32}, Sizes{5, 7, 3}}) {
        const Product product(sizes);
        product.solve();
        warpwise::expect_all_close(product.device_a.download(), product.a, {}, "a", product.k);
        warpwise::expect_all_close(product.device_b.download(), product.b, {}, "b", product.n);
    }
}

/// What it took to get a product right.
inline warpwise::Profile profile_of_product(Sizes sizes) {
    const Product product(sizes);
    warpwise::Profile profile = warpwise::profile_of([&] { product.solve(); });
    product.expect_solved();
    warpwise::expect_done_on_device(profile);
    return profile;
}

/// One thread alone would make 8,192 accesses at the very least.
inline void expect_product_shared_out() {
    expect_shared_out(profile_of_product({64, 64, 32}), 6000);
    // A sound block may be large enough for the whole of any product that the emulator can finish.
    warpwise::dry_run([] {
        warpwise::expect_many_blocks(profile_of_blank_product({1024, 1024, 1}));
    });
}
