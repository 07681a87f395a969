#include "process/sandbox.h"

#include <algorithm>

#include "process/machine.h"
#include "process/run.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

Confinement level = Confinement::none;
std::vector<fs::path> system_paths;

// Not the whole of /usr: an installed course, solutions and all, is in share/.
constexpr const char* usual_paths[] = {"/usr/bin",
                                       "/usr/lib",
                                       "/usr/lib64",
                                       "/usr/libexec",
                                       "/usr/include",
                                       "/bin",
                                       "/lib",
                                       "/lib64",
                                       "/usr/local/lib",
                                       "/usr/local/include",
                                       "/usr/local/nvidia",
                                       "/etc/ld.so.cache",
                                       "/etc/alternatives"};

std::vector<fs::path> gpu_devices() {
    std::vector<fs::path> devices = entries_of("/dev");
    std::erase_if(devices,
                  [](const fs::path& path) { return !path.string().starts_with("/dev/nvidia") && path != "/dev/dxg"; });
    return devices;
}

/// Whether a child at this level can write where it may, and cannot read where it may not.
bool confinement_works(Confinement tried) {
    level = tried;
    const ScratchFolder open;
    const ScratchFolder closed;
    write_file(closed.path() / "secret", "secret\n");

    try {
        const Outcome outcome =
            run({.argv = {"/bin/sh", "-c", R"(echo > mark && ! cat "$0")", (closed.path() / "secret").string()},
                 .folder = open.path(),
                 .limits = {.wall_seconds = 60},
                 .allowance = Allowance{.writable = {open.path()}, .is_program = true}});
        return outcome.succeeded() && fs::exists(open.path() / "mark");
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Confinement start_sandbox(const std::vector<fs::path>& tools) {
    system_paths.assign(std::begin(usual_paths), std::end(usual_paths));
    for (const fs::path& folder : tools) {
        const auto contains_folder = [&](const fs::path& open) {
            return (folder.string() + "/").starts_with(open.string() + "/");
        };
        if (std::none_of(system_paths.begin(), system_paths.end(), contains_folder)) system_paths.push_back(folder);
    }
    std::erase_if(system_paths, [](const fs::path& path) { return !fs::exists(path); });

    const std::string strongest = environment("WARPWISE_SANDBOX");
    if (!strongest.empty() && strongest != "bubblewrap" && strongest != "landlock" && strongest != "none")
        throw Error("WARPWISE_SANDBOX must be bubblewrap, landlock or none");

    // Each trial sets `level`, so the first that works stays in force.
    const bool may_use_landlock = strongest != "none";
    const bool may_use_bubblewrap = may_use_landlock && strongest != "landlock";
    if (may_use_bubblewrap && find_program("bwrap") && confinement_works(Confinement::bubblewrap)) return level;
    if (may_use_landlock && landlock_version() > 0 && confinement_works(Confinement::landlock)) return level;
    return level = Confinement::none;
}

Confinement confinement() { return level; }

std::string sandbox_name() {
    if (level == Confinement::landlock) return "landlock " + std::to_string(landlock_version());
    return level == Confinement::bubblewrap ? "bubblewrap" : "none";
}

bool is_readable_in_sandbox(const fs::path& path) {
    const std::string whole = fs::weakly_canonical(fs::absolute(path)).string() + "/";
    return std::any_of(system_paths.begin(), system_paths.end(), [&](const fs::path& open) {
        return whole.starts_with(fs::weakly_canonical(open).string() + "/");
    });
}

std::vector<std::string> bubblewrap_arguments(const Allowance& allowance, const fs::path& folder) {
    std::vector<std::string> words{
        "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"};
    const auto bind = [&](const char* how, const std::vector<fs::path>& paths) {
        for (const fs::path& path : paths) words.insert(words.end(), {how, path.string(), path.string()});
    };

    bind("--ro-bind", system_paths);
    if (allowance.needs_gpu) {
        bind("--dev-bind", gpu_devices());
        bind("--ro-bind", {"/sys"});
    }
    bind("--ro-bind", allowance.readable);
    bind("--bind", allowance.writable);

    words.insert(words.end(), {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder.string(), "--"});
    return words;
}

std::string landlock_rules(const Allowance& allowance) {
    std::string rules = allowance.is_program ? "P\n" : "";
    const auto allow = [&](char how, const std::vector<fs::path>& paths) {
        for (const fs::path& path : paths) rules += how + path.string() + "\n";
    };

    allow('r', system_paths);
    allow('r', {"/proc", "/dev/zero", "/dev/urandom"});
    allow('r', allowance.readable);
    allow('w', {"/dev/null"});
    allow('w', allowance.writable);
    if (allowance.needs_gpu) {
        allow('r', {"/sys"});
        allow('w', gpu_devices());
        allow('w', {"/proc/self/task"});  // the driver names its threads there
    }
    return rules;
}

}  // namespace warpwise
