#include <map>

#include "copy_overlap.h"
#include "streams.h"

using namespace warpwise;

namespace {

std::vector<Key> random_keys(int n) {
    std::vector<Key> keys(n);
    for (Key& key : keys) key = static_cast<Key>(random_bits());
    return keys;
}

struct Problem {
    Problem(int n, int rounds) : n(n), rounds(rounds) {
        given(text("n = ", n, ", rounds = ", rounds));
    }

    void solve() const { scramble_all(n, rounds, in.data(), out.data(), scratch.data()); }

    void expect_results() const {
        scratch.download();  // waits, and looks for overruns
        std::vector<Key> expected = keys;
        for (Key& key : expected) key = scrambled(key, rounds);
        expect_all_close(out.values(), expected, {}, "out");
        expect_all_close(in.values(), keys, {}, "in");
    }

    int n;
    int rounds;
    std::vector<Key> keys = random_keys(n);
    PinnedArray<Key> in{"in", keys};
    PinnedArray<Key> out{"out", std::vector<Key>(n, 0)};
    DeviceArray<Key> scratch{"d_scratch", keys.size()};
};

/// Makes a dry run with n keys, and has `judge` look at what it counted.
void try_length(int n, const std::function<void(const Profile&)>& judge) {
    dry_run([&] {
        given(text("n = ", n, ", rounds = 1"));
        const PinnedArray<Key> in("in", n);
        const PinnedArray<Key> out("out", n);
        const DeviceArray<Key> scratch("d_scratch", n);
        const auto scramble = [&] { scramble_all(n, 1, in.data(), out.data(), scratch.data()); };
        judge(profile_of(scramble));
        expect_finished_on_return("scramble_all", scramble);
    });
}

void expect_copied_both_ways(const Profile& profile, size_t bytes) {
    expect(profile.bytes_to_device >= bytes && profile.bytes_to_host >= bytes,
           text("Of the keys' ", bytes, " bytes, ", profile.bytes_to_device,
                " are copied to the device and ", profile.bytes_to_host,
                " back. Copy them all both ways, and let the kernel work in d_scratch."));
}

void expect_enough_chunks(const Profile& profile) {
    constexpr size_t fewest_chunks = 4;
    expect(profile.kernels.size() >= fewest_chunks,
           text("The keys are scrambled in ", profile.kernels.size(), " chunks, by the launch at ",
                profile.kernels.front().place, ". Cut them into at least ", fewest_chunks,
                ": the stages stand idle while the first chunk goes in, and the last comes out."));
}

/// An operation, as the modelled card sees it.
struct Job {
    double duration = 0;
    double* engine_free_at = nullptr;
    double ready_at = 0;
    size_t awaited = 0;  ///< how many of the operations that it must follow have not started
    bool has_started = false;

    double start() const { return std::max(ready_at, *engine_free_at); }
};

/// The job that can start soonest, and of those the first that was asked for.
size_t next_job(const std::vector<Job>& jobs) {
    size_t next = jobs.size();
    for (size_t i = 0; i < jobs.size(); ++i) {
        if (jobs[i].has_started || jobs[i].awaited > 0) continue;
        if (next == jobs.size() || jobs[i].start() < jobs[next].start()) next = i;
    }
    return next;
}

/// The time taken by a card with one engine for each kind of operation, which takes whatever is
/// ready. Copying `bytes` takes 1, and so do all the kernels together.
double modelled_time(const Profile& profile, size_t bytes) {
    const std::vector<double> shares = kernel_shares(profile);
    std::map<std::string, double> engine_free_at;
    std::vector<Job> jobs;
    for (size_t later = 0; later < shares.size(); ++later) {
        const OperationProfile& operation = profile.operations[later];
        const double copied = static_cast<double>(operation.bytes) / static_cast<double>(bytes);
        const bool is_copy = operation.kind.starts_with("copy-to-");
        jobs.push_back({is_copy ? copied : shares[later], &engine_free_at[operation.kind]});
        for (size_t earlier = 0; earlier < later; ++earlier) {
            if (must_follow(profile, later, earlier)) ++jobs[later].awaited;
        }
    }

    double last_end = 0;
    for (size_t next = next_job(jobs); next < jobs.size(); next = next_job(jobs)) {
        Job& job = jobs[next];
        const double end = job.start() + job.duration;
        job.has_started = true;
        *job.engine_free_at = end;
        last_end = std::max(last_end, end);
        for (size_t later = next + 1; later < jobs.size(); ++later) {
            if (!must_follow(profile, later, next)) continue;
            --jobs[later].awaited;
            jobs[later].ready_at = std::max(jobs[later].ready_at, end);
        }
    }
    return last_end;
}

std::string likely_cause(const Profile& profile, size_t bytes) {
    const std::vector<OperationProfile>& operations = profile.operations;
    const std::vector<double> shares = kernel_shares(profile);
    for (size_t i = 0; i < operations.size(); ++i) {
        const bool is_copy = operations[i].kind.starts_with("copy-to-");
        if (shares[i] > 0.4 || (is_copy && operations[i].bytes > bytes * 2 / 5)) {
            return "In one go, " + describe(operations[i]) +
                   " handles too many of the keys. Cut all three stages into four chunks or more, "
                   "with a size worked out from n.";
        }
    }
    for (const OperationProfile& operation : operations) {
        if (operation.name == "cudaMemcpy") {
            return "The host waits for " + describe(operation) + ". Use cudaMemcpyAsync.";
        }
        if (operation.stream == 0) {
            return "No stream is named in " + describe(operation) +
                   ", so it goes into the default stream, and the others wait for it.";
        }
    }
    if (std::all_of(operations.begin(), operations.end(), [&](const OperationProfile& operation) {
            return operation.stream == operations.front().stream;
        })) {
        return "All the work is in one stream, which does one thing at a time. Put neighbouring "
               "chunks in different streams.";
    }
    return "Something keeps the chunks apart. Does the host wait inside the loop? Is a chunk's "
           "kernel queued behind the copies of later chunks? `./warpwise run copy-overlap "
           "--timeline` shows the order.";
}

}  // namespace

