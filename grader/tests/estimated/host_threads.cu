// Four host threads share out chunks of unequal size, in each of the ways that threads have to wait for each other. Each
// line of output has a way, the estimated milliseconds, and the order in which the threads ended their chunks.
#include <omp.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <functional>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

constexpr int workers = 4;
constexpr int chunks = 12;
constexpr int most_keys = 1 << 20;

int* keys_in;
int* keys_out;
int* d_keys;
std::string order;
std::mutex order_mutex;

__global__ void twice(int n, int* keys) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i % 1024 == 0) keys[i] *= 2;
}

void do_chunk(int worker, int chunk) {
    const int n = most_keys - chunk * 10'000;
    const size_t first = static_cast<size_t>(chunk) * most_keys;
    const cudaStream_t stream = cudaStreamPerThread;
    cudaMemcpyAsync(d_keys + first, keys_in + first, n * sizeof(int), cudaMemcpyHostToDevice, stream);
    twice<<<8, 256, 0, stream>>>(n, d_keys + first);
    cudaMemcpyAsync(keys_out + first, d_keys + first, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);

    const std::lock_guard lock(order_mutex);
    order += static_cast<char>('a' + worker);
}

void do_share(int worker) {
    for (int chunk = worker; chunk < chunks; chunk += workers) do_chunk(worker, chunk);
}

/// The calling thread does `meanwhile`.
void in_threads(
    const std::function<void(int)>& work, const std::function<void()>& meanwhile = [] {}) {
    std::vector<std::thread> threads;
    threads.reserve(workers);
    for (int worker = 0; worker < workers; ++worker) threads.emplace_back(work, worker);
    meanwhile();
    for (std::thread& thread : threads) thread.join();
}

void one_thread() {
    for (int chunk = 0; chunk < chunks; ++chunk) do_chunk(0, chunk);
}

void one_lock() {
    std::mutex mutex;
    in_threads([&](int worker) {
        const std::lock_guard lock(mutex);
        do_share(worker);
    });
}

void counter() {
    std::atomic<int> next = 0;
    in_threads([&](int worker) {
        for (int chunk = next++; chunk < chunks; chunk = next++) do_chunk(worker, chunk);
    });
}

void queue() {
    std::mutex mutex;
    std::condition_variable has_work;
    int offered = 0;
    int taken = 0;
    const auto work = [&](int worker) {
        while (true) {
            std::unique_lock lock(mutex);
            has_work.wait(lock, [&] { return taken < offered || taken == chunks; });
            if (taken == chunks) return;
            const int chunk = taken++;
            lock.unlock();
            has_work.notify_all();
            do_chunk(worker, chunk);
        }
    };
    in_threads(work, [&] {
        for (int chunk = 0; chunk < chunks; ++chunk) {
            usleep(5);
            const std::lock_guard lock(mutex);
            ++offered;
            has_work.notify_one();
        }
    });
}

void futures() {
    std::vector<std::future<void>> all;
    all.reserve(workers);
    for (int worker = 0; worker < workers; ++worker) all.push_back(std::async(std::launch::async, do_share, worker));
    for (std::future<void>& future : all) future.wait_for(std::chrono::minutes(1));
}

void barrier() {
    pthread_barrier_t all_started;
    pthread_barrier_init(&all_started, nullptr, workers);
    in_threads([&](int worker) {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);  // as the workers of some libraries do
        pthread_barrier_wait(&all_started);
        do_share(worker);
    });
    pthread_barrier_destroy(&all_started);
}

/// The workers wait for each other to start, and the caller for them to end, by doing `pause` over and over.
template <class Pause>
void polling(Pause pause) {
    std::atomic<int> started = 0;
    std::atomic<int> ended = 0;
    const auto work = [&](int worker) {
        ++started;
        while (started < workers) pause();
        do_share(worker);
        ++ended;
    };
    in_threads(work, [&] {
        while (ended < workers) pause();
    });
}

template <class Pause>
void polling_in_lock(Pause pause) {
    std::mutex mutex;
    int ended = 0;
    const auto work = [&](int worker) {
        do_share(worker);
        const std::lock_guard lock(mutex);
        ++ended;
    };
    in_threads(work, [&] {
        for (bool is_over = false; !is_over;) {
            const std::lock_guard lock(mutex);
            pause();
            is_over = ended == workers;
        }
    });
}

void callback() {
    std::atomic<bool> has_started = false;
    const auto work = [&](int worker) {
        has_started = true;
        do_share(worker);
    };
    const auto wait = [](void* flag) {
        while (!*static_cast<std::atomic<bool>*>(flag)) continue;
    };
    in_threads(work, [&] { cudaLaunchHostFunc(cudaStreamPerThread, wait, &has_started); });
}

void openmp() {
#pragma omp parallel for schedule(dynamic) num_threads(workers)
    for (int chunk = 0; chunk < chunks; ++chunk) do_chunk(omp_get_thread_num(), chunk);
}

void time_it(const char* name, const std::function<void()>& way) {
    cudaEvent_t start;
    cudaEvent_t stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    order.clear();

    cudaEventRecord(start);
    way();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);

    float ms = 0;
    cudaEventElapsedTime(&ms, start, stop);
    std::printf("%s %.6f %s\n", name, ms, order.c_str());
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
}

int main() {
    constexpr size_t bytes = sizeof(int) * chunks * most_keys;
    cudaMallocHost(&keys_in, bytes);
    cudaMallocHost(&keys_out, bytes);
    cudaMalloc(&d_keys, bytes);

    time_it("one-thread", one_thread);
    time_it("one-lock", one_lock);
    time_it("shares", [] { in_threads(do_share); });
    time_it("counter", counter);
    time_it("queue", queue);
    time_it("futures", futures);
    time_it("barrier", barrier);
    time_it("spinning", [] { polling([] {}); });
    time_it("yielding", [] { polling([] { std::this_thread::yield(); }); });
    time_it("sleeping", [] { polling([] { std::this_thread::sleep_for(std::chrono::microseconds(20)); }); });
    time_it("spinning-in-lock", [] { polling_in_lock([] {}); });
    time_it("querying-in-lock", [] { polling_in_lock([] { cudaStreamQuery(cudaStreamPerThread); }); });
    time_it("callback", callback);
    time_it("openmp", openmp);

    cudaFreeHost(keys_in);
    cudaFreeHost(keys_out);
    cudaFree(d_keys);
}
