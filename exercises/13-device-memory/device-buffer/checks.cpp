#include <warpwise/cuda.h>
#include <warpwise/rules.h>
#include <warpwise/sizes.h>

#include <algorithm>
#include <utility>

#include "float_buffer.h"

using namespace warpwise;

// NOLINTBEGIN(bugprone-use-after-move): what a move leaves behind is part of the task.
namespace {

using Values = std::vector<float>;

std::vector<size_t> buffer_sizes() {
    return sizes<size_t>({5, 1, 33, 1025}, {100'003});
}

bool is_on_device(const float* address) {
    cudaPointerAttributes attributes{};
    return cudaPointerGetAttributes(&attributes, address) == cudaSuccess &&
           (attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged);
}

/// Reports a missing or short array here, since using it would blame the checks' own copies.
void expect_array(const FloatBuffer& buffer, size_t size, const std::string& name) {
    finish_gpu_work();
    expect_equal(buffer.size(), size, "the size of " + name);
    expect(buffer.data() != nullptr,
           text("The size of ", name, " is ", size, ", but its data_ is nullptr."));
    expect(is_on_device(buffer.data()),
           text("The data_ of ", name, " does not point to device memory. Either it did not come ",
                "from cudaMalloc, or it is too short for one float, or it has been freed."));
    expect(is_on_device(buffer.data() + size - 1),
           text("The array of ", name, " is too short for ", size, " floats, which take ",
                size * sizeof(float), " bytes. cudaMalloc counts in bytes."));
}

void expect_holds(const FloatBuffer& buffer, const Values& expected, const std::string& name) {
    expect_array(buffer, expected.size(), name);
    Values actual(expected.size());
    cudaMemcpy(actual.data(), buffer.data(), actual.size() * sizeof(float), cudaMemcpyDeviceToHost);
    finish_gpu_work();
    expect_all_close(actual, expected, {}, name);
}

Values fill(FloatBuffer& buffer, size_t size) {
    expect_array(buffer, size, "a new buffer");
    Values values = random_floats(size, 1, 99);
    cudaMemcpy(buffer.data(), values.data(), size * sizeof(float), cudaMemcpyHostToDevice);
    finish_gpu_work();
    return values;
}

void expect_move(const FloatBuffer& a, const FloatBuffer& b, const Values& values,
                 const float* array) {
    expect_holds(b, values, "b");
    expect(b.data() == array,
           "b has a new array. A move takes the pointer that a held, and copies no elements.");
    expect(a.data() != array,
           "a still points to the array that it gave away, so both will free it. Set its data_ to "
           "nullptr.");
    expect_equal(a.size(), size_t{0}, "the size of a after the move");
}

struct Part {
    size_t first;
    size_t count;
};

/// The whole, each end, and a stretch from the middle.
std::vector<Part> parts_of(size_t size) {
    std::vector<Part> parts{{0, size}, {0, 1}, {size - 1, 1}};
    if (size >= 5) {
        const int half = static_cast<int>(size / 2);
        parts.push_back(
            {static_cast<size_t>(random_int(1, half)), static_cast<size_t>(random_int(2, half))});
    }
    return parts;
}

constexpr size_t counted_size = 5000;

/// Every copy makes the host wait, so copying an element at a time goes far beyond this.
constexpr size_t most_waits = 50;

/// Gives `use` a buffer of the largest size, whose values mean nothing.
void try_largest_buffer(const std::string& statement,
                        const std::function<void(FloatBuffer&)>& use) {
    const auto size = static_cast<size_t>(task_limit("n"));
    dry_run([&] {
        given(text("FloatBuffer a(", size, ")", statement.empty() ? "" : " and then ", statement));
        FloatBuffer a(size);
        expect_array(a, size, "a");
        use(a);
    });
}

/// If kernels clear a new buffer, they must reach all of it.
void expect_all_cleared(size_t size) {
    const Profile profile = profile_of([&] { const FloatBuffer fresh(size); });
    if (profile.kernels.empty()) return;
    expect_grid_covers(profile, 0, static_cast<double>(size) * sizeof(float));
}

/// If kernels make a clone, they must read all of the original.
void expect_all_cloned(const FloatBuffer& original) {
    const Profile profile = profile_of([&] { original.clone(); });
    if (profile.total().global_loads == 0) return;
    expect_grid_covers(profile, static_cast<double>(original.size()) * sizeof(float), 0);
}

void expect_no_trip_to_host(const Profile& profile) {
    expect(profile.bytes_to_host == 0,
           text("clone copies ", profile.bytes_to_host,
                " bytes to the host. Both arrays are on the device, so copy straight from one "
                "to the other, with cudaMemcpyDeviceToDevice."));
    expect(profile.pages_faulted_to_host + profile.pages_prefetched_to_host == 0,
           "clone brings managed memory to the host. Copy straight from one array to the other, "
           "with cudaMemcpyDeviceToDevice.");
    expect_no_mapped_memory(profile);
}

void expect_assignment(size_t size, size_t old_size) {
    given(text("b = std::move(a), where a has size ", size, " and b has size ", old_size));
    FloatBuffer a(size);
    FloatBuffer b(old_size);
    const Values values = fill(a, size);
    const float* array = a.data();
    expect(&(b = std::move(a)) == &b, "The assignment must return *this.");
    expect_move(a, b, values, array);

    given(text("b = std::move(a) and then a = std::move(b), where a had size ", size));
    a = std::move(b);
    expect_holds(a, values, "a");

    given(text("a = std::move(a), where a has size ", size));
    FloatBuffer& same = a;
    a = std::move(same);
    if (a.size() != 0) expect_holds(a, values, "a");
}

}  // namespace

CORRECTNESS_CHECK("a new buffer holds zeros on the device and frees them when it ends", 2) {
    for (const size_t size : buffer_sizes()) {
        given(text("FloatBuffer a(", size, ")"));
        FloatBuffer a(size);
        expect_holds(a, Values(size), "a");
        fill(a, size);  // so that the next buffer may be given used memory
    }
    given(text("FloatBuffer a(", counted_size, ")"));
    expect_earlier_lessons(profile_of([] { const FloatBuffer a(counted_size); }));
    try_largest_buffer("", [](FloatBuffer& a) { expect_all_cleared(a.size()); });
}

CORRECTNESS_CHECK("write changes the part that it is given and no more", 2) {
    for (const size_t size : buffer_sizes()) {
        for (const Part part : parts_of(size)) {
            const auto [first, count] = part;
            given(text("a.write(", first, ", values), where a has size ", size,
                       " and values has size ", count));
            FloatBuffer a(size);
            Values expected = fill(a, size);
            const Values values = random_floats(count, -99, -1);
            expect_few_waits(profile_of([&] { a.write(part.first, values); }), most_waits);
            std::copy(values.begin(), values.end(), expected.data() + first);
            expect_holds(a, expected, "a");
        }
    }
    try_largest_buffer("a.write(a.size() - 2, {7, 8})", [](FloatBuffer& a) {
        a.write(a.size() - 2, {7, 8});
    });
}

CORRECTNESS_CHECK("read returns the part that is asked for", 2) {
    for (const size_t size : buffer_sizes()) {
        for (const Part part : parts_of(size)) {
            const auto [first, count] = part;
            given(text("a.read(", first, ", ", count, "), where a has size ", size));
            FloatBuffer a(size);
            const Values values = fill(a, size);
            Values result;
            expect_few_waits(profile_of([&] { result = a.read(part.first, part.count); }),
                             most_waits);
            expect_equal(result.size(), count, "the size of the result");
            expect_all_close(result, Values(values.data() + first, values.data() + first + count),
                             {}, "result");
            expect_holds(a, values, "a");
        }
    }
    try_largest_buffer("a.read(a.size() - 2, 2)", [](FloatBuffer& a) { a.read(a.size() - 2, 2); });
    try_largest_buffer("a.read(0, 536870913)", [](FloatBuffer& a) { a.read(0, (1 << 29) + 1); });
}

CORRECTNESS_CHECK("a move hands over the array and leaves the source empty", 2) {
    for (const size_t size : buffer_sizes()) {
        given(text("FloatBuffer b = std::move(a), where a has size ", size));
        FloatBuffer a(size);
        const Values values = fill(a, size);
        const float* array = a.data();
        const FloatBuffer b = std::move(a);
        expect_move(a, b, values, array);
    }
}

CORRECTNESS_CHECK("move assignment frees the old array and takes the new one", 2) {
    for (const size_t size : buffer_sizes()) {
        expect_assignment(size, 7);
        expect_assignment(size, size);
    }
}

CORRECTNESS_CHECK("a clone is made on the device in an array of its own", 2) {
    for (const size_t size : buffer_sizes()) {
        given(text("FloatBuffer b = a.clone(), where a has size ", size));
        FloatBuffer a(size);
        const Values values = fill(a, size);
        take_profile();
        const FloatBuffer b = a.clone();
        const Profile profile = take_profile();
        expect_holds(b, values, "b");
        expect(a.data() != b.data(),
               "a and b share one array, so both will free it. A clone needs an array of its own.");
        expect_holds(a, values, "a");
        if (!on_gpu()) expect_no_trip_to_host(profile);
    }
    given(text("a.clone(), where a has size ", counted_size));
    const FloatBuffer source(counted_size);
    expect_earlier_lessons(profile_of([&] { source.clone(); }));
    try_largest_buffer("a.clone()", expect_all_cloned);
}
// NOLINTEND(bugprone-use-after-move)
