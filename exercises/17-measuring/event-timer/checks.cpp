#include <unistd.h>
#include <warpwise/cuda.h>

#include <algorithm>
#include <cmath>

#include "event_timer.h"

using namespace warpwise;

namespace {

/// How long a job pauses, apart from its timed runs.
struct Pauses {
    int prepare_ms = 3;
    int warm_up_ms = 12;
};

constexpr Pauses no_pauses{.prepare_ms = 0, .warm_up_ms = 0};

/// A job that records an event of its own on either side of every call. Events are reached in
/// order, so an answer's pair must enclose the two round a run, and lie within the next two out.
/// Those bounds hold however busy the machine is; the pauses only set wrong answers apart.
class WatchedJob : public Job {
public:
    explicit WatchedJob(const std::vector<int>& run_ms, Pauses pauses = {})
        : prepare_ms_(pauses.prepare_ms), run_ms_(run_ms) {
        run_ms_.insert(run_ms_.begin(), pauses.warm_up_ms);
    }

    ~WatchedJob() override {
        for (const cudaEvent_t event : marks_) cudaEventDestroy(event);
    }

    void prepare() override {
        expect(prepares_ == runs_, "prepare() was called twice with no run() in between.");
        ++prepares_;
        pause(prepare_ms_);
    }

    void run() override {
        expect(prepares_ > runs_,
               text("Call ", runs_ + 1, " of run() had no prepare() before it. Every run needs ",
                    "fresh inputs, and so does the warm-up."));
        expect(runs_ < run_ms_.size(), wrong_count(text("at least ", runs_ + 1)));
        pause(run_ms_[runs_++]);
    }

    void expect_all_rounds() const {
        expect(runs_ == run_ms_.size(), wrong_count(text(runs_)));
        expect(prepares_ == runs_, "prepare() was called once more after the last run.");
    }

    /// Whether the host has waited for the last run, as it must to know its time.
    bool was_waited_for() const {
        allow_diagnostic("missing-sync");
        float ms = 0;
        const cudaError_t status = cudaEventElapsedTime(&ms, marks_.front(), marks_.back());
        cudaGetLastError();
        return status == cudaSuccess;
    }

    void mark() {
        cudaEventCreate(&marks_.emplace_back());
        cudaEventRecord(marks_.back());
    }

    /// For each timed round, the time between two marks. A round's marks are 0 and 1 round
    /// prepare(), and 2 and 3 round run(); 4 is whichever comes next.
    std::vector<double> times(size_t from, size_t to) const {
        std::vector<double> result;
        for (size_t round = 1; round < runs_; ++round) {
            float ms = 0;
            cudaEventElapsedTime(&ms, marks_[4 * round + from], marks_[4 * round + to]);
            result.push_back(ms);
        }
        return result;
    }

private:
    void pause(int ms) {
        constexpr int fraction_us = 300;  // so that a time kept in an int shows
        mark();
        if (ms > 0) usleep(1000 * ms + fraction_us);
        mark();
    }

    std::string wrong_count(const std::string& seen) const {
        return text("Calls of run(): ", seen, ". There should be ", run_ms_.size(),
                    ": one to warm up, and ", run_ms_.size() - 1, " to time.");
    }

