// Tells the grader which of the answer's kernels a check has launched.

#include <set>

#include "child/record.h"
#include "emulator/checkers/checkers.h"
#include "emulator/checkers/profile.h"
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

}  // namespace warpwise::emulator

int warpwise_cuda::define_kernel(const char* name) {
    using namespace warpwise::emulator;
    defined.emplace_back(name, sites.at(0, reinterpret_cast<uintptr_t>(__builtin_return_address(0))));
    return 0;
}