CORRECTNESS_CHECK("every key is scrambled, whatever n is", 0) {
    for (const int n : sizes({1, 2, 3, 5, 31, 33, 255, 257, 4096, 20'011}, {(1 << 19) + 3})) {
        const Problem problem(n, n == 5 ? random_int(300, 900) : random_int(1, 5));
        problem.solve();
        problem.expect_results();
    }
    try_many_lengths(task_limit("n"), [](int n) {
        const Problem problem(n, 1);
        problem.solve();
        problem.expect_results();
    });
    // A float would round the second and the third down.
    const int most = static_cast<int>(task_limit("n"));
    for (const int n : {most, most - 63, just_past_whole_blocks(most)}) {
        try_length(n, [&](const Profile& profile) {
            if (profile.bytes_to_host == 0) return;  // left to the technique check
            const size_t bytes = n * sizeof(Key);
            expect_copied_both_ways(profile, bytes);
            expect_grid_covers(profile, static_cast<double>(bytes), static_cast<double>(bytes));
        });
    }
}

CORRECTNESS_CHECK("the results are there when the function returns", 0) {
    for (const int n : {1, 4096, 2 * random_int(2500, 3000) + 1}) {
        const Problem problem(n, 2);
        expect_finished_on_return("scramble_all", [&] { problem.solve(); });
        problem.expect_results();
    }
}

CORRECTNESS_CHECK("no stream or event is left behind", 0) {
    for (const int n : {1, random_int(5000, 6000)}) {
        const Problem problem(n, 1);
        expect_no_handles_left([&] { problem.solve(); });
    }
}

TECHNIQUE_CHECK("copies in, kernels and copies out can overlap", 4) {
    const Problem problem(random_int(40'000, 41'000), 2);
    const size_t bytes = problem.in.bytes();
    const Profile profile = profile_of([&] { problem.solve(); });
    problem.expect_results();
    expect(profile.total().global_store_bytes >= bytes,
           text("Kernels write ", profile.total().global_store_bytes, " of the results' ", bytes,
                " bytes. This work belongs on the GPU."));
    expect_copied_both_ways(profile, bytes);
    expect_no_mapped_memory(profile);
    expect(profile.pageable_bytes < bytes / 8,
           text(profile.pageable_bytes,
                " bytes are copied to or from pageable memory, which holds "
                "up the host. Copy straight from `in`, and to `out`."));
    expect_earlier_lessons(profile, {.sector_slack = 4.5});

    constexpr double needed = 1.6;
    const double gain = 3 / modelled_time(profile, bytes);
    expect_at_least(
        gain, needed,
        text("With three equal stages, this order would run at ", digits(gain),
             " x the speed of the stages in turn; it needs ", needed,
             " x. Four chunks in four streams would reach 2 x.\n", likely_cause(profile, bytes)));
    expect_enough_chunks(profile);
    try_length(static_cast<int>(task_limit("n")), expect_many_blocks);
}