    int prepare_ms_;
    std::vector<int> run_ms_;
    std::vector<cudaEvent_t> marks_;
    size_t prepares_ = 0;
    size_t runs_ = 0;
};

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

float time_job(WatchedJob& job, size_t runs) {
    given(text("runs = ", runs));
    const float result = median_milliseconds(job, static_cast<int>(runs));
    job.expect_all_rounds();
    return result;
}

void expect_median(const std::vector<int>& run_ms, Pauses pauses = {}) {
    WatchedJob job(run_ms, pauses);
    const double result = time_job(job, run_ms.size());
    finish_gpu_work();
    job.mark();
    finish_gpu_work();

    const auto fits = [&](double ms, size_t inner_from, size_t outer_from) {
        const double slack_ms = on_gpu() ? 0.02 : 0.0005;
        return ms >= median(job.times(inner_from, 3)) - slack_ms &&
               ms <= median(job.times(outer_from, 4)) + slack_ms;
    };
    std::string listed;
    for (const double ms : job.times(2, 3)) listed += text(listed.empty() ? "" : ", ", digits(ms));
    std::string advice =
        "Record one event just before job.run() and the other just after it, and leave the warm-up "
        "out.";
    if (fits(result * 1000, 2, 1) || fits(result / 1000, 2, 1)) {
        advice = "That is out by a factor of 1,000. cudaEventElapsedTime gives milliseconds.";
    } else if (result < 0) {
        advice = "cudaEventElapsedTime takes the earlier event first, and the later one second.";
    } else if (run_ms.size() > 1) {
        advice =
            "Time each job.run() alone, leave out the warm-up, sort all the times, equal ones too, "
            "and take the middle one.";
    } else if (result > 0 && result == std::floor(result)) {
        advice = "That is a whole number. Keep the time in a float, so that its fraction survives.";
    } else if (fits(result, 0, 0)) {
        advice = "That includes job.prepare(). Record the first event after it.";
    }
    const std::string seen = run_ms.size() == 1
                                 ? text("The run after the warm-up took ", listed, " ms")
                                 : text("The runs after the warm-up took ", listed,
                                        " ms, so the median is ", digits(median(job.times(2, 3))));
    expect(fits(result, 2, 1), text(seen, ", but you returned ", digits(result), ". ", advice));
}

void expect_events_used(size_t runs) {
    const Profile profile = profile_of([&] {
        WatchedJob job(std::vector<int>(runs, 0), no_pauses);
        time_job(job, runs);
    });
    if (on_gpu()) return;
    expect(profile.event_timings.size() >= runs,
           text("Calls of cudaEventElapsedTime: ", profile.event_timings.size(),
                ". Every timed run needs one, since this stopwatch is to use events, not the "
                "host's clock."));
    const uint64_t left = profile.events_created - profile.events_destroyed;
    expect(left == 0,
           text(left, left == 1 ? " event is" : " events are", " left when your function returns. ",
                "Each cudaEventCreate needs its cudaEventDestroy."));
}

}  // namespace

CORRECTNESS_CHECK("there is one round to warm up, and then one for each timed run", 2) {
    for (const size_t runs : {1LL, 3LL, 7LL, task_limit("runs")}) {
        WatchedJob job(std::vector<int>(runs, 0), no_pauses);
        time_job(job, runs);
        finish_gpu_work();
    }
}

CORRECTNESS_CHECK("the host waits for the GPU before it reads a time", 1) {
    WatchedJob job({1});
    time_job(job, 1);
    if (mistake_reported()) finish_gpu_work();
    expect(job.was_waited_for(),
           "Your function returned while the GPU might still be on the last run, so it cannot "
           "know how long that took. Record an event after job.run(), and wait for it with "
           "cudaEventSynchronize.");
}

CORRECTNESS_CHECK("the time is that of the run alone, in milliseconds", 2) {
    expect_median({random_int(1, 3)});
    expect_median({random_int(4, 6)});
}

CORRECTNESS_CHECK("the result is the median of the timed runs", 3) {
    // Between them, these put the median in every place, and keep it away from the mean.
    expect_median({3, 14, 1});
    expect_median({1, random_int(3, 4), 14});
    expect_median({14, 1, 3});
    expect_median({7, 1, 20, random_int(4, 5), 2});
    expect_median({1, 9, 2, 12, 0, 5, 10, 1, 8});
    // A warm-up that is kept among the times can hide at the top, but not at the bottom.
    expect_median({9, 1, 16}, {.warm_up_ms = 0});

    // A card's clock ticks, so short runs often take exactly the same time.
    emulate_device({.event_tick_us = 4000});
    expect_median({0, 13, 0, 0, 21, 0, 29, 0, 0});
}

CORRECTNESS_CHECK("the times come from events, which are all destroyed", 1) {
    for (const size_t runs : {3LL, 1LL, task_limit("runs")}) expect_events_used(runs);
}
