#include "pinned_copy.h"

#include "streams.h"

using namespace warpwise;

namespace {

cudaMemoryType type_of(const void* pointer) {
    cudaPointerAttributes attributes{};
    cudaPointerGetAttributes(&attributes, pointer);
    return attributes.type;
}

/// A TwinArray with different random values on its two sides.
struct Subject {
    explicit Subject(size_t size) : size(size), twin(size) {
        finish_gpu_work();
        expect(twin.host() != nullptr, "host() is a null pointer. Allocate in the constructor.");
        expect(twin.device() != nullptr,
               "device() is a null pointer. Allocate in the constructor.");
        expect(type_of(twin.host()) != cudaMemoryTypeDevice,
               "host() points to device memory, which the host cannot use.");
        expect(type_of(twin.device()) == cudaMemoryTypeDevice,
               "device() does not point to device memory. Give it an array of its own, from "
               "cudaMalloc.");
        // Through CUDA, so that the emulator reports an array that is too short.
        cudaMemcpy(twin.host(), on_host.data(), bytes(), cudaMemcpyHostToHost);
        cudaMemcpy(twin.device(), on_device.data(), bytes(), cudaMemcpyHostToDevice);
        finish_gpu_work();
    }

    size_t bytes() const { return size * sizeof(float); }

    void expect_contents() const {
        std::vector<float> device(size);
        cudaMemcpy(device.data(), twin.device(), bytes(), cudaMemcpyDeviceToHost);
        finish_gpu_work();
        expect_all_close(device, on_device, {}, "device()");
        expect_all_close(std::vector<float>(twin.host(), twin.host() + size), on_host, {},
                         "host()");
    }

