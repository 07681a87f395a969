#pragma once

/// What an estimate knows of a GPU. `warpwise calibrate` measures it (harness/calibration/), a card's file keeps
/// it, and a program is handed the numbers, in this order, through its environment.
namespace warpwise {

// clang-format off
/// Kinds of arithmetic. For each, a card has KIND_cycles, for which a warp's instruction keeps one of an SM's four
/// schedulers or its unit busy, and KIND_latency, the cycles until its result can be used.
#define WARPWISE_CARD_ARITHMETIC(X) \
    X(single) X(half) X(logic) X(integer_product) X(integer_division) X(long_division) X(single_division) \
    X(single_root) X(special) X(double_precision) X(double_division) X(conversion) X(shuffle)

/// docs/reference/estimates.md says what the names' endings mean.
#define WARPWISE_CARD_FIGURES(X) \
    X(architecture) X(multiprocessors) X(threads_per_multiprocessor) X(blocks_per_multiprocessor) \
    X(shared_bytes_per_multiprocessor) X(l2_bytes) X(memory_bytes) X(memory_bus_bits) X(memory_clock_khz) \
    X(copy_engines) X(clock_ghz) \
    X(tensor_operations_per_cycle) X(tensor_latency) X(branch_latency) X(barrier_latency) X(shared_latency) \
    X(l1_latency) X(l2_latency) X(memory_latency) X(wide_memory_latency) X(fence_latency) X(block_latency) X(blocks_per_ns) \
    X(l1_request_cycles) X(l1_line_cycles) X(constant_address_cycles) \
    X(multiprocessor_bytes_per_cycle) X(l2_bytes_per_ns) X(l2_lines_per_ns) X(stored_lines_per_ns) \
    X(memory_bytes_per_ns) X(memory_lines_per_ns) X(patched_lines_per_ns) \
    X(same_address_atomic_ns) X(same_address_integer_atomic_ns) \
    X(same_line_atomic_ns) X(small_table_atomic_ns) X(scattered_atomic_ns) \
    X(shared_atomic_cycles) X(shared_atomic_retry_cycles) X(shared_float_atomic_cycles) \
    X(shared_float_atomic_retry_cycles) \
    X(launch_us) X(empty_kernel_us) X(round_trip_us) X(small_copy_us) X(device_copy_bytes_per_ns) \
    X(fill_bytes_per_ns) X(upload_bytes_per_ns) X(download_bytes_per_ns) X(two_way_bytes_per_ns) \
    X(pageable_upload_bytes_per_ns) X(pageable_download_bytes_per_ns) \
    X(small_allocation_us) X(allocation_us) X(allocation_bytes_per_ns) X(pinning_us) X(pinning_bytes_per_ns) \
    X(registering_bytes_per_ns)
// clang-format on

struct Card {
    struct Arithmetic {
        double cycles = 0, latency = 0;
    };

#define WARPWISE_FIGURE(name) double name = 0;
    WARPWISE_CARD_FIGURES(WARPWISE_FIGURE)
#undef WARPWISE_FIGURE
#define WARPWISE_FIGURE(name) Arithmetic name;
    WARPWISE_CARD_ARITHMETIC(WARPWISE_FIGURE)
#undef WARPWISE_FIGURE

    /// Calls `visit(name, figure)` for each, in order.
    template <class Visit>
    void for_each_figure(const Visit& visit) {
#define WARPWISE_FIGURE(name) visit(#name, name);
        WARPWISE_CARD_FIGURES(WARPWISE_FIGURE)
#undef WARPWISE_FIGURE
#define WARPWISE_FIGURE(name)              \
    visit(#name "_cycles", (name).cycles); \
    visit(#name "_latency", (name).latency);
        WARPWISE_CARD_ARITHMETIC(WARPWISE_FIGURE)
#undef WARPWISE_FIGURE
    }
};

constexpr const char* card_variable = "WARPWISE_CARD";

}  // namespace warpwise
