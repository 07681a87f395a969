#include "child/record.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <unwind.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace warpwise::child {
namespace {

constexpr size_t deepest_stack = 64;
constexpr int longest_wait_ms = 30'000;

char secret[secret_length];
bool connected = false;
bool waits = false;

/// Runs before any constructor of the student's.
__attribute__((constructor(101))) void connect() {
    const char* mode = std::getenv(records_variable);
    if (mode == nullptr) return;
    waits = mode == waiting_mode;
    unsetenv(records_variable);
    connected = read(secret_descriptor, secret, sizeof secret) == sizeof secret;
    close(secret_descriptor);
    fcntl(records_descriptor, F_SETFD, FD_CLOEXEC);
}

std::string quoted(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20) {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\u%04x", c);
            out += escape;
        } else {
            out += c;
        }
    }
    return out + '"';
}

/// Another thread may hold the stream, and be waiting for this one.
void flush_output() {
    if (ftrylockfile(stdout) != 0) return;
    std::fflush(stdout);
    funlockfile(stdout);
}

/// A grader that is gone has closed its end, which ends the wait too.
void wait_until_shown() {
    send_json(wait_request);

    pollfd answer{records_descriptor, POLLIN, 0};
    int ready = 0;
    while ((ready = poll(&answer, 1, longest_wait_ms)) < 0 && errno == EINTR) continue;

    char byte = 0;
    if (ready > 0) recv(records_descriptor, &byte, 1, MSG_DONTWAIT);
}

}  // namespace

Record& Record::add_json(std::string_view key, std::string_view json) {
    fields_.append(fields_.empty() ? "" : ",").append(quoted(key)).append(":").append(json);
    return *this;
}

Record& Record::add(std::string_view key, std::string_view text) { return add_json(key, quoted(text)); }

Record& Record::add(std::string_view key, const std::vector<Record>& items) {
    std::string list;
    for (const Record& item : items) list.append(list.empty() ? "" : ",").append(item.json());
    return add_json(key, "[" + list + "]");
}

Record& Record::add(std::string_view key, const std::vector<double>& numbers) {
    std::string list;
    for (const double number : numbers) list.append(list.empty() ? "" : ",").append(json_number(number));
    return add_json(key, "[" + list + "]");
}

std::string Record::json_number(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", std::isfinite(number) ? number : 0.0);
    for (char* c = digits; *c != '\0'; ++c) {
        if (*c == ',') *c = '.';  // the student's code may have set a locale
    }
    return digits;
}

void Record::send() const {
    const bool is_shown_now = connected && waits && is_mistake_;
    if (is_shown_now) flush_output();
    send_json(json());
    if (is_shown_now) wait_until_shown();
}

void send_json(std::string_view json) {
    if (connected) send_line(line_of(json));
}

std::string line_of(std::string_view json) {
    // The first line end cuts off anything that the student's code has written to this descriptor.
    return std::string("\n").append(secret, sizeof secret).append(json).append("\n");
}

void send_line(std::string_view line) {
    for (size_t done = 0; done < line.size();) {
        const ssize_t written = write(records_descriptor, line.data() + done, line.size() - done);
        if (written < 0 && errno != EINTR) return;
        if (written > 0) done += written;
    }
}

void disconnect() { connected = false; }

Stack current_stack() {
    Stack stack;
    const auto visit = [](_Unwind_Context* context, void* frames) {
        Stack& seen = *static_cast<Stack*>(frames);
        int interrupted = 0;
        const uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
        // An interrupted frame points at its instruction; all others point just past theirs.
        if (address != 0) seen.push_back(address + (interrupted != 0 ? 1 : 0));
        return seen.size() < deepest_stack ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(visit, &stack);
    return stack;
}

std::string place(const Stack& stack) {
    std::string text = "{@";
    for (const uintptr_t address : stack) {
        char digits[24];
        std::snprintf(digits, sizeof digits, "%lx,", address - 1);
        text += digits;
    }
    return text + "}";
}

}  // namespace warpwise::child
