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
constexpr int ask_for_version = 1;    // LANDLOCK_CREATE_RULESET_VERSION
constexpr int rule_path_beneath = 1;  // LANDLOCK_RULE_PATH_BENEATH

// LANDLOCK_ACCESS_FS_*
constexpr uint64_t fs_execute = 1 << 0, fs_write_file = 1 << 1, fs_read_file = 1 << 2, fs_read_dir = 1 << 3;
constexpr uint64_t fs_make_char = 1 << 6, fs_make_block = 1 << 11, fs_truncate = 1 << 14, fs_ioctl_dev = 1 << 15;

constexpr uint64_t reading = fs_execute | fs_read_file | fs_read_dir;
constexpr uint64_t on_files = fs_execute | fs_write_file | fs_read_file | fs_truncate | fs_ioctl_dev;
constexpr uint64_t making_devices = fs_make_char | fs_make_block;
constexpr uint64_t tcp_bind_and_connect = 0b11;          // from version 4
constexpr uint64_t signals_and_abstract_sockets = 0b11;  // from version 6

/// How many rights over files this version of Landlock knows. They are the lowest bits.
int file_right_count(long version) {
    if (version >= 5) return 16;
    if (version >= 3) return 15;
    return version == 2 ? 14 : 13;
}

bool limit_files(std::string_view rules) {
    const long version = syscall(create_ruleset, nullptr, 0, ask_for_version);
    const uint64_t handled[] = {(uint64_t{1} << file_right_count(version)) - 1, version >= 4 ? tcp_bind_and_connect : 0,
                                version >= 6 ? signals_and_abstract_sockets : 0};
    const auto ruleset = static_cast<int>(syscall(create_ruleset, handled, sizeof handled, 0));
    if (ruleset < 0) return false;

    // All that the ruleset handles is denied, except beneath the paths that the rules name.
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
        if (syscall(add_rule, ruleset, rule_path_beneath, &rule, 0) != 0) return false;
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
