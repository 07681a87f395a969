#include <warpwise/cuda.h>
#include <warpwise/sizes.h>

#include "oracle.h"
#include "sectors.h"
#include "struct_of_arrays.h"

using namespace warpwise;

namespace {

/// A packed store, and what it should hold. The array that it was packed from has been freed.
class Store {
public:
    explicit Store(int n) : n_(n) {
        given(text("n = ", n));
        const DeviceArray<float> particles("particles", expected_);
        packing = profile_of([&] { pack(n_, as_particles(particles.data()), store_.data()); });
    }

    Profile step() {
        const float dt = random_dt();
        given(text("n = ", n_, ", dt = ", dt));
        expected_ = after_falling(expected_, dt);
        return profile_of([&] { fall(n_, dt, store_.data()); });
    }

    Profile expect_contents() const {
        const DeviceArray<float> particles("particles", expected_.size());
        Profile profile =
            profile_of([&] { unpack(n_, store_.data(), as_particles(particles.data())); });
        expect_particles(particles.download(), expected_);
        return profile;
    }

    Profile packing;

private:
    int n_;
    std::vector<float> expected_ = random_floats(members * n_, -10, 10);
    DeviceArray<float> store_{"store", store_size(n_)};
};

/// Copies within the device are as good as a kernel for packing and unpacking.
void expect_shared_conversion(const Profile& profile, const std::string& name, int n) {
    given(text("n = ", n, ", in ", name));
    expect(profile.bytes_to_host == 0, text(name, " copies ", profile.bytes_to_host,
                                            " bytes to the host. Rearrange them on the GPU."));
    if (!profile.kernels.empty()) expect_spread(profile, n / 2);
}

void expect_largest_store(int n) {
    dry_run([&] {
        const DeviceArray<float> values("particles", members * n);
        const DeviceArray<float> store("store", store_size(n));
        Particle* particles = as_particles(values.data());
        const auto expect_moves = [&](const char* name, size_t bytes_each, const auto& call) {
            given(text("n = ", n, ", in ", name));
            const double bytes = static_cast<double>(n * bytes_each);
            expect_grid_covers(profile_of(call), bytes, bytes);
        };
        expect_moves("pack", sizeof(Particle), [&] { pack(n, particles, store.data()); });
        expect_moves("fall", bytes_for_each_fall / 2, [&] { fall(n, 0.5f, store.data()); });
        expect_moves("unpack", sizeof(Particle), [&] { unpack(n, store.data(), particles); });
    });
}

}  // namespace

CORRECTNESS_CHECK("what is packed can be unpacked", 0) {
    for (const int n : {1, 2, 31, 33, 255, 257, 1025}) Store(n).expect_contents();
}

CORRECTNESS_CHECK("the particles fall", 0) {
    for (const int n : sizes({1, 2, 31, 33, 256, 257, 1025, 33'001}, {(1 << 18) + 3})) {
        Store store(n);
        store.step();
        store.expect_contents();
    }
    const int most = static_cast<int>(task_limit("n"));
    for (const int n : {most, most - 1, just_past_whole_blocks(most)}) expect_largest_store(n);
    try_many_lengths(300'000, [](int n) {
        Store store(n);
        store.step();
        store.expect_contents();
    });
}

CORRECTNESS_CHECK("two stores can be stepped and unpacked in turn", 0) {
    Store first(300);
    Store second(77);
    Store like_the_first(300);
    for (int round = 0; round < 3; ++round) {
        for (Store* store : {&first, &second, &like_the_first}) {
            store->step();
            store->expect_contents();
        }
    }
}

TECHNIQUE_CHECK("the work is shared among many threads", 0) {
    constexpr int n = 5000;
    Store store(n);
    expect_shared_conversion(store.packing, "pack", n);
    const Profile falling = store.step();
    given(text("n = ", n, ", in fall"));
    expect_spread(falling, n / 8);
    expect_shared_conversion(store.expect_contents(), "unpack", n);
}

TECHNIQUE_CHECK("fall touches few sectors beyond those of y and vy", 5) {
    constexpr int n = 8192;
    const Profile profile = Store(n).step();
    const std::string advice = "Store the heights side by side, and the upward speeds too.";
    expect_within(profile, {.needed_bytes = n * bytes_for_each_fall,
                            .slack = 3,
                            .if_scattered = advice,
                            .if_too_many = "fall should touch nothing but y and vy. " + advice});
    expect(profile.bytes_on_device == 0,
           text("fall copies ", profile.bytes_on_device,
                " bytes within the device. Leave the rearranging to pack and unpack."));
    expect(profile.total().global_store_bytes >= n * bytes_for_each_fall / 2,
           "fall does not write every particle's y and vy. It must take the step itself.");
}
