#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <climits>

#include "fix_host_pointer.h"

using namespace warpwise;

namespace {

constexpr int usual_prices = 300;

/// Every copy makes the host wait, so copying an element at a time goes far beyond this.
constexpr size_t most_waits = 50;

/// Tries a basket of n items and a list of `count` prices. The `unknown` codes, which are outside
/// the list, replace the basket's last items.
Profile expect_receipt(int n, int count, const std::vector<int>& unknown = {}) {
    std::vector<int> prices = random_ints(count, 1, 9999);
    std::vector<int> codes = random_ints(n, 0, count - 1);
    codes[0] = count - 1;
    if (count > usual_prices) prices.back() = 2'000'000'001;  // too long for a short or a float
    if (n > 1 && count > 1) {
        codes[1] = 0;
        prices[0] = 0;  // a free item is not an unknown one
    }
    std::ranges::copy(unknown, codes.rbegin());
    given(text("a basket of ", n,
               unknown.empty() ? ", all known" : text(", ending in ", unknown.front()),
               ", and a list of ", count, count == 1 ? " price" : " prices"));
    std::vector<int> pence;
    pence.reserve(codes.size());
    for (const int code : codes) pence.push_back(code >= 0 && code < count ? prices[code] : 0);

    Receipt receipt{};
    Profile profile = profile_of([&] { receipt = price_basket(codes, prices); });
    expect_all_close(receipt.pence, pence, {}, "pence");
    expect_equal(receipt.any_unknown, !unknown.empty(), "any_unknown");
    expect(!has_counts() || profile.total().global_store_bytes >= n * sizeof(int),
           "The prices are right, but a kernel did not write them all. Leave the looking up to the "
           "kernel.");
    return profile;
}

void try_largest_basket() {
    const int n = static_cast<int>(task_limit("items"));
    const int count = static_cast<int>(task_limit("prices"));
    dry_run([&] {
        given(text("a basket of ", n, ", and a list of ", count, " prices"));
        const std::vector<int> codes(n);
        const std::vector<int> prices(count);
        const Profile profile = profile_of([&] { price_basket(codes, prices); });
        expect_grid_covers(profile, 0, static_cast<double>(n) * sizeof(int));
    });
}

}  // namespace

CORRECTNESS_CHECK("known items are priced on the GPU", 3) {
    for (const int n : sizes({1, 31, 33, 255, 256, 257}, {(1 << 20) + 3})) {
        expect_few_waits(expect_receipt(n, usual_prices), most_waits);
    }
    for (const int count : {1, 70'001}) expect_receipt(33, count);
    const Profile profile = expect_receipt(20'001, usual_prices);
    expect_many_blocks(profile);
    expect_earlier_lessons(profile, {.sector_slack = 0});  // the codes scatter the reads of prices
    try_largest_basket();
    try_many_lengths(task_limit("items"), [](int n) { expect_receipt(n, usual_prices); });
}

CORRECTNESS_CHECK("an unknown item is noted on its own receipt alone", 3) {
    for (const int n : {1, 33, 1025}) {
        for (const int code : {usual_prices, -1}) {
            expect_receipt(n, usual_prices, {code});
            expect_receipt(n, usual_prices);
        }
    }
    expect_receipt(300, usual_prices, {INT_MAX, INT_MIN, usual_prices + 500});
}
