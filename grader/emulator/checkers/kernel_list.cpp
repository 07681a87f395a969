// Tells the grader which of the answer's kernels a check has launched.

#include <cstdlib>
#include <set>

#include "child/record.h"
#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"
#include "emulator/diagnostics.h"
#include "warpwise_cuda/kernel.h"

namespace warpwise::emulator {
namespace {

std::vector<std::pair<std::string, SiteId>>& defined = *new std::vector<std::pair<std::string, SiteId>>;

class KernelList : public Observer {
public:
    void operation_begins(const Operation& operation) override {
        if (operation.work == Work::kernel) launched_.insert(operation.name.substr(operation.name.rfind(':') + 1));
    }

    void program_ends(bool cleanly) override {
        if (!cleanly || !in_check_mode()) return;
        for (const auto& [name, site] : defined) {
            child::Record record(RecordType::defined_kernel);
            record.add("name", name).add("at", sites.place(site)).add("launched", launched_.contains(name)).send();
        }
    }

private:
    std::set<std::string> launched_;  ///< without their namespaces
};

}  // namespace

Observer* make_kernel_list() { return new KernelList; }

void note_defined_kernel(const std::string& name, SiteId site) { defined.emplace_back(name, site); }

void note_library_work(const std::string& name, SiteId site) {
    if (!in_check_mode() || std::getenv("WARPWISE_OWN_KERNELS") == nullptr) return;
    report({Kind::unsupported, site, "This has a library do work on the device, with `" + name + "`.",
            "This exercise looks at how your own kernels go about it, and cannot judge a library's. Write that part "
            "yourself."});
    end_program();
}

}  // namespace warpwise::emulator

int warpwise_cuda::define_kernel(const char* name) {
    using namespace warpwise::emulator;
    note_defined_kernel(name, sites.at(0, reinterpret_cast<uintptr_t>(__builtin_return_address(0))));
    return 0;
}
