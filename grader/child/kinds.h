#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

/// The vocabulary that a program under test shares with the grader. Decisions are made on these, never on the words of
/// a message.
namespace warpwise {

// clang-format off
/// X(enumerator, the name that users see). docs/reference/diagnostics.md describes each.
#define WARPWISE_KINDS(X) \
    X(out_of_bounds, "out-of-bounds") X(use_after_free, "use-after-free") X(invalid_free, "invalid-free") \
    X(leak, "leak") X(uninitialized_read, "uninitialized-read") \
    X(host_access_to_device_memory, "host-access-to-device-memory") \
    X(device_access_to_host_memory, "device-access-to-host-memory") X(bad_copy, "bad-copy") \
    X(invalid_launch, "invalid-launch") X(invalid_call, "invalid-call") X(shared_race, "shared-race") \
    X(global_race, "global-race") X(stream_race, "stream-race") X(missing_sync, "missing-sync") \
    X(barrier_divergence, "barrier-divergence") X(shared_alias, "shared-alias") \
    X(misaligned_access, "misaligned-access") X(wrong_execution_space, "wrong-execution-space") \
    X(undefined_behavior, "undefined-behavior") X(bad_format, "bad-format") X(failed_assertion, "failed-assertion") \
    X(abort, "abort") X(endless_loop, "endless-loop") X(compile_error, "compile-error") X(missing, "missing") \
    X(unsupported, "unsupported") X(warning, "warning") X(lost_output, "lost-output") \
    X(emulated_time, "emulated-time") X(unlaunched_kernel, "unlaunched-kernel")

#define WARPWISE_RECORD_TYPES(X) \
    X(begin) X(end) X(given) X(failure) X(exception) X(measure) X(note) X(skip) X(fault) X(serial) X(timing) \
    X(comparison) X(signalled) X(diagnostic) X(warning) X(suspect) X(sanitizer) X(aborted) X(stuck) X(progress) \
    X(kernel) X(operation) X(transfers) X(trace) X(limit) X(seeded) X(defined_kernel) X(estimate) X(counts)
// clang-format on

/// What a diagnostic or a warning is about.
enum class Kind {
#define WARPWISE_ENUMERATOR(enumerator, name) enumerator,
    WARPWISE_KINDS(WARPWISE_ENUMERATOR)
#undef WARPWISE_ENUMERATOR
};

/// What a record (child/record.h) reports.
enum class RecordType {
#define WARPWISE_ENUMERATOR(enumerator) enumerator,
    WARPWISE_RECORD_TYPES(WARPWISE_ENUMERATOR)
#undef WARPWISE_ENUMERATOR
};

#define WARPWISE_NAME(enumerator, name) name,
inline constexpr std::string_view kind_names[] = {WARPWISE_KINDS(WARPWISE_NAME)};
#undef WARPWISE_NAME

#define WARPWISE_NAME(enumerator) #enumerator,
inline constexpr std::string_view record_type_names[] = {WARPWISE_RECORD_TYPES(WARPWISE_NAME)};
#undef WARPWISE_NAME

constexpr std::string_view name_of(Kind kind) { return kind_names[static_cast<int>(kind)]; }
constexpr std::string_view name_of(RecordType type) { return record_type_names[static_cast<int>(type)]; }

template <class Enum, size_t count>
constexpr std::optional<Enum> enumerator_named(const std::string_view (&names)[count], std::string_view name) {
    const std::string_view* found = std::find(names, names + count, name);
    return found == names + count ? std::nullopt : std::optional(static_cast<Enum>(found - names));
}

constexpr std::optional<Kind> kind_named(std::string_view name) { return enumerator_named<Kind>(kind_names, name); }

constexpr std::optional<RecordType> record_type_named(std::string_view name) {
    return enumerator_named<RecordType>(record_type_names, name);
}

}  // namespace warpwise
