#include "matmul_tiled.h"
#include "product.h"
#include "reads.h"

using namespace warpwise;

CORRECTNESS_CHECK("matrices made of whole tiles are multiplied", 2) {
    expect_products(
        sizes<Sizes>({{32, 32, 32}, {32, 32, 64}, {64, 32, 32}, {32, 64, 32}}, {{256, 384, 128}}));
}

CORRECTNESS_CHECK("matrices of any other shape are multiplied", 3) {
    with_fixed_inputs([] {
        expect_products(
            sizes<Sizes>({{1, 1, 1},
                          {2, 4, 3},
                          {4, 2, 3},
                          {17, 17, 17},
                          {31, 33, 1},
                          {33, 15, 40},
                          {1, 1, 97},
                          {3, 259, 2},
                          {259, 3, 2},
                          {65, 70, 33}},
                         {{259, 515, 131}, {4999, 35, 9}, {9, 4999, 35}, {9, 35, 4999}}));
        expect_whole_and_ragged_products(64);
        // One past whole blocks, even if a thread takes several results.
        expect_products({{1, 129, 2}, {129, 1, 2}});
        // Eight whole rows of this length do not fit in shared memory.
        expect_products({{1, 1, 1543}});
    });
    expect_any_values();
    expect_many_products(64);
    expect_largest_products(task_limit("m"), task_limit("n"), task_limit("k"));

    // Each thread multiplies a whole tile's worth, however short k is.
    constexpr uint64_t most_threads = 270'000;
    constexpr int side = 2500;
    dry_run([] { expect_product_covered({side, side, 1}); }, 2'000'000);
    try_past_capped_grid([](int n) { expect_products({{n / 509 + 1, 509, 2}}); }, most_threads);
}

CORRECTNESS_CHECK("the work is shared among threads on the GPU", 1) {
    expect_product_shared_out();
}

CORRECTNESS_CHECK("a and b are left as they were", 0) {
    expect_inputs_kept();
}

TECHNIQUE_CHECK("what is read from global memory is used many times", 3) {
    constexpr Sizes shape{64, 64, 64};
    const Profile profile = profile_of_product(shape);
    const double reads = floats_read(profile) / shape.multiply_adds();
    expect_at_most(reads, 0.3,
                   text("Your code reads ", digits(reads),
                        " floats from global memory for each multiply-add; the limit is 0.3. ",
                        busiest_read(profile),
                        "\nA block that copied tiles of 16 x 16 into shared memory, and "
                        "multiplied from there, would read 0.125."));
    expect(profile.total().shared_load_bytes > 0,
           text("The launch at ", main_launch(profile).place,
                " never reads shared memory. The task is to copy tiles of a and b there, and "
                "multiply from those."));
}

TECHNIQUE_CHECK("neighbouring threads read and write neighbouring elements", 1) {
    constexpr double slack = 2.25;
    // With so short a k, the writes are most of the traffic.
    expect_coalesced(profile_of_product({64, 64, 1}), slack);
    const Profile profile = profile_of_product({64, 64, 64});
    expect_coalesced(without_writes(profile), slack);
    expect_earlier_lessons(profile);
}
