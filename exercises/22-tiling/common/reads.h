#pragma once

#include <warpwise/cuda.h>
#include <warpwise/rules.h>

/// The floats that threads and copies read from global memory. A float4 counts as four.
inline double floats_read(const warpwise::Profile& profile) {
    return static_cast<double>(profile.total().global_load_bytes + profile.bytes_on_device) /
           sizeof(float);
}

/// For a message: where those floats are read.
inline std::string busiest_read(const warpwise::Profile& profile) {
    using namespace warpwise;
    const std::string copies =
        profile.bytes_on_device == 0
            ? ""
            : text(", and your copies read ", profile.bytes_on_device / sizeof(float), " floats");
    return text("The busiest read is at ",
                costliest_place(profile, &Counts::global_load_bytes).place, copies, ".");
}

/// The profile less its writes to global and shared memory, for judging the reads alone.
inline warpwise::Profile without_writes(warpwise::Profile profile) {
    const auto forget = [](warpwise::Counts& counts) {
        counts.global_store_sectors = counts.global_store_ideal_sectors = 0;
        counts.shared_store_wavefronts = 0;
    };
    for (warpwise::KernelProfile& kernel : profile.kernels) {
        forget(kernel.counts);
        for (warpwise::PlaceCounts& place : kernel.places) forget(place.counts);
    }
    return profile;
}
