#include <warpwise/checks.h>
#include <warpwise/program.h>

using namespace warpwise;

namespace {

std::string expected_output(uint32_t flags, int bit) {
    const uint32_t mask = 1u << bit;
    return text("bit ", bit, (flags & mask) != 0 ? " is on" : " is off", "\nset: ", flags | mask,
                "\ncleared: ", flags & ~mask, "\ntoggled: ", flags ^ mask, "\n");
}

ProgramRun run_with(uint32_t flags, int bit) {
    return run_program({}, text(flags, " ", bit, "\n"));
}

/// A line of the text, counting from 1, without the spaces at its end. Empty if there is none.
std::string line_of(const std::string& output, int number) {
    std::string line;
    for (const char c : output) {
        if (c == '\n') {
            --number;
        } else if (number == 1) {
            line += c;
        }
    }
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

/// Judges one line alone, so that each operation earns its own points.
void expect_line(int number) {
    const auto expect_for = [number](uint32_t flags, int bit) {
        expect_equal(line_of(run_with(flags, bit).output, number),
                     line_of(expected_output(flags, bit), number),
                     text("line ", number, " of the output"));
    };
    expect_for(13, 2);
    expect_for(13, 1);
    for (const int bit : {0, random_int(3, 29)}) {
        const uint32_t flags = random_int(256, (1 << 30) - 1);
        expect_for(flags | (1u << bit), bit);
        expect_for(flags & ~(1u << bit), bit);
    }
}

}  // namespace

CORRECTNESS_CHECK("it says whether the bit is on or off", 2) {
    expect_line(1);
}

CORRECTNESS_CHECK("setting leaves the bit on, whatever it was", 1) {
    expect_line(2);
}

CORRECTNESS_CHECK("clearing leaves the bit off, whatever it was", 1) {
    expect_line(3);
}

CORRECTNESS_CHECK("toggling gives the bit its opposite value", 1) {
    expect_line(4);
}

CORRECTNESS_CHECK("all four lines are right, from no bits on to all 32", 2) {
    const auto expect_for = [](uint32_t flags, int bit) {
        expect_output(run_with(flags, bit), expected_output(flags, bit));
    };
    const uint32_t lower_bits = random_int(1, 2000000000);
    expect_for(0, 0);
    expect_for(lower_bits, 31);
    expect_for(lower_bits | 0x80000000, 31);
    expect_for(lower_bits | 0x80000000, 30);
    const auto all_on = static_cast<uint32_t>(task_limit("flags"));
    const int top_bit = static_cast<int>(task_limit("bit"));
    expect_for(all_on, random_int(0, 29));
    expect_for(all_on, top_bit);
    expect_for(0, top_bit);
}
