#include "classroom/slurm.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <thread>

#include "process/machine.h"
#include "process/run.h"
#include "support/error.h"
#include "support/sha256.h"
#include "support/text.h"
#include "toolchain/nvcc_trial.h"

namespace warpwise {
namespace {

constexpr size_t usual_array_limit = 1001;
constexpr size_t fewest_jobs_a_task = 4;   // each task first compiles the checks
constexpr int seconds_between_polls = 15;  // the controller is shared by the whole cluster
constexpr int most_failed_polls = 40;
constexpr size_t plan_name_digits = 16;
constexpr Limits client_limits{.wall_seconds = 300};

std::string for_shell(const std::string& word) { return "'" + replace_all(word, "'", "'\\''") + "'"; }

size_t array_limit() {
    if (!find_program("scontrol")) return usual_array_limit;
    const std::string settings = run({.argv = {"scontrol", "show", "config"}, .limits = client_limits}).output;
    const size_t limit =
        to_int(trim(between(between(settings, "MaxArraySize", "\n"), "=", "\n"))).value_or(usual_array_limit);
    if (limit == 0) throw Error("this cluster does not allow job arrays. Run `warpwise grade` inside one job instead.");
    return limit;
}

void drop_done(std::vector<Job>& jobs, const Marking& marking) {
    std::erase_if(jobs, [&](const Job& job) { return marking.is_done(job); });
}

Command submission(const Ledger& ledger, const std::string& plan, size_t tasks, const SlurmOptions& options) {
    const fs::path script = ledger.path("slurm/" + plan + ".sh");
    write_file(script, fmt::format("#!/bin/sh\nexec {} grade --out {} --plan {} --task \"$SLURM_ARRAY_TASK_ID\"\n",
                                   for_shell(own_executable().string()), for_shell(ledger.out().string()), plan));

    Command command{.argv = {"sbatch", "--parsable", "--job-name=warpwise", fmt::format("--array=0-{}", tasks - 1),
                             "--time=" + options.time, fmt::format("--cpus-per-task={}", options.cores), "--requeue",
                             "--open-mode=append",
                             "--output=" + replace_all(script.parent_path().string(), "%", "%%") + "/%A_%a.log"},
                    .folder = script.parent_path(),
                    .limits = client_limits};
    if (!options.partition.empty()) command.argv.push_back("--partition=" + options.partition);
    if (options.gpus > 0) command.argv.push_back(fmt::format("--gres=gpu:{}", options.gpus));
    command.argv.push_back(script.string());
    return command;
}

struct Array {
    std::string id;
    std::string cluster;  ///< empty where there is only one
};

Array submit(const Command& command) {
    const Outcome outcome = run(command);
    // A site's own notices can come with the line that matters, which is "ID" or "ID;CLUSTER".
    for (const std::string_view line : lines_of(outcome.output)) {
        const std::string_view id = line.substr(0, line.find(';'));
        if (outcome.succeeded() && !id.empty() && id.find_first_not_of("0123456789") == std::string_view::npos)
            return {std::string(id), std::string(line.substr(std::min(line.size(), id.size() + 1)))};
    }
    throw Error("Slurm did not take the job:\n" + std::string(trim(outcome.output)));
}

/// Returns once `jobs` is empty or the array has ended. (`sbatch --wait` would tell neither its id nor its progress.)
void follow(const Array& array, std::vector<Job>& jobs, const Marking& marking,
            const std::function<void(const std::string&)>& say) {
    Command squeue{.argv = {"squeue", "--noheader", "--all", "--format=waiting:%i", "--jobs=" + array.id},
                   .limits = client_limits};
    // A user's own defaults for squeue could hide the array.
    squeue.argv.insert(squeue.argv.begin(),
                       {"env", "-u", "SQUEUE_STATES", "-u", "SQUEUE_PARTITION", "-u", "SQUEUE_ACCOUNT", "-u",
                        "SQUEUE_USERS", "-u", "SQUEUE_NAMES", "-u", "SQUEUE_QOS"});
    if (!array.cluster.empty()) squeue.argv.push_back("--clusters=" + array.cluster);

    const size_t all = jobs.size();
    size_t last_reported = all;
    for (int seconds = 1, failed_polls = 0; !jobs.empty(); ++seconds) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        drop_done(jobs, marking);
        if (seconds % seconds_between_polls != 0) continue;
        if (jobs.size() < last_reported) say(fmt::format("{} of {} answers graded", all - jobs.size(), all));
        last_reported = jobs.size();

        const Outcome queue = run(squeue);
        const bool has_ended =
            queue.succeeded() ? !contains(queue.output, "waiting:") : contains(queue.output, "Invalid job id");
        if (has_ended) break;
        failed_polls = queue.succeeded() ? 0 : failed_polls + 1;
        if (failed_polls == most_failed_polls)
            throw Error(fmt::format("lost sight of job {}. Run this again when it has ended.\n{}", array.id,
                                    trim(queue.output)));
    }
    drop_done(jobs, marking);
}

void require_same_compilers(const Toolset& planned) {
    Toolset here = local_toolset(!planned.nvcc.empty());
    if (planned.nvcc == nodes_nvcc && !here.nvcc.empty()) here.nvcc = nodes_nvcc;
    if (here.compilers() != planned.compilers())
        throw Error("a node has " + here.compilers() + ", and the class is graded with " + planned.compilers());
}

}  // namespace

