#include "emulator/hooks/host_threads.h"

#include <pthread.h>
#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "emulator/estimator.h"

namespace warpwise::emulator {
namespace {

constinit std::atomic<bool> any_started = false;
constinit std::atomic<int> running_threads = 0;
constinit std::mutex clocks_mutex;
std::map<const volatile void*, Clock>& released_clocks = *new std::map<const volatile void*, Clock>;

struct Start {
    void* (*routine)(void*);
    void* argument;
    Clock inherited;
    std::function<void()> wait_for_turn;  ///< under an estimate
};

const void* identity_of(pthread_t thread) { return reinterpret_cast<const void*>(thread); }

void* run_thread(void* handed) {
    struct ReleaseAtEnd {
        ~ReleaseAtEnd() {
            release_clock(identity_of(pthread_self()));
            --running_threads;
        }
    };
    const std::unique_ptr<Start> start(static_cast<Start*>(handed));
    if (start->wait_for_turn) start->wait_for_turn();
    host_clock() = start->inherited;
    const ReleaseAtEnd release;  // also where pthread_exit unwinds the thread
    return start->routine(start->argument);
}

}  // namespace

void release_clock(const volatile void* object) {
    if (!any_started) return;
    const std::lock_guard lock(clocks_mutex);
    released_clocks[object].merge(host_clock());
}

void acquire_clock(const volatile void* object) {
    if (!any_started) return;
    const std::lock_guard lock(clocks_mutex);
    if (const auto known = released_clocks.find(object); known != released_clocks.end())
        host_clock().merge(known->second);
}

void run_as_thread(const Clock& clock, const std::function<void()>& call) {
    any_started = true;
    const Clock own = std::exchange(host_clock(), clock);
    call();
    host_clock() = own;
}

bool has_running_threads() { return running_threads > 0; }

}  // namespace warpwise::emulator

using namespace warpwise::emulator;

// `object` is what the call synchronises on. redirected.txt sends the student's calls here.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists
#define SYNCHRONISING(name, parameters, arguments) \
    int warpwise_##name parameters {               \
        release_clock(object);                     \
        const int status = name arguments;         \
        acquire_clock(object);                     \
        return status;                             \
    }
#define ON_OBJECT(name, Object) SYNCHRONISING(name, (Object * object), (object))
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// std::thread calls these two from inside the library, so they are replaced for everyone.

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*routine)(void*),
                   void* argument) noexcept {
    const Estimator::ThreadStarter start_thread = [&](const std::function<void()>& wait_for_turn) {
        auto* start = new (std::nothrow) Start{routine, argument, host_clock(), wait_for_turn};
        if (start == nullptr) return EAGAIN;
        any_started = true;
        ++running_threads;

        const int status = original<decltype(pthread_create)>("pthread_create")(thread, attributes, run_thread, start);
        if (status != 0) {
            --running_threads;
            delete start;
        }
        return status;
    };
    return estimator != nullptr ? estimator->add_thread(start_thread) : start_thread({});
}

int pthread_join(pthread_t thread, void** result) {
    const int status = original<decltype(pthread_join)>(__func__)(thread, result);
    acquire_clock(identity_of(thread));
    return status;
}

ON_OBJECT(pthread_mutex_lock, pthread_mutex_t)
ON_OBJECT(pthread_mutex_trylock, pthread_mutex_t)
ON_OBJECT(pthread_mutex_unlock, pthread_mutex_t)
ON_OBJECT(pthread_rwlock_rdlock, pthread_rwlock_t)
ON_OBJECT(pthread_rwlock_wrlock, pthread_rwlock_t)
ON_OBJECT(pthread_rwlock_unlock, pthread_rwlock_t)
ON_OBJECT(pthread_barrier_wait, pthread_barrier_t)
ON_OBJECT(sem_wait, sem_t)
ON_OBJECT(sem_trywait, sem_t)
ON_OBJECT(sem_post, sem_t)
SYNCHRONISING(pthread_cond_wait, (pthread_cond_t * condition, pthread_mutex_t* object), (condition, object))
SYNCHRONISING(pthread_cond_timedwait, (pthread_cond_t * condition, pthread_mutex_t* object, const timespec* until),
              (condition, object, until))
SYNCHRONISING(pthread_cond_clockwait,
              (pthread_cond_t * condition, pthread_mutex_t* object, clockid_t clock, const timespec* until),
              (condition, object, clock, until))

void warpwise_condition_wait(std::condition_variable* condition, std::unique_lock<std::mutex>& lock) {
    release_clock(lock.mutex()->native_handle());
    condition->wait(lock);
    acquire_clock(lock.mutex()->native_handle());
}

int warpwise_pthread_once(pthread_once_t* once, void (*routine)()) {
    static thread_local std::pair<pthread_once_t*, void (*)()> pending;
    pending = {once, routine};
    const int status = pthread_once(once, [] {
        const auto [object, call] = pending;
        call();
        release_clock(object);
    });
    acquire_clock(once);
    return status;
}

}  // extern "C"
