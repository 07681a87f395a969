#include "process/screen.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <string_view>

#include "support/text.h"

namespace warpwise {
namespace {

// The alternate screen, with no cursor and no wrapping; and back.
constexpr std::string_view entering = "\033[?1049h\033[?25l\033[?7l";
constexpr std::string_view leaving = "\033[0m\033[?7h\033[?25h\033[?1049l";
constexpr int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr char control_c = 3;
constexpr char control_d = 4;
constexpr char control_z = 26;

constexpr Screen::Size default_size{80, 24};

termios original{};
volatile std::sig_atomic_t told_to_end = 0;

void send(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (sent < 0 && errno != EINTR) return;
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

void enter() {
    tcgetattr(STDIN_FILENO, &original);
    termios raw = original;
    raw.c_lflag &= ~(ICANON | ECHO | ISIG);
    raw.c_iflag &= ~IXON;  // Ctrl-S, pressed in the wrong window, would freeze the screen
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    send(entering);
}

void leave() {
    send(leaving);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &original);
}

}  // namespace

Screen::Screen() {
    for (const int number : ending_signals) std::signal(number, [](int) { told_to_end = 1; });
    enter();
}

Screen::~Screen() {
    leave();
    for (const int number : ending_signals) std::signal(number, SIG_DFL);
}

bool Screen::is_available() {
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb";
}

Screen::Size Screen::size() {
    winsize size{};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0
               ? Size{size.ws_col, size.ws_row}
               : default_size;
}

void Screen::draw(const std::string& lines) {
    if (lines == shown_ && size() == shown_size_) return;
    shown_ = lines;
    shown_size_ = size();
    send("\033[H\033[2K" + replace_all(lines, "\n", "\r\n\033[2K"));
}

std::string Screen::key(std::chrono::milliseconds timeout) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (typed_.empty() && told_to_end == 0 && poll(&input, 1, static_cast<int>(timeout.count())) > 0) {
        char bytes[256];
        const ssize_t got = read(STDIN_FILENO, bytes, sizeof bytes);
        if (got <= 0 && (got == 0 || errno != EINTR)) return "quit";
        typed_.assign(bytes, std::max<ssize_t>(got, 0));
    }

    if (told_to_end != 0) return "quit";
    return typed_.empty() ? "" : take_key();
}

std::string Screen::take_key() {
    // A key is one byte, or an escape sequence that ends at the first byte after its numbers.
    size_t length = 1;
    if (typed_.starts_with("\033[") || typed_.starts_with("\033O"))
        length = std::min(typed_.find_first_not_of("0123456789;", 2), typed_.size() - 1) + 1;
    std::string key = typed_.substr(0, length);
    typed_.erase(0, length);

    if (length > 1) {
        const std::string code = key.substr(2);
        if (code == "A") return "up";
        if (code == "B") return "down";
        if (code == "5~") return "page-up";
        if (code == "6~") return "page-down";
        return "";
    }

    switch (key[0]) {
        case control_c:
        case control_d: return "quit";
        case '\r':
        case '\n': return "enter";
        case '\033': return "escape";
        case control_z:
            leave();
            std::raise(SIGTSTP);
            enter();
            shown_.clear();
            return "";
        default: return key;
    }
}

}  // namespace warpwise