void work_on_slurm(const Ledger& ledger, const Marking& marking, const SlurmOptions& options,
                   const std::function<void(const std::string&)>& say) {
    for (const std::string program : {"sbatch", "squeue"}) {
        if (!find_program(program)) throw Error("--slurm needs " + program + ", which is not on PATH");
    }

    std::vector<Job> jobs = marking.jobs();
    drop_done(jobs, marking);
    while (!jobs.empty()) {
        // The plan is stored where each task can read its share of it.
        std::vector<std::string> keys(jobs.size());
        std::transform(jobs.begin(), jobs.end(), keys.begin(), [](const Job& job) { return job.key; });
        const size_t tasks =
            std::min({options.tasks, array_limit(), (keys.size() + fewest_jobs_a_task - 1) / fewest_jobs_a_task});
        const Json contents = {{"tasks", tasks}, {"keys", keys}};
        const std::string plan = sha256(contents.dump()).substr(0, plan_name_digits);
        ledger.store("slurm/" + plan + ".json", contents);

        const Array array = submit(submission(ledger, plan, tasks, options));
        say(fmt::format("Submitted {} answers as job {}, an array of {}. The logs are in {}", keys.size(), array.id,
                        tasks, display_path(ledger.path("slurm"))));
        follow(array, jobs, marking, say);
        if (jobs.size() == keys.size()) {
            say(
                fmt::format("Job {} ended with nothing graded. Its nodes must see this program, the course and --out "
                            "at the same paths, and --time must be enough.",
                            array.id));
            return;
        }
    }
}

void work_as_task(const Ledger& ledger, const std::string& plan, size_t task) {
    const Json stored = ledger.fetch("slurm/" + plan + ".json");
    if (stored.is_null()) throw Error("there is no plan " + plan + " in " + ledger.out().string());

    std::set<std::string> mine;
    for (size_t i = task; i < stored.at("keys").size(); i += stored.at("tasks").get<size_t>())
        mine.insert(stored.at("keys")[i].get<std::string>());

    // A class is graded with nvcc or without, whatever each node has.
    if (ledger.settings.tools.nvcc.empty()) disable_nvcc();
    const Marking marking(ledger);
    std::vector<Job> jobs = marking.jobs();
    std::erase_if(jobs, [&](const Job& job) { return !mine.contains(job.key); });

    try {
        enter_sandbox(ledger);
        require_same_compilers(ledger.settings.tools);
    } catch (const Error& error) {
        for (const Job& job : jobs) ledger.store("faults/" + job.key, error.what());
        throw;
    }

    const size_t cores = to_int(environment("SLURM_CPUS_PER_TASK")).value_or(1);
    marking.work(jobs, std::min(cores, core_count()), [](size_t, size_t) {});
}

}  // namespace warpwise
