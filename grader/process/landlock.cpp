// The numbers here are the kernel's own. Distributions' headers are often too old to have them all.

#include "process/landlock.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace warpwise {
namespace {

constexpr long create_ruleset = 444, add_rule = 445, restrict_self = 446;
constexpr int fchmodat2 = 452;
constexpr uint64_t reading = 1 << 0 | 1 << 2 | 1 << 3;  // run, read a file, list a folder
constexpr uint64_t on_files = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 14 | 1 << 15;
constexpr uint64_t making_devices = 1 << 6 | 1 << 11;

bool limit_files(std::string_view rules) {
    const long version = syscall(create_ruleset, nullptr, 0, 1);
    const int rights = version >= 5 ? 16 : version >= 3 ? 15 : version == 2 ? 14 : 13;
    // Files; TCP; and signals and abstract sockets.
    const uint64_t handled[] = {(uint64_t{1} << rights) - 1, version >= 4 ? 3U : 0U, version >= 6 ? 3U : 0U};
    const auto ruleset = static_cast<int>(syscall(create_ruleset, handled, sizeof handled, 0));
    if (ruleset < 0) return false;
    for (size_t end = 0; (end = rules.find('\n')) != std::string_view::npos; rules.remove_prefix(end + 1)) {
        if (rules[0] == 'P') continue;
        struct __attribute__((packed)) {
            uint64_t rights;
            int32_t path;
        } rule{rules[0] == 'w' ? handled[0] & ~making_devices : reading,
               open(std::string(rules.substr(1, end - 1)).c_str(), O_PATH | O_CLOEXEC)};
        struct stat status {};
        if (fstat(rule.path, &status) != 0) return false;
        if (!S_ISDIR(status.st_mode)) rule.rights &= on_files;
        if (syscall(add_rule, ruleset, 1, &rule, 0) != 0) return false;
        close(rule.path);
    }
    return syscall(restrict_self, ruleset, 0) == 0;
}

/// What Landlock leaves open: UDP, named sockets, and changing a file's mode, owner, times or length.
bool limit_calls(bool is_program) {
    constexpr uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    std::vector<int> refused{SCMP_SYS(connect), SCMP_SYS(sendto), SCMP_SYS(sendmsg), SCMP_SYS(sendmmsg),
                             SCMP_SYS(io_uring_setup)};
    if (is_program) {
        refused.insert(refused.end(), {SCMP_SYS(chmod), SCMP_SYS(fchmod), SCMP_SYS(fchmodat), fchmodat2,
                                       SCMP_SYS(chown), SCMP_SYS(fchown), SCMP_SYS(lchown), SCMP_SYS(fchownat),
                                       SCMP_SYS(truncate), SCMP_SYS(utime), SCMP_SYS(utimes), SCMP_SYS(futimesat),
                                       SCMP_SYS(utimensat), SCMP_SYS(setxattr), SCMP_SYS(lsetxattr)});
    }

    const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
    const auto add_refusal = [&](int call) { return seccomp_rule_add(filter.get(), refuse, call, 0) == 0; };
    const scmp_arg_cmp is_not_local{.arg = 0, .op = SCMP_CMP_NE, .datum_a = AF_UNIX};
    return filter && seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, refuse) == 0 &&
           std::ranges::all_of(refused, add_refusal) &&
           seccomp_rule_add_array(filter.get(), refuse, SCMP_SYS(socket), 1, &is_not_local) == 0 &&
           seccomp_load(filter.get()) == 0;
}

/// Root would otherwise keep its powers inside.
bool drop_capabilities() {
    constexpr uint32_t version_3 = 0x20080522;
    const uint32_t header[2] = {version_3, 0};
    const uint32_t none[6] = {};
    return syscall(SYS_capset, header, none) == 0;
}

}  // namespace

bool enter_landlock(std::string_view rules) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && limit_files(rules) && drop_capabilities() &&
           limit_calls(rules.starts_with("P\n"));
}

}  // namespace warpwise
