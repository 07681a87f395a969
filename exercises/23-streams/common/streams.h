#pragma once

#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>

/// An array in pinned host memory.
template <class T>
class PinnedArray {
public:
    PinnedArray(const std::string& name, size_t count) : count_(count) {
        void* memory = nullptr;
        if (cudaMallocHost(&memory, bytes()) != cudaSuccess) {
            warpwise::fail(
                warpwise::text("The check could not pin ", bytes(), " bytes of memory."));
        }
        data_ = static_cast<T*>(memory);
        warpwise::name_allocation(data_, name, sizeof(T));
    }

    PinnedArray(const std::string& name, const std::vector<T>& values)
        : PinnedArray(name, values.size()) {
        std::copy(values.begin(), values.end(), data_);
    }

    ~PinnedArray() { cudaFreeHost(data_); }
    PinnedArray(const PinnedArray&) = delete;
    PinnedArray& operator=(const PinnedArray&) = delete;

    T* data() const { return data_; }
    size_t bytes() const { return count_ * sizeof(T); }
    std::vector<T> values() const { return std::vector<T>(data_, data_ + count_); }

private:
    size_t count_;
    T* data_ = nullptr;
};

/// A stream that has no ties to the default stream.
class NonBlockingStream {
public:
    NonBlockingStream() { cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking); }
    ~NonBlockingStream() { cudaStreamDestroy(stream_); }
    NonBlockingStream(const NonBlockingStream&) = delete;
    NonBlockingStream& operator=(const NonBlockingStream&) = delete;

    operator cudaStream_t() const { return stream_; }

private:
    cudaStream_t stream_ = nullptr;
};

/// Makes the call, and returns those of its operations that the next one in `stream` would not wait
/// for. On a GPU, where nothing is counted, there are none.
inline std::vector<warpwise::OperationProfile> not_awaited_by(cudaStream_t stream,
                                                              const std::function<void()>& call) {
    const warpwise::DeviceArray<int> probe("the check's probe", 1);
    warpwise::take_profile();
    call();
    cudaMemsetAsync(probe.data(), 0, sizeof(int), stream);
    warpwise::finish_gpu_work();
    const std::vector<warpwise::OperationProfile> all = warpwise::take_profile().operations;
    std::vector<warpwise::OperationProfile> found;
    if (all.empty()) return found;
    for (const size_t index : all.back().overlaps) found.push_back(all[index]);
    return found;
}

/// Makes the call, and returns those of its operations that the host has not waited for.
inline std::vector<warpwise::OperationProfile> left_running(const std::function<void()>& call) {
    return not_awaited_by(NonBlockingStream(), call);
}

/// As in "the launch at line 14".
inline std::string describe(const warpwise::OperationProfile& operation) {
    return (operation.kind == "kernel" ? "the launch at " : "the " + operation.name + " at ") +
           operation.place;
}

/// Makes the call, and fails unless all of its work comes after what `stream` holds already, and before what is put
/// there next. It needs no values, so it suits a dry run.
inline void expect_turn_taken(cudaStream_t stream, const std::string& name,
                              const std::function<void()>& call) {
    using namespace warpwise;
    const DeviceArray<int> probe("the check's probe", 1);
    const Profile profile = profile_of([&] {
        cudaMemsetAsync(probe.data(), 0, sizeof(int), stream);
        call();
        cudaMemsetAsync(probe.data(), 0, sizeof(int), stream);
    });
    for (const OperationProfile& operation : profile.operations) {
        if (operation.overlaps.empty()) continue;
        expect(operation.overlaps.front() != 0, "Nothing makes " + describe(operation) +
                                                    " wait for the earlier work in `" + name +
                                                    "`.");
        expect(&operation != &profile.operations.back(),
               "Later work in `" + name + "` does not wait for " +
                   describe(profile.operations[operation.overlaps.back()]) + ".");
    }
}

/// Makes the call, and fails unless it waits for all of its work.
inline void expect_finished_on_return(const std::string& function,
                                      const std::function<void()>& call) {
    const auto running = left_running(call);
    if (running.empty()) return;
    warpwise::fail(function + " returns while " + describe(running.back()) +
                   " may still be running. Wait for every stream first: destroying one does not "
                   "wait for its work.");
}

/// Fails if each call leaves streams or events behind. The first may make some to keep.
inline void expect_no_handles_left(const std::function<void()>& call) {
    warpwise::profile_of(call);
    const warpwise::Profile again = warpwise::profile_of(call);
    warpwise::expect(again.streams_destroyed >= again.streams_created,
                     warpwise::text("Streams created in one call: ", again.streams_created,
                                    "; destroyed: ", again.streams_destroyed,
                                    ". Give each back with cudaStreamDestroy."));
    warpwise::expect(again.events_destroyed >= again.events_created,
                     warpwise::text("Events created in one call: ", again.events_created,
                                    "; destroyed: ", again.events_destroyed,
                                    ". Give each back with cudaEventDestroy."));
}

/// Whether operation `later` cannot start until `earlier` is over. A full list of overlaps has lost
/// its oldest entries, and there only the order within a stream is known.
inline bool must_follow(const warpwise::Profile& profile, size_t later, size_t earlier) {
    constexpr size_t longest_list = 64;
    const std::vector<size_t>& overlaps = profile.operations[later].overlaps;
    if (overlaps.size() >= longest_list && earlier < overlaps.front()) {
        return profile.operations[later].stream == profile.operations[earlier].stream;
    }
    return !std::binary_search(overlaps.begin(), overlaps.end(), earlier);
}

/// For each operation, its share of all the kernels' accesses to memory: 0 unless it is a launch.
inline std::vector<double> kernel_shares(const warpwise::Profile& profile) {
    const auto accesses = [](const warpwise::Counts& counts) {
        return static_cast<double>(counts.global_load_bytes + counts.global_store_bytes);
    };
    const double total = accesses(profile.total());
    std::vector<double> shares;
    auto kernel = profile.kernels.begin();
    for (const warpwise::OperationProfile& operation : profile.operations) {
        shares.push_back(operation.kind == "kernel" ? accesses((kernel++)->counts) / total : 0);
    }
    return shares;
}
