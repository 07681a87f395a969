#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "child/kinds.h"

/// How a program built by the grader reports back: one JSON object a line, on a descriptor of its own, behind a
/// secret that is read once at start-up. What the program prints can therefore never pass for a result.
namespace warpwise::child {

constexpr int records_descriptor = 3;
constexpr int secret_descriptor = 4;
constexpr size_t secret_length = 32;
constexpr const char* records_variable = "WARPWISE_RECORDS";  ///< set when those descriptors are open

/// With that variable set to this, the descriptor for records is a socket, and the program waits at each mistake until
/// the grader has shown it. It sends `wait_request` in place of a record, and one byte comes back.
constexpr std::string_view waiting_mode = "wait";
constexpr std::string_view wait_request = "?";

/// Names the input of a check whose counts are to be reported, or is `every_input`.
constexpr const char* counted_input_variable = "WARPWISE_COUNTED_INPUT";
constexpr std::string_view every_input = "*";

constexpr bool reports_mistake(RecordType type) {
    return type == RecordType::diagnostic || type == RecordType::suspect || type == RecordType::sanitizer ||
           type == RecordType::aborted;
}

/// A JSON object under construction.
class Record {
public:
    Record() = default;
    explicit Record(RecordType type) : is_mistake_(reports_mistake(type)) { add("type", name_of(type)); }

    Record& add(std::string_view key, std::string_view text);
    Record& add(std::string_view key, const std::vector<Record>& items);
    Record& add(std::string_view key, const std::vector<double>& numbers);

    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Record& add(std::string_view key, Number number) {
        if constexpr (std::is_same_v<Number, bool>) {
            return add_json(key, number ? "true" : "false");
        } else {
            return add_json(key, json_number(static_cast<double>(number)));
        }
    }

    std::string json() const { return "{" + fields_ + "}"; }
    void send() const;

private:
    static std::string json_number(double number);
    Record& add_json(std::string_view key, std::string_view json);

    std::string fields_;
    bool is_mistake_ = false;
};

/// Sends a record that is already JSON text.
void send_json(std::string_view json);

/// The same in two steps, of which the second is safe in a signal's handler.
std::string line_of(std::string_view json);
void send_line(std::string_view line);

/// From now on, nothing is sent.
void disconnect();

/// Return addresses, innermost first.
using Stack = std::vector<uintptr_t>;

Stack current_stack();

/// A place in the source, to be put in any text of a record. The grader turns it into the nearest line of the
/// student's own, as in "line 12".
std::string place(const Stack& stack);

}  // namespace warpwise::child
