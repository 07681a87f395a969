#pragma once

#include "classroom/marking.h"

namespace warpwise {

/// Stands for the release of nvcc, where only the nodes with a GPU have one.
constexpr const char* nodes_nvcc = "of the nodes";

struct SlurmOptions {
    std::string partition;
    int gpus = 0;
    std::string time = "60";
    size_t cores = 1;
    size_t tasks = 100;
};

/// Grades what is not done as a job array, and waits for it. Each task takes a share of the jobs, so any class fits the
/// cluster's limit on arrays. What a task leaves undone is submitted again, for as long as that helps.
void work_on_slurm(const Ledger& ledger, const Marking& marking, const SlurmOptions& options,
                   const std::function<void(const std::string&)>& say);

/// What one task of that array does. It is safe to start again from the top.
void work_as_task(const Ledger& ledger, const std::string& plan, size_t task);

}  // namespace warpwise