    size_t size;
    TwinArray twin;
    std::vector<float> on_host = random_floats(size, 1, 9);
    std::vector<float> on_device = random_floats(size, -9, -1);
    NonBlockingStream stream;
};

struct Direction {
    const char* name;
    void (TwinArray::*copy)(size_t, size_t, cudaStream_t);
    std::vector<float> Subject::*from;
    std::vector<float> Subject::*to;
};

const Direction up{"upload", &TwinArray::upload, &Subject::on_host, &Subject::on_device};
const Direction down{"download", &TwinArray::download, &Subject::on_device, &Subject::on_host};

void expect_copy(const Direction& way, size_t size, size_t first, size_t count) {
    given(text("size = ", size, ", ", way.name, "(", first, ", ", count, ", stream)"));
    {
        Subject subject(size);
        const auto loose = not_awaited_by(
            subject.stream, [&] { (subject.twin.*way.copy)(first, count, subject.stream); });
        if (!loose.empty()) {
            fail("Later work in `stream` does not wait for " + describe(loose.back()) +
                 ". Pass the stream as the copy's last argument.");
        }
        std::copy_n((subject.*way.from).begin() + first, count, (subject.*way.to).begin() + first);
        subject.expect_contents();
    }
    finish_gpu_work();  // a mistake in the destructor belongs to this case
}

/// The bytes of the largest array are too many for an int, and for an unsigned too.
void try_largest(const Direction& way) {
    const size_t size = task_limit("size");
    constexpr size_t whole_chunks = 1 << 30;
    for (const size_t count : {size, whole_chunks, size_t{1}}) {
        dry_run([&] {
            const size_t first = size - count;
            given(text("size = ", size, ", ", way.name, "(", first, ", ", count, ", stream)"));
            TwinArray twin(size);
            const NonBlockingStream stream;
            const Profile profile = profile_of([&] { (twin.*way.copy)(first, count, stream); });
            finish_gpu_work();
            const uint64_t copied = profile.bytes_to_device + profile.bytes_to_host;
            expect(copied >= count * sizeof(float) || !profile.kernels.empty(),
                   text(way.name, " copies ", copied, " of the range's ", count * sizeof(float),
                        " bytes. Keep every size in a std::size_t, and if you copy in pieces, look "
                        "at the last."));
            expect_turn_taken(stream, "stream", [&] { (twin.*way.copy)(first, count, stream); });
        });
    }
}

/// The last element lies more bytes into the array than an unsigned can count.
void try_last_element(const Direction& way) {
    dry_run([&] {
        const size_t last = task_limit("size") - 1;
        given(text("size = ", last + 1, ", ", way.name, "(", last, ", 1, stream)"));
        TwinArray twin(last + 1);
        const NonBlockingStream stream;
        float on_device = -1;
        twin.host()[last] = 1;
        cudaMemcpy(twin.device() + last, &on_device, sizeof(float), cudaMemcpyHostToDevice);
        finish_gpu_work();
        (twin.*way.copy)(last, 1, stream);
        finish_gpu_work();
        cudaMemcpy(&on_device, twin.device() + last, sizeof(float), cudaMemcpyDeviceToHost);
        expect(on_device == twin.host()[last],
               text(way.name, " does not copy that element, which is ", last * sizeof(float),
                    " bytes into the array. Keep every offset in a std::size_t."));
    });
}

void expect_copies(const Direction& way) {
    for (const int size : sizes({1, 33, 257, 5000}, {300'007})) expect_copy(way, size, 0, size);
    expect_copy(way, 4, 1, 2);
    expect_copy(way, 300, 299, 1);
    expect_copy(way, 2000, random_int(1, 999), random_int(2, 999));
    try_quickly(many_lengths(1 << 22),
                [&](size_t count) { expect_copy(way, count + 8, 3, count); });
    try_quickly(std::vector{5'000'011},
                [&](size_t count) { expect_copy(way, count + 108, 100, count); });
    try_last_element(way);
    try_largest(way);
}

/// Nothing waits between the constructor and the first upload, so whatever the constructor has left
/// running races with it. The second round trip sends new values over the same range.
void expect_ready_at_once(size_t size) {
    const NonBlockingStream stream;
    given(text("size = ", size, ", an upload straight after the constructor"));
    TwinArray twin(size);
    expect(twin.host() != nullptr, "host() is a null pointer. Allocate in the constructor.");
    for (int trip = 0; trip < 2; ++trip) {
        if (trip > 0) given(text("size = ", size, ", the same range again, with new values"));
        const std::vector<float> values = random_floats(size, 1, 9);
        std::copy(values.begin(), values.end(), twin.host());
        twin.upload(0, size, stream);
        finish_gpu_work();
        std::fill_n(twin.host(), size, 0.0f);
        twin.download(0, size, stream);
        finish_gpu_work();
        expect_all_close(std::vector<float>(twin.host(), twin.host() + size), values, {},
                         "host(), after an upload and a download");
    }
}

/// Makes a dry run with the smallest array and with the largest.
void try_extreme_sizes(const std::function<void(TwinArray&, size_t)>& judge) {
    for (const size_t size : {size_t{1}, static_cast<size_t>(task_limit("size"))}) {
        dry_run([&] {
            given(text("size = ", size));
            TwinArray twin(size);
            finish_gpu_work();
            judge(twin, size);
        });
    }
}

}  // namespace

CORRECTNESS_CHECK("upload copies the range to the device", 1) {
    expect_copies(up);
}

CORRECTNESS_CHECK("download copies the range to the host", 1) {
    expect_copies(down);
}

CORRECTNESS_CHECK("the copies take their turn in the stream", 1) {
    const int size = random_int(300, 900);
    given(text("size = ", size, ": on the device, clear, upload, clear half, download"));
    Subject subject(size);
    cudaMemsetAsync(subject.twin.device(), 0, subject.bytes(), subject.stream);
    subject.twin.upload(0, size, subject.stream);
    cudaMemsetAsync(subject.twin.device(), 0, size / 2 * sizeof(float), subject.stream);
    subject.twin.download(0, size, subject.stream);
    finish_gpu_work();
    std::fill_n(subject.on_host.begin(), size / 2, 0.0f);
    subject.on_device = subject.on_host;
    subject.expect_contents();
    for (const int fresh : sizes({1, size, 70'001}, {3'000'017})) expect_ready_at_once(fresh);
}

TECHNIQUE_CHECK("the host's array is pinned for as long as it lives", 2) {
    const int size = random_int(3000, 9000);
    given(text("size = ", size));
    const float* host = nullptr;
    {
        Subject subject(size);
        host = subject.twin.host();
        take_profile();
        subject.twin.upload(0, size, subject.stream);
        subject.twin.download(0, size, subject.stream);
        finish_gpu_work();
        const Profile profile = take_profile();
        expect_no_mapped_memory(profile);
        const uint64_t pageable = profile.pageable_bytes;
        expect_at_most(static_cast<double>(pageable), 0,
                       text("An upload and a download move ", pageable,
                            " bytes of pageable memory, which CUDA has to copy a second time. With "
                            "an array from cudaMallocHost, that would be 0."));
        expect(type_of(host) == cudaMemoryTypeHost,
               "Between copies, host() is not pinned. Pinning for each copy, or going through a "
               "second buffer, costs what pinning saves. Pin host() itself, in the constructor.");
    }
    expect(type_of(host) != cudaMemoryTypeHost,
           "The host's array is still pinned after the destructor. Undo cudaMallocHost with "
           "cudaFreeHost, and cudaHostRegister with cudaHostUnregister.");
    try_extreme_sizes([](TwinArray& twin, size_t) {
        expect(type_of(twin.host()) == cudaMemoryTypeHost,
               "host() is not pinned at this size. Pin it, however small or large it is.");
    });
}

TECHNIQUE_CHECK("the host does not wait for the copies", 1) {
    const int size = random_int(3000, 9000);
    given(text("size = ", size));
    Subject subject(size);
    for (const Direction& way : {up, down}) {
        const auto running = left_running([&] {
            cudaMemsetAsync(subject.twin.device(), 0, subject.bytes(), subject.stream);
            (subject.twin.*way.copy)(0, size, subject.stream);
        });
        expect(running.size() >= 2 && running.front().kind == "fill",
               text(way.name,
                    " makes the host wait. So do cudaMemcpy, any call that ends in "
                    "Synchronize, and even cudaMemcpyAsync if the memory is pageable."));
        finish_gpu_work();
        expect_few_waits(profile_of([&] { (subject.twin.*way.copy)(1, 1, subject.stream); }), 0);
        finish_gpu_work();
    }
    try_extreme_sizes([](TwinArray& twin, size_t count) {
        const NonBlockingStream stream;
        for (const Direction& way : {up, down})
            expect_few_waits(profile_of([&] { (twin.*way.copy)(0, count, stream); }), 0);
    });
}
