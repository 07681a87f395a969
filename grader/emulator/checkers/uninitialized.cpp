// Finds reads of allocated memory that was never given a value: it still holds its poison (child/poison.h).

#include "child/poison.h"
#include "emulator/checkers/checkers.h"
#include "emulator/diagnostics.h"
#include "emulator/dry_run.h"
#include "emulator/hooks/access.h"
#include "emulator/words.h"

namespace warpwise::emulator {
namespace {

std::string advice_for(const Access& access) {
    if (access.allocation.space == Space::shared) {
        return "Shared memory starts with leftovers in every block. Have each thread store a value, a harmless one if "
               "it has no data, and call __syncthreads() before any is read.";
    }
    if (access.thread == nullptr) {
        return "New memory is not cleared. Set the element first. If it should have come from a kernel, check that the "
               "kernel writes every element, and that the size of the copy is in bytes.";
    }
    return "New device memory is not cleared. Fill it first, with cudaMemcpy or cudaMemset, and give the size in "
           "bytes: n * sizeof(element).";
}

class UninitializedChecker : public Observer {
public:
    void access(const Access& access) override {
        if (is_dry_run || access.action == Action::write || !child::is_poison(access.address, access.bytes)) return;
        if ((access.is_copy && access.thread == nullptr) || mistake_found || is_holding()) return;
        const Diagnostic diagnostic{
            Kind::uninitialized_read,
            access.site != 0 ? access.site : sites.here(),
            capitalised(actor()) + " " + verb(access.action) + " " +
                element_name(access.allocation, access.address, access.bytes) + ", which was never given a value.",
            advice_for(access),
            {{last_undefined_shuffle, "this shuffle read from a lane that took no part, which gives no value"}}};
        if (access.thread == nullptr) return report(diagnostic);
        // If another thread writes it with nothing in between to order the two, the mistake is a race.
        hold(diagnostic);
        held_is_shared_ = access.allocation.space == Space::shared;
    }

    void barrier(SiteId /*site*/) override { block_ends(); }
    void block_ends() override {
        if (held_is_shared_) release_held();
    }
    void operation_ends(const Operation& /*operation*/) override { release_held(); }

private:
    bool held_is_shared_ = false;
};

}  // namespace

Observer* make_uninitialized_checker() { return new UninitializedChecker; }

}  // namespace warpwise::emulator
