#pragma once

#include <cuda_runtime.h>

#include <functional>
#include <string>
#include <vector>

#include "warpwise/checks.h"
#include "warpwise/profile.h"

/// @file
/// Checking CUDA code. The same correctness checks run on the emulator and, at full size, on a GPU.

namespace warpwise {

/// Whether the check is running on a real GPU.
bool on_gpu();

/// Whether profile_of() counts anything. It does not on a GPU, or in a quick run (see try_quickly()).
bool has_counts();

/// Whether large inputs are affordable: on a GPU, unless under compute-sanitizer.
bool at_full_size();

/// The sizes to try: those for the emulator, and on a GPU the large ones as well.
template <class Size = int>
std::vector<Size> sizes(std::vector<Size> everywhere, const std::vector<Size>& gpu_only) {
    if (at_full_size()) everywhere.insert(everywhere.end(), gpu_only.begin(), gpu_only.end());
    return everywhere;
}

/// Waits for the whole device. Fails the check if the student's code left an error behind, or made a mistake that the
/// emulator reported. Call it after each call of theirs.
void finish_gpu_work();

/// Device memory that starts with no value. On a GPU it is poisoned, and has guard zones that are checked when it is
/// read back.
class DeviceBytes {
public:
    /// `name` is what messages call it.
    DeviceBytes(std::string name, size_t bytes, size_t element_bytes);
    ~DeviceBytes();
    DeviceBytes(const DeviceBytes&) = delete;
    DeviceBytes& operator=(const DeviceBytes&) = delete;

protected:
    void* address() const;
    void copy_in(const void* from);
    void copy_out(void* to) const;
    void check_guards() const;

private:
    std::string name_;
    size_t bytes_;
    size_t guard_bytes_;
    char* allocation_ = nullptr;
};

/// An array in device memory, for the student's code to work on.
template <class T>
class DeviceArray : public DeviceBytes {
public:
    /// An output: `count` elements with no values.
    DeviceArray(const std::string& name, size_t count)
        : DeviceBytes(name, count * sizeof(T), sizeof(T)), count_(count) {}

    /// An input: a copy of `values`.
    DeviceArray(const std::string& name, const std::vector<T>& values) : DeviceArray(name, values.size()) {
        upload(values);
    }

    /// The device pointer.
    T* data() const { return static_cast<T*>(address()); }

    /// The number of elements.
    size_t size() const { return count_; }

    /// Replaces the contents. `values` must have size() elements.
    void upload(const std::vector<T>& values) { copy_in(values.data()); }

    /// Waits for the device, as finish_gpu_work() does, and copies the contents back.
    std::vector<T> download() const {
        std::vector<T> values(count_);
        copy_out(values.data());
        return values;
    }

private:
    size_t count_;
};

/// Runs the student's code on the emulator and returns what it alone did.
Profile profile_of(const std::function<void()>& call);

/// Runs the student's code and returns what reached standard output before it returned. What a kernel prints gets
/// there only when the host waits for it.
std::string output_of(const std::function<void()>& call);

/// Fails unless kernels did the work: one touched device memory, and no data went to the host and back. On a GPU,
/// where nothing is counted, it passes.
void expect_done_on_device(const Profile& profile);

/// Fails unless kernels did the work, spread so that no thread made more than `most_accesses` accesses to memory.
void expect_parallel(const Profile& profile, uint64_t most_accesses);

/// Fails if global memory took more than `slack` times the sectors that it would if neighbouring threads used
/// neighbouring elements. The message names the worst line.
void expect_coalesced(const Profile& profile, double slack);

}  // namespace warpwise
