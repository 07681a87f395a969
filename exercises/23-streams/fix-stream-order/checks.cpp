#include "fix_stream_order.h"
#include "streams.h"

using namespace warpwise;

namespace {

/// Too much for 16 bits or for a float, though several frames still fit in an int.
constexpr int brightest = 99'999'999;

/// The caller's side. Nothing here waits, until expect_total.
struct Telescope {
    Telescope(int n, int frame_count)
        : n(n),
          frames("frames", random_ints(size_t(n) * frame_count, -brightest, brightest)),
          start("start", random_ints(n, -brightest, brightest)),
          d_frame("d_frame", random_ints(n, -999, -1)),
          d_total("d_total", start.values()),
          expected(start.values()) {
        given(text("n = ", n, ", with ", frame_count, frame_count == 1 ? " frame" : " frames"));
    }

    void restart_total() {
        cudaMemcpyAsync(d_total.data(), start.data(), start.bytes(), cudaMemcpyHostToDevice,
                        darkroom);
        expected = start.values();
    }

    void expose(int frame) {
        const int* pixels = frames.data() + size_t(n) * frame;
        cudaMemcpyAsync(d_frame.data(), pixels, n * sizeof(int), cudaMemcpyHostToDevice, camera);
        latest.assign(pixels, pixels + n);
    }

    void add() {
        add_frame(n, d_frame.data(), d_total.data(), camera, darkroom);
        for (int i = 0; i < n; ++i) expected[i] += latest[i];
    }

    void expect_total() const {
        expect_all_close(d_total.download(), expected, {}, "d_total");
        expect_all_close(d_frame.download(), latest, {}, "d_frame");
    }

    int n;
    PinnedArray<int> frames;
    PinnedArray<int> start;
    DeviceArray<int> d_frame;
    DeviceArray<int> d_total;
    std::vector<int> expected;
    std::vector<int> latest;
    NonBlockingStream camera;
    NonBlockingStream darkroom;
};

/// Fails, with `consequence`, unless the next work in `stream` waits for add_frame's.
void expect_held_back(Telescope& telescope, cudaStream_t stream, const std::string& name,
                      const std::string& consequence) {
    telescope.expose(0);
    finish_gpu_work();
    const auto loose = not_awaited_by(stream, [&] { telescope.add(); });
    if (!loose.empty()) {
        fail("The caller's next work in `" + name + "` does not wait for " +
             describe(loose.back()) + ", so " + consequence);
    }
    telescope.expect_total();
}

void expect_frame_added(int n) {
    Telescope telescope(n, 1);
    telescope.expose(0);
    telescope.add();
    telescope.expect_total();
}

void try_large_frame(int n) {
    dry_run([&] {
        given(text("n = ", n));
        const DeviceArray<int> d_frame("d_frame", n);
        const DeviceArray<int> d_total("d_total", n);
        const NonBlockingStream camera;
        const NonBlockingStream darkroom;
        const Profile profile =
            profile_of([&] { add_frame(n, d_frame.data(), d_total.data(), camera, darkroom); });
        // The frame reads as zeros here, which an answer need not add.
        const bool writes = std::ranges::any_of(profile.kernels, &KernelProfile::most_block_reach);
        const double bytes = static_cast<double>(n) * sizeof(int);
        expect_grid_covers(profile, bytes, writes ? bytes : 0);
        expect_many_blocks(profile);

        const auto add = [&] { add_frame(n, d_frame.data(), d_total.data(), camera, darkroom); };
        expect_turn_taken(camera, "camera", add);
        expect_turn_taken(darkroom, "darkroom", add);
    });
}

}  // namespace

CORRECTNESS_CHECK("the addition waits for the frame to arrive", 1) {
    for (const int n : sizes({1, 31, 33, 255, 256, 257, 4097, 9001}, {300'007}))
        expect_frame_added(n);
    Telescope telescope(9001, 1);
    telescope.expose(0);
    const Profile profile = profile_of([&] { telescope.add(); });
    telescope.expect_total();
    expect_done_on_device(profile);
    expect_earlier_lessons(profile, {.sector_slack = 4.5});
    const int most = static_cast<int>(task_limit("n"));
    for (const int n : {most, just_past_whole_blocks(most)}) try_large_frame(n);
    try_many_lengths(most, expect_frame_added);
}

CORRECTNESS_CHECK("the addition keeps its place in the darkroom's work", 1) {
    Telescope telescope(random_int(300, 900), 1);
    expect_held_back(telescope, telescope.darkroom, "darkroom",
                     "it may use d_total before the frame has been added. Which stream is that "
                     "in?");
    telescope.restart_total();
    telescope.add();
    telescope.expect_total();
}

CORRECTNESS_CHECK("the next frame does not overwrite one that is in use", 1) {
    constexpr int frames = 5;
    Telescope telescope(random_int(300, 900), frames);
    expect_held_back(telescope, telescope.camera, "camera",
                     "the next frame may arrive in d_frame while this one is being read.");
    for (int frame = 0; frame < frames; ++frame) {
        telescope.expose(frame);
        telescope.add();
    }
    telescope.expect_total();
}

CORRECTNESS_CHECK("the host never waits, and no event is left behind", 2) {
    Telescope telescope(random_int(300, 900), 1);
    const auto running = left_running([&] {
        telescope.restart_total();
        telescope.expose(0);
        telescope.add();
    });
    telescope.expect_total();
    const auto copies = std::count_if(running.begin(), running.end(), [](const auto& operation) {
        return operation.kind == "copy-to-device";
    });
    expect(on_gpu() || copies >= 2,
           "add_frame makes the host wait for the caller's earlier work. Every call that ends in "
           "Synchronize does that. cudaStreamWaitEvent holds back a stream, and leaves the host "
           "free.");
    expect_few_waits(profile_of([&] { telescope.add(); }), 0);

    constexpr int long_night = 300;
    given(text("n = 1, with ", long_night, " frames in a row"));
    const auto add_many = [&] {
        for (int frame = 0; frame < long_night; ++frame)
            add_frame(1, telescope.d_frame.data(), telescope.d_total.data(), telescope.camera,
                      telescope.darkroom);
    };
    telescope.d_frame.upload(std::vector<int>(telescope.n, 1));
    expect_few_waits(profile_of(add_many), 0);
    telescope.latest.assign(telescope.n, 1);
    Telescope other(33, 1);
    other.expose(0);
    given("two telescopes in turn, each with its own streams");
    expect_no_handles_left([&] {
        telescope.add();
        other.add();
    });
}
