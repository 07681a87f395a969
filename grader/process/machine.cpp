#include "process/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <thread>

#include "process/run.h"
#include "support/error.h"

namespace warpwise {

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

const fs::path& runtime_folder() {
    static const fs::path folder = own_executable().parent_path().parent_path() / "lib" / "warpwise";
    return folder;
}

size_t core_count() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool has_gpu_device() {
    return access("/dev/nvidiactl", F_OK) == 0 ||
           (access("/dev/dxg", F_OK) == 0 && access("/usr/lib/wsl/lib/libcuda.so.1", F_OK) == 0);
}

bool has_nvidia_card() {
    const auto says = [](const fs::path& file, const char* start) {
        std::string word;
        return std::ifstream(file) >> word && word.starts_with(start);
    };
    const std::vector<fs::path> devices = entries_of("/sys/bus/pci/devices");
    return std::any_of(devices.begin(), devices.end(), [&](const fs::path& device) {
        return says(device / "vendor", "0x10de") && says(device / "class", "0x03");
    });
}

int landlock_version() {
    constexpr long create_ruleset = 444;  // the same on every architecture, and missing from older headers
    constexpr long ask_for_version = 1;
    return static_cast<int>(std::max(0L, syscall(create_ruleset, nullptr, 0, ask_for_version)));
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

size_t terminal_width(std::FILE* stream) {
    winsize size{};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

FileLock::FileLock(const fs::path& path, Hold hold)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW)) {
    // Opening first, and creating only if need be, lets users share a lock in /tmp.
    if (descriptor_ < 0) {
        descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0644);
        if (descriptor_ < 0) throw Error("cannot lock " + path.string() + ": " + std::strerror(errno));
        fchmod(descriptor_, 0644);
    }
    while (flock(descriptor_, (hold == Hold::alone ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 &&
           (errno == EWOULDBLOCK || errno == EINTR)) {
        if (this_job().stop_requested()) {
            close(descriptor_);
            throw Interrupted();
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace warpwise
