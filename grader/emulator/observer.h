#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "emulator/memory.h"
#include "emulator/timeline.h"
#include "warpwise/profile.h"

namespace warpwise::emulator {

struct Thread;

enum class Action : uint8_t { read, write, atomic };

/// One access to memory that the emulator knows, already found to be in bounds and on the right side.
struct Access {
    Allocation& allocation;
    uintptr_t address;
    size_t bytes;
    Action action;
    bool is_volatile = false;
    bool is_copy = false;      ///< the bytes are moved, not used
    SiteId site = 0;           ///< 0 for host code, whose site is looked up only when it is needed
    Thread* thread = nullptr;  ///< null for host code, and for the running operation's copy or fill
    bool is_struct = false;    ///< a thread moves a whole struct to or from global memory
    bool is_borrowed = false;  ///< late_read will tell which of its words are used
    bool is_probe = false;     ///< an atomic that is made to see the value, as atomicAdd(flag, 0) is
    bool is_atomic = false;    ///< a load or store that is one, as those of cuda::atomic are
};

/// The plain loads or stores that the lanes of a warp make together, of whole words in one allocation.
struct WarpAccess {
    Allocation& allocation;
    uintptr_t base;
    const uint32_t* offsets;  ///< from `base`, by lane
    uint32_t lanes;
    uint32_t bytes;  ///< for each lane
    Action action;
    SiteId site;
    unsigned warp;  ///< in its block
};

/// Of one thread, or of several together.
struct ThreadTotals {
    unsigned busy_threads;
    uint64_t accesses, most_accesses, most_steps, most_rounds, most_shared_loads_in_round;
};

enum class Step : uint8_t { branch, load, store, atomic, shuffle };

/// What the lanes of a warp do together: the same instruction, in the same iteration of every loop around it.
struct Request {
    SiteId site;
    Step step;
    Space space;
    uint32_t bytes;             ///< for each lane
    uint32_t lanes;             ///< a bit for each that takes part
    const uint64_t* addresses;  ///< by lane
    unsigned warp;              ///< in its block
};

/// A checker or counter. To add one, derive from this in a file under checkers/ and list it in observer.cpp.
class Observer {
public:
    virtual ~Observer() = default;

    /// Called just before the access takes place.
    virtual void access(const Access& /*access*/) {}
    /// A quick way for a whole warp. It returns the lanes that need a closer look, each of which then gets access().
    virtual uint32_t screen(const WarpAccess& /*access*/) { return 0; }
    /// Called once the last write has taken place, if `wants_store_done` was set.
    virtual void store_done() {}
    /// A word of a borrowed struct, which was copied at `tick`, is now used.
    virtual void late_read(const Access& /*access*/, Tick /*tick*/) {}
    virtual void request(const Request& /*request*/) {}

    virtual void operation_begins(const Operation& /*operation*/) {}
    virtual void operation_ends(const Operation& /*operation*/) {}
    virtual void block_begins() {}
    virtual void block_ends() {}
    /// The running block waits for another, and later has a new turn.
    virtual void block_pauses() {}
    virtual void block_resumes() {}
    virtual void threads_end(const ThreadTotals& /*totals*/) {}

    /// So many threads take a root or a power.
    virtual void square_roots(unsigned /*threads*/) {}

    /// The PTX engine's counts of instructions, for one line, as a launch ends.
    virtual void instructions(SiteId /*site*/, const Counts& /*counts*/) {}

    /// A thread looks at a word that another block has written, though nothing says that it has done so yet.
    virtual void block_poll(SiteId /*site*/) {}

    virtual void barrier(SiteId /*site*/) {}
    virtual void warp_barrier(unsigned /*warp*/, uint32_t /*lanes*/) {}
    virtual void fence(const Thread& /*thread*/, bool /*whole_device*/) {}

    virtual void freed(const Allocation& /*allocation*/) {}
    virtual void program_ends(bool /*cleanly*/) {}
};

/// Under `run --unchecked`, and in a quick run, there are no observers, and no marks on unset memory.
bool is_unchecked();

/// One that few programs need puts itself first when it is needed, and so costs the others nothing.
extern std::vector<Observer*>& observers;
extern bool wants_store_done;

template <class... Parameters, class... Arguments>
void notify(void (Observer::*event)(Parameters...), const Arguments&... arguments) {
    for (Observer* observer : observers) (observer->*event)(arguments...);
}

inline void finish_store() {
    if (!wants_store_done) return;
    wants_store_done = false;
    notify(&Observer::store_done);
}

}  // namespace warpwise::emulator
